//! Dice, rule sets, hits, casualties and wounds.

mod areas;
mod blows;
mod defences;
mod dice;
mod duels;
mod extremes;
mod hit_points;
#[path = "../oracle/mod.rs"]
mod oracle;
mod ranks;
mod rule_sets;
mod table;

use centuria_engine::dice::Formula;
use centuria_engine::matchup::{CasualtyMode, DiceMode, Matchup, Method, Situation};
use centuria_engine::profile::Profile;
use centuria_engine::ruleset::Rules;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

const AVERAGE: Method = Method { dice: DiceMode::Average, casualties: CasualtyMode::Blows };
const ROLLED: Method = Method { dice: DiceMode::Rolled, casualties: CasualtyMode::Blows };
const POOL: Method = Method { dice: DiceMode::Average, casualties: CasualtyMode::Pool };
const ROLLED_POOL: Method = Method { dice: DiceMode::Rolled, casualties: CasualtyMode::Pool };
const METHODS: [Method; 4] = [AVERAGE, ROLLED, POOL, ROLLED_POOL];

fn profile(json: Value) -> Profile {
    serde_json::from_value(json).unwrap()
}

fn formula(text: &str) -> Formula {
    text.parse().unwrap()
}

fn standing(rules: Rules, attacker: &Profile, defender: &Profile) -> Matchup {
    Matchup::new(rules, attacker, defender, Situation::default(), None)
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_exact(actual: f64, expected: f64) {
    assert_near(actual, expected, 1e-9);
}
