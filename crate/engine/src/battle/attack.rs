//! One unit's blows or shots on another.

use super::log::Record;
use super::matchups::Pairing;
use super::modifiers::{Edges, damage_factor};
use super::view::Circumstance;
use super::*;
use crate::matchup::{Action, DiceMode, Situation, Weapon};
use crate::ruleset::{Adjustment, Edge};

const LEAST_SURPLUS: f64 = 0.1;
const POOLING_SIZE: u32 = 20;
const SHAKEN: Adjustment = Adjustment { to_hit: -2, edge: Edge::None };

#[derive(Clone, Copy)]
pub(crate) struct Assault {
    pub attacker: UnitId,
    pub defender: UnitId,
    pub means: Means,
    pub action: Action,
}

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

    pub(crate) fn adjust(&self, conditions: &mut Conditions, circumstance: Circumstance, attacker: UnitId) {
        let Adjustment { to_hit, edge } = self.adjustment(circumstance, attacker, conditions.feet);
        if to_hit != 0 || edge != Edge::None {
            conditions.to_hit += to_hit;
            conditions.edges.add(edge);
            conditions.mark(circumstance);
        }
    }

    /// The conditions that an attacker brings to any attack.
    #[inline(always)]
    pub(crate) fn own_conditions(&self, attacker: UnitId) -> Conditions {
        let bonus = &self.bonuses[attacker];
        let mut conditions = Conditions { to_hit: bonus.to_hit, edges: bonus.edges, ..Default::default() };
        if self.state.units[attacker].morale != Morale::Steady {
            self.adjust(&mut conditions, Circumstance::Shaken, attacker);
        }
        conditions
    }

    #[inline(always)]
    fn conditions(&self, Assault { attacker, defender, means, action }: Assault) -> Conditions {
        let target = &self.state.units[defender];
        let mut conditions = self.own_conditions(attacker);
        conditions.to_hit -= self.bonuses[defender].ac;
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
        if target.target != Some(attacker) && self.is_flanking(attacker, defender) {
            self.adjust(&mut conditions, Circumstance::Flanking, attacker);
        }
        conditions
    }

    /// Those who are left over when the defender is destroyed turn on the next enemy that they can reach.
    pub(crate) fn assault(&mut self, mut assault: Assault) {
        let mut share = self.assault_with(assault, 1.0);
        while share >= LEAST_SURPLUS && assault.means != Means::Free {
            let Some(next) = self.next_victim(assault.attacker, assault.means) else { break };
            assault.defender = next;
            share = self.assault_with(assault, share);
        }
    }

    /// Attacks with a share of the unit, and gives the share that was not needed.
    fn assault_with(&mut self, assault: Assault, share: f64) -> f64 {
        let Assault { attacker, defender, means, action } = assault;
        let standing = self.state.units[defender].ranks.count();
        if standing == 0 {
            return 0.0;
        }
        if means == Means::Melee {
            self.meet_attack(defender, attacker);
        }
        let mut conditions = self.conditions(assault);
        let Bonus { percent, extra_blows, .. } = self.bonuses[attacker];
        let mut factor = damage_factor(percent);
        let (weapon, soldiers) = if means == Means::Missiles {
            factor *= self.loose(attacker, &mut conditions, share == 1.0) * self.shelter(defender, &mut conditions);
            (Weapon::Ranged, self.state.units[attacker].able())
        } else {
            (Weapon::Melee, self.fighters(assault, &mut conditions))
        };
        let soldiers = (f64::from(soldiers) * share) as u32;
        if soldiers == 0 {
            return 0.0;
        }
        if self.bonuses[defender].heroes > 0 {
            factor *= self.expose_heroes(assault, f64::from(soldiers) * factor.min(1.0), conditions.feet);
            conditions.mark(Circumstance::HeroesInRanks);
        }
        if self.state.units[attacker].hidden || self.state.units[defender].hidden {
            self.reveal(attacker);
            self.reveal(defender);
        }
        let situation = conditions.situation(weapon, action);
        let record = Record {
            attacker: Some(attacker),
            defender,
            means,
            action,
            soldiers,
            shortfall: (1000.0 * (1.0 - factor)) as i32,
            to_hit: situation.to_hit,
            edge: situation.edge,
            circumstances: conditions.circumstances,
            feet: conditions.feet,
            ..Default::default()
        };
        let (fallen, expected) = self.land_attacks(attacker, record, situation, f64::from(soldiers) * factor);
        if weapon == Weapon::Melee && extra_blows > 0 {
            self.cleave(attacker, record, situation, fallen);
        }
        if means == Means::Melee && self.troop(attacker).has_automatic {
            self.automatic_damage(attacker, record, f64::from(soldiers) * factor);
        }
        if self.state.units[defender].on_field() { 0.0 } else { share * (1.0 - f64::from(standing) / expected) }
    }

    /// Each soldier who felled one strikes again, for as long as the unit has extra blows.
    #[inline(never)]
    fn cleave(&mut self, attacker: UnitId, first: Record, situation: Situation, mut fallen: u32) {
        let action = Action::Single;
        for _ in 0..self.bonuses[attacker].extra_blows {
            let further = Record { means: Means::Free, action, soldiers: fallen, shortfall: 0, ..first };
            (fallen, _) = self.land_attacks(attacker, further, Situation { action, ..situation }, fallen.into());
        }
    }

    /// Gives how many fell, and how many fresh defenders would be expected to.
    #[inline(always)]
    fn land_attacks(&mut self, attacker: UnitId, record: Record, situation: Situation, soldiers: f64) -> (u32, f64) {
        let pairing = Pairing {
            attacker: self.state.units[attacker].profile,
            defender: self.state.units[record.defender].profile,
            situation,
            extra: self.bonuses[attacker].extra_damage,
        };
        let matchup = self.matchups.of_unit(attacker, pairing);
        let target = &mut self.state.units[record.defender];
        if matchup.attacks == 0.0 || soldiers == 0.0 || !target.on_field() {
            return (0, 0.0);
        }
        let vitality = &self.troops[pairing.defender].vitality;
        let method = self.state.options.method();
        // Centuries of a kind share one carried fraction, so that an army's losses are not rounded down once for each.
        let pooled = method.dice == DiceMode::Average
            && target.mustered >= POOLING_SIZE
            && self.members[target.kind].len() > 1
            && !self.troops[pairing.defender].heals;
        let carry = &mut self.state.kinds[target.kind].carry;
        let lent = pooled && target.ranks.lend_carry(carry);
        let harm = target.ranks.suffer_attacks(matchup, vitality, soldiers, method, &mut self.rng);
        if lent {
            *carry = target.ranks.take_carry();
        }
        let expected = soldiers * matchup.kills_under(method.casualties);
        let (disabling, rounds, stops_regeneration) =
            (matchup.disabling, matchup.disabling_rounds, matchup.stops_regeneration);
        self.state.stall.struck |= matchup.damage > 0.0;
        self.book(record, harm, stops_regeneration);
        if disabling > 0.0 {
            // Hits are spread, and a second on the same soldier adds nothing.
            let standing = f64::from(self.state.units[record.defender].ranks.count());
            let chance = 1.0 - libm::exp(-disabling * soldiers / standing.max(1.0));
            self.disable(record.defender, u32::MAX, chance, libm::round(rounds) as u32);
        }
        (harm.fallen, expected)
    }

    /// Gives the share of the unit that shoots this round, and spends its shots if they are `fresh`.
    pub(crate) fn loose(&mut self, id: UnitId, conditions: &mut Conditions, fresh: bool) -> f64 {
        let Some(bow) = self.troop(id).bow else { return 0.0 };
        let unit = &mut self.state.units[id];
        let staggered = unit.fire == Fire::Staggered && bow.reload > 0;
        let relays = if staggered { bow.reload + 1 } else { 1 };
        if staggered {
            conditions.mark(Circumstance::Staggered);
        } else {
            unit.reloading = bow.reload;
        }
        if let Some(ammunition) = bow.ammunition.filter(|_| fresh) {
            unit.shots_spent = ammunition.min(unit.shots_spent + bow.shots.div_ceil(relays));
            if unit.shots_spent == ammunition {
                self.note(Event::OutOfAmmunition { unit: id });
            }
        }
        1.0 / f64::from(relays)
    }

    fn shelter(&self, id: UnitId, conditions: &mut Conditions) -> f64 {
        let unit = &self.state.units[id];
        let cover = if unit.aloft { Cover::None } else { unit.cover.max(self.map.cover(unit.at())) };
        if cover != Cover::None {
            conditions.mark(Circumstance::Cover);
        }
        cover.lets_through()
    }

    pub(crate) fn reveal(&mut self, id: UnitId) {
        if std::mem::take(&mut self.state.units[id].hidden) {
            self.note(Event::Revealed { unit: id });
        }
    }
}
