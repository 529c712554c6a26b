//! Mustering, regrouping, overruling, modifiers and the paused round.

use centuria_engine::battle::Outcome;

use crate::*;

fn slaughter() -> Battle {
    clash((plain(json!({})), json!({})), (dummy(json!({})), json!({})), json!({}))
}

#[test]
fn an_army_is_made_of_centuries() {
    let battle = clash((plain(json!({})), json!({ "soldiers": 5050 })), (plain(json!({})), json!({})), json!({}));
    let sizes: Vec<u32> = battle.units().iter().filter(|unit| unit.army == "Red").map(|unit| unit.mustered).collect();
    assert_eq!((sizes.len(), sizes[49], sizes[50]), (51, 100, 50));
    assert_eq!((battle.number(51).name.as_str(), battle.number(52).name.as_str()), ("Red 51", "Blue"));
}

#[test]
fn the_articles_halberdiers_fell_eleven_and_carry_the_rest() {
    let target = dummy(json!({ "ac": 13, "hitDice": "7d10+28" }));
    let mut battle = clash((from_roster("halberdier"), json!({})), (target, json!({})), json!({}));
    battle.round();
    let working = &battle.suffered(2)[0];
    assert_eq!((working.fallen, working.hits.round(), working.damage), (11, 80.0, 836.0));
    assert!((working.expected_fallen - 11.534).abs() < 0.01);
    battle.round();
    assert_eq!(battle.number(2).dead, 23);
}

#[test]
fn the_first_strike_matters_unless_strikes_are_simultaneous() {
    for (strikes, red_dead) in [("initiative", 25), ("simultaneous", 50)] {
        let mut battle = clash(
            (plain(json!({ "initiative": 50 })), json!({})),
            (plain(json!({})), json!({})),
            json!({ "options": { "strikes": strikes } }),
        );
        battle.round();
        assert_eq!((battle.number(1).dead, battle.number(2).dead), (red_dead, 50));
    }
}

#[test]
fn a_round_pauses_for_a_pc_who_wins_the_tie_and_resumes_after_a_reload() {
    let mut battle = clash((plain(json!({})), json!({})), (plain(json!({})), json!({})), json!({}));
    battle.send(json!({ "overrule": { "unit": 1, "initiative": 15 } }));
    battle.send(json!({ "overrule": { "unit": 2, "initiative": 10 } }));
    battle.send(json!({ "advance": { "to": 15 } }));
    assert_eq!(battle.number(2).dead, 0);
    battle.send(json!({ "advance": { "to": 10 } }));
    assert_eq!((battle.number(1).dead, battle.number(2).dead, battle.view().paused), (0, 50, true));
    let mut battle = Battle::load(&battle.save()).unwrap();
    battle.round();
    let report = battle.report().unwrap();
    assert_eq!((report.round, report.armies[0].lost, report.armies[1].lost), (1, 25, 50));
}

#[test]
fn an_advantage_lasts_as_long_as_it_was_given_for() {
    let mut battle = clash((plain(json!({})), json!({})), (dummy(json!({ "hp": 1000 })), json!({})), json!({}));
    battle.send(json!({ "addModifier": { "units": [1], "advantage": { "name": "Flank", "toHit": 2, "extraDamage": "2d6", "rounds": 1 } } }));
    battle.send(json!({ "addModifier": { "units": [1], "advantage": { "name": "High ground" } } }));
    battle.round();
    let working = &battle.suffered(2)[0];
    assert_eq!((working.to_hit, working.percent, working.attacker_advantages.len()), (2, 110.0, 2));
    assert!((working.damage - 110.0 * (0.6 * 17.0 + 0.03 * 10.0)).abs() < 0.1, "{working:?}");
    battle.round();
    assert_eq!((battle.suffered(2)[0].to_hit, battle.suffered(2)[0].attacker_advantages.len()), (0, 1));
}

#[test]
fn extra_blows_follow_each_kill() {
    let mut battle = slaughter();
    battle.send(json!({ "addModifier": { "units": [1], "advantage": { "name": "Cleave", "extraBlows": 1 } } }));
    battle.round();
    assert_eq!(battle.number(2).dead, 75);
}

#[test]
fn halves_share_the_losses_and_merge_again() {
    let mut battle = slaughter();
    battle.round();
    battle.send(json!({ "split": { "units": [2] } }));
    let counts = |unit: UnitView| (unit.mustered, unit.in_ranks, unit.dead);
    assert_eq!([2, 3].map(|unit| counts(battle.number(unit))), [(50, 25, 25); 2]);
    assert_no_overlap(&battle);
    assert_eq!(battle.attempt(json!({ "merge": { "units": [1, 2] } })), Err(Refusal::CannotMerge));
    battle.send(json!({ "merge": { "units": [2, 3] } }));
    battle.send(json!({ "reinforce": { "unit": 2, "soldiers": 20 } }));
    assert_eq!((counts(battle.number(2)), battle.units().len()), ((120, 70, 50), 2));
}

#[test]
fn healing_mends_wounds_and_never_raises_the_dead() {
    let mut battle = slaughter();
    battle.send(json!({ "blast": { "targets": [{ "unit": 2, "soldiers": 10 }], "damage": "20" } }));
    battle.send(json!({ "blast": { "targets": [{ "unit": 2, "soldiers": 30 }], "damage": "4" } }));
    assert_eq!((battle.number(2).dead, battle.number(2).wounded), (10, 30));
    battle.send(json!({ "heal": { "targets": [{ "unit": 2 }], "amount": "50" } }));
    assert_eq!((battle.number(2).dead, battle.number(2).wounded), (10, 0));
}

#[test]
fn the_gm_can_overrule_a_battle_back_to_life() {
    let mut battle = slaughter();
    battle.send(json!({ "run": { "until": "end" } }));
    assert!(matches!(battle.view().outcome, Some(Outcome::Victory { .. })));
    assert_eq!((battle.report().unwrap().first_round, battle.report().unwrap().armies[1].lost), (1, 100));
    assert_eq!(battle.attempt(json!({ "round": {} })), Err(Refusal::BattleOver));
    assert!(matches!(
        battle.attempt(json!({ "overrule": { "unit": 2, "inRanks": 101 } })),
        Err(Refusal::TooManySoldiers { most: 100, .. })
    ));
    battle.send(json!({ "overrule": { "unit": 2, "inRanks": 60 } }));
    battle.round();
    assert_eq!(battle.number(2).in_ranks, 10);
}

#[test]
fn those_who_cannot_hurt_each_other_are_at_a_stalemate() {
    let proof = || (plain(json!({ "damageReduction": [{ "amount": 50 }] })), json!({}));
    let mut battle = clash(proof(), proof(), json!({}));
    battle.round();
    assert_eq!(battle.view().outcome, Some(Outcome::Stalemate {}));
}

#[test]
fn allies_are_one_side_and_win_together() {
    let army = |name: &str, alliance: &str, soldiers: u32| json!({ "name": name, "alliance": alliance, "troops": [{ "profile": "spearman", "soldiers": soldiers }] });
    let mut battle = open(&json!({ "armies": [army("A", "League", 400), army("B", "league", 300), army("C", "", 100), army("D", "", 100)] })).unwrap();
    assert!(matches!(battle.attempt(json!({ "order": { "units": [1], "target": 5 } })), Err(Refusal::SameSide { .. })));
    let odds = forecast(&battle, 50);
    assert!(odds.armies[0].win_chance > 0.9 && odds.armies[0].win_chance == odds.armies[1].win_chance, "{odds:?}");
}

#[test]
fn ten_centuries_lose_as_many_as_a_thousand_would() {
    let target = dummy(json!({ "ac": 13, "hitDice": "7d10+28" }));
    let mut battle = clash(
        (from_roster("halberdier"), json!({ "soldiers": 1000 })),
        (target, json!({ "soldiers": 1000 })),
        json!({}),
    );
    battle.round();
    assert_eq!(battle.view().armies[1].count.dead, 115);
}

#[test]
fn a_round_of_advantage_given_after_a_units_turn_lasts_to_its_next() {
    let mut battle = clash((plain(json!({})), json!({})), (dummy(json!({ "hp": 1000 })), json!({})), json!({}));
    battle.send(json!({ "advance": { "to": 0 } }));
    battle.send(
        json!({ "addModifier": { "units": [1], "advantage": { "name": "Rallying cry", "toHit": 2, "rounds": 1 } } }),
    );
    let to_hit = [0; 3].map(|_| {
        battle.round();
        battle.suffered(2)[0].to_hit
    });
    assert_eq!(to_hit, [0, 2, 0]);
}

#[test]
fn an_id_of_0_is_refused_in_plain_words() {
    let mut battle = clash((plain(json!({})), json!({})), (plain(json!({})), json!({})), json!({}));
    let refusal = battle.attempt(json!({ "rally": { "units": [0] } })).unwrap_err().to_string();
    assert!(refusal.ends_with("units[0]: expected an id of 1 or more, but found 0"), "{refusal}");
}
