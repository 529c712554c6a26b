use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};

use centuria_engine::analysis::forecast::{Forecaster, Run};
use centuria_engine::analysis::results::Forecast;
use centuria_engine::format::input::{check_range, grouped};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::Packs;
use crate::failure::{Done, Failure};
use crate::options::{SeedOption, value};
use crate::output::{Output, counted, number};

const MOST_RUNS: i64 = 1_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A battle file, or the name of a sample battle
    battle: PathBuf,
    /// How many times to fight it
    #[arg(long, value_name = "N", default_value = "1000", allow_negative_numbers = true, value_parser = value::<u32>)]
    runs: u32,
    #[command(flatten)]
    seed: SeedOption,
}

pub fn run(arguments: &Arguments, packs: &Packs, out: &mut Output) -> Done {
    check_range("--runs", arguments.runs.into(), 1..=MOST_RUNS)?;
    let seed = arguments.seed.or_fresh()?;
    let battle = packs.battle(&arguments.battle, seed)?;
    let forecaster =
        Forecaster::new(&battle, seed).map_err(|refusal| Failure::of(arguments.battle.display(), refusal))?;
    let forecast = forecaster.summarise(&fight_on_every_core(&forecaster, arguments.runs));
    if out.wants_json { out.json(&forecast) } else { print_forecast(&forecast, seed, out) }
}

/// A run's dice depend only on the seed and its index, so the number of threads changes nothing.
fn fight_on_every_core(forecaster: &Forecaster, runs: u32) -> Vec<Run> {
    let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} battles, {eta} left");
    let progress = ProgressBar::new(runs.into()).with_style(style.expect("the template is valid"));
    let next = AtomicU32::new(0);
    // One copy for each thread, which keeps its matchups from run to run.
    let copies = vec![forecaster.clone(); rayon::current_num_threads()];
    let by_thread = copies.into_par_iter().flat_map_iter(|mut forecaster| {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < runs);
        indices.map(|index| (index, forecaster.run(index))).inspect(|_| progress.inc(1)).collect::<Vec<_>>()
    });
    let mut all: Vec<_> = by_thread.collect();
    progress.finish_and_clear();
    all.sort_by_key(|&(index, _)| index);
    all.into_iter().map(|(_, run)| run).collect()
}

fn print_forecast(forecast: &Forecast, seed: u64, out: &mut Output) -> Done {
    out.line(format!("Forecast from {} (seed {seed})", counted(forecast.runs, "battle")))?;
    out.line("")?;
    let rows = forecast.armies.iter().map(|army| {
        vec![
            army.name.clone(),
            number(army.soldiers),
            format!("{:.1}% ± {:.1}", 100.0 * army.win_chance, 100.0 * army.win_error),
            grouped(army.mean_survivors.round() as i64),
            format!("{} to {}", number(army.survivors.low), number(army.survivors.high)),
        ]
    });
    out.table(1, &["Army", "Soldiers", "Chance to win", "Mean survivors", "In 8 battles of 10"], rows)?;
    out.line("")?;
    let (mean, low, high) = (forecast.mean_rounds, forecast.rounds.low, forecast.rounds.high);
    out.line(format!("It lasts {mean:.1} rounds on average, and {low} to {high} in 8 battles of 10."))?;
    if forecast.undecided_chance > 0.0 {
        out.line(format!("{:.1}% end in a draw or a stalemate.", 100.0 * forecast.undecided_chance))?;
    }
    Ok(())
}
