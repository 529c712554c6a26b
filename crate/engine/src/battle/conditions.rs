//! What helps and hinders an attack.

use super::modifiers::Edges;
use super::view::Circumstance;
use super::*;
use crate::matchup::{Action, Situation, Weapon};
use crate::ruleset::{Adjustment, Edge};

const SHAKEN: Adjustment = Adjustment { to_hit: -2, edge: Edge::None };

/// All that bears on an attack besides the two profiles.
#[derive(Clone, Copy, Default)]
pub(crate) struct Conditions {
    pub to_hit: i32,
    pub edges: Edges,
    /// A bit for each `Circumstance`.
    pub circumstances: u32,
    pub feet: u32,
}

impl Conditions {
    pub fn mark(&mut self, circumstance: Circumstance) {
        self.circumstances |= 1 << circumstance as u32;
    }

    pub fn situation(&self, weapon: Weapon, action: Action) -> Situation {
        Situation { weapon, action, to_hit: self.to_hit, edge: self.edges.net() }
    }
}

impl Battle {
    /// What a circumstance does to an attack roll.
    #[inline(always)]
    pub(crate) fn adjustment(&self, circumstance: Circumstance, attacker: UnitId, feet: u32) -> Adjustment {
        let rules = self.state.rules;
        match circumstance {
            Circumstance::Flanking => rules.flanking(),
            Circumstance::Charging | Circumstance::DefenderCharged => rules.charging(),
            Circumstance::Shaken => SHAKEN,
            Circumstance::Helpless => rules.helpless(),
            Circumstance::Pressed => rules.set().pressed,
            Circumstance::IntoMelee => rules.into_melee(),
            Circumstance::Range => {
                self.profile_of(attacker).ranged.first().map(|shot| rules.at_range(shot, feet)).unwrap_or_default()
            }
            _ => Adjustment::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn adjust(&self, conditions: &mut Conditions, circumstance: Circumstance, attacker: UnitId) {
        let Adjustment { to_hit, edge } = self.adjustment(circumstance, attacker, conditions.feet);
        if to_hit != 0 || edge != Edge::None {
            conditions.to_hit += to_hit;
            conditions.edges.add(edge);
            conditions.mark(circumstance);
        }
    }

    /// The conditions that an attacker brings to any attack.
    pub(crate) fn own_conditions(&self, attacker: UnitId) -> Conditions {
        self.with_morale(attacker, self.bonus_conditions(attacker))
    }

    #[inline(always)]
    pub(super) fn bonus_conditions(&self, attacker: UnitId) -> Conditions {
        let bonus = &self.bonuses[attacker];
        Conditions { to_hit: bonus.to_hit, edges: bonus.edges, ..Default::default() }
    }

    #[inline(always)]
    fn with_morale(&self, attacker: UnitId, mut conditions: Conditions) -> Conditions {
        if self.state.units[attacker].morale != Morale::Steady {
            self.adjust(&mut conditions, Circumstance::Shaken, attacker);
        }
        conditions
    }

    /// Adds to the attacker's bonuses what comes of the two units' state and places.
    #[inline(always)]
    pub(super) fn conditions(&self, assault: Assault, bonuses: Conditions) -> Conditions {
        let Assault { attacker, defender, means, action } = assault;
        let target = &self.state.units[defender];
        let mut conditions = self.with_morale(attacker, bonuses);
        if target.activity == Activity::Charging && means != Means::Free {
            self.adjust(&mut conditions, Circumstance::DefenderCharged, attacker);
        }
        if target.is_helpless() {
            self.adjust(&mut conditions, Circumstance::Helpless, attacker);
        }
        if means == Means::Missiles {
            let shooter = &self.state.units[attacker];
            conditions.feet = shooter.square().distance_to(target.square()) as u32;
            if shooter.direct {
                conditions.feet = conditions.feet.min(self.troop(attacker).bow.map_or(0, |bow| bow.ideal_range as u32));
            }
            self.adjust(&mut conditions, Circumstance::Range, attacker);
            if self.is_engaged(defender) {
                let own_foe = target.target == Some(attacker);
                self.adjust(
                    &mut conditions,
                    if own_foe { Circumstance::Pressed } else { Circumstance::IntoMelee },
                    attacker,
                );
            }
            return conditions;
        }
        if action == Action::Charging {
            self.adjust(&mut conditions, Circumstance::Charging, attacker);
        }
        conditions
    }
}
