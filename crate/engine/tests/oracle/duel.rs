//! Two units in contact fight to the death.

use super::{Roller, Rules, Soldier, Unit};

/// Soldiers of one kind, and how many.
pub type Side<'a> = (&'a Soldier, u32);

#[derive(Clone, Copy, Debug, Default)]
pub struct DuelOdds {
    /// They add up to less than 1 when both sides can fall together.
    pub win_chance: [f64; 2],
    /// Over all runs, lost ones included.
    pub mean_survivors: [f64; 2],
    pub mean_rounds: f64,
}

/// Two units that can take each other's full attacks.
pub trait Melee {
    fn count(&self, side: usize) -> u32;
    fn suffer(&mut self, side: usize, attackers: u32);
}

struct EveryDie<'a> {
    rules: Rules,
    units: [Unit<'a>; 2],
    roller: Roller,
}

impl Melee for EveryDie<'_> {
    fn count(&self, side: usize) -> u32 {
        self.units[side].count() as u32
    }

    fn suffer(&mut self, side: usize, attackers: u32) {
        let attacker = self.units[1 - side].soldier;
        self.units[side].suffer(self.rules, attacker, attackers as usize, &mut self.roller);
    }
}

/// Each round both sides roll d20 + initiative. The higher makes its full attacks first, and a tie is simultaneous.
pub fn duel(rules: &str, sides: [Side; 2], runs: u32) -> DuelOdds {
    let rules = Rules::named(rules);
    fight_out(sides, runs, |run| {
        let mut roller = Roller(u64::from(run) << 32 | 1);
        let units = sides.map(|(soldier, count)| Unit::muster(soldier, count as usize, &mut roller));
        EveryDie { rules, units, roller }
    })
}

/// Every caller gets the same initiative rolls in the same run, so that a few runs of a large fight can be compared.
pub fn fight_out<M: Melee>(sides: [Side; 2], runs: u32, mut muster: impl FnMut(u32) -> M) -> DuelOdds {
    let mut odds = DuelOdds::default();
    let share = 1.0 / f64::from(runs);
    for run in 0..runs {
        let mut melee = muster(run);
        let mut initiative = Roller(u64::from(run) << 32);
        while melee.count(0) > 0 && melee.count(1) > 0 {
            let values = sides.map(|(soldier, _)| initiative.die(20) + soldier.initiative);
            let first = usize::from(values[1] > values[0]);
            let before = melee.count(1 - first);
            melee.suffer(1 - first, melee.count(first));
            melee.suffer(first, if values[0] == values[1] { before } else { melee.count(1 - first) });
            odds.mean_rounds += share;
        }
        for side in 0..2 {
            odds.win_chance[side] += share * f64::from(melee.count(side) > 0);
            odds.mean_survivors[side] += share * f64::from(melee.count(side));
        }
    }
    odds
}
