//! Tactical advantages and other passing modifiers.

use super::muster::checked_name;
use super::*;
use crate::dice::Formula;
use crate::error::check_limit;
use crate::format::input::check_range;
use crate::matchup::Method;
use crate::personal::terms::Stance;
use crate::ruleset::Edge;

const USUAL_PERCENT: i32 = 10;
const MOST_MODIFIERS: u32 = 10_000;
const MOST_ROUNDS: u32 = 100_000;
const MOST_HELD: u32 = 200_000;

/// The sum of a unit's modifiers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bonus {
    /// Blows by it or on it must go the long way, not by `strike_plainly`.
    pub complicates: bool,
    pub to_hit: i32,
    pub ac: i32,
    pub morale: i32,
    pub percent: i32,
    pub edges: Edges,
    pub extra_damage: u32,
    pub extra_blows: u32,
    /// From a hero who leads it or its wing.
    pub leadership: i32,
    /// Heroes who stand in it.
    pub heroes: u32,
}

/// Any advantage cancels any disadvantage.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edges {
    advantage: bool,
    disadvantage: bool,
}

impl Edges {
    pub fn add(&mut self, edge: Edge) {
        self.advantage |= edge == Edge::Advantage;
        self.disadvantage |= edge == Edge::Disadvantage;
    }

    pub fn net(self) -> Edge {
        match (self.advantage, self.disadvantage) {
            (true, false) => Edge::Advantage,
            (false, true) => Edge::Disadvantage,
            _ => Edge::None,
        }
    }
}

impl Advantage {
    /// Checks it, and gives one that has only a name its usual worth.
    pub(crate) fn checked(mut self) -> Result<Self> {
        self.name = checked_name("name", &self.name)?.into();
        for (field, value) in [("toHit", self.to_hit), ("ac", self.ac), ("morale", self.morale)] {
            check_range(field, value.into(), -100..=100)?;
        }
        check_range("damagePercent", self.damage_percent.unwrap_or(0).into(), -100..=1000)?;
        check_range("extraBlows", self.extra_blows.into(), 0..=100)?;
        check_range("rounds", self.rounds.unwrap_or(1).into(), 1..=MOST_ROUNDS.into())?;
        if self == (Advantage { name: self.name.clone(), rounds: self.rounds, ..Default::default() }) {
            self.damage_percent = Some(USUAL_PERCENT);
        }
        Ok(self)
    }
}

/// What a gain of so many percent multiplies damage by.
#[inline(always)]
pub(crate) fn damage_factor(percent: i32) -> f64 {
    if percent == 0 { 1.0 } else { f64::from((100 + percent).max(0)) / 100.0 }
}

/// All the extra dice among some advantages.
pub(crate) fn extra_damage<'a>(advantages: impl Iterator<Item = &'a Advantage>) -> Option<Formula> {
    advantages.filter_map(|advantage| advantage.extra_damage.clone()).reduce(|sum, dice| sum.plus(&dice))
}

impl Battle {
    pub(crate) fn add_modifier(&mut self, units: Vec<UnitId>, advantage: Advantage) -> Result<()> {
        check_limit("modifiers", self.state.modifiers.len() as u64 + 1, MOST_MODIFIERS)?;
        let (units, mut advantage) = (self.known_units(units)?, advantage.checked()?);
        // Given in a paused round to a unit that has acted, it must last until that unit's next turn.
        if !self.resolving && units.iter().any(|&id| self.state.kinds[self.state.units[id].kind].acted) {
            advantage.rounds = advantage.rounds.map(|rounds| (rounds + 1).min(MOST_ROUNDS));
        }
        let held: usize = self.state.modifiers.iter().map(|modifier| modifier.units.len()).sum();
        check_limit("modifiers on all units together", (held + units.len()) as u64, MOST_HELD)?;
        let id = self.next_serial();
        self.state.modifiers.push(Modifier { id, units, advantage });
        Ok(())
    }

    pub(crate) fn total_bonuses(&mut self) {
        let State { units, modifiers, heroes, .. } = &self.state;
        let all_do = self.recording || self.state.options.method() != Method::ROLLED_BLOWS;
        let complicates = |unit: &Unit| {
            let troop = &self.troops[unit.profile];
            all_do || unit.hidden || self.may_lack_room(unit) || troop.has_automatic || troop.regenerates
        };
        self.bonuses = units.iter().map(|unit| Bonus { complicates: complicates(unit), ..Bonus::default() }).collect();
        for Modifier { units, advantage, .. } in modifiers {
            for &unit in units {
                let bonus = &mut self.bonuses[unit];
                bonus.complicates = true;
                bonus.to_hit += advantage.to_hit;
                bonus.ac += advantage.ac;
                bonus.morale += advantage.morale;
                bonus.percent += advantage.damage_percent.unwrap_or(0);
                bonus.edges.add(advantage.edge);
                bonus.extra_blows = bonus.extra_blows.max(advantage.extra_blows);
                if let Some(dice) = &advantage.extra_damage {
                    bonus.extra_damage = self.matchups.add_extra_damage(bonus.extra_damage, dice);
                }
            }
        }
        for (hero, home) in heroes.iter().filter(|hero| !hero.down).filter_map(|hero| Some((hero, hero.unit?))) {
            // In a forecast they draw no attackers, since nobody would be there to fight them.
            self.bonuses[home].heroes += u32::from(self.recording);
            if hero.stance == Stance::Leader {
                let wing = units[home].wing;
                for (index, (unit, bonus)) in units.iter().zip(&mut self.bonuses).enumerate() {
                    if index == home.index() || wing.is_some() && unit.wing == wing {
                        bonus.leadership = bonus.leadership.max(hero.leadership);
                    }
                }
            }
        }
    }

    pub(crate) fn age_modifiers(&mut self) {
        let before = self.state.modifiers.len();
        self.state.modifiers.retain_mut(|Modifier { advantage, .. }| advantage.last_another_round());
        self.state.heroes.iter_mut().for_each(|hero| hero.advantages.retain_mut(Advantage::last_another_round));
        if self.state.modifiers.len() < before {
            self.total_bonuses();
        }
    }
}

impl Advantage {
    fn last_another_round(&mut self) -> bool {
        self.rounds = self.rounds.map(|rounds| rounds.saturating_sub(1));
        self.rounds != Some(0)
    }
}
