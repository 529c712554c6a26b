use std::sync::OnceLock;

use super::Vitality;
use super::kills::KillTable;
use super::luck::{Bulk, Luck};
use crate::dice::Distribution;

/// The damage that one attack can deal, with the chance of each amount. The rest of the chance is no damage.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Outcomes(pub Vec<(u32, f64)>);

impl Outcomes {
    /// Adds `damage`, which is dealt with this `chance`.
    pub fn add(&mut self, damage: &Distribution, chance: f64) {
        let harmful = damage.outcomes().filter(|&(amount, share)| amount > 0 && share * chance > 0.0);
        self.0.extend(harmful.map(|(amount, share)| (amount.min(u32::MAX.into()) as u32, share * chance)));
    }

    /// The expectation of any `measure` that is 0 for no damage.
    pub fn expect(&self, measure: &dyn Fn(f64) -> f64) -> f64 {
        self.0.iter().fold(0.0, |sum, &(amount, chance)| sum + measure(amount.into()) * chance)
    }

    pub fn mean(&self) -> f64 {
        self.expect(&|amount| amount)
    }
}

/// A stream of attacks on one kind of defender: all that casualties depend on.
#[derive(Clone, Debug)]
pub(super) struct Assault {
    /// The shortest run of attacks that the routine repeats.
    pub cycle: Vec<Outcomes>,
    pub damage_per_attack: f64,
    pub kills: KillTable,
    luck: OnceLock<Luck>,
}

impl Assault {
    pub fn new(mut routine: Vec<Outcomes>, vitality: &Vitality) -> Assault {
        let attacks = routine.len();
        let repeats_after =
            |&length: &usize| attacks.is_multiple_of(length) && routine[length..] == routine[..attacks - length];
        routine.resize((1..attacks).find(repeats_after).unwrap_or(attacks.max(1)), Outcomes::default());
        Assault {
            damage_per_attack: routine.iter().map(Outcomes::mean).sum::<f64>() / routine.len() as f64,
            kills: KillTable::new(&routine, vitality),
            cycle: routine,
            luck: OnceLock::new(),
        }
    }

    /// What only rolled dice need.
    #[inline]
    pub fn luck(&self) -> &Luck {
        self.luck.get_or_init(|| Luck::new(self))
    }

    /// Unless these attacks have yet to be rolled.
    #[inline(always)]
    pub fn known_bulk(&self) -> Option<&Bulk> {
        self.luck.get().map(|luck| &luck.bulk)
    }
}
