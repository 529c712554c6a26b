//! How many attacks it takes to fell a soldier.
//!
//! The state of a fight is the hit points that the defender has left and the attack that comes next. A fresh
//! defender is met by the attack after the one that felled the last, so the figures are for the long-run mix of
//! opening attacks.

use std::sync::OnceLock;

use super::Vitality;
use super::assault::Outcomes;
use super::chain::{add_scaled, dot, lifetime_sum, long_run_mix};

/// Hit points are exact up to this many, and lie on a lattice beyond.
const MAX_CELLS: u32 = 1_024;
const MIN_CELLS: u32 = 64;
/// The multiplications that one table may take before its lattice is made coarser.
const WORK_BUDGET: u64 = 8_000_000;
/// An attack less likely than this to do damage does none.
const HOPELESS: f64 = 1e-12;

/// A figure for each attack that may come next, and each number of cells of hit points left.
type Grid = Vec<Vec<f64>>;

#[derive(Clone, Debug, Default)]
pub(super) struct KillTable {
    /// For a fresh soldier; infinite when the attacks can do no harm.
    pub attacks_per_kill: f64,
    /// Hit points to a cell.
    step: u32,
    /// The chance of each number of cells of hit points.
    hit_points: Vec<f64>,
    attacks: Vec<Damage>,
    /// For each attack that opens on a soldier, the chance of each attack opening on the next.
    successors: Grid,
    /// How often each attack opens on a soldier.
    openings: Vec<f64>,
    attacks_left: Grid,
    by_wound: OnceLock<Vec<f64>>,
}

/// What one attack deals, in cells.
#[derive(Clone, Debug)]
struct Damage {
    /// The chance of each amount, from the most down to the least that does harm.
    falling: Vec<f64>,
    /// The chance of each amount or more. The first is not used.
    at_least: Vec<f64>,
}

impl Damage {
    fn new(chances: &[f64]) -> Damage {
        let harmless = 1 + chances[1..].iter().take_while(|&&chance| chance == 0.0).count();
        Damage { falling: chances[harmless..].iter().rev().copied().collect(), at_least: tail_sums(chances) }
    }

    #[inline(always)]
    fn at_least(&self, cells: usize) -> f64 {
        self.at_least.get(cells).copied().unwrap_or(0.0)
    }

    /// The sum of `figures` over the cells that harm can bring `cell` down to, each by its chance.
    #[inline(always)]
    fn expect_below(&self, cell: usize, figures: &[f64]) -> f64 {
        let most = self.at_least.len() - 1;
        let chances = self.falling.get(most.saturating_sub(cell)..).unwrap_or_default();
        dot(chances, &figures[cell.saturating_sub(most)..])
    }
}

impl KillTable {
    pub fn new(cycle: &[Outcomes], vitality: &Vitality) -> KillTable {
        if cycle.iter().all(|attack| attack.expect(&|_| 1.0) < HOPELESS) {
            return KillTable { attacks_per_kill: f64::INFINITY, ..KillTable::default() };
        }
        let step = step_within_budget(cycle, vitality.max());
        // A soldier falls once damage passes his hit points less a half, on the lattice as off it.
        let cell_of_hp = |hp: u32| ((f64::from(hp) - 0.5) / f64::from(step) + 0.5).max(1.0);
        let cells = cell_of_hp(vitality.max()).ceil();
        let cell_of_damage = |amount: u32| (f64::from(amount) / f64::from(step)).min(cells);
        let mut table = KillTable {
            step,
            hit_points: on_lattice(vitality.outcomes(), &cell_of_hp),
            attacks: cycle.iter().map(|attack| Damage::new(&on_lattice(&attack.0, &cell_of_damage))).collect(),
            ..KillTable::default()
        };
        table.successors = table.successors();
        table.openings = long_run_mix(&table.successors);
        table.attacks_left = table.solve(&|_, _| 1.0, &vec![0.0; cycle.len()]);
        table.attacks_per_kill = dot(&table.openings, &table.when_fresh(&table.attacks_left)).max(1.0);
        table
    }

    /// The expected attacks that fell a soldier who has survived losing `lost`.
    pub fn attacks_to_fell(&self, lost: u32) -> f64 {
        if lost == 0 {
            return self.attacks_per_kill;
        }
        let by_wound = self.by_wound();
        by_wound[(((lost + self.step / 2) / self.step) as usize).min(by_wound.len() - 1)]
    }

    /// The wound of a soldier whom this many more attacks are expected to fell.
    pub fn wound_needing(&self, attacks: f64) -> u32 {
        let by_wound = self.by_wound();
        // Beyond the point at which one hit fells him, a deeper wound changes nothing.
        let attacks = attacks.max(by_wound[by_wound.len() - 1] * 1.01);
        by_wound.partition_point(|&needed| needed > attacks) as u32 * self.step
    }

    /// The variance that each kill adds to the attacks used. A long kill can leave a better opening for the next,
    /// so the worth of that opening is counted with it.
    pub fn variance(&self) -> f64 {
        let surplus = self.when_fresh(&self.attacks_left).iter().map(|mean| mean - self.attacks_per_kill).collect();
        let handicaps = lifetime_sum(&self.successors, surplus, self.attacks_per_kill);
        let means = self.solve(&|_, _| 1.0, &handicaps);
        let squared: Vec<f64> = handicaps.iter().map(|handicap| handicap * handicap).collect();
        let squares = self.solve(&|attack, cell| 2.0 * means[attack][cell] - 1.0, &squared);
        let variances = self.when_fresh(&squares).into_iter().zip(self.when_fresh(&means));
        dot(&self.openings, &variances.map(|(square, mean)| square - mean * mean).collect::<Vec<_>>()).max(0.0)
    }

    pub fn bytes(&self) -> usize {
        let damage: usize = self.attacks.iter().map(|attack| attack.falling.len() + attack.at_least.len()).sum();
        (damage + (self.attacks.len() + 2) * self.hit_points.len()) * size_of::<f64>()
    }

    fn by_wound(&self) -> &[f64] {
        self.by_wound.get_or_init(|| {
            let mut attacks_left = vec![0.0; self.hit_points.len()];
            for (row, &opening) in self.attacks_left.iter().zip(&self.openings) {
                add_scaled(&mut attacks_left, row, opening);
            }
            let survivors = tail_sums(&self.hit_points);
            let mean = |lost: usize| dot(&self.hit_points[lost + 1..], &attacks_left[1..]) / survivors[lost + 1];
            (0..self.hit_points.len() - 1).map(|lost| mean(lost).max(1.0)).collect()
        })
    }

    fn successors(&self) -> Grid {
        let attacks = self.attacks.len();
        let mut successors = vec![vec![0.0; attacks]; attacks];
        successors.iter_mut().for_each(|row| row[0] = 1.0);
        for next in 1..attacks {
            let is_next: Vec<f64> = (0..attacks).map(|attack| f64::from(attack == next)).collect();
            for (row, chance) in successors.iter_mut().zip(self.when_fresh(&self.solve(&|_, _| 0.0, &is_next))) {
                row[next] = chance;
                row[0] -= chance;
            }
        }
        successors
    }

    fn when_fresh(&self, grid: &Grid) -> Vec<f64> {
        grid.iter().map(|row| dot(row, &self.hit_points)).collect()
    }

    /// From every state, the expected `cost` of all attacks until the soldier falls, plus the `ending` that belongs to
    /// the attack that is then next.
    fn solve(&self, cost: &dyn Fn(usize, usize) -> f64, ending: &[f64]) -> Grid {
        let attacks = self.attacks.len();
        let any_harm =
            self.attacks.iter().rfold(0.0, |later, each| each.at_least(1) + (1.0 - each.at_least(1)) * later);
        let mut grid = vec![vec![0.0; self.hit_points.len()]; attacks];
        for cell in 1..self.hit_points.len() {
            // An attack that does no harm passes the same cell to the next, all round the cycle.
            let (mut one_cycle, mut after) = (0.0, 0);
            for attack in (0..attacks).rev() {
                let damage = &self.attacks[attack];
                let own = cost(attack, cell)
                    + damage.at_least(cell) * ending[after]
                    + damage.expect_below(cell, &grid[after]);
                (grid[attack][cell], after) = (own, attack);
                one_cycle = own + (1.0 - damage.at_least(1)) * one_cycle;
            }
            let mut next = one_cycle / any_harm;
            for attack in (0..attacks).rev() {
                next = grid[attack][cell] + (1.0 - self.attacks[attack].at_least(1)) * next;
                grid[attack][cell] = next;
            }
        }
        grid
    }
}

fn step_within_budget(cycle: &[Outcomes], max_hp: u32) -> u32 {
    let max_damage = cycle.iter().flat_map(|attack| &attack.0).map(|outcome| outcome.0).max().unwrap_or(0);
    let mut cells = MAX_CELLS;
    loop {
        let step = max_hp.div_ceil(cells);
        let work = u64::from(max_hp / step) * u64::from(max_damage.min(max_hp) / step + 8) * cycle.len().pow(2) as u64;
        if work <= WORK_BUDGET || cells == MIN_CELLS {
            return step;
        }
        cells /= 2;
    }
}

/// An outcome between two cells is shared by them, which keeps the mean.
fn on_lattice(outcomes: &[(u32, f64)], cell_of: &dyn Fn(u32) -> f64) -> Vec<f64> {
    let highest = outcomes.iter().map(|outcome| outcome.0).max().unwrap_or(0);
    let mut chances = vec![0.0; cell_of(highest).ceil() as usize + 1];
    for &(value, chance) in outcomes {
        let place = cell_of(value);
        let (cell, beyond) = (place as usize, place - f64::from(place as u32));
        chances[cell] += chance * (1.0 - beyond);
        if beyond > 0.0 {
            chances[cell + 1] += chance * beyond;
        }
    }
    // Chances too small for a float would leave a last cell that nobody reaches.
    while chances.len() > 2 && chances.last() == Some(&0.0) {
        chances.pop();
    }
    chances
}

fn tail_sums(chances: &[f64]) -> Vec<f64> {
    let mut sums = chances.to_vec();
    for cell in (1..sums.len()).rev() {
        sums[cell - 1] += sums[cell];
    }
    sums
}
