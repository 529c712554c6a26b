//! Rolled dice at a cost that does not grow with the number of soldiers.

use super::assault::{Assault, Outcomes};
use super::dice_table::DiceTable;
use crate::dice::Rng;
use crate::greater;

/// The damage of this many hits is as good as normal.
const BATCH_HITS: f64 = 16.0;
/// When attacks do harm less often than this, their order hardly matters and the misses are not rolled one by one.
const RARE_HARM: f64 = 0.15;
const MANY_ATTACKS: f64 = 32.0;
/// One normal draw stands in for the dice from this many attacks on, if they are expected to fell a soldier
const BULK_ATTACKS: f64 = 16.0;
/// and if the square of their mean effect is this many times its variance.
const BULK_STEADINESS: f64 = 8.0;

/// Attacks that are rolled with one normal draw.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bulk {
    /// The variance of the attacks that a kill takes, over their mean.
    dispersion: f64,
    least_attacks: f64,
    /// Counting whole kills would leave half a soldier in the carry on average. Real dice leave less, by this much.
    pub head_start: f64,
}

impl Bulk {
    fn new(attacks_per_kill: f64, dispersion: f64) -> Bulk {
        Bulk {
            dispersion,
            least_attacks: BULK_ATTACKS.max(attacks_per_kill).max(BULK_STEADINESS * dispersion),
            head_start: (dispersion + 1.0).min(attacks_per_kill) / 2.0,
        }
    }

    /// Soldiers so hurt that one hit fells them vary no more than waiting for that hit does.
    pub fn against_wounded(self, attacks_per_kill: f64) -> Bulk {
        Bulk::new(attacks_per_kill, self.dispersion.min(attacks_per_kill - 1.0).max(0.0))
    }

    #[inline(always)]
    pub fn stands_for(&self, attacks: f64) -> bool {
        attacks >= self.least_attacks
    }

    /// How many attacks of average luck these turn out to be worth.
    #[inline(always)]
    pub fn roll(&self, attacks: f64, rng: &mut Rng) -> f64 {
        greater(attacks + (attacks * self.dispersion).sqrt() * rng.normal(), 0.0)
    }
}

/// How the results of an assault spread round their means.
#[derive(Clone, Debug)]
pub(super) struct Luck {
    /// Against fresh soldiers.
    pub bulk: Bulk,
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
        let per_kill = assault.kills.attacks_per_kill;
        Luck { bulk: Bulk::new(per_kill, assault.kills.variance() / per_kill), every_attack, rare_harm }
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
