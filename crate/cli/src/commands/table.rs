use std::path::PathBuf;

use centuria_engine::analysis::table::{self, Figures, TableRow};
use centuria_engine::format::input::check_range;
use centuria_engine::format::limits;
use centuria_engine::matchup::CasualtyMode;

use crate::Packs;
use crate::failure::{Done, Failure};
use crate::options::{RulesOption, value};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A profile file, or a name from the roster
    profile: PathBuf,
    /// Only the row for this AC
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value::<i32>)]
    ac: Option<i32>,
    /// Only the row for this defender, with his defences and casualties
    #[arg(long, value_name = "DEFENDER", conflicts_with = "ac")]
    against: Option<PathBuf>,
    /// How damage becomes casualties: blows or pool
    #[arg(long, value_name = "MODE", default_value = "blows", requires = "against", value_parser = value::<CasualtyMode>)]
    casualties: CasualtyMode,
    /// Print a spreadsheet
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    rules: RulesOption,
}

pub fn run(arguments: &Arguments, packs: &Packs, out: &mut Output) -> Done {
    if arguments.csv && out.wants_json {
        return Err(Failure::Usage("choose --csv or --json, not both".into()));
    }
    let rules = arguments.rules.rules;
    let attacker = packs.profile(&arguments.profile)?;
    let defender = arguments.against.as_ref().map(|source| packs.profile(source)).transpose()?;
    let rows = match (&defender, arguments.ac) {
        (Some(defender), _) => vec![table::against(rules, &attacker, defender, arguments.casualties)],
        (None, Some(ac)) => {
            check_range("--ac", ac.into(), limits::MODIFIER)?;
            vec![table::ac_row(rules, &attacker, ac)]
        }
        (None, None) => table::ac_table(rules, &attacker),
    };

    if out.wants_json {
        return out.json(&rows);
    }
    if arguments.csv {
        return out.lines(&table::table_csv(&rows));
    }
    let against = defender.map_or(String::new(), |defender| format!(" against {}", defender.name));
    out.line(format!("{}{against}: one round of 100 soldiers, rules {rules}", attacker.name))?;
    out.line("")?;
    match rows.as_slice() {
        [row] => print_card(row, out)?,
        rows => print_rows(rows, out)?,
    }
    if !attacker.area_attacks.is_empty() {
        out.line("")?;
        out.line("Area attacks are not in these figures; battles and forecasts use them.")?;
    }
    Ok(())
}

fn print_card(row: &TableRow, out: &mut Output) -> Done {
    let ac = format!("AC {}", row.ac);
    let mut heading = vec![ac.as_str(), "Hits", "Criticals", "Damage"];
    heading.extend(row.standing.casualties.map(|_| "Casualties"));
    let stances = [("Standing", &row.standing), ("Moving", &row.moving)];
    out.table(1, &heading, stances.iter().map(|(stance, figures)| [vec![stance.to_string()], cells(figures)].concat()))
}

fn print_rows(rows: &[TableRow], out: &mut Output) -> Done {
    let heading = ["AC", "Standing: hits", "criticals", "damage", "  Moving: hits", "criticals", "damage"];
    let rows = rows.iter().map(|row| [vec![row.ac.to_string()], cells(&row.standing), cells(&row.moving)].concat());
    out.table(0, &heading, rows)
}

fn cells(figures: &Figures) -> Vec<String> {
    let all = [figures.hits, figures.criticals, figures.damage].into_iter().chain(figures.casualties);
    all.map(|figure| format!("{figure:.2}")).collect()
}
