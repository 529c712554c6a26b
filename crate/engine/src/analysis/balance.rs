//! Two profiles side by side: their index card, and how many of one match the other.

use super::results::{Balance, IndexCard, Tactic, TacticResult};
use super::table::against;
use crate::battle::{Battle, Options};
use crate::error::Result;
use crate::format::battle_file::{ArmyFile, BattleFile, TroopsFile};
use crate::format::limits;
use crate::matchup::{Action, CasualtyMode, Matchup, Situation, Weapon};
use crate::profile::Profile;
use crate::ruleset::Rules;

use super::forecast::{Forecaster, Run};

/// Battles for each number tried. Odds are steep in the numbers, so this finds them to about 1%.
const RUNS: u32 = 400;
/// Fewer will do where they are long, since luck then evens out within each.
const ROUNDS: u32 = 10_000;

/// Damage and casualties from 100 soldiers who take these actions in one round.
fn dealt(rules: Rules, options: &Options, attacker: &Profile, defender: &Profile, actions: &[Action]) -> (f64, f64) {
    let weapon = if attacker.melee.is_empty() { Weapon::Ranged } else { Weapon::Melee };
    actions.iter().fold((0.0, 0.0), |(damage, fells), &action| {
        let matchup = Matchup::new(rules, attacker, defender, Situation { weapon, action, ..Default::default() }, None);
        let kills = matchup.kills_under(options.casualties);
        (damage + 100.0 * matchup.damage, fells + 100.0 * kills)
    })
}

pub fn index_card(rules: Rules, options: &Options, first: &Profile, second: &Profile) -> IndexCard {
    let (first_row, second_row) =
        (against(rules, first, second, options.casualties), against(rules, second, first, options.casualties));
    // The skirmisher strikes and falls back under a free attack; the pursuer closes, perhaps into one, and strikes.
    let skirmish = |skirmisher: &Profile, pursuer: &Profile| {
        let meets = options.opportunity.on_closing(rules, skirmisher.melee_reach() > pursuer.melee_reach(), true);
        let actions = [Action::Moving, Action::Single];
        (
            dealt(rules, options, skirmisher, pursuer, &actions[..1 + usize::from(meets)]),
            dealt(rules, options, pursuer, skirmisher, &actions),
        )
    };
    let result = |tactic, first: (f64, f64), second: (f64, f64)| TacticResult {
        tactic,
        first_damage: first.0,
        second_damage: second.0,
        first_fells: first.1,
        second_fells: second.1,
    };
    let standing = |row: &super::table::TableRow| (row.standing.damage, row.standing.casualties.unwrap_or(0.0));
    let (by_first, by_second) = (skirmish(first, second), skirmish(second, first));
    let tactics = vec![
        result(Tactic::Stand, standing(&first_row), standing(&second_row)),
        result(Tactic::FirstSkirmishes, by_first.0, by_first.1),
        result(Tactic::SecondSkirmishes, by_second.1, by_second.0),
    ];
    // Each can choose only whether it skirmishes itself, and does so if that betters the exchange.
    let first_share = |result: &TacticResult| result.first_fells / (result.first_fells + result.second_fells);
    let gain = |index: usize| first_share(&tactics[index]) - first_share(&tactics[0]);
    IndexCard {
        best_for_first: if gain(1) > 1e-9 { Tactic::FirstSkirmishes } else { Tactic::Stand },
        best_for_second: if gain(2) < -1e-9 { Tactic::SecondSkirmishes } else { Tactic::Stand },
        first: first_row,
        second: second_row,
        tactics,
    }
}

/// Soldiers of the first that match 100 of the second, standing toe to toe.
pub fn balance(rules: Rules, first: &Profile, second: &Profile, seed: u64) -> Result<Balance> {
    let (ours, theirs) = (
        against(rules, first, second, CasualtyMode::Blows).standing,
        against(rules, second, first, CasualtyMode::Blows).standing,
    );
    let matching = |ours: f64, theirs: f64| (ours > 0.0 && theirs > 0.0).then(|| 100.0 * theirs / ours);
    Ok(Balance {
        by_hits: matching(ours.hits, theirs.hits),
        by_damage: matching(ours.damage, theirs.damage),
        by_odds: even_odds(rules, first, second, seed)?,
    })
}

/// Bisects for the number that wins as often as it loses, in one unit against one, with morale off.
fn even_odds(rules: Rules, first: &Profile, second: &Profile, seed: u64) -> Result<Option<f64>> {
    let lead = |soldiers: u32| -> Result<f64> {
        let army = |name: &str, soldiers| {
            let troops = TroopsFile { profile: name.into(), soldiers, unit_size: Some(soldiers), ..Default::default() };
            ArmyFile { name: name.into(), troops: vec![troops], ..Default::default() }
        };
        let file = BattleFile {
            name: String::new(),
            rules,
            distance: 0,
            options: Options { morale: false, ..Default::default() },
            preset: None,
            profiles: [("first".into(), first.clone()), ("second".into(), second.clone())].into(),
            sources: Default::default(),
            armies: vec![army("first", soldiers), army("second", 100)],
            terrain: Vec::new(),
        };
        let mut forecaster = Forecaster::new(&Battle::from_file(&file, seed)?, seed)?;
        let mut rounds = 0;
        let in_budget = |run: &Run| {
            rounds += run.rounds;
            rounds <= ROUNDS
        };
        let runs: Vec<Run> = (0..RUNS).map(|index| forecaster.run(index)).take_while(in_budget).collect();
        let armies = forecaster.summarise(&runs).armies;
        Ok(armies[0].win_chance - armies[1].win_chance)
    };
    let most = limits::SOLDIERS - 100;
    let (mut few, mut many) = ((1, lead(1)?), (most, lead(most)?));
    if few.1 > 0.0 || many.1 <= 0.0 {
        return Ok((few.1 > 0.0).then_some(1.0));
    }
    while many.0 - few.0 > 1 + few.0 / 500 {
        let middle = ((f64::from(few.0) * f64::from(many.0)).sqrt() as u32).max(few.0 + 1);
        let tried = (middle, lead(middle)?);
        *(if tried.1 > 0.0 { &mut many } else { &mut few }) = tried;
    }
    let between = f64::from(few.0) + f64::from(many.0 - few.0) * -few.1 / (many.1 - few.1);
    Ok(Some(libm::round(between * 10.0) / 10.0))
}
