//! `table`, `detach`, `balance` and `roster`.

mod support;

use serde_json::{Value, json};
use support::{Desk, figure};

fn column(rows: &Value, field: &str) -> Vec<f64> {
    rows.as_array().unwrap().iter().map(|row| figure(&row[field])).collect()
}

#[test]
fn the_table_has_the_right_values_for_the_articles_armies() {
    let desk = Desk::new();
    let (halberds, swords) = (desk.json("table halberdier"), desk.json("table Swordsman"));
    assert_eq!(column(&halberds, "ac"), (1..=50).map(f64::from).collect::<Vec<_>>());
    for (ac, halberd, moving, standing) in [(13, 836.0, 607.75, 1036.75), (30, 52.25, 34.125, 68.25)] {
        assert_eq!(halberds[ac - 1]["standing"]["damage"], halberd);
        assert_eq!(swords[ac - 1]["moving"]["damage"], moving);
        assert_eq!(swords[ac - 1]["standing"]["damage"], standing);
    }
    assert_eq!(desk.json("table swordsman --ac 16"), json!([swords[15]]));
}

#[test]
fn the_rules_option_changes_the_table() {
    // 80 hits, and the 5 natural 20s among them roll the d10 again.
    let rows = Desk::new().json("table halberdier --ac 13 --rules 5E");
    assert_eq!(rows[0]["standing"]["damage"], 80.0 * 9.5 + 5.0 * 5.5);
}

#[test]
fn a_defender_adds_casualties() {
    let casualties = |options| {
        let rows = Desk::new().json(&format!("table halberdier --against swordsman {options}"));
        figure(&rows[0]["standing"]["casualties"])
    };
    assert!((casualties("") - 11.534).abs() < 0.001);
    assert!((casualties("--casualties pool") - 12.571).abs() < 0.001);
}

#[test]
fn the_spreadsheet_has_a_heading_and_a_row_for_each_ac() {
    let csv = Desk::new().text("table halberdier --csv");
    assert!(csv.starts_with("ac,standing_hits,"));
    assert_eq!(csv.lines().nth(13), Some("13,80,4,836,80,4,836"));
    assert_eq!(csv.lines().count(), 51);
}

#[test]
fn own_rolls_give_the_articles_twelve_examples() {
    let rolls = ["39,10,17", "45,14,14", "46,14,2", "46,18,17", "30,8,12", "53,8,2"].join(" --rolls ");
    let detach = |options| Desk::new().json(&format!("detach swordsman --rolls {rolls} {options}"));
    assert_eq!(column(&detach("--surviving 68"), "baseHp"), [67.0, 73.0, 74.0, 74.0, 58.0, 81.0]);
    assert_eq!(column(&detach("--surviving 68"), "hp"), [51.0, 61.0, 71.0, 62.0, 46.0, 72.0]);
    assert_eq!(column(&detach("--surviving 68% --uniform"), "hp"), [11.0, 14.0, 23.0, 12.0, 12.0, 25.0]);
}

#[test]
fn a_potion_is_the_options_or_the_profiles() {
    let desk = Desk::new();
    assert_eq!(desk.json("detach swordsman --surviving 68 --rolls 39,10,17,5 --potion 1d8")[0]["hp"], 56);
    let potions = column(&desk.json("detach knight --surviving 10 --count 50"), "potion");
    assert!(potions.iter().all(|potion| (5.0..=19.0).contains(potion)));
}

#[test]
fn a_seed_repeats_the_rolls() {
    let detach = |seed| Desk::new().json(&format!("detach swordsman --surviving 50 --count 30 {seed}"));
    assert_eq!(detach("--seed 1").as_array().unwrap().len(), 30);
    assert_eq!(detach("--seed 1"), detach("--seed 1"));
    assert_ne!(detach("--seed 1"), detach("--seed 2"));
    assert_ne!(detach(""), detach(""));
}

#[test]
fn balance_counts_the_first_profile() {
    let balance = Desk::new().json("balance halberdier swordsman");
    assert!((figure(&balance["byHits"]) - 100.0 * 145.0 / 80.0).abs() < 0.1);
    assert!((figure(&balance["byDamage"]) - 100.0 * 1036.75 / 836.0).abs() < 0.1);
    assert!((130.0..190.0).contains(&figure(&balance["byOdds"])));
}

#[test]
fn every_roster_profile_is_valid_and_can_be_saved_as_a_file() {
    let desk = Desk::new();
    let (roster, listing) = (desk.json("roster"), desk.text("roster"));
    let names = roster["profiles"].as_object().unwrap().keys();
    assert!(names.len() >= 24);
    for name in names {
        assert!(listing.contains(name));
        desk.write("copy.json", desk.text(&format!("roster {name}")));
        assert_eq!(desk.json("table copy.json --against ogre"), desk.json(&format!("table {name} --against ogre")));
    }
}

#[test]
fn a_file_wins_over_the_roster() {
    let desk = Desk::new();
    desk.write("ogre", r#"{"ac": 1, "hp": 1, "melee": [{"bonus": 0, "damage": 1}]}"#);
    assert_eq!(desk.json("table levy --against ogre")[0]["ac"], 1);
}
