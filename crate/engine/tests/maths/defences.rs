use centuria_engine::matchup::{Matchup, effect_chance};
use centuria_engine::ruleset::Rules::{self, Dnd5e, Dnd35, Pf1, Pf2e};
use serde_json::{Value, json};

use crate::{assert_exact, profile, standing};

/// An attack at +4 on a defender of AC 15, each with these fields besides.
fn meeting(rules: Rules, mut attack: Value, mut defender: Value) -> Matchup {
    attack["bonus"] = json!(4);
    (defender["ac"], defender["hp"]) = (json!(15), json!(30));
    standing(rules, &profile(json!({ "ac": 10, "hp": 1, "melee": [attack] })), &profile(defender))
}

/// What an ordinary hit deals.
fn taken(rules: Rules, damage: &str, traits: &[&str], defender: &Value) -> f64 {
    meeting(rules, json!({ "damage": damage, "traits": traits }), defender.clone()).working()[0].mean_damage
}

#[test]
fn damage_reduction_stops_physical_damage_unless_bypassed() {
    let devil = json!({ "damageReduction": [
        { "amount": 10, "bypass": ["Silver and Good"] }, { "amount": 5, "bypass": ["bludgeoning", "cold iron"] },
    ] });
    assert_eq!(taken(Dnd35, "12", &[], &devil), 2.0);
    assert_eq!(taken(Dnd35, "7[slashing]+7[precision]+3[fire]", &["silver"], &devil), 7.0);
    assert_eq!(taken(Dnd35, "12", &["good", "silver"], &devil), 7.0);
    assert_eq!(taken(Dnd35, "12[bludgeoning]", &["good", "silver"], &devil), 12.0);
    assert_eq!(taken(Dnd35, "12", &["good", "silver", "Cold-Iron"], &devil), 12.0);
}

#[test]
fn militia_who_cannot_beat_damage_reduction_fell_nobody() {
    let matchup = meeting(Dnd35, json!({ "damage": "1d4" }), json!({ "damageReduction": [{ "amount": 10 }] }));
    assert_eq!((matchup.hits, matchup.damage, matchup.kills), (0.5, 0.0, 0.0));
}

#[test]
fn resistance_halves_or_subtracts() {
    let resist = |kind| json!({ "type": kind, "bypass": ["magic"] });
    let wight = json!({ "resistances": [resist("Bludgeoning"), resist("piercing"), resist("slashing")] });
    assert_eq!(taken(Dnd5e, "9[piercing]+3[fire]", &[], &wight), 7.0);
    assert_eq!(taken(Dnd5e, "9", &[], &wight), 4.0);
    assert_eq!(taken(Dnd5e, "9", &["magic"], &wight), 9.0);
    assert_eq!(taken(Dnd5e, "9", &[], &json!({ "resistances": [resist("piercing")] })), 9.0);
    let ghost = json!({ "resistances": [
        { "type": "all", "amount": 5, "bypass": ["force"] }, { "type": "fire", "amount": 8 },
    ] });
    assert_eq!(taken(Pf2e, "9[slashing]+9[fire]+2[force]+3[cold]", &[], &ghost), 7.0);
}

#[test]
fn immunity_has_exceptions() {
    let werewolf = json!({ "immunities": ["Physical except magic, silver", "poison"] });
    assert_eq!(taken(Dnd5e, "9+4[poison]+2[fire]", &[], &werewolf), 2.0);
    assert_eq!(taken(Dnd5e, "9[slashing]", &["silver"], &werewolf), 9.0);
    assert_eq!(taken(Dnd5e, "9[lightning]", &[], &json!({ "immunities": ["Electricity"] })), 0.0);
}

#[test]
fn weakness_multiplies_or_adds_once() {
    let treant = json!({ "weaknesses": [{ "type": "fire" }] });
    assert_eq!([Dnd35, Dnd5e].map(|rules| taken(rules, "3+9[fire]", &[], &treant)), [16.0, 21.0]);
    let fey = json!({ "weaknesses": [{ "type": "cold-iron", "amount": 5 }, { "type": "acid", "amount": 2 }] });
    assert_eq!(taken(Pf2e, "3[slashing]+1[fire]+1[acid]", &["cold-iron"], &fey), 12.0);
}

#[test]
fn touch_size_concealment_and_immunity_to_criticals() {
    let defender = json!({ "touchAc": 10, "size": "small", "missChance": 20, "immunities": ["critical hits"] });
    let matchup =
        meeting(Dnd35, json!({ "damage": "8", "damageBySize": { "small": "6" }, "traits": ["touch"] }), defender);
    assert_exact(matchup.hits, 0.6);
    assert_exact(matchup.damage, 3.6);
    assert_eq!(matchup.criticals, 0.0);
}

#[test]
fn the_least_damage_in_pf1_is_nonlethal() {
    let skeleton = json!({ "immunities": ["nonlethal"] });
    assert_eq!([Dnd35, Pf1].map(|rules| taken(rules, "1d2-4", &[], &skeleton)), [1.0, 0.0]);
    assert_eq!(taken(Pf1, "1d2-4", &[], &json!({})), 1.0);
}

#[test]
fn fire_stops_a_trolls_regeneration() {
    let troll = json!({ "regeneration": { "amount": 5, "stoppedBy": ["acid", "Fire"] } });
    assert!(meeting(Dnd35, json!({ "damage": "1d8", "extraDamage": "1d6[fire]" }), troll.clone()).stops_regeneration);
    assert!(!meeting(Dnd35, json!({ "damage": "1d8" }), troll).stops_regeneration);
}

#[test]
fn effects_need_a_hit_and_a_failed_save() {
    let paralysis = json!({ "name": "paralysis", "save": { "kind": "fortitude", "dc": 12 }, "rounds": "1d4+1" });
    let claw = json!({ "damage": "1d3", "effect": paralysis });
    let matchup = meeting(Dnd35, claw.clone(), json!({ "saves": { "fortitude": 3 } }));
    assert_exact(matchup.disabling, 0.5 * 0.4);
    assert_exact(matchup.disabling_rounds, 3.5);
    assert_eq!(meeting(Dnd35, claw, json!({ "immunities": ["Paralysis"] })).disabling, 0.0);

    let sleep = serde_json::from_value(json!({ "name": "Sleep", "rounds": 10 })).unwrap();
    let chance = |mindless| effect_chance(Dnd5e, &sleep, &profile(json!({ "ac": 8, "hp": 9, "mindless": mindless })));
    assert_eq!([chance(false), chance(true)], [1.0, 0.0]);
}
