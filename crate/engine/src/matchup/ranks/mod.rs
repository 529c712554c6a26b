//! The soldiers of a unit who are on their feet, and their wounds.

mod area;
mod attacks;
mod cohorts;
mod serialise;

use super::{DiceMode, Vitality};
use crate::dice::Rng;
use cohorts::{Cohort, Cohorts, Draft};

/// Wounds are kept in these parts of a hit point, so that merging cohorts does not round them away.
const GRAINS: u32 = 256;
/// Parts of a soldier in the carry. Every number up to 16 divides it, so three thirds make a whole.
const WHOLE: u32 = 720_720;
/// The deepest wound kept, in grains: more than any soldier can survive.
const MAX_WOUND: u32 = 4_000_000 * GRAINS;

/// What a unit suffered.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Harm {
    pub fallen: u32,
    pub damage: f64,
}

/// A unit's soldiers: the one at the front, whom blows are landing on, then fresh ones and wounded cohorts.
/// Nobody's hit points are stored. They are drawn when needed, from those that could have survived his wound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ranks {
    count: u32,
    /// How far the front soldier is from his wound towards falling, out of `WHOLE`.
    carry: u32,
    /// A fresh soldier's mean hit points in grains, which relates wounds to soldiers' worth. 0 until they are known.
    worth: u32,
    /// The front soldier's wound, in grains.
    front: u32,
    cohorts: Cohorts,
}

impl Ranks {
    pub fn fresh(count: u32) -> Ranks {
        Ranks { count, ..Ranks::default() }
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Takes on a fraction that was carried elsewhere, unless it has wounds of its own.
    pub(crate) fn lend_carry(&mut self, carry: &mut u32) -> bool {
        let lent = self.is_unhurt();
        if lent {
            self.carry = std::mem::take(carry).min(WHOLE - 1);
        }
        lent
    }

    pub(crate) fn take_carry(&mut self) -> u32 {
        let carry = std::mem::take(&mut self.carry);
        self.forget_worth_if_unhurt();
        carry
    }

    pub fn wounded(&self) -> u32 {
        self.cohorts.soldiers() + u32::from(self.has_front())
    }

    /// The soldiers' worth of damage that the living carry.
    pub fn wear(&self) -> f64 {
        let share = |lost: u32| match self.worth {
            _ if lost == 0 => 0.0,
            // Only soldiers who rejoined are hurt, and no blow has yet shown their hit points.
            0 => 0.5,
            worth => (f64::from(lost) / f64::from(worth)).min(0.99),
        };
        let front = share(self.front) + (1.0 - share(self.front)) * self.carried();
        self.cohorts.iter().fold(front, |wear, cohort| wear + f64::from(cohort.count) * share(cohort.lost))
    }

    /// Mends up to `hit_points` on each of the `soldiers` most wounded, and returns the hit points mended.
    #[inline]
    pub fn heal(&mut self, vitality: &Vitality, soldiers: u32, hit_points: u32) -> f64 {
        if self.is_unhurt() || soldiers == 0 || hit_points == 0 {
            return 0.0;
        }
        self.learn(vitality);
        let mended = self.mend(soldiers, grains(hit_points.into()));
        self.forget_worth_if_unhurt();
        mended / f64::from(GRAINS)
    }

    pub fn add(&mut self, soldiers: u32, hp_lost: u32) {
        self.admit(Cohort { count: soldiers, lost: grains(hp_lost.into()) });
    }

    /// Removes a soldier at random and returns the hit points that he has lost.
    pub fn take_one(&mut self, rng: &mut Rng) -> Option<u32> {
        if self.count == 0 {
            return None;
        }
        let lost = if self.has_front() && rng.below(self.count) == 0 {
            self.remove_front()
        } else {
            self.remove_one(rng.fraction())
        };
        self.forget_worth_if_unhurt();
        Some(hit_points(lost))
    }

    /// Removes `soldiers`, or all there are, with their share of the wounded.
    pub fn split_off(&mut self, soldiers: u32) -> Ranks {
        if soldiers >= self.count {
            return std::mem::take(self);
        }
        let mut parted = Ranks { worth: self.worth, ..Ranks::default() };
        self.remove(soldiers, 0.5).into_iter().for_each(|cohort| parted.admit(cohort));
        self.forget_worth_if_unhurt();
        parted.forget_worth_if_unhurt();
        parted
    }

    pub fn merge(&mut self, mut other: Ranks) {
        self.worth = self.worth.max(other.worth);
        if self.has_front() && other.has_front() {
            other.retire_front();
        } else if other.has_front() {
            (self.front, self.carry) = (other.front, other.carry);
        }
        other.cohorts.iter().for_each(|&cohort| self.cohorts.admit(cohort));
        self.count = self.count.saturating_add(other.count);
    }

    fn mend(&mut self, mut soldiers: u32, healing: u32) -> f64 {
        let mut mended = 0.0;
        let front_wound = self.front_wound();
        let worse_off: u32 =
            self.cohorts.iter().filter(|cohort| cohort.lost > front_wound).map(|cohort| cohort.count).sum();
        if self.has_front() && worse_off < soldiers {
            let left = front_wound.saturating_sub(healing);
            self.front = self.front.min(left);
            self.carry = (f64::from(left - self.front) / self.front_left() * f64::from(WHOLE)) as u32;
            mended += f64::from(front_wound - left);
            soldiers -= 1;
        }
        for &Cohort { count, lost } in std::mem::take(&mut self.cohorts).iter() {
            let healed = count.min(soldiers);
            soldiers -= healed;
            mended += f64::from(healed) * f64::from(healing.min(lost));
            self.cohorts.admit(Cohort { count: count - healed, lost });
            self.cohorts.admit(Cohort { count: healed, lost: lost.saturating_sub(healing) });
        }
        mended
    }

    /// Nobody has a wound, though the front soldier may be on his way to falling.
    #[inline(always)]
    fn has_only_carry(&self) -> bool {
        self.front == 0 && self.cohorts.is_empty()
    }

    #[inline(always)]
    fn has_front(&self) -> bool {
        self.carry > 0 || self.front > 0
    }

    #[inline(always)]
    fn is_unhurt(&self) -> bool {
        !self.has_front() && self.cohorts.is_empty()
    }

    fn behind_front(&self) -> u32 {
        self.count - u32::from(self.has_front())
    }

    #[inline]
    fn carried(&self) -> f64 {
        f64::from(self.carry) * (1.0 / f64::from(WHOLE))
    }

    /// The grains that the front soldier is reckoned to have left, before the carry.
    fn front_left(&self) -> f64 {
        self.worth.saturating_sub(self.front).max(GRAINS).into()
    }

    /// The front soldier's wound, with the carry counted as damage.
    fn front_wound(&self) -> u32 {
        (self.front + (self.carried() * self.front_left()) as u32).min(MAX_WOUND)
    }

    /// Returns his wound.
    fn remove_front(&mut self) -> u32 {
        let wound = self.front_wound();
        (self.count, self.front, self.carry) = (self.count - 1, 0, 0);
        wound
    }

    /// Sends the front soldier back to the cohort that his wound belongs in.
    fn retire_front(&mut self) {
        let lost = self.remove_front();
        self.admit(Cohort { count: 1, lost });
    }

    /// Brings a soldier to the front, unless one is there. The ranks are not empty.
    #[inline]
    fn step_up(&mut self, dice: DiceMode, rng: &mut Rng) {
        if !self.has_front() && !self.cohorts.is_empty() {
            self.front = self.remove_one(self.lot(dice, rng));
            self.count += 1;
        }
    }

    fn admit(&mut self, cohort: Cohort) {
        self.count = self.count.saturating_add(cohort.count);
        self.cohorts.admit(cohort);
    }

    /// Removes soldiers from behind the front, evenly from the fresh and the wounded. `lot` settles the rounding.
    fn remove(&mut self, soldiers: u32, lot: f64) -> Draft {
        let draft = self.cohorts.draft(self.behind_front(), soldiers, lot);
        self.count -= soldiers;
        draft
    }

    /// Returns his wound.
    fn remove_one(&mut self, lot: f64) -> u32 {
        self.remove(1, lot).iter().find(|cohort| cohort.count > 0).map_or(0, |cohort| cohort.lost)
    }

    /// A fraction for choosing among soldiers. Average dice take it from the head count, by the golden ratio, so that
    /// the choices are fair over a few soldiers and the last soldier is the middling one.
    fn lot(&self, dice: DiceMode, rng: &mut Rng) -> f64 {
        const GOLDEN: u32 = 0x9E37_79B9;
        match dice {
            DiceMode::Rolled => rng.fraction(),
            DiceMode::Average => {
                f64::from(self.count.wrapping_sub(1).wrapping_mul(GOLDEN) ^ (1 << 31)) / (f64::from(u32::MAX) + 1.0)
            }
        }
    }

    #[inline(always)]
    fn learn(&mut self, vitality: &Vitality) {
        self.worth = vitality.mean_grains;
    }

    /// Keeps the stored form of an unhurt unit to one number.
    #[inline(always)]
    fn forget_worth_if_unhurt(&mut self) {
        if self.is_unhurt() {
            self.worth = 0;
        }
    }
}

#[inline]
pub(super) fn grains(hit_points: f64) -> u32 {
    ((hit_points * f64::from(GRAINS) + 0.5) as u32).min(MAX_WOUND)
}

#[inline]
fn hit_points(grains: u32) -> u32 {
    (grains + GRAINS / 2) / GRAINS
}
