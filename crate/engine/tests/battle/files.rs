//! Battle files, exports and snapshots.

use crate::*;

fn sample(name: &str) -> Battle {
    let text =
        std::fs::read_to_string(format!("{}/../../packs/battles/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
    open(&serde_json::from_str(&text).unwrap()).unwrap()
}

#[test]
fn a_fault_names_its_field_and_a_limit_its_number() {
    let army = |troops: Value| json!({ "armies": [{ "name": "Red", "troops": [merged(json!({ "profile": "levy", "soldiers": 10 }), &troops)] }] });
    let many = |count: usize| (0..count).map(|index| json!({ "name": index.to_string() })).collect::<Vec<_>>();
    for (file, message) in [
        (army(json!({ "profile": "lev" })), "armies[0].troops[0].profile: no profile is called \"lev\""),
        (army(json!({ "soldiers": 0 })), "armies[0].troops[0].soldiers: 0 is too small"),
        (army(json!({ "target": "Blue" })), "armies[0].troops[0].target: no enemy troops are called \"Blue\""),
        (army(json!({ "quality": 11 })), "armies[0].troops[0].quality: 11"),
        (army(json!({ "soldiers": 1_000_001, "unitSize": 1000 })), "limit of 1,000,000 soldiers"),
        (army(json!({ "soldiers": 10_001, "unitSize": 1 })), "limit of 10,000 units"),
        (json!({ "armies": many(17) }), "armies: 17 entries are too many; the limit is 16"),
        (json!({ "armies": [{ "name": "Red" }, { "name": "red" }] }), "armies[1].name: there is already an army"),
    ] {
        let refusal = open(&file).err().unwrap().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn an_export_opens_with_everybody_where_they_stood() {
    let mut battle = sample("monster-assault");
    (0..6).for_each(|_| battle.round());
    let again = open(&serde_json::to_value(battle.export(None).unwrap()).unwrap()).unwrap();
    let places = |battle: &Battle| {
        let standing = battle.units().into_iter().filter(|unit| unit.in_ranks > 0);
        standing
            .map(|unit| {
                (unit.name, unit.army, unit.in_ranks, unit.x, unit.y, unit.facing, unit.order, unit.morale, unit.hidden)
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(places(&again), places(&battle));
}

#[test]
fn survivors_close_ranks_for_the_next_battle() {
    let mut battle = clash((plain(json!({})), json!({ "soldiers": 300 })), (plain(json!({})), json!({})), json!({}));
    battle.send(json!({ "overrule": { "unit": 1, "dead": 70, "fled": 10 } }));
    let veterans = battle.export(Some(battle.view().armies[0].id)).unwrap();
    let mut next = open(&json!({ "armies": [] })).unwrap();
    next.send(json!({ "import": veterans }));
    assert_eq!(next.units().iter().map(|unit| unit.mustered).collect::<Vec<_>>(), [100, 100, 30]);
}

#[test]
fn a_round_of_a_hundred_thousand_a_side_is_stored_in_under_a_hundred_kilobytes() {
    let mut battle = sample("hundred-thousand");
    for _ in 0..30 {
        battle.round();
        assert!(battle.save().len() < 100_000, "{} bytes", battle.save().len());
    }
}

#[test]
fn a_damaged_or_newer_snapshot_is_refused() {
    let snapshot = sample("halberds-and-swords").save();
    assert_eq!(Battle::load(&snapshot.replacen("1:", "2:", 1)).err(), Some(Refusal::NewerFormat { format: 2 }));
    let flipped = format!("{}AAAA{}", &snapshot[..200], &snapshot[204..]);
    for damaged in ["", "1:", &snapshot[2..], &snapshot[..snapshot.len() - 8], &flipped] {
        assert!(matches!(Battle::load(damaged), Err(Refusal::Damaged { .. })));
    }
}
