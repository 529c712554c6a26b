pub(super) const MAX_COHORTS: usize = 5;

/// Soldiers who have lost about the same, in grains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cohort {
    pub count: u32,
    pub lost: u32,
}

/// Soldiers drawn from each cohort, then from the fresh.
pub(super) type Draft = [Cohort; MAX_COHORTS + 1];

/// The most wounded first, and the unused places last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cohorts([Cohort; MAX_COHORTS]);

impl Cohorts {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[0].count == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &Cohort> {
        self.0.iter().take_while(|cohort| cohort.count > 0)
    }

    pub fn soldiers(&self) -> u32 {
        self.iter().map(|cohort| cohort.count).sum()
    }

    /// When there is no place for another cohort, the two that differ least become one.
    pub fn admit(&mut self, new: Cohort) {
        if new.count == 0 || new.lost == 0 {
            return;
        }
        let place = self.0.iter().position(|cohort| cohort.lost <= new.lost).unwrap_or(MAX_COHORTS);
        if let Some(same) = self.0.get_mut(place).filter(|cohort| cohort.lost == new.lost) {
            same.count = same.count.saturating_add(new.count);
            return;
        }
        let mut all: Draft = [new; MAX_COHORTS + 1];
        all[..place].copy_from_slice(&self.0[..place]);
        all[place + 1..].copy_from_slice(&self.0[place..]);
        if all[MAX_COHORTS].count > 0 {
            let blur = |first: usize| blur(all[first], all[first + 1]);
            let first = (1..MAX_COHORTS).fold(0, |best, other| if blur(other) < blur(best) { other } else { best });
            all[first + 1] = merged(all[first], all[first + 1]);
            all.copy_within(first + 1.., first);
        }
        self.0.copy_from_slice(&all[..MAX_COHORTS]);
    }

    /// Takes out the cohorts' share of `soldiers`, who are drawn evenly from `among`. `lot` settles the rounding.
    pub fn draft(&mut self, among: u32, soldiers: u32, lot: f64) -> Draft {
        let mut draft = Draft::default();
        let offset = ((lot * f64::from(among)) as u64).min(among.saturating_sub(1).into());
        let (mut passed, mut drawn, mut kept) = (0, 0, 0);
        for (&Cohort { count, lost }, taken) in std::mem::take(self).iter().zip(&mut draft) {
            passed += u64::from(count);
            let due = ((passed * u64::from(soldiers) + offset) / u64::from(among)) as u32;
            *taken = Cohort { count: due - drawn, lost };
            drawn = due;
            if taken.count < count {
                self.0[kept] = Cohort { count: count - taken.count, lost };
                kept += 1;
            }
        }
        draft[MAX_COHORTS].count = soldiers - drawn;
        draft
    }
}

/// The spread of wounds that is lost by treating two cohorts as one.
fn blur(one: Cohort, other: Cohort) -> f64 {
    let (gap, one, other) = (f64::from(one.lost - other.lost), f64::from(one.count), f64::from(other.count));
    gap * gap * one * other / (one + other)
}

fn merged(one: Cohort, other: Cohort) -> Cohort {
    let count = u64::from(one.count) + u64::from(other.count);
    let total = |cohort: Cohort| u64::from(cohort.count) * u64::from(cohort.lost);
    Cohort {
        count: one.count.saturating_add(other.count),
        lost: ((total(one) + total(other) + count / 2) / count) as u32,
    }
}
