/// A distribution is exact while it spans no more values than this.
const EXACT_CELLS: i64 = 1_024;
/// A wider one is kept on a lattice of about this many cells.
const LATTICE_CELLS: i64 = 256;
/// From this many dice on, a sum too wide to be exact is as good as normal.
const BELL_DICE: i64 = 16;

/// The chance of each whole number. One too wide to hold exactly lies on a coarser lattice with the same mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    min: i64,
    step: i64,
    chances: Vec<f64>,
}

impl Distribution {
    pub fn certain(value: i64) -> Distribution {
        Distribution { min: value, step: 1, chances: vec![1.0] }
    }

    /// The sum of `count` dice, subtracted when `count` is negative.
    pub(crate) fn dice(count: i32, faces: u32) -> Distribution {
        let (dice, faces) = (i64::from(count).abs(), i64::from(faces));
        let min = if count < 0 { -dice * faces } else { dice };
        if faces == 1 {
            return Distribution::certain(min);
        }
        if dice >= BELL_DICE && dice * (faces - 1) > EXACT_CELLS {
            return Distribution::bell(min, dice, faces);
        }
        let mut chances = vec![1.0];
        for _ in 0..dice {
            chances = with_one_more_die(&chances, faces as usize);
        }
        let exact = Distribution { min, step: 1, chances };
        exact.on_lattice(step_for(exact.span()))
    }

    fn bell(min: i64, dice: i64, faces: i64) -> Distribution {
        let mean = min as f64 + (dice * (faces - 1)) as f64 / 2.0;
        let deviation = ((dice * (faces * faces - 1)) as f64 / 12.0).sqrt();
        let (low, high) = ((mean - 6.0 * deviation) as i64, (mean + 6.0 * deviation) as i64);
        let step = (high - low) / LATTICE_CELLS + 1;
        let density = |cell: i64| {
            let distance = ((low + cell * step) as f64 - mean) / deviation;
            libm::exp(-distance * distance / 2.0)
        };
        let mut chances: Vec<f64> = (0..=(high - low) / step).map(density).collect();
        let total: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        Distribution { min: low, step, chances }
    }

    pub fn min(&self) -> i64 {
        self.min
    }

    pub fn max(&self) -> i64 {
        self.min + self.span()
    }

    pub fn mean(&self) -> f64 {
        self.outcomes().map(|(value, chance)| value as f64 * chance).sum()
    }

    /// Each value that can come up, lowest first, with its chance.
    pub fn outcomes(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> + Clone {
        let cells = self.chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0);
        cells.map(|(cell, chance)| (self.min + cell as i64 * self.step, *chance))
    }

    pub(crate) fn sum(terms: &mut dyn Iterator<Item = Distribution>) -> Distribution {
        terms.reduce(|sum, term| sum.plus(&term)).unwrap_or_else(|| Distribution::certain(0))
    }

    /// Every value raised by `amount`.
    pub(crate) fn shifted(self, amount: i64) -> Distribution {
        Distribution { min: self.min + amount, ..self }
    }

    /// The sum of a draw from each.
    pub fn plus(&self, other: &Distribution) -> Distribution {
        if let Some((fixed, rolled)) = [(self, other), (other, self)].into_iter().find(|(one, _)| one.span() == 0) {
            return rolled.clone().shifted(fixed.min);
        }
        let step = step_for(self.span() + other.span());
        let (left, right) = (self.on_lattice(step), other.on_lattice(step));
        let mut chances = vec![0.0; left.chances.len() + right.chances.len() - 1];
        for (offset, left_chance) in left.chances.iter().enumerate() {
            for (sum, right_chance) in chances[offset..].iter_mut().zip(&right.chances) {
                *sum += left_chance * right_chance;
            }
        }
        Distribution { min: left.min + right.min, step, chances }
    }

    /// Every value put through `change`.
    pub(crate) fn map(&self, change: &dyn Fn(i64) -> i64) -> Distribution {
        Distribution::of(&self.outcomes().map(|(value, chance)| (change(value), chance)).collect::<Vec<_>>())
    }

    /// Gathers values and their chances, which may repeat.
    fn of(outcomes: &[(i64, f64)]) -> Distribution {
        let values = outcomes.iter().map(|outcome| outcome.0);
        let (min, max) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        let mut gathered = Distribution::empty(min, max - min, step_for(max - min));
        outcomes.iter().for_each(|&(value, chance)| gathered.deposit(value, chance));
        gathered
    }

    fn span(&self) -> i64 {
        (self.chances.len() as i64 - 1) * self.step
    }

    fn empty(min: i64, span: i64, step: i64) -> Distribution {
        Distribution { min, step, chances: vec![0.0; ((span + step - 1) / step) as usize + 1] }
    }

    fn on_lattice(&self, step: i64) -> Distribution {
        if step == self.step {
            return self.clone();
        }
        let mut moved = Distribution::empty(self.min, self.span(), step);
        self.outcomes().for_each(|(value, chance)| moved.deposit(value, chance));
        moved
    }

    /// A value between two cells is shared by them, which keeps the mean.
    fn deposit(&mut self, value: i64, chance: f64) {
        let (cell, beyond) = (((value - self.min) / self.step) as usize, (value - self.min) % self.step);
        let upper_share = chance * beyond as f64 / self.step as f64;
        self.chances[cell] += chance - upper_share;
        if beyond > 0 {
            self.chances[cell + 1] += upper_share;
        }
    }
}

fn step_for(span: i64) -> i64 {
    if span <= EXACT_CELLS { 1 } else { span / LATTICE_CELLS + 1 }
}

/// A sliding window over the lower half. The upper half is its mirror, so the tails keep their precision.
fn with_one_more_die(chances: &[f64], faces: usize) -> Vec<f64> {
    let mut sums = vec![0.0; chances.len() + faces - 1];
    let last = sums.len() - 1;
    let (mut window, each_face) = (0.0, 1.0 / faces as f64);
    for total in 0..=last / 2 {
        window += chances.get(total).unwrap_or(&0.0);
        if total >= faces {
            window -= chances[total - faces];
        }
        sums[total] = window * each_face;
        sums[last - total] = sums[total];
    }
    sums
}
