//! A battle: its state, the commands that change it, and the round.

pub(crate) mod area;
mod armies;
pub(crate) mod attack;
mod casualties;
mod collapse;
pub(crate) mod columns;
mod command;
pub(crate) mod conditions;
mod dispatch;
mod edit;
mod event;
mod id;
mod integrity;
pub(crate) mod log;
pub(crate) mod matchups;
pub(crate) mod modifiers;
mod morale;
pub(crate) mod muster;
mod outcome;
mod regeneration;
mod regroup;
mod round;
pub(crate) mod state;
mod terms;
pub(crate) mod troop;
pub(crate) mod unit;
mod upkeep;
pub mod view;
pub(crate) mod wings;

use std::sync::Arc;

pub(crate) use attack::Assault;
pub use command::*;
pub use event::*;
pub use id::*;
use matchups::Matchups;
use modifiers::Bonus;
use state::State;
pub use state::{Area, Modifier, ObjectiveState, Strength};
pub use terms::*;
use troop::Troop;
use unit::Unit;

use crate::dice::Rng;
use crate::error::{Refusal, Result};
use crate::field::index::FieldIndex;
use crate::field::map::TerrainMap;
pub use crate::personal::command::*;
use crate::profile::Profile;

/// The stored state, and all that is worked out from it.
pub struct Battle {
    pub(crate) state: State,
    pub(crate) rng: Rng,
    pub(crate) troops: Vec<Troop>,
    pub(crate) matchups: Matchups,
    pub(crate) map: TerrainMap,
    /// For each army, the index of the first army of its side.
    pub(crate) sides: Vec<usize>,
    pub(crate) field: FieldIndex,
    /// For each unit, how many have it as their target.
    pub(crate) claims: Vec<u32>,
    pub(crate) bonuses: Vec<Bonus>,
    /// The units of each kind.
    pub(crate) members: Vec<Vec<UnitId>>,
    /// Units with soldiers `dying`.
    pub(crate) bleeding: Vec<UnitId>,
    pub(crate) events: Vec<Event>,
    /// Forecasts keep no events and no log.
    pub(crate) recording: bool,
    /// Units are acting.
    pub(crate) resolving: bool,
    /// Several kinds are acting on the same initiative.
    pub(crate) tied: bool,
}

/// A state with its survey, which is quicker to copy than to make again.
pub(crate) struct Checkpoint {
    pub state: State,
    field: FieldIndex,
    claims: Vec<u32>,
    bonuses: Vec<Bonus>,
    members: Vec<Vec<UnitId>>,
    bleeding: Vec<UnitId>,
}

impl Battle {
    pub(crate) fn from_state(state: State) -> Self {
        let mut battle = Battle {
            state,
            rng: Rng::new(0),
            troops: Vec::new(),
            matchups: Matchups::default(),
            map: TerrainMap::default(),
            sides: Vec::new(),
            field: FieldIndex::default(),
            claims: Vec::new(),
            bonuses: Vec::new(),
            members: Vec::new(),
            bleeding: Vec::new(),
            events: Vec::new(),
            recording: true,
            resolving: false,
            tied: false,
        };
        battle.refresh();
        battle
    }

    /// Carries out a command with dice from `seed`.
    ///
    /// # Errors
    /// A refusal, which leaves the battle as it was.
    pub fn apply(&mut self, command: Command, seed: u64) -> Result<Vec<Event>> {
        let before = self.state.clone();
        self.rng = Rng::new(seed);
        self.survey();
        let result = self.carry_out(command);
        if result.is_err() {
            self.state = before;
        }
        self.refresh();
        let events = std::mem::take(&mut self.events);
        result.map(|()| events)
    }

    /// Brings what follows from the profiles, terrain and alliances up to date.
    pub(crate) fn refresh(&mut self) {
        let State { rules, profiles, armies, terrain, .. } = &self.state;
        let (old_rules, old_profiles) = self.matchups.made_for();
        if old_rules != *rules || !Arc::ptr_eq(old_profiles, profiles) {
            let mut old_troops = std::mem::take(&mut self.troops).into_iter().zip(old_profiles.iter());
            for stored in profiles.iter() {
                let kept = old_troops.next().filter(|(_, old)| old_rules == *rules && old.profile == stored.profile);
                self.troops.push(kept.map_or_else(|| Troop::new(*rules, &stored.profile), |(troop, _)| troop));
            }
            self.matchups = Matchups::new(*rules, profiles.clone());
        }
        if !self.map.is_of(terrain) {
            self.map = TerrainMap::new(terrain.clone());
        }
        let alliance = |index: usize| armies[index].alliance.as_ref().map(|name| name.to_lowercase());
        let first_ally = |army| (0..army).find(|&other| alliance(army).is_some() && alliance(other) == alliance(army));
        self.sides = (0..armies.len()).map(|army| first_ally(army).unwrap_or(army)).collect();
    }

    /// Brings what follows from the units up to date.
    pub(crate) fn survey(&mut self) {
        let units = &self.state.units;
        self.field.rebuild(units, &self.sides);
        self.members.iter_mut().for_each(Vec::clear);
        self.members.resize(self.state.kinds.len(), Vec::new());
        self.bleeding.clear();
        self.claims.clear();
        self.claims.resize(units.len(), 0);
        for (index, unit) in units.iter().enumerate().filter(|(_, unit)| unit.on_field() || unit.dying > 0) {
            self.members[unit.kind].push(UnitId::from_index(index));
            if let Some(target) = unit.target {
                self.claims[target] += 1;
            }
            if unit.dying > 0 {
                self.bleeding.push(UnitId::from_index(index));
            }
        }
        self.total_bonuses();
    }

    pub(crate) fn checkpoint(&mut self) -> Checkpoint {
        self.survey();
        let Battle { state, field, claims, bonuses, members, bleeding, .. } = self;
        Checkpoint {
            state: state.clone(),
            field: field.clone(),
            claims: claims.clone(),
            bonuses: bonuses.clone(),
            members: members.clone(),
            bleeding: bleeding.clone(),
        }
    }

    pub(crate) fn go_back_to(&mut self, checkpoint: &Checkpoint) {
        self.state.clone_from(&checkpoint.state);
        self.field.clone_from(&checkpoint.field);
        self.claims.clone_from(&checkpoint.claims);
        self.bonuses.clone_from(&checkpoint.bonuses);
        self.members.clone_from(&checkpoint.members);
        self.bleeding.clone_from(&checkpoint.bleeding);
    }

    #[inline(always)]
    pub(crate) fn troop(&self, unit: UnitId) -> &Troop {
        &self.troops[self.state.units[unit].profile]
    }

    pub(crate) fn profile_of(&self, unit: UnitId) -> &Profile {
        &self.state.profiles[self.state.units[unit].profile].profile
    }

    #[inline(always)]
    pub(crate) fn side(&self, unit: UnitId) -> usize {
        self.sides[self.state.units[unit].army]
    }

    pub(crate) fn all_units(&self) -> impl DoubleEndedIterator<Item = (UnitId, &Unit)> {
        self.state
            .units
            .iter()
            .enumerate()
            .filter(|(_, unit)| unit.exists())
            .map(|(index, unit)| (UnitId::from_index(index), unit))
    }

    pub(crate) fn units_where(&self, wanted: impl Fn(&Unit) -> bool) -> Vec<UnitId> {
        self.all_units().filter(|(_, unit)| wanted(unit)).map(|(id, _)| id).collect()
    }

    pub(crate) fn army_ids(&self) -> impl Iterator<Item = ArmyId> {
        (0..self.state.armies.len()).map(ArmyId::from_index).filter(|&army| !self.state.armies[army].removed)
    }

    pub(crate) fn unit_label(&self, id: UnitId) -> &str {
        self.state.units[id].label.map_or(&self.profile_of(id).name, |label| &self.state.names[label])
    }

    pub(crate) fn unit_name(&self, id: UnitId) -> String {
        match self.state.units[id].number {
            0 => self.unit_label(id).to_owned(),
            number => format!("{} {number}", self.unit_label(id)),
        }
    }

    pub(crate) fn store_name(&mut self, name: &str) -> NameId {
        let names = Arc::make_mut(&mut self.state.names);
        if names.last().is_none_or(|last| last != name) {
            names.push(name.to_owned());
        }
        NameId::from_index(names.len() - 1)
    }

    pub(crate) fn next_serial(&mut self) -> u32 {
        self.state.serial += 1;
        self.state.serial
    }

    pub(crate) fn known_unit(&self, id: UnitId) -> Result<&Unit> {
        self.state.units.get(id.index()).filter(|unit| unit.exists()).ok_or_else(|| not_found("unit", id))
    }

    /// At least one unit, each once, in order of id.
    pub(crate) fn known_units(&self, mut ids: Vec<UnitId>) -> Result<Vec<UnitId>> {
        UnitId::put_in_order(&mut ids);
        ids.iter().try_for_each(|&id| self.known_unit(id).map(drop))?;
        if ids.is_empty() { Err(Refusal::NoUnits) } else { Ok(ids) }
    }

    /// A unit with somebody on his feet.
    pub(crate) fn standing_unit(&self, id: UnitId) -> Result<&Unit> {
        Some(self.known_unit(id)?)
            .filter(|unit| unit.on_field())
            .ok_or_else(|| Refusal::EmptyRanks { unit: self.unit_name(id) })
    }

    pub(crate) fn known_army(&self, id: ArmyId) -> Result<()> {
        self.state.armies.get(id.index()).filter(|army| !army.removed).map(drop).ok_or_else(|| not_found("army", id))
    }
}

pub(crate) fn not_found(what: &'static str, id: impl ToString) -> Refusal {
    Refusal::NotFound { what, id: crate::format::input::shorten(&id.to_string()) }
}
