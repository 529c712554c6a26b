use std::path::PathBuf;

use centuria_engine::analysis::balance::balance;

use crate::Packs;
use crate::failure::Done;
use crate::options::{RulesOption, value};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The profile whose numbers are wanted: a file, or a name from the roster
    first: PathBuf,
    /// The profile of the 100 soldiers to match
    second: PathBuf,
    #[command(flatten)]
    rules: RulesOption,
    /// The dice for the battles that find even odds
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true, value_parser = value::<u64>)]
    seed: u64,
}

pub fn run(arguments: &Arguments, packs: &Packs, out: &mut Output) -> Done {
    let rules = arguments.rules.rules;
    let (first, second) = (packs.profile(&arguments.first)?, packs.profile(&arguments.second)?);
    let balance = balance(rules, &first, &second, arguments.seed)?;
    if out.wants_json {
        return out.json(&balance);
    }
    out.line(format!("What matches 100 × {}, rules {rules}", second.name))?;
    out.line("")?;
    let measures = [("Hits", balance.by_hits), ("Damage", balance.by_damage), ("Even odds", balance.by_odds)];
    let rows = measures.iter().map(|(measure, soldiers)| {
        vec![measure.to_string(), soldiers.map_or("no number".to_owned(), |soldiers| format!("{soldiers:.1}"))]
    });
    out.table(1, &["By", &first.name], rows)
}
