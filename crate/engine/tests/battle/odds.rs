//! Forecasts against the simulation that rolls every die, and against symmetry.

use centuria_engine::analysis::balance::{balance, index_card};
use centuria_engine::analysis::results::Tactic;
use centuria_engine::battle::{Opportunity, Options};
use centuria_engine::ruleset::Rules;

use crate::oracle::{self, Side, halberdier, ogre, orc, swordsman};
use crate::*;

fn duel(rules: &str, [red, blue]: [Side; 2]) -> Battle {
    let side = |(soldier, count): Side| {
        (merged(soldier.json(), &json!({ "quality": 0 })), json!({ "soldiers": count, "unitSize": count }))
    };
    clash(side(red), side(blue), json!({ "rules": rules }))
}

#[test]
fn two_units_in_contact_have_the_odds_of_rolling_every_die() {
    let fights = [
        (swordsman(), 5, halberdier(), 20_000),
        (swordsman(), 100, halberdier(), 8_000),
        (ogre(), 12, orc(), 20_000),
        (ogre(), 300, orc(), 6_000),
    ];
    for rules in oracle::RULE_SETS {
        for (first, count, second, runs) in &fights {
            let wins = |enemies: &u32| {
                forecast(&duel(rules, [(first, *count), (second, *enemies)]), 300).armies[0].win_chance > 0.55
            };
            let enemies = 1 + (1..count * 50).collect::<Vec<_>>().partition_point(wins) as u32;
            let sides = [(first, *count), (second, enemies)];
            let (truth, ours) = (oracle::duel(rules, sides, *runs), forecast(&duel(rules, sides), 40_000));
            let report = format!("{rules}, {count} against {enemies}: {truth:?}, but {ours:?}");
            assert!((0.1..0.9).contains(&truth.win_chance[0]), "not close: {report}");
            for (side, army) in ours.armies.iter().enumerate() {
                assert!((army.win_chance - truth.win_chance[side]).abs() < 0.02, "{report}");
                assert!(
                    (army.mean_survivors - truth.mean_survivors[side]).abs() < 0.02 * f64::from(army.soldiers),
                    "{report}"
                );
            }
        }
    }
}

#[test]
fn mirror_armies_have_even_odds() {
    let troops = |soldiers: u32| json!([{ "profile": "spearman", "soldiers": soldiers }, { "profile": "archer", "soldiers": soldiers / 3 + 1 }, { "profile": "knight", "soldiers": soldiers / 9 + 1 }]);
    for (soldiers, distance, preset) in [
        (1, 0, "byTheArticle"),
        (100, 35, "byTheArticle"),
        (450, 0, "longBattle"),
        (450, 121, "byTheArticle"),
        (900, 601, "byTheArticle"),
    ] {
        let armies =
            json!([{ "name": "Red", "troops": troops(soldiers) }, { "name": "Blue", "troops": troops(soldiers) }]);
        let odds = forecast(&open(&json!({ "distance": distance, "preset": preset, "armies": armies })).unwrap(), 3000);
        let lead = odds.armies[0].win_chance - odds.armies[1].win_chance;
        assert!(lead.abs() < 0.06 && odds.undecided_chance < 0.3, "{soldiers} at {distance} ft: {odds:?}");
    }
}

#[test]
fn the_order_of_listing_does_not_change_the_odds() {
    let mut red = vec![
        json!({ "profile": "halberdier", "soldiers": 500 }),
        json!({ "profile": "archer", "soldiers": 200 }),
        json!({ "profile": "ogre", "soldiers": 30 }),
    ];
    let blue = json!({ "name": "Blue", "troops": [{ "profile": "swordsman", "soldiers": 400 }] });
    let listed = forecast(&open(&json!({ "armies": [{ "name": "Red", "troops": red }, blue] })).unwrap(), 3000).armies
        [0]
    .win_chance;
    red.reverse();
    let reversed = forecast(&open(&json!({ "armies": [blue, { "name": "Red", "troops": red }] })).unwrap(), 3000)
        .armies[1]
        .win_chance;
    assert!((0.05..0.95).contains(&listed) && (listed - reversed).abs() < 0.04, "{listed} and {reversed}");
}

#[test]
fn a_run_depends_only_on_its_seed_and_index() {
    let battle = open(&json!({ "armies": [{ "name": "Red", "troops": [{ "profile": "troll", "soldiers": 40 }] }, { "name": "Blue", "troops": [{ "profile": "archer", "soldiers": 600 }] }] })).unwrap();
    let mut warm = Forecaster::new(&battle, 9).unwrap();
    for index in 0..20 {
        assert_eq!(warm.run(index), Forecaster::new(&battle, 9).unwrap().run(index));
    }
}

#[test]
fn the_index_card_reasons_as_the_article_does() {
    let (first, second) = (&ROSTER["halberdier"], &ROSTER["swordsman"]);
    let card = |opportunity| index_card(Rules::Dnd35, &Options { opportunity, ..Default::default() }, first, second);
    let article = card(Opportunity::Article);
    assert!((article.tactics[1].first_damage - 2.0 * 836.0).abs() < 1e-6);
    assert!((article.tactics[1].second_damage - 2.0 * 607.75).abs() < 1e-6);
    assert_eq!(article.best_for_first, Tactic::FirstSkirmishes);
    assert_eq!(card(Opportunity::System).best_for_first, Tactic::Stand);
}

#[test]
fn balance_gives_the_numbers_that_match() {
    let (first, second) = (&ROSTER["halberdier"], &ROSTER["swordsman"]);
    let matched = balance(Rules::Dnd35, first, second, 1).unwrap();
    assert!((matched.by_hits.unwrap() - 100.0 * 145.0 / 80.0).abs() < 1e-6);
    assert!((matched.by_damage.unwrap() - 100.0 * 1036.75 / 836.0).abs() < 1e-6);
    let soldiers = matched.by_odds.unwrap().round();
    let battle = clash(
        (from_roster("halberdier"), json!({ "soldiers": soldiers, "unitSize": soldiers })),
        (from_roster("swordsman"), json!({})),
        json!({}),
    );
    assert!((forecast(&battle, 4000).armies[0].win_chance - 0.5).abs() < 0.08);
}

#[test]
fn three_or_four_equal_sides_have_even_odds_and_seldom_all_run() {
    for names in [&["A", "B"][..], &["C", "B", "A"], &["A", "B", "C", "D"]] {
        let armies: Vec<Value> = names
            .iter()
            .map(|name| json!({ "name": name, "troops": [{ "profile": "halberdier", "soldiers": 237 }] }))
            .collect();
        let odds = forecast(&open(&json!({ "armies": armies })).unwrap(), 3000);
        let even = (1.0 - odds.undecided_chance) / names.len() as f64;
        assert!(
            odds.undecided_chance < 0.03 && odds.armies.iter().all(|army| (army.win_chance - even).abs() < 0.035),
            "{odds:?}"
        );
    }
}
