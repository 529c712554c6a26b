use std::path::PathBuf;

use centuria_engine::battle::view::{ArmyView, BattleView};
use centuria_engine::battle::{Battle, Command, Outcome};
use centuria_engine::dice::Rng;
use serde::Serialize;

use super::report::print_report;
use crate::Packs;
use crate::failure::{Done, Failure};
use crate::options::{SeedOption, value};
use crate::output::{Output, counted, number};

#[derive(clap::Args)]
pub struct Arguments {
    /// A battle file, or the name of a sample battle
    battle: PathBuf,
    /// Stop after this many rounds [default: fight to the end]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value::<u32>)]
    rounds: Option<u32>,
    /// Print only the result
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    seed: SeedOption,
}

#[derive(Serialize)]
struct Summary<'a> {
    winner: Option<&'a str>,
    outcome: &'static str,
    rounds: u32,
    seed: u64,
    armies: Vec<ArmySummary<'a>>,
}

#[derive(Serialize)]
struct ArmySummary<'a> {
    name: &'a str,
    soldiers: u32,
    /// All who are not dead, those who fled included.
    survivors: u32,
    fighting: u32,
    dead: u32,
    fled: u32,
}

pub fn run(arguments: &Arguments, packs: &Packs, out: &mut Output) -> Done {
    let seed = arguments.seed.or_fresh()?;
    let mut seeds = Rng::new(seed);
    let mut next_seed = || u64::from(seeds.below(u32::MAX));
    let mut battle = packs.battle(&arguments.battle, next_seed())?;
    let narrates = !out.wants_json && !arguments.quiet;

    for _ in 0..arguments.rounds.unwrap_or(u32::MAX) {
        battle
            .apply(Command::Round {}, next_seed())
            .map_err(|refusal| Failure::of(arguments.battle.display(), refusal))?;
        let Some(report) = battle.report() else { break };
        if narrates {
            print_report(&report, out)?;
        }
        if report.outcome.is_some() {
            break;
        }
    }
    if narrates {
        out.line("")?;
    }
    print_result(&battle, seed, out)
}

fn print_result(battle: &Battle, seed: u64, out: &mut Output) -> Done {
    let view = battle.view();
    let summary = summarise(&view, seed);
    if out.wants_json {
        return out.json(&summary);
    }
    let verdict = match (summary.winner, view.outcome) {
        (Some(winner), _) => format!("Victory for {winner}"),
        (None, Some(_)) => format!("A {}", summary.outcome),
        (None, None) => "Undecided".to_owned(),
    };
    out.line(format!("{verdict} after {} (seed {seed})", counted(summary.rounds, "round")))?;
    out.line("")?;
    let rows = view.armies.iter().map(|ArmyView { name, count, .. }| {
        // A battle ends as the last unit routs, while many are still running.
        let fleeing = count.survivors - count.fighting - count.down;
        let counts = [count.mustered, count.dead, count.survivors, fleeing, count.fighting].map(number);
        [std::slice::from_ref(name), &counts[..]].concat()
    });
    out.table(1, &["Army", "Soldiers", "Dead", "Survivors", "Fled or fleeing", "Still fighting"], rows)
}

fn summarise(view: &BattleView, seed: u64) -> Summary<'_> {
    let (outcome, winner) = match view.outcome {
        Some(Outcome::Victory { army }) => ("victory", view.armies.iter().find(|each| each.id == army)),
        // A battle file has no heroes.
        Some(Outcome::Draw {} | Outcome::HeroesWin {}) => ("draw", None),
        Some(Outcome::Stalemate {}) => ("stalemate", None),
        None => ("undecided", None),
    };
    let armies = view.armies.iter().map(|ArmyView { name, count, .. }| ArmySummary {
        name,
        soldiers: count.mustered,
        survivors: count.survivors,
        fighting: count.fighting,
        dead: count.dead,
        fled: count.fled,
    });
    Summary {
        winner: winner.map(|army| army.name.as_str()),
        outcome,
        rounds: view.round,
        seed,
        armies: armies.collect(),
    }
}
