//! Many rolled battles from one state.

use super::results::{ArmyForecast, Forecast, Spread};
use crate::battle::state::State;
use crate::battle::view::ArmyView;
use crate::battle::{Battle, Checkpoint, Goal, Outcome};
use crate::dice::Rng;
use crate::error::{Refusal, Result};
use crate::matchup::DiceMode;

const BINS: usize = 20;
/// Standard errors to either side of a 95% interval.
const Z: f64 = 1.96;

/// How one battle went.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    winning_side: Option<u32>,
    pub(super) rounds: u32,
    /// For each army, by index.
    dead: Vec<u32>,
}

impl Run {
    /// As plain numbers, in which it can pass between threads that share no memory.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        [self.winning_side.unwrap_or(0), self.rounds].into_iter().chain(self.dead.iter().copied())
    }
}

/// Fights the same battle over and over. Each thread needs its own.
pub struct Forecaster {
    start: Checkpoint,
    armies: Vec<ArmyView>,
    seed: u64,
    battle: Battle,
}

impl Clone for Forecaster {
    fn clone(&self) -> Self {
        Forecaster::starting_from(self.start.state.clone(), self.armies.clone(), self.seed)
    }
}

impl Forecaster {
    fn starting_from(start: State, armies: Vec<ArmyView>, seed: u64) -> Self {
        let mut battle = Battle { recording: false, ..Battle::from_state(start) };
        Forecaster { start: battle.checkpoint(), battle, armies, seed }
    }

    /// What the PCs would do is left out: their duels are over, and only their leadership counts.
    ///
    /// # Errors
    /// `NoEnemy` unless two sides have soldiers.
    pub fn new(battle: &Battle, seed: u64) -> Result<Self> {
        if !battle.has_two_sides() {
            return Err(Refusal::NoEnemy);
        }
        let armies = battle.armies();
        let mut battle = Battle::from_state(battle.state.clone());
        battle.survey();
        battle.send_back(|_| true);
        let state = &mut battle.state;
        state.options.dice = DiceMode::Rolled;
        state.objectives.retain(|each| !matches!(each.objective.goal, Goal::Hold { unit: None, .. }));
        state.heroes.retain(|hero| hero.unit.is_some());
        state.units.iter_mut().for_each(|unit| unit.hero_target = None);
        (state.history, state.log, state.report, state.stall) = Default::default();
        battle.judge();
        if !battle.has_begun() && !draws_lots(&battle) {
            // No die has a part in this, so once serves for every run.
            battle.survey();
            battle.square_up();
        }
        Ok(Forecaster::starting_from(battle.state, armies, seed))
    }

    /// The result depends only on the seed and the index.
    pub fn run(&mut self, index: u32) -> Run {
        let (battle, start) = (&mut self.battle, &self.start.state);
        battle.go_back_to(&self.start);
        battle.rng = Rng::for_run(self.seed, index);
        // Before the first round nobody has seen an initiative, so its luck belongs in the forecast, as does that of the lots.
        if !battle.has_begun() {
            if draws_lots(battle) {
                battle.draw_lots();
                battle.deploy_armies();
                battle.survey();
            }
            battle.roll_all_initiative();
        }
        // Only an objective's reward can be refused, which leaves the run undecided.
        let outcome = battle.fight_out().ok().and(battle.state.outcome);
        let mut dead = vec![0; start.armies.len()];
        battle.state.units.iter().for_each(|unit| dead[unit.army] += unit.dead);
        let winning_side = match outcome {
            Some(Outcome::Victory { army }) => Some(battle.sides[army] as u32 + 1),
            _ => None,
        };
        Run { winning_side, rounds: battle.state.round - start.round, dead }
    }

    /// Reads back the `numbers` of any runs of this battle.
    pub fn runs_from(&self, numbers: &[u32]) -> impl Iterator<Item = Run> {
        let run = |run: &[u32]| Run {
            winning_side: Some(run[0]).filter(|&side| side > 0),
            rounds: run[1],
            dead: run[2..].to_vec(),
        };
        numbers.chunks_exact(2 + self.start.state.armies.len()).map(run)
    }

    pub fn summarise(&self, runs: &[Run]) -> Forecast {
        let total = runs.len().max(1) as f64;
        let share = |side: Option<u32>| runs.iter().filter(|run| run.winning_side == side).count() as f64 / total;
        let army = |army: &ArmyView| {
            let soldiers = army.count.mustered;
            let survivors: Vec<u32> = runs.iter().map(|run| soldiers.saturating_sub(run.dead[army.id])).collect();
            let mut histogram = vec![0.0; BINS];
            for &left in &survivors {
                histogram[(left as usize * BINS / soldiers.max(1) as usize).min(BINS - 1)] += 1.0 / total;
            }
            let (win_chance, (mean_survivors, survivors)) = (share(Some(army.side)), spread(survivors));
            // Wilson's interval, which does not claim certainty after a clean sweep.
            let win_error = Z * (win_chance * (1.0 - win_chance) / total + Z * Z / (4.0 * total * total)).sqrt()
                / (1.0 + Z * Z / total);
            ArmyForecast {
                id: army.id,
                name: army.name.clone(),
                soldiers,
                win_chance,
                win_error,
                mean_survivors,
                survivors,
                histogram,
            }
        };
        let (mean_rounds, rounds) = spread(runs.iter().map(|run| run.rounds).collect());
        Forecast {
            runs: runs.len() as u32,
            mean_rounds,
            rounds,
            undecided_chance: share(None),
            armies: self.armies.iter().map(army).collect(),
        }
    }
}

/// Three or more armies may stand in a ring.
fn draws_lots(battle: &Battle) -> bool {
    battle.state.armies.len() > 2
}

fn spread(mut values: Vec<u32>) -> (f64, Spread) {
    crate::sort_by_number(&mut values, |&value| value.into());
    let count = values.len().max(1) as f64;
    let mean = values.iter().map(|&value| f64::from(value)).sum::<f64>() / count;
    let squares: f64 = values.iter().map(|&value| (f64::from(value) - mean) * (f64::from(value) - mean)).sum();
    let deviation = (squares / (count - 1.0).max(1.0)).sqrt();
    let percentile = |percent: usize| values.get(values.len() * percent / 100).copied().unwrap_or(0);
    (
        mean,
        Spread {
            low: percentile(10),
            median: percentile(50),
            high: percentile(90),
            deviation,
            error: Z * deviation / count.sqrt(),
        },
    )
}
