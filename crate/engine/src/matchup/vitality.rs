use super::dice_table::DiceTable;
use crate::dice::{Distribution, Formula};
use crate::profile::Profile;

/// More than any formula within the limits can roll.
const MAX_HIT_POINTS: i64 = 2_000_000;

/// The hit points of one soldier of a profile, as chances. They are never under 1.
#[derive(Clone, Debug)]
pub struct Vitality {
    pub mean: f64,
    pub(super) mean_grains: u32,
    /// Highest first, so that the soldiers who can survive a wound are the first rows.
    outcomes: Vec<(u32, f64)>,
    /// For each number of rows, their chance and their share of the mean.
    totals: Vec<(f64, f64)>,
    table: DiceTable,
}

impl Vitality {
    pub fn new(profile: &Profile) -> Vitality {
        let fixed = || Distribution::certain(profile.hp.unwrap_or(1).into());
        let rolled = profile.hit_dice.as_ref().map_or_else(fixed, Formula::distribution);
        let outcomes: Vec<_> =
            rolled.outcomes().rev().map(|(hp, chance)| (hp.clamp(1, MAX_HIT_POINTS) as u32, chance)).collect();
        let mut totals = vec![(0.0, 0.0)];
        let (mut chances, mut mean) = (0.0, 0.0);
        for &(hp, chance) in &outcomes {
            chances += chance;
            mean += f64::from(hp) * chance;
            totals.push((chances, mean));
        }
        Vitality { mean, mean_grains: super::ranks::grains(mean), table: DiceTable::new(&outcomes), outcomes, totals }
    }

    pub fn max(&self) -> u32 {
        self.outcomes[0].0
    }

    pub(super) fn outcomes(&self) -> &[(u32, f64)] {
        &self.outcomes
    }

    /// A soldier on his feet has a hit point left, whatever wound has been booked to him.
    #[inline]
    fn survivable(&self, lost: u32) -> u32 {
        lost.min(self.max() - 1)
    }

    fn above(&self, hit_points: u32) -> (f64, f64) {
        self.totals[self.outcomes.partition_point(|outcome| outcome.0 > hit_points)]
    }

    /// The chance that a soldier who has survived losing `lost` survives `damage` more.
    pub(super) fn survival(&self, lost: u32, damage: u32) -> f64 {
        let lost = self.survivable(lost);
        self.above(lost.saturating_add(damage)).0 / self.above(lost).0
    }

    /// The mean hit points left to a soldier who has survived losing `lost`.
    pub(super) fn mean_left(&self, lost: u32) -> f64 {
        let lost = self.survivable(lost);
        let (chance, share) = self.above(lost);
        share / chance - f64::from(lost)
    }

    /// The mean of `damage` or the soldier's hit points, whichever is less.
    pub(super) fn mean_up_to(&self, damage: u32) -> f64 {
        let (chance, share) = self.above(damage);
        self.mean - share + f64::from(damage) * chance
    }

    /// The hit points left to one such soldier: a `fraction` of 0 picks the toughest.
    #[inline]
    pub(super) fn left(&self, lost: u32, fraction: f64) -> u32 {
        if lost == 0 {
            return self.table.at(fraction);
        }
        let lost = self.survivable(lost);
        self.table.at(fraction * self.above(lost).0).saturating_sub(lost).max(1)
    }
}
