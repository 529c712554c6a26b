//! One unit's blows or shots on another.

use super::conditions::Conditions;
use super::log::Record;
use super::matchups::Pairing;
use super::modifiers::damage_factor;
use super::view::Circumstance;
use super::*;
use crate::matchup::{Action, DiceMode, Weapon};

const LEAST_SURPLUS: f64 = 0.1;
const POOLING_SIZE: u32 = 20;

#[derive(Clone, Copy)]
pub(crate) struct Assault {
    pub attacker: UnitId,
    pub defender: UnitId,
    pub means: Means,
    pub action: Action,
}

/// An assault, with all that decides its effect.
#[derive(Clone, Copy)]
struct Onset {
    assault: Assault,
    conditions: Conditions,
    profile: ProfileId,
    soldiers: u32,
    /// The share of their attacks that counts.
    factor: f64,
    /// As a `Pairing` names it.
    extra: u32,
}

impl Onset {
    #[inline(always)]
    fn strength(&self) -> f64 {
        f64::from(self.soldiers) * self.factor
    }

    #[inline(always)]
    fn record(self) -> Record {
        let Onset { assault: Assault { attacker, defender, means, action }, conditions, soldiers, factor, .. } = self;
        Record {
            action,
            shortfall: (1000.0 * (1.0 - factor)) as i32,
            to_hit: conditions.to_hit,
            edge: conditions.edges.net(),
            circumstances: conditions.circumstances,
            feet: conditions.feet,
            ..Record::of(attacker, defender, means, soldiers)
        }
    }
}

impl Battle {
    #[inline(always)]
    pub(crate) fn strike_unit(&mut self, attacker: UnitId, defender: UnitId, means: Means, action: Action) {
        if self.strike_plainly(Assault { attacker, defender, means, action }).is_none() {
            self.assault(attacker, defender, means, action);
        }
    }

    /// A short cut through `assault` for the blows that fill a forecast. Gives `None` if anything complicates them.
    #[inline(always)]
    pub(crate) fn strike_plainly(&mut self, assault: Assault) -> Option<()> {
        let Assault { attacker, defender, means, action } = assault;
        if self.bonuses[attacker].complicates || self.bonuses[defender].complicates {
            return None;
        }
        let enemy = Some(&self.state.units[defender]).filter(|enemy| enemy.on_field())?;
        let flanks = enemy.target != Some(attacker) && self.falls_on_flank(attacker, defender, means);
        let (unit, enemy) = (&self.state.units[attacker], &self.state.units[defender]);
        if unit.direct || enemy.disabled > 0 || enemy.activity == Activity::Charging {
            return None;
        }
        let mut conditions = self.conditions(assault, Conditions::default());
        if flanks {
            self.adjust(&mut conditions, Circumstance::Flanking, attacker);
        }
        let (profile, soldiers, enemy) = (unit.profile, unit.able(), &mut self.state.units[defender]);
        let situation = conditions.situation(Weapon::Melee, action);
        let matchup =
            self.matchups.at_hand(Pairing { attacker: profile, defender: enemy.profile, situation, extra: 0 })?;
        let standing = enemy.ranks.count();
        let fallen = enemy.ranks.suffer_plainly(matchup, soldiers.into(), &mut self.rng)?;
        let expected = f64::from(soldiers) * matchup.kills;
        self.state.stall.struck = true;
        self.book_felled(defender, means, fallen, false);
        if fallen == standing && means == Means::Melee {
            self.press_on(attacker, means, action, 1.0 - f64::from(standing) / expected);
        }
        Some(())
    }

    #[inline(never)]
    pub(crate) fn assault(&mut self, attacker: UnitId, defender: UnitId, means: Means, action: Action) {
        let surplus = self.assault_with(Assault { attacker, defender, means, action }, 1.0);
        if means != Means::Free {
            self.press_on(attacker, means, action, surplus);
        }
    }

    /// Those who are left over when the defender is destroyed turn on the next enemy that they can reach.
    #[inline(never)]
    fn press_on(&mut self, attacker: UnitId, means: Means, action: Action, mut share: f64) {
        while share >= LEAST_SURPLUS {
            let Some(defender) = self.next_victim(attacker, means) else { break };
            share = self.assault_with(Assault { attacker, defender, means, action }, share);
        }
    }

    /// Attacks with a share of the unit, and gives the share that was not needed.
    #[inline(never)]
    fn assault_with(&mut self, assault: Assault, share: f64) -> f64 {
        let Assault { attacker, defender, means, .. } = assault;
        let standing = self.state.units[defender].ranks.count();
        if standing == 0 {
            return 0.0;
        }
        let mut conditions = self.conditions(assault, self.bonus_conditions(attacker));
        if means != Means::Missiles && self.falls_on_flank(attacker, defender, means) {
            self.adjust(&mut conditions, Circumstance::Flanking, attacker);
        }
        conditions.to_hit -= self.bonuses[defender].ac;
        let Bonus { percent, extra_blows, extra_damage: extra, .. } = self.bonuses[attacker];
        let mut factor = damage_factor(percent);
        let mut soldiers = self.state.units[attacker].able();
        if means == Means::Missiles {
            factor *= self.loose(attacker, &mut conditions, share == 1.0) * self.shelter(defender, &mut conditions);
        } else if (self.may_lack_room(&self.state.units[attacker]) || self.may_lack_room(&self.state.units[defender]))
            && let Some(room) = self.room_to_strike(assault).filter(|&room| room < soldiers)
        {
            soldiers = room;
            conditions.mark(Circumstance::NarrowFront);
        }
        if share < 1.0 {
            soldiers = (f64::from(soldiers) * share) as u32;
        }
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
        let onset = Onset { assault, conditions, profile: self.state.units[attacker].profile, soldiers, factor, extra };
        let (mut fallen, expected) = self.land_attacks(onset);
        if means != Means::Missiles {
            // Each soldier who felled one strikes again, for as long as the unit has extra blows.
            let assault = Assault { means: Means::Free, action: Action::Single, ..assault };
            for _ in 0..extra_blows {
                (fallen, _) = self.land_attacks(Onset { assault, soldiers: fallen, factor: 1.0, ..onset });
            }
        }
        if means == Means::Melee && self.troop(attacker).has_automatic {
            self.automatic_damage(attacker, defender, onset.strength());
        }
        if self.state.units[defender].on_field() { 0.0 } else { share * (1.0 - f64::from(standing) / expected) }
    }

    /// Gives how many fell, and how many fresh defenders would be expected to.
    #[inline(always)]
    fn land_attacks(&mut self, onset: Onset) -> (u32, f64) {
        let (Assault { defender, means, action, .. }, soldiers) = (onset.assault, onset.strength());
        let weapon = if means == Means::Missiles { Weapon::Ranged } else { Weapon::Melee };
        let target = &mut self.state.units[defender];
        let pairing = Pairing {
            attacker: onset.profile,
            defender: target.profile,
            situation: onset.conditions.situation(weapon, action),
            extra: onset.extra,
        };
        let matchup = self.matchups.of(pairing, &self.troops);
        if matchup.attacks * soldiers == 0.0 || !target.on_field() {
            return (0, 0.0);
        }
        let (troop, method) = (&self.troops[target.profile], self.state.options.method());
        // Centuries of a kind share one carried fraction, so that an army's losses are not rounded down once for each.
        let lent = method.dice == DiceMode::Average
            && target.mustered >= POOLING_SIZE
            && self.members[target.kind].len() > 1
            && !troop.heals
            && target.ranks.lend_carry(&mut self.state.kinds[target.kind].carry);
        let harm = target.ranks.suffer_attacks(matchup, &troop.vitality, soldiers, method, &mut self.rng);
        if lent {
            self.state.kinds[target.kind].carry = target.ranks.take_carry();
        }
        let expected = soldiers * matchup.kills_under(method.casualties);
        let (disabling, rounds, stops_regeneration) =
            (matchup.disabling, matchup.disabling_rounds, matchup.stops_regeneration);
        self.state.stall.struck |= matchup.damage > 0.0;
        if self.recording {
            self.record(onset.record(), harm);
        }
        self.book_fallen(defender, means, onset.soldiers, harm.fallen, stops_regeneration);
        if disabling > 0.0 {
            self.disable_by_hits(defender, disabling * soldiers, rounds);
        }
        (harm.fallen, expected)
    }

    /// Hits are spread, and a second on the same soldier adds nothing.
    #[cold]
    fn disable_by_hits(&mut self, id: UnitId, hits: f64, rounds: f64) {
        let standing = f64::from(self.state.units[id].ranks.count().max(1));
        self.disable(id, u32::MAX, 1.0 - libm::exp(-hits / standing), libm::round(rounds) as u32);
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
