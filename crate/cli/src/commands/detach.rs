use std::path::PathBuf;

use centuria_engine::dice::{Formula, Rng};
use centuria_engine::format::input::{InputError, check_range};
use centuria_engine::format::limits;
use centuria_engine::personal::hit_points::{HitPointRule, HitPoints, OwnRolls, roll_hit_points};

use crate::Packs;
use crate::columns::Columns;
use crate::failure::{Done, Failure};
use crate::options::{RulesOption, SeedOption, value};
use crate::output::Output;

const FIELDS: [&str; 6] = ["baseHp", "hp", "dice", "first", "second", "potion"];
/// One soldier's `FIELDS`.
type Row = [i32; FIELDS.len()];

#[derive(clap::Args)]
pub struct Arguments {
    /// A profile file, or a name from the roster
    profile: PathBuf,
    /// The percentage of the unit that survives, from 0 to 100
    #[arg(long, value_name = "P", allow_negative_numbers = true, value_parser = percentage)]
    surviving: f64,
    /// How many soldiers [default: one for each --rolls, or 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value::<u32>)]
    count: Option<u32>,
    /// The casualties were spread evenly, as by fireballs; the first d20 is ignored
    #[arg(long)]
    uniform: bool,
    /// Add the first d20 even though casualties were uniform
    #[arg(long, requires = "uniform")]
    keep_first_d20: bool,
    /// What each soldier's healing potion restores [default: the profile's]
    #[arg(long, value_name = "DICE")]
    potion: Option<Formula>,
    /// Your own dice for one soldier, with the potion's as an optional fourth; repeat it for more soldiers
    #[arg(long, value_name = "DICE_TOTAL,D20,D20", value_parser = own_rolls)]
    rolls: Vec<OwnRolls>,
    // Every profile command takes this, though hit points are rolled alike in all rule sets.
    #[command(flatten)]
    _rules: RulesOption,
    #[command(flatten)]
    seed: SeedOption,
}

fn percentage(text: &str) -> Result<f64, InputError> {
    value(text.trim().trim_end_matches('%'))
}

fn own_rolls(text: &str) -> Result<OwnRolls, InputError> {
    match text.split(',').map(value).collect::<Result<Vec<i32>, _>>()?[..] {
        [dice, first, second, ref potion @ ..] if potion.len() <= 1 => {
            Ok(OwnRolls { dice: Some(dice), first: Some(first), second: Some(second), potion: potion.first().copied() })
        }
        _ => Err(InputError::new("", "give the total of the hit dice and two d20s, such as 39,10,17")),
    }
}

pub fn run(arguments: &Arguments, packs: &Packs, out: &mut Output) -> Done {
    let profile = packs.profile(&arguments.profile)?;
    let rolled_by_hand = arguments.rolls.len();
    let count = arguments.count.map_or(rolled_by_hand.max(1), |count| count as usize);
    check_range("--count", count as i64, 1..=limits::SOLDIERS.into())?;
    if count < rolled_by_hand {
        return Err(Failure::of("--count", format!("{count} is fewer than the {rolled_by_hand} sets of --rolls")));
    }
    let rule = HitPointRule {
        surviving: arguments.surviving,
        uniform: arguments.uniform,
        keep_first_d20: arguments.keep_first_d20,
        potion: arguments.potion.clone().or_else(|| profile.potion.clone()),
        hit_dice: None,
    };
    let mut rng = Rng::new(arguments.seed.or_fresh()?);
    let rolls = arguments.rolls.iter().copied().chain(std::iter::repeat(OwnRolls::default())).take(count);
    let soldiers = rolls
        .map(|own| roll_hit_points(&profile, &rule, &own, 0, &mut rng).map(row))
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| Failure::Input(error.to_string()))?;

    if out.wants_json {
        return out.json_numbers(FIELDS, &soldiers);
    }
    let casualties = if rule.uniform { "uniform" } else { "ordinary" };
    out.line(format!("{}: {}% surviving, {casualties} casualties", profile.name, rule.surviving))?;
    out.line("")?;
    print_soldiers(&soldiers, rule.potion.is_some(), out)
}

fn row(soldier: HitPoints) -> Row {
    [soldier.base_hp as i32, soldier.hp as i32, soldier.dice, soldier.first, soldier.second, soldier.potion]
}

fn print_soldiers(soldiers: &[Row], have_potions: bool, out: &mut Output) -> Done {
    let mut heading = vec!["Soldier", "Hit dice", "Base HP", "+d20", "-d20"];
    heading.extend(have_potions.then_some("Potion"));
    heading.push("HP");
    let mut columns = Columns::new(0, &heading);
    for (number, &[base_hp, hp, dice, first, second, potion]) in (1..).zip(soldiers) {
        let cells = [number, dice, base_hp, first, second].into_iter().chain(have_potions.then_some(potion));
        // A 0 is a roll that was not made or added nothing.
        cells.chain([hp]).for_each(|cell| if cell == 0 { columns.push("-") } else { columns.push_number(cell.into()) });
    }
    out.columns(&columns)
}
