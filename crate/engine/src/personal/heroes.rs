//! Enrolling heroes, and where and on which side they stand.

use super::terms::*;
use crate::battle::muster::checked_name;
use crate::battle::wings::MOST_COMMANDERS;
use crate::battle::{Advantage, ArmyId, Battle, Event, MoraleCause, SetHero, UnitId, not_found};
use crate::error::{Result, check_limit};
use crate::field::geometry::{Square, checked_point};
use crate::format::input::check_range;
use crate::format::limits;

const MOST_HEROES: u32 = 200;
const USUAL_LEADERSHIP: i32 = 2;

impl Hero {
    pub(super) fn new(sheet: HeroSheet) -> Self {
        Hero {
            sheet,
            army: None,
            unit: None,
            at: None,
            stance: Stance::StandsOut,
            recognised: true,
            reputation: Reputation::Ordinary,
            leadership: USUAL_LEADERSHIP,
            advantages: Vec::new(),
            down: false,
            kills: 0,
            carry: 0,
        }
    }

    /// Nobody can hide without a unit to hide in.
    pub(super) fn is_hidden(&self) -> bool {
        self.stance == Stance::Hidden && self.unit.is_some()
    }
}

impl Battle {
    pub(crate) fn hero_index(&self, key: &str) -> Result<usize> {
        self.state.heroes.iter().position(|hero| hero.sheet.key == key).ok_or_else(|| not_found("hero", key))
    }

    /// Takes in a hero's sheet as it is now, and gives their place in the list.
    pub(super) fn enrol(&mut self, mut sheet: HeroSheet) -> Result<usize> {
        checked_name("hero.key", &sheet.key)?;
        sheet.name = checked_name("hero.name", &sheet.name)?.into();
        for ac in [sheet.ac, sheet.touch_ac].into_iter().flatten() {
            check_range("hero.ac", ac.into(), limits::MODIFIER)?;
        }
        if let Ok(index) = self.hero_index(&sheet.key) {
            self.state.heroes[index].sheet = sheet;
            return Ok(index);
        }
        check_limit("heroes", self.state.heroes.len() as u64 + 1, MOST_HEROES)?;
        self.state.heroes.push(Hero::new(sheet));
        Ok(self.state.heroes.len() - 1)
    }

    pub(crate) fn set_hero(&mut self, changes: SetHero) -> Result<()> {
        let index = self.enrol(changes.hero)?;
        let mut hero = self.state.heroes[index].clone();
        if let Some(army) = changes.army {
            self.known_army(army)?;
            hero.at = self.hero_square(&hero).map(|square| square.at);
            hero.unit = hero.unit.filter(|&unit| self.state.units[unit].army == army);
            hero.army = Some(army);
        }
        if let Some(id) = changes.unit {
            let unit = self.standing_unit(id)?;
            (hero.army, hero.unit, hero.at) = (Some(unit.army), Some(id), Some(unit.at()));
        } else if let Some(at) = changes.alone_at {
            (hero.unit, hero.at) = (None, Some(checked_point("aloneAt", at)?));
        }
        if let Some(advantages) = changes.advantages {
            check_limit("advantages", advantages.len() as u64, 20)?;
            hero.advantages = advantages.into_iter().map(Advantage::checked).collect::<Result<_>>()?;
        }
        hero.stance = changes.stance.unwrap_or(hero.stance);
        hero.recognised = changes.recognised.unwrap_or(hero.recognised);
        hero.reputation = changes.reputation.unwrap_or(hero.reputation);
        hero.leadership = changes.leadership.unwrap_or(hero.leadership);
        check_range("leadership", hero.leadership.into(), -100..=100)?;
        let falls = changes.down == Some(true) && !hero.down;
        hero.down = changes.down.unwrap_or(hero.down);
        if let Some(unit) = hero.unit.filter(|_| falls && hero.stance == Stance::Leader) {
            self.state.units[unit].alarm = Some(MoraleCause::LeaderFell);
            self.note(Event::LeaderFell { unit, name: hero.sheet.name.clone() });
        }
        if let Some(wing) = hero.unit.and_then(|unit| self.state.units[unit].wing) {
            let commanders = &mut self.state.wings[wing].commanders;
            for user in changes.commanders {
                check_limit("commanders", commanders.len() as u64 + 1, MOST_COMMANDERS)?;
                commanders.extend(Some(user).filter(|user| !commanders.contains(user)));
            }
        }
        self.state.heroes[index] = hero;
        Ok(())
    }

    pub(crate) fn remove_hero(&mut self, key: &str) -> Result<()> {
        let index = self.hero_index(key)?;
        self.send_back(|soldier| soldier.hero == key);
        self.state.heroes.remove(index);
        let names = &self.state.names;
        self.state
            .units
            .iter_mut()
            .for_each(|unit| unit.hero_target = unit.hero_target.filter(|&name| names[name] != key));
        Ok(())
    }

    /// The heroes of a unit that is gone, or has run, stand alone where it was.
    pub(crate) fn strand_heroes(&mut self, id: UnitId) {
        if self.state.heroes.iter().any(|hero| hero.unit == Some(id)) {
            let at = self.state.units[id].at();
            self.state
                .heroes
                .iter_mut()
                .filter(|hero| hero.unit == Some(id))
                .for_each(|hero| (hero.unit, hero.at) = (None, Some(at)));
            self.total_bonuses();
        }
    }

    /// The ground on which a hero can be reached: their unit's, or their own.
    pub(crate) fn hero_square(&self, hero: &Hero) -> Option<Square> {
        let alone = || hero.at.map(|at| Square { at, half: hero.sheet.size.space().div_ceil(2) as i32 });
        hero.unit.map(|unit| self.state.units[unit].square()).or_else(alone)
    }

    pub(crate) fn is_friendly(&self, army: ArmyId) -> bool {
        let allied = |other: ArmyId| self.sides[other] == self.sides[army];
        self.army_ids().any(|other| allied(other) && self.state.armies[other].friendly)
            || self.state.heroes.iter().any(|hero| hero.sheet.player && hero.army.is_some_and(allied))
    }

    pub(crate) fn is_against(&self, army: ArmyId, hero: &Hero) -> bool {
        hero.army.map_or_else(|| !self.is_friendly(army), |own| self.sides[own] != self.sides[army])
    }

    pub(super) fn is_hostile(&self, id: UnitId, hero: &Hero) -> bool {
        self.is_against(self.state.units[id].army, hero)
    }

    pub(crate) fn has_hero_enemy(&self, id: UnitId) -> bool {
        self.state.heroes.iter().any(|hero| !hero.down && self.is_hostile(id, hero))
    }
}
