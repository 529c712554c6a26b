//! From a battle file to a battle.

use rustc_hash::FxHashMap;

use super::battle_file::{ArmyFile, BattleFile, TroopsFile, find_profile};
use super::input::{InputError, shorten};
use super::limits;
use crate::battle::muster::{Levy, MusterRoll, same_name};
use crate::battle::state::State;
use crate::battle::*;
use crate::dice::Rng;
use crate::error::{Refusal, Result, check_limit};
use crate::field::geometry::{Vector, checked_point};

/// The units that one entry of `troops` became.
struct Raised<'a> {
    path: String,
    troops: &'a TroopsFile,
    units: Vec<UnitId>,
}

/// Puts the file's path in front of a bad field's name.
fn within<T>(path: &str, result: Result<T>) -> Result<T> {
    result.map_err(|refusal| match refusal {
        Refusal::BadInput { field, problem } => InputError::new(field, problem).within(path).into(),
        other => other,
    })
}

impl Battle {
    /// The seed rolls the first initiative.
    ///
    /// # Errors
    /// The first fault in the file, with its field.
    pub fn from_file(file: &BattleFile, seed: u64) -> Result<Battle> {
        let mut battle = Battle::from_state(State::default());
        battle.rng = Rng::new(seed);
        battle.configure(Configure {
            name: Some(if file.name.trim().is_empty() { "Battle".into() } else { file.name.clone() }),
            rules: Some(file.rules),
            distance: Some(file.distance),
            options: Some(file.options),
            preset: file.preset,
        })?;
        battle.draw_lots();
        battle.import(file)?;
        battle.judge();
        battle.events.clear();
        battle.state.log.events.clear();
        Ok(battle)
    }

    pub(crate) fn import(&mut self, file: &BattleFile) -> Result<()> {
        check_limit("profiles", file.profiles.len() as u64, limits::PROFILES)?;
        let mut profiles = FxHashMap::default();
        for (key, profile) in &file.profiles {
            let mut profile = profile.clone();
            if profile.name.trim().is_empty() {
                profile.name.clone_from(key);
            }
            let stored = self.store_profile(profile, file.sources.get(key).cloned());
            profiles.insert(key.as_str(), within(&format!("profiles.{}", shorten(key)), stored)?);
        }
        for (index, terrain) in file.terrain.iter().enumerate() {
            within(&format!("terrain[{index}]"), self.add_terrain(terrain.clone(), None))?;
        }
        self.refresh();
        let mut roll = self.muster_roll();
        let mut raised = Vec::new();
        for (index, army_file) in file.armies.iter().enumerate() {
            let path = format!("armies[{index}]");
            if file.armies[..index].iter().any(|earlier| same_name(&earlier.name, &army_file.name)) {
                return within(
                    &path,
                    Err(Refusal::bad(
                        "name",
                        format!("there is already an army called \"{}\"", shorten(&army_file.name)),
                    )),
                );
            }
            let army = within(&path, self.import_army(army_file))?;
            for (index, troops) in army_file.troops.iter().enumerate() {
                let path = format!("{path}.troops[{index}]");
                let unknown =
                    || Refusal::bad("profile", format!("no profile is called \"{}\"", shorten(&troops.profile)));
                let profile = within(
                    &path,
                    find_profile(&file.profiles, &troops.profile)
                        .map(|(key, _)| profiles[key.as_str()])
                        .ok_or_else(unknown),
                )?;
                let units = within(&path, self.import_troops(army, army_file, profile, troops, &mut roll))?;
                raised.push(Raised { path, troops, units });
            }
        }
        let units: Vec<UnitId> = raised.iter().flat_map(|each| &each.units).copied().collect();
        self.deploy_newcomers(&units);
        self.survey();
        let names = self.target_names(&raised);
        for each in &raised {
            within(&each.path, self.import_orders(each, &names))?;
        }
        self.announce(Event::UnitsFormed { units });
        Ok(())
    }

    fn import_army(&mut self, file: &ArmyFile) -> Result<ArmyId> {
        if let Some(army) = self.army_named(&file.name) {
            return Ok(army);
        }
        let army = self.add_army(&file.name)?;
        self.edit_army(EditArmy {
            army,
            name: None,
            alliance: file.alliance.clone(),
            colour: file.colour.clone(),
            friendly: Some(file.friendly),
        })?;
        Ok(army)
    }

    fn import_wing(&mut self, army: ArmyId, file: &ArmyFile, name: &str) -> Result<(WingId, bool)> {
        let described = file.wings.iter().find(|wing| same_name(&wing.name, name));
        let wings = &self.state.wings;
        let known = self.wing_ids().find(|&wing| wings[wing].army == army && same_name(&wings[wing].name, name));
        let wing = match known {
            Some(wing) => wing,
            None => self.add_wing(army, name)?,
        };
        self.state.wings[wing].reserve |= described.is_some_and(|wing| wing.reserve);
        Ok((wing, described.is_some_and(|wing| wing.hidden)))
    }

    fn import_troops(
        &mut self,
        army: ArmyId,
        file: &ArmyFile,
        profile: ProfileId,
        troops: &TroopsFile,
        roll: &mut MusterRoll,
    ) -> Result<Vec<UnitId>> {
        let wing = troops.wing.as_ref().map(|name| self.import_wing(army, file, name)).transpose()?;
        let (soldiers, unit_size, name) = (troops.soldiers, troops.unit_size, troops.name.as_deref());
        let units =
            self.raise(&Levy { army, profile, soldiers, unit_size, name, wing: wing.map(|(wing, _)| wing) }, roll)?;
        self.edit_units(EditUnits {
            units: units.clone(),
            hidden: Some(troops.hidden || wing.is_some_and(|(_, hidden)| hidden)),
            quality: troops.quality,
            leader: troops.leader.clone(),
            cover: Some(troops.cover),
            width: troops.width,
            character: Some(troops.character),
            toward_heroes: Some(troops.toward_heroes),
            fire_at_heroes: Some(troops.fire_at_heroes),
            ..Default::default()
        })?;
        units.iter().for_each(|&id| self.state.units[id].morale = troops.morale);
        for advantage in &troops.advantages {
            within("advantages", self.add_modifier(units.clone(), advantage.clone()))?;
        }
        if let Some(at) = troops.at {
            let usual = if at.y < 0 { 180 } else { 0 };
            let first = &mut self.state.units[units[0]];
            first.face_degrees(troops.facing.unwrap_or(usual));
            let facing = Vector { x: first.face_x.into(), y: first.face_y.into() }.direction();
            self.form_up(&units, checked_point("at", at)?, facing);
        }
        Ok(units)
    }

    /// The units that each name in the file can mean.
    fn target_names(&self, raised: &[Raised]) -> FxHashMap<String, Vec<UnitId>> {
        let mut names: FxHashMap<String, Vec<UnitId>> = FxHashMap::default();
        if raised.iter().all(|each| each.troops.target.is_none()) {
            return names;
        }
        for (troops, &id) in raised.iter().flat_map(|each| each.units.iter().map(|id| (each.troops, id))) {
            let army = &self.state.armies[self.state.units[id].army].name;
            for name in [&self.unit_name(id), self.unit_label(id), &troops.profile, army]
                .into_iter()
                .chain(troops.wing.as_deref())
            {
                let units = names.entry(name.trim().to_lowercase()).or_default();
                if units.last() != Some(&id) {
                    units.push(id);
                }
            }
        }
        names
    }

    /// Units are paired off with those of their target, in order.
    fn import_orders(
        &mut self,
        Raised { troops, units, .. }: &Raised,
        names: &FxHashMap<String, Vec<UnitId>>,
    ) -> Result<()> {
        let order =
            GiveOrder { order: troops.order, direct: troops.direct, fire: Some(troops.fire), ..Default::default() };
        if let Some(degrees) = troops.facing {
            units.iter().for_each(|&id| self.state.units[id].face_degrees(degrees));
        }
        let Some(name) = &troops.target else {
            return self.give_order(GiveOrder { units: units.clone(), destination: troops.destination, ..order });
        };
        if troops.destination.is_some() {
            return Err(Refusal::bad("destination", "troops have a target or a destination, not both"));
        }
        let named = names.get(&name.trim().to_lowercase()).into_iter().flatten().copied();
        let targets: Vec<UnitId> = named.filter(|&target| self.side(target) != self.side(units[0])).collect();
        if targets.is_empty() {
            return Err(Refusal::bad("target", format!("no enemy troops are called \"{}\"", shorten(name))));
        }
        units.iter().zip(targets.iter().cycle()).try_for_each(|(&id, &target)| {
            self.give_order(GiveOrder { units: vec![id], target: Some(target), ..order.clone() })
        })
    }
}
