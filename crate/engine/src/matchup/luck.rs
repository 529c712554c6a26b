//! Rolled dice at a cost that does not grow with the number of soldiers.

use super::assault::{Assault, Outcomes};
use super::dice_table::DiceTable;
use crate::dice::Rng;

/// The damage of this many hits is as good as normal.
const BATCH_HITS: f64 = 16.0;
/// When attacks do harm less often than this, their order hardly matters and the misses are not rolled one by one.
const RARE_HARM: f64 = 0.15;
const MANY_ATTACKS: f64 = 32.0;

/// How the results of an assault spread round their means.
#[derive(Clone, Debug)]
pub(super) struct Luck {
    /// The variance of the attacks that a kill takes, over their mean.
    pub dispersion: f64,
    every_attack: Cycle,
    /// The chance that an attack does harm, and its damage when it does.
    rare_harm: Option<(f64, Cycle)>,
}

impl Luck {
    pub fn new(assault: &Assault) -> Luck {
        let every_attack = Cycle::new(&assault.cycle);
        let harm_chance = every_attack.hits / assault.cycle.len() as f64;
        let rare_harm = (harm_chance < RARE_HARM).then(|| {
            let harmful = assault.cycle.iter().flat_map(|attack| &attack.0);
            let pooled = harmful.map(|&(amount, chance)| (amount, chance / every_attack.hits)).collect();
            (harm_chance, Cycle::new(&[Outcomes(pooled)]))
        });
        Luck { dispersion: assault.kills.variance() / assault.kills.attacks_per_kill, every_attack, rare_harm }
    }

    /// The blows of this many attacks. Part of a cycle is a chance of a whole one.
    #[inline]
    pub fn blows(&self, attacks: f64, rng: &mut Rng) -> Blows<'_> {
        let length = self.every_attack.attacks.len() as u32;
        let left = rng.round(attacks / f64::from(length)).saturating_mul(length);
        match &self.rare_harm {
            Some((chance, cycle)) if attacks > MANY_ATTACKS => {
                Blows { cycle, left: rng.binomial(left, *chance), next: 0 }
            }
            _ => Blows { cycle: &self.every_attack, left, next: 0 },
        }
    }
}

#[derive(Clone, Debug)]
struct Cycle {
    attacks: Vec<DiceTable>,
    hits: f64,
    mean: f64,
    variance: f64,
    /// The fewest attacks worth rolling as one batch, and the hit points that are sure to outlast them.
    batch_attacks: u32,
    batch_hit_points: u64,
}

impl Cycle {
    fn new(cycle: &[Outcomes]) -> Cycle {
        let (mut attacks, mut hits, mut mean, mut variance) = (Vec::new(), 0.0, 0.0, 0.0);
        for attack in cycle {
            let (harm_chance, damage) = (attack.expect(&|_| 1.0), attack.mean());
            attacks.push(DiceTable::new(&[&attack.0[..], &[(0, 1.0 - harm_chance)]].concat()));
            hits += harm_chance;
            mean += damage;
            variance += (attack.expect(&|amount| amount * amount) - damage * damage).max(0.0);
        }
        let batch = (BATCH_HITS / hits).ceil();
        let batch_attacks = (batch * cycle.len() as f64) as u32;
        Cycle { attacks, hits, mean, variance, batch_attacks, batch_hit_points: (2.0 * batch * mean).ceil() as u64 }
    }
}

/// Attacks waiting to be rolled.
pub(super) struct Blows<'a> {
    cycle: &'a Cycle,
    left: u32,
    next: usize,
}

impl Blows<'_> {
    pub fn are_spent(&self) -> bool {
        self.left == 0
    }

    /// Rolls attacks until their damage reaches `hit_points` or they run out, and returns the damage.
    #[inline]
    pub fn deal(&mut self, hit_points: u64, rng: &mut Rng) -> u64 {
        let cycle = self.cycle;
        let mut dealt = 0;
        while self.left >= cycle.batch_attacks && hit_points.saturating_sub(dealt) >= cycle.batch_hit_points {
            let length = cycle.attacks.len() as u32;
            let cycles = (self.left / length).min(((hit_points - dealt) as f64 / 2.0 / cycle.mean) as u32).max(1);
            let spread = (f64::from(cycles) * cycle.variance).sqrt();
            dealt += (f64::from(cycles) * cycle.mean + spread * rng.normal() + 0.5) as u64;
            self.left -= cycles * length;
        }
        while self.left > 0 && dealt < hit_points {
            dealt += u64::from(cycle.attacks[self.next].roll(rng));
            self.next = if self.next + 1 == cycle.attacks.len() { 0 } else { self.next + 1 };
            self.left -= 1;
        }
        dealt
    }
}
