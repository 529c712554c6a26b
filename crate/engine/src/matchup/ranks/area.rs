//! Area effects, which strike each soldier under them once.

use super::attacks::in_soldiers;
use super::cohorts::{Cohort, Draft};
use super::{GRAINS, Harm, MAX_WOUND, Ranks, grains, hit_points};
use crate::dice::Rng;
use crate::matchup::{Blast, CasualtyMode, DiceMode, Method, Vitality};

/// Under average dice, those who survive damage are sorted into this many depths of wound.
const DEPTHS: usize = 6;

impl Ranks {
    /// An area effect on `covered` soldiers. Under rolled dice its damage is rolled once for them all.
    pub fn suffer_area(
        &mut self,
        blast: &Blast,
        vitality: &Vitality,
        covered: u32,
        method: Method,
        rng: &mut Rng,
    ) -> Harm {
        let covered = covered.min(self.count);
        if covered == 0 || blast.mean <= 0.0 {
            return Harm::default();
        }
        self.learn(vitality);
        let harm = match method.casualties {
            CasualtyMode::Pool => {
                let damage = pooled_damage(blast, vitality, covered, method.dice, rng);
                self.pool(damage, vitality, method.dice, rng)
            }
            CasualtyMode::Blows => {
                let caught = self.catch(covered, method.dice, rng);
                match method.dice {
                    DiceMode::Average => self.expect_area(&caught, blast, vitality, rng),
                    DiceMode::Rolled => self.roll_area(&caught, blast, vitality, rng),
                }
            }
        };
        self.forget_worth_if_unhurt();
        harm
    }

    /// Takes the covered soldiers out of the ranks. Under average dice the front soldier is the last to be covered.
    fn catch(&mut self, covered: u32, dice: DiceMode, rng: &mut Rng) -> Draft {
        let reaches_front = covered == self.count || (dice == DiceMode::Rolled && self.carry == 0);
        if self.has_front() && reaches_front {
            self.retire_front();
        }
        self.remove(covered, self.lot(dice, rng))
    }

    fn roll_area(&mut self, caught: &Draft, blast: &Blast, vitality: &Vitality, rng: &mut Rng) -> Harm {
        let roll = rng.fraction();
        let mut harm = Harm::default();
        for cohort in caught.iter().filter(|cohort| cohort.count > 0) {
            for (soldiers, damage) in roll_saves(blast, cohort.count, roll, rng) {
                let survivors = rng.binomial(soldiers, vitality.survival(hit_points(cohort.lost), damage));
                self.admit(Cohort { count: survivors, lost: (cohort.lost + grains(damage.into())).min(MAX_WOUND) });
                harm.fallen += soldiers - survivors;
                harm.damage += f64::from(soldiers) * f64::from(damage);
            }
        }
        harm
    }

    fn expect_area(&mut self, caught: &Draft, blast: &Blast, vitality: &Vitality, rng: &mut Rng) -> Harm {
        let covered: u32 = caught.iter().map(|cohort| cohort.count).sum();
        let mut survivors = Vec::new();
        for &cohort in caught.iter().filter(|cohort| cohort.count > 0) {
            survivors.extend(expected_survivors(cohort, blast, vitality));
        }
        let standing: f64 = survivors.iter().map(|group| group.soldiers).sum();
        let (fallen, carry) = in_soldiers(f64::from(covered) - standing, self.carry);
        let fallen = fallen.min(covered);
        self.admit_whole(&survivors, covered - fallen, standing);
        self.carry_over(carry, DiceMode::Average, rng);
        Harm { fallen, damage: blast.mean * f64::from(covered) }
    }

    /// Shares `soldiers` among `groups`, whose sizes add up to `total`. One who straddles groups has their mean wound.
    fn admit_whole(&mut self, groups: &[Group], soldiers: u32, total: f64) {
        let (mut reached, mut admitted, mut straddler) = (0.0, 0, 0.0);
        for group in groups {
            let start = reached;
            reached += group.soldiers / total * f64::from(soldiers);
            let due = ((reached + 1e-6) as u32).min(soldiers);
            if due > admitted {
                straddler += (f64::from(admitted + 1) - start) * group.lost;
                self.admit(Cohort { count: due - admitted - 1, lost: grains(group.lost) });
                self.admit(Cohort { count: 1, lost: grains(straddler) });
                (admitted, straddler) = (due, (reached - f64::from(due)) * group.lost);
            } else {
                straddler += (reached - start) * group.lost;
            }
        }
        self.count += soldiers - admitted;
    }
}

/// An expected number of soldiers, and the mean hit points that they have lost.
#[derive(Clone, Copy, Default)]
struct Group {
    soldiers: f64,
    lost: f64,
}

fn expected_survivors(cohort: Cohort, blast: &Blast, vitality: &Vitality) -> impl Iterator<Item = Group> {
    let outcomes = &blast.outcomes;
    let deepest = outcomes.0.iter().map(|outcome| outcome.0).max().unwrap_or(0).min(vitality.max()) as usize;
    // For each depth, the first being no damage: the chance of surviving at it, and its share of the damage.
    let mut depths = [(0.0, 0.0); DEPTHS + 1];
    depths[0].0 = 1.0 - outcomes.expect(&|_| 1.0);
    for &(damage, chance) in &outcomes.0 {
        let survival = chance * vitality.survival(hit_points(cohort.lost), damage);
        let depth = &mut depths[((damage as usize).min(deepest) * DEPTHS).div_ceil(deepest)];
        *depth = (depth.0 + survival, depth.1 + survival * f64::from(damage));
    }
    depths.into_iter().filter(|depth| depth.0 > 1e-12).map(move |(chance, damage)| Group {
        soldiers: chance * f64::from(cohort.count),
        lost: f64::from(cohort.lost) / f64::from(GRAINS) + damage / chance,
    })
}

/// How many of `soldiers` meet each result of the save, and the damage that they take from one `roll` of the dice.
fn roll_saves(blast: &Blast, mut soldiers: u32, roll: f64, rng: &mut Rng) -> [(u32, u32); 4] {
    let mut results = [(0, 0); 4];
    let mut chance_left = 1.0;
    for (index, (fate, result)) in blast.fates.iter().zip(&mut results).enumerate() {
        let is_last = index + 1 == blast.fates.len();
        let share = if is_last { soldiers } else { rng.binomial(soldiers, fate.chance / chance_left) };
        *result = (share, fate.damage.at(roll));
        soldiers -= share;
        chance_left -= fate.chance;
    }
    results
}

/// The damage to each soldier, up to his hit points.
fn pooled_damage(blast: &Blast, vitality: &Vitality, covered: u32, dice: DiceMode, rng: &mut Rng) -> f64 {
    match dice {
        DiceMode::Average => f64::from(covered) * blast.outcomes.expect(&|damage| vitality.mean_up_to(damage as u32)),
        DiceMode::Rolled => {
            let results = roll_saves(blast, covered, rng.fraction(), rng);
            results.iter().map(|&(soldiers, damage)| f64::from(soldiers) * vitality.mean_up_to(damage)).sum()
        }
    }
}
