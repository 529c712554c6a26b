use centuria_engine::battle::view::Circumstance;

use crate::*;

fn bowmen(bow: Value) -> Value {
    plain(
        json!({ "melee": [{ "bonus": 0, "damage": "1" }], "ranged": [merged(json!({ "bonus": 0, "damage": "10", "range": 100 }), &bow)] }),
    )
}

fn butts(bow: Value, archers: Value, target: Value, distance: u32) -> Battle {
    let target = merged(json!({ "order": "hold" }), &target);
    clash(
        (bowmen(bow), merged(json!({ "order": "shoot" }), &archers)),
        (dummy(json!({ "hp": 10_000 })), target),
        json!({ "distance": distance }),
    )
}

fn hits_each_round(mut battle: Battle, rounds: usize) -> Vec<f64> {
    let round = |_| {
        battle.round();
        battle
            .suffered(2)
            .iter()
            .filter(|working| working.means == Means::Missiles)
            .map(|working| working.hits)
            .sum::<f64>()
            .round()
            .abs()
    };
    (0..rounds).map(round).collect()
}

#[test]
fn range_and_cover_take_their_toll() {
    for (distance, cover, hits) in
        [(100, "none", 50.0), (101, "none", 40.0), (250, "none", 30.0), (100, "partial", 25.0), (101, "heavy", 10.0)]
    {
        assert_eq!(hits_each_round(butts(json!({}), json!({}), json!({ "cover": cover }), distance), 1), [hits]);
    }
}

#[test]
fn crossbows_shoot_in_volleys_or_by_halves() {
    let fire = |fire| hits_each_round(butts(json!({ "reload": 1 }), json!({ "fire": fire }), json!({}), 100), 4);
    assert_eq!((fire("volley"), fire("staggered")), (vec![50.0, 0.0, 50.0, 0.0], vec![25.0; 4]));
}

#[test]
fn archers_who_run_out_of_arrows_close_in() {
    let mut battle = butts(json!({ "ammunition": 2 }), json!({ "order": "auto" }), json!({}), 100);
    battle.round();
    assert_eq!(battle.number(1).ammunition, Some(1));
    (0..3).for_each(|_| battle.round());
    assert_eq!((battle.number(1).ammunition, battle.means_suffered(2)), (Some(0), vec![Means::Melee]));
}

#[test]
fn reloading_in_contact_gives_the_enemy_a_free_attack() {
    let mut battle = clash(
        (bowmen(json!({ "reload": 1, "damage": "1" })), json!({ "order": "shoot" })),
        (dummy(json!({ "hp": 1000 })), json!({})),
        json!({ "rules": "5e" }),
    );
    battle.round();
    assert!(!battle.means_suffered(1).contains(&Means::Free));
    battle.round();
    assert!(battle.means_suffered(1).contains(&Means::Free));
}

#[test]
fn shooting_into_a_melee_is_harder() {
    let mut battle = butts(json!({}), json!({}), json!({}), 100);
    battle.send(json!({ "muster": { "army": 1, "profile": merged(dummy(json!({})), &json!({ "name": "Screen" })), "soldiers": 100 } }));
    battle.send(json!({ "order": { "units": [3], "target": 2, "direct": true } }));
    battle.round();
    let volley = battle.suffered(2).into_iter().find(|working| working.means == Means::Missiles).unwrap();
    assert!(volley.circumstances.iter().any(|each| (each.circumstance, each.to_hit) == (Circumstance::IntoMelee, -4)));
}

#[test]
fn archers_left_to_themselves_come_into_range_and_give_ground() {
    let mut battle = butts(json!({}), json!({ "order": "auto" }), json!({}), 300);
    (0..6).for_each(|_| battle.round());
    assert!((190..=200).contains(&gap(&battle.number(1), &battle.number(2))));
    let mut battle = clash(
        (bowmen(json!({ "damage": "2" })), json!({})),
        (plain(json!({ "hp": 10_000, "initiative": -100 })), json!({})),
        json!({ "distance": 110 }),
    );
    let stood = battle.number(1).y;
    (0..2).for_each(|_| battle.round());
    assert!(battle.number(1).y > stood && battle.means_suffered(2) == [Means::Missiles]);
}

#[test]
fn the_hidden_hold_their_fire() {
    let battle = butts(json!({}), json!({ "order": "hold", "hidden": true }), json!({}), 100);
    assert_eq!(hits_each_round(battle, 1), [0.0]);
}

#[test]
fn the_hidden_cannot_be_aimed_at_from_afar() {
    for (shooter, marches) in [("catapult", false), ("archer", true)] {
        for hidden in [false, true] {
            let target = (dummy(json!({})), json!({ "order": "hold", "hidden": hidden }));
            let mut battle =
                clash((from_roster(shooter), json!({ "soldiers": 4 })), target, json!({ "distance": 140 }));
            if marches {
                let here = battle.number(1);
                let aside = json!({ "x": here.x + 5, "y": here.y });
                battle.send(json!({ "order": { "units": [1], "order": "advance", "destination": aside } }));
            }
            battle.round();
            assert_eq!(battle.suffered(2).is_empty(), hidden, "{shooter}");
        }
    }
}

#[test]
fn horse_archers_are_not_caught_by_zombies() {
    let mut battle =
        clash((from_roster("horse-archer"), json!({})), (from_roster("zombie"), json!({})), json!({ "distance": 300 }));
    while battle.number(1).ammunition > Some(0) && battle.view().outcome.is_none() {
        assert_eq!((battle.number(1).dead, battle.number(1).wounded), (0, 0));
        battle.round();
    }
}

#[test]
fn javelins_are_thrown_on_the_way_in() {
    let soldiers = plain(json!({ "ranged": [{ "bonus": 0, "damage": "2", "range": 30 }] }));
    let mut battle = clash(
        (soldiers, json!({})),
        (dummy(json!({ "hp": 1000 })), json!({ "order": "hold" })),
        json!({ "distance": 80 }),
    );
    let means = [0, 1].map(|_| {
        battle.round();
        battle.means_suffered(2)
    });
    assert_eq!(means, [[Means::Missiles], [Means::Melee]]);
}
