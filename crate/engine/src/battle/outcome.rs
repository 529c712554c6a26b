//! When a battle is over.

use super::*;

/// A stalemate is called at this many points: after 20 idle rounds, or 300 of blows that get nowhere.
const STALL_LIMIT: u32 = 300;
const IDLE_POINTS: u32 = 15;
/// Or after this many rounds in which the GM has changed nothing.
const MOST_ROUNDS: u32 = 2000;

#[derive(Clone, Copy, Default)]
pub(crate) struct SideStrength {
    pub fighting: u32,
    pub mustered: u32,
}

impl Battle {
    pub(crate) fn side_strengths(&self, counts: impl Fn(&Unit) -> bool) -> Vec<SideStrength> {
        let mut strengths = vec![SideStrength::default(); self.sides.len()];
        for unit in self.state.units.iter().filter(|unit| counts(unit)) {
            let strength = &mut strengths[self.sides[unit.army]];
            strength.fighting += unit.fighting();
            strength.mustered += unit.mustered;
        }
        strengths
    }

    pub(crate) fn fighting_by_army(&self) -> Vec<u32> {
        let mut fighting = vec![0; self.state.armies.len()];
        self.state.units.iter().for_each(|unit| fighting[unit.army] += unit.fighting());
        fighting
    }

    /// Whether any other side still fights.
    pub(crate) fn is_opposed(&self, side: usize) -> bool {
        let fights = |unit: &Unit| unit.fighting() > 0;
        // The rolls usually answer at once, but leave out a unit whose soldiers are all detached.
        let mut rolls = self.state.kinds.iter().zip(&self.members).filter(|(kind, _)| self.sides[kind.army] != side);
        rolls.any(|(_, members)| members.iter().any(|&id| fights(&self.state.units[id])))
            || self.state.units.iter().any(|unit| fights(unit) && self.sides[unit.army] != side)
    }

    pub(crate) fn has_two_sides(&self) -> bool {
        self.two_sides_have(Unit::exists)
    }

    pub(crate) fn two_sides_fight(&self) -> bool {
        self.two_sides_have(|unit| unit.fighting() > 0)
    }

    fn two_sides_have(&self, counts: impl Fn(&Unit) -> bool) -> bool {
        let mut sides = self.state.units.iter().filter(|unit| counts(unit)).map(|unit| self.sides[unit.army]);
        sides.next().is_some_and(|first| sides.rev().any(|side| side != first))
    }

    /// A war that is won may go on against the heroes who are left in it.
    pub(crate) fn check_can_fight(&self) -> Result<()> {
        let heroes_fight_on = || self.all_units().any(|(id, unit)| unit.fighting() > 0 && self.has_hero_enemy(id));
        match self.state.outcome {
            None if self.has_two_sides() || heroes_fight_on() => Ok(()),
            None => Err(Refusal::NoEnemy),
            Some(Outcome::Victory { .. } | Outcome::Stalemate {}) if heroes_fight_on() => Ok(()),
            Some(_) if self.state.paused => Ok(()),
            Some(_) => Err(Refusal::BattleOver),
        }
    }

    pub(crate) fn judge(&mut self) {
        if self.state.ended {
            return;
        }
        if self.two_sides_fight() {
            // While a duel goes on, it is for the PCs to settle.
            let duelling = self.state.soldiers.iter().any(|soldier| soldier.fell.is_none());
            self.state.outcome = (self.is_stalled() && !duelling).then_some(Outcome::Stalemate {});
            return;
        }
        let fighting = self.fighting_by_army();
        let strongest = self.army_ids().filter(|&army| fighting[army] > 0).max_by_key(|&army| fighting[army]);
        self.state.outcome = match strongest {
            Some(army) => self.has_two_sides().then_some(Outcome::Victory { army }),
            None if self.has_two_sides() => Some(Outcome::Draw {}),
            None => self.all_units().any(|(id, _)| self.has_hero_enemy(id)).then_some(Outcome::HeroesWin {}),
        };
    }

    pub(crate) fn is_stalled(&self) -> bool {
        self.state.stall.points >= STALL_LIMIT || self.state.stall.rounds >= MOST_ROUNDS
    }

    pub(crate) fn mark_stall(&mut self) {
        let mut stall = self.state.stall;
        if stall.progress {
            (stall.points, stall.worst_harm) = (0, 0);
        } else {
            let harm = self.state.units.iter().map(|unit| f64::from(unit.downed) + unit.ranks.wear()).sum::<f64>();
            let harm = (harm * 1000.0) as u32;
            stall.points = match (harm > stall.worst_harm, stall.struck) {
                (true, _) => 0,
                (false, true) => stall.points + 1,
                (false, false) if !self.anybody_can_hurt() => STALL_LIMIT,
                (false, false) => stall.points + IDLE_POINTS,
            };
            stall.worst_harm = stall.worst_harm.max(harm);
        }
        self.state.stall = state::Stall { progress: false, struck: false, rounds: stall.rounds + 1, ..stall };
    }

    fn anybody_can_hurt(&mut self) -> bool {
        let kinds = self.state.kinds.iter().zip(&self.members).filter(|(_, members)| !members.is_empty());
        let present: Vec<_> = kinds.map(|(kind, _)| (self.sides[kind.army], kind.profile)).collect();
        self.state.heroes.iter().any(|hero| hero.unit.is_none() && hero.at.is_some() && !hero.down)
            || present.iter().any(|&(side, attacker)| {
                present
                    .iter()
                    .any(|&(other, defender)| side != other && self.matchups.rating(attacker, defender).hurts())
            })
    }

    pub(crate) fn end(&mut self, winner: Option<ArmyId>) -> Result<()> {
        if let Some(army) = winner {
            self.known_army(army)?;
            self.state.outcome = Some(Outcome::Victory { army });
        }
        self.send_back(|_| true);
        self.state.outcome.get_or_insert(Outcome::Draw {});
        self.state.ended = true;
        Ok(())
    }
}
