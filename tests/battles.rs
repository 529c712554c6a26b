//! `battle` and `forecast`, and the sample battles.

mod support;

use serde_json::json;
use support::{Desk, figure};

fn duel(red: u32, blue: u32) -> Desk {
    let army = |name, soldiers| json!({"name": name, "troops": [{"profile": "spearman", "soldiers": soldiers}]});
    let desk = Desk::new();
    desk.write("duel.json", json!({"distance": 0, "armies": [army("Red", red), army("Blue", blue)]}).to_string());
    desk
}

#[test]
fn the_far_larger_army_wins_and_the_text_tells_the_same_story() {
    let desk = duel(100, 400);
    let (result, text) = (desk.json("battle duel.json --seed 3"), desk.text("battle duel.json --seed 3"));
    assert_eq!(result["winner"], "Blue");
    assert_eq!(result["armies"][0]["soldiers"], 100);
    assert!(figure(&result["armies"][0]["survivors"]) < 100.0);
    assert!(text.contains(&format!("Victory for Blue after {} round", result["rounds"])), "{text}");
    assert_eq!(text.lines().filter(|line| line.starts_with("Round ")).count() as f64, figure(&result["rounds"]));
    assert!(text.contains(" fells "), "{text}");
    let survivors = result["armies"][0]["survivors"].to_string();
    let loser: Vec<_> = text.lines().find(|line| line.starts_with("Red ")).unwrap().split_whitespace().collect();
    assert_ne!(survivors, result["armies"][0]["fled"].to_string());
    assert_eq!(loser[3..], [&survivors, &survivors, "0"], "all who survive have fled or are fleeing");
}

#[test]
fn a_battle_that_is_cut_short_has_no_winner() {
    let result = Desk::new().json("battle the-ford --rounds 2");
    assert_eq!((&result["winner"], &result["rounds"]), (&json!(null), &json!(2)));
}

#[test]
fn the_seed_that_a_battle_reports_repeats_it() {
    let desk = duel(300, 300);
    let result = desk.json("battle duel.json");
    assert_eq!(desk.json(&format!("battle duel.json --seed {}", result["seed"])), result);
}

#[test]
fn a_forecast_is_the_same_on_any_number_of_threads() {
    let desk = duel(200, 200);
    let forecast = |threads| {
        let mut command = desk.command("forecast duel.json --runs 400 --seed 5 --json");
        command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    };
    assert_eq!(forecast("1"), forecast("3"));
    let forecast: serde_json::Value = serde_json::from_slice(&forecast("2")).unwrap();
    assert_eq!(forecast["runs"], 400);
    assert!((figure(&forecast["armies"][0]["winChance"]) - 0.5).abs() < 0.1);
    assert!(figure(&forecast["meanRounds"]) > 1.0 && figure(&forecast["armies"][1]["meanSurvivors"]) < 200.0);
}

#[test]
fn each_sample_battle_is_decided_and_costs_both_sides_dearly() {
    let desk = Desk::new();
    for (name, runs) in
        [("halberds-and-swords", 100), ("the-ford", 10), ("monster-assault", 50), ("hundred-thousand", 4)]
    {
        let forecast = desk.json(&format!("forecast {name} --runs {runs} --seed 1"));
        assert!(figure(&forecast["undecidedChance"]) < 0.3, "{name} is often undecided");
        for army in forecast["armies"].as_array().unwrap() {
            let share = figure(&army["meanSurvivors"]) / figure(&army["soldiers"]);
            assert!(share < 0.7, "{name} is a walkover for {}", army["name"]);
        }
    }
}
