//! Orders, room to fight, free attacks and terrain.

use centuria_engine::battle::view::Circumstance;
use centuria_engine::battle::{Activity, Order, Outcome};
use centuria_engine::matchup::Action;

use crate::*;

fn wall_of_flesh() -> (Value, Value) {
    (dummy(json!({ "hp": 10_000 })), json!({ "order": "hold" }))
}

fn two_blows() -> Value {
    plain(json!({ "hp": 10_000, "melee": [{ "bonus": 0, "damage": "1" }, { "bonus": 0, "damage": "1" }] }))
}

#[test]
fn each_order_moves_as_far_and_strikes_as_it_should() {
    let cases = [
        ("hold", 50, 50, None),
        ("advance", 50, 20, None),
        ("attack", 5, 5, Some(Action::Standing)),
        ("attack", 30, 0, Some(Action::Moving)),
        ("attack", 50, 10, None),
        ("charge", 50, 0, Some(Action::Charging)),
        ("auto", 50, 0, Some(Action::Charging)),
        ("auto", 200, 140, None),
        ("run", 100, 0, None),
        ("withdraw", 0, 60, None),
        ("skirmish", 0, 15, Some(Action::Moving)),
    ];
    for (order, distance, left, action) in cases {
        let mut battle =
            clash((two_blows(), json!({ "order": order })), wall_of_flesh(), json!({ "distance": distance }));
        battle.round();
        let struck = battle.suffered(2).first().map(|working| (working.action, working.attacks.len()));
        assert_eq!(gap(&battle.number(1), &battle.number(2)), left, "{order} from {distance} ft");
        assert_eq!(
            struck,
            action.map(|action| (action, if action == Action::Standing { 2 } else { 1 })),
            "{order} from {distance} ft"
        );
        assert_eq!(battle.means_suffered(1).contains(&Means::Free), order == "skirmish", "{order}");
    }
}

#[test]
fn a_wing_marches_to_its_destination_in_formation_and_holds() {
    let mut battle =
        clash((plain(json!({})), json!({ "soldiers": 200 })), wall_of_flesh(), json!({ "distance": 1000 }));
    battle.send(json!({ "order": { "units": [1, 2], "order": "advance", "destination": { "x": 100, "y": 500 } } }));
    (0..5).for_each(|_| battle.round());
    assert_eq!(
        [1, 2].map(|unit| battle.number(unit)).map(|unit| (unit.x, unit.y, unit.order)),
        [(70, 500, Order::Hold), (130, 500, Order::Hold)]
    );
}

#[test]
fn longer_reach_and_set_spears_strike_first() {
    let pikes = |traits: Value| {
        plain(json!({ "initiative": -100, "melee": [{ "bonus": 0, "damage": "1", "traits": traits }] }))
    };
    for (traits, rules, first) in [
        (json!([]), "3.5", None),
        (json!(["reach"]), "3.5", Some(Action::Single)),
        (json!(["reach"]), "5e", None),
        (json!(["brace"]), "3.5", Some(Action::Braced)),
    ] {
        let distance = if rules == "5e" { 30 } else { 50 };
        let mut battle = clash(
            (two_blows(), json!({ "order": "charge" })),
            (pikes(traits), json!({ "order": "hold" })),
            json!({ "distance": distance, "rules": rules }),
        );
        battle.round();
        assert_eq!(
            battle.suffered(1).iter().find(|working| working.means == Means::Free).map(|working| working.action),
            first
        );
    }
}

#[test]
fn only_the_article_gives_a_skirmisher_a_free_attack_on_the_pursuer() {
    for (opportunity, free) in [("system", false), ("article", true)] {
        let pursuer = merged(two_blows(), &json!({ "initiative": -100 }));
        let mut battle = clash(
            (two_blows(), json!({ "order": "skirmish" })),
            (pursuer, json!({})),
            json!({ "options": { "opportunity": opportunity } }),
        );
        battle.round();
        assert_eq!(battle.means_suffered(2).contains(&Means::Free), free);
        assert_eq!(
            battle.suffered(1).iter().map(|working| working.action).collect::<Vec<_>>(),
            [Action::Single, Action::Moving]
        );
    }
}

#[test]
fn in_ranks_only_the_front_fights() {
    for (traits, fighters) in [(json!([]), 10), (json!(["reach"]), 20)] {
        let soldiers = plain(json!({ "melee": [{ "bonus": 0, "damage": "1", "traits": traits }] }));
        let mut battle = clash((soldiers, json!({})), wall_of_flesh(), json!({ "preset": "longBattle" }));
        battle.round();
        assert_eq!(battle.suffered(2)[0].soldiers, fighters);
    }
}

#[test]
fn a_direct_attack_needs_no_geometry_and_is_answered_within_its_width() {
    let red = json!({ "soldiers": 300, "target": "Blue", "direct": true });
    let mut battle = clash((two_blows(), red), (two_blows(), json!({ "width": 20 })), json!({ "distance": 5000 }));
    battle.round();
    assert_eq!(battle.suffered(4).iter().map(|working| working.soldiers).sum::<u32>(), 4);
    assert_eq!((battle.means_suffered(1), gap(&battle.number(2), &battle.number(4))), (vec![Means::Melee], 5000));
}

#[test]
fn at_distance_zero_a_line_half_as_long_again_is_all_in_contact() {
    let mut battle =
        clash((two_blows(), json!({ "soldiers": 1650 })), (two_blows(), json!({ "soldiers": 1000 })), json!({}));
    battle.round();
    assert!(battle.units().iter().all(|unit| unit.activity == Activity::Fighting));
}

#[test]
fn free_units_find_the_flanks_and_rear_but_only_as_many_as_fit() {
    let mut battle = clash((two_blows(), json!({ "soldiers": 1500 })), wall_of_flesh(), json!({ "distance": 100 }));
    (0..25).for_each(|_| battle.round());
    assert_no_overlap(&battle);
    let attacks = battle.suffered(16);
    assert!((5..=8).contains(&attacks.len()), "{} units fight", attacks.len());
    assert!(
        attacks
            .iter()
            .any(|working| working.circumstances.iter().any(|each| each.circumstance == Circumstance::Flanking))
    );
    let before = battle.units();
    (0..3).for_each(|_| battle.round());
    assert!(
        battle.units().iter().zip(before).all(|(now, then)| (now.x, now.y) == (then.x, then.y)),
        "the rest wait their turn"
    );
}

#[test]
fn two_hundred_units_fight_it_out_without_an_order() {
    let troops = json!([{ "profile": "spearman", "soldiers": 7000 }, { "profile": "archer", "soldiers": 2000 }, { "profile": "light-cavalry", "soldiers": 1000 }]);
    let mut battle = open(&json!({ "distance": 400, "armies": [{ "name": "Red", "troops": troops }, { "name": "Blue", "troops": troops }] })).unwrap();
    let mut places = vec![battle.units()];
    while battle.view().outcome.is_none() {
        battle.round();
        assert_no_overlap(&battle);
        places.push(battle.units());
    }
    assert!(
        matches!(battle.view().outcome, Some(Outcome::Victory { .. })) && places.len() < 80,
        "{} rounds",
        places.len()
    );
    let shuttles = |unit: usize| {
        places.windows(5).any(|turns| {
            let at: Vec<_> = turns.iter().map(|units| (units[unit].x, units[unit].y)).collect();
            at[0] != at[1] && at[0] == at[2] && at[1] == at[3] && at[2] == at[4]
        })
    };
    assert!(!(0..200).any(shuttles));
}

fn river_with_gap(feet: i32) -> Value {
    let bank =
        |from: i32, to: i32| json!({ "points": [{ "x": from, "y": -20 }, { "x": to, "y": 20 }], "blocks": true });
    json!([bank(-5000, 400), bank(400 + feet, 5000)])
}

#[test]
fn units_go_round_by_the_gap() {
    for width in [10, 30, 200] {
        let mut battle = clash(
            (plain(json!({})), json!({ "soldiers": 600 })),
            (dummy(json!({})), json!({ "order": "hold" })),
            json!({ "distance": 300, "terrain": river_with_gap(width) }),
        );
        while battle.view().outcome.is_none() {
            battle.round();
            assert!(battle.units().iter().all(|unit| unit.y.abs() >= 20 || (400..=400 + width).contains(&unit.x)));
        }
        assert_eq!(battle.number(7).dead, 100, "through {width} ft");
    }
}

#[test]
fn a_gap_limits_how_many_fight() {
    let defenders = (wall_of_flesh().0, json!({ "order": "hold", "at": { "x": 410, "y": -30 } }));
    let mut battle = clash(
        (two_blows(), json!({ "soldiers": 600 })),
        defenders,
        json!({ "distance": 300, "terrain": river_with_gap(20) }),
    );
    (0..20).for_each(|_| battle.round());
    assert_eq!(battle.suffered(7).iter().map(|working| working.soldiers).sum::<u32>(), 4);
}

#[test]
fn a_river_with_no_crossing_is_a_stalemate_except_for_flyers() {
    let moat = json!([{ "points": [{ "x": -200, "y": -400 }, { "x": 200, "y": -60 }], "blocks": true }]);
    for (fly, stalemate) in [(0, true), (60, false)] {
        let mut battle = clash(
            (plain(json!({ "flySpeed": fly })), json!({})),
            (dummy(json!({})), json!({ "order": "hold", "at": { "x": 0, "y": -200 } })),
            json!({ "distance": 300, "terrain": moat }),
        );
        battle.send(json!({ "run": { "until": "end" } }));
        assert_eq!(battle.view().outcome == Some(Outcome::Stalemate {}), stalemate);
    }
}

#[test]
fn terrain_slows_and_burns() {
    let fen =
        json!([{ "points": [{ "x": -500, "y": 0 }, { "x": 500, "y": 500 }], "slows": true, "damage": "5[fire]" }]);
    let mut battle = clash(
        (plain(json!({})), json!({ "order": "advance" })),
        wall_of_flesh(),
        json!({ "distance": 200, "terrain": fen }),
    );
    battle.round();
    assert_eq!((gap(&battle.number(1), &battle.number(2)), battle.number(1).wounded), (185, 100));
    battle.round();
    assert_eq!((battle.number(1).dead, battle.number(2).wounded), (100, 0));
}

#[test]
fn a_reserve_waits_until_it_is_committed_or_needed() {
    let mut battle = clash((plain(json!({})), json!({ "soldiers": 200 })), wall_of_flesh(), json!({ "distance": 300 }));
    battle.send(json!({ "formWing": { "name": "Guard", "units": [2], "reserve": true, "hidden": true } }));
    let waiting = battle.number(2);
    battle.round();
    assert_eq!((battle.number(2).y, battle.number(2).hidden), (waiting.y, true));
    battle.send(json!({ "overrule": { "unit": 1, "inRanks": 0 } }));
    battle.round();
    assert!(battle.number(2).y < waiting.y && !battle.number(2).hidden);
}

#[test]
fn a_drag_deploys_in_as_many_lines_as_it_needs_facing_the_enemy() {
    let mut battle = clash((plain(json!({})), json!({ "soldiers": 800 })), wall_of_flesh(), json!({ "distance": 300 }));
    let units: Vec<usize> = (1..=8).collect();
    for (to, facing) in [((1000, 250), 270), ((1300, 300), 315)] {
        battle.send(
            json!({ "deploy": { "units": units, "from": { "x": 1000, "y": 0 }, "to": { "x": to.0, "y": to.1 } } }),
        );
        assert_no_overlap(&battle);
        assert_eq!((battle.number(1).facing - facing).abs() % 90, 0);
    }
    battle.send(json!({ "deploy": { "units": units, "from": { "x": 1000, "y": 0 }, "to": { "x": 1000, "y": 250 } } }));
    assert_eq!(
        battle.units()[..8].iter().map(|unit| (unit.x, unit.facing)).collect::<Vec<_>>(),
        [[(1025, 270); 4], [(1095, 270); 4]].concat()
    );
}

#[test]
fn units_that_begin_in_contact_are_engaged_before_either_acts() {
    let mut battle = clash((plain(json!({})), json!({})), (plain(json!({})), json!({})), json!({}));
    battle.send(json!({ "advance": { "to": 100 } }));
    assert_eq!(battle.units().iter().map(|unit| (unit.engaged, unit.dead)).collect::<Vec<_>>(), [(true, 0); 2]);
}

#[test]
fn an_empty_army_takes_no_place_in_the_deployment() {
    let mut battle = clash((plain(json!({})), json!({})), (plain(json!({})), json!({})), json!({}));
    battle.send(json!({ "addArmy": { "name": "Green" } }));
    battle.send(json!({ "autoDeploy": {} }));
    assert_eq!(gap(&battle.number(1), &battle.number(2)), 0);
}

#[test]
fn a_hidden_unit_is_passed_over_until_it_is_the_last() {
    let mut battle = clash(
        (plain(json!({})), json!({})),
        (dummy(json!({})), json!({ "soldiers": 200, "order": "hold" })),
        json!({}),
    );
    battle.send(json!({ "editUnits": { "units": [2], "hidden": true } }));
    battle.send(json!({ "shift": { "units": [2], "by": { "x": 0, "y": -100 } } }));
    battle.send(json!({ "shift": { "units": [3], "by": { "x": 0, "y": 700 } } }));
    battle.round();
    assert_eq!(battle.number(1).target, Some(id(3)));
    battle.send(json!({ "run": { "until": "end" } }));
    assert_eq!(battle.number(2).dead, 100);
}

#[test]
fn a_direct_attack_can_be_called_off() {
    let mut battle = clash(
        (two_blows(), json!({ "target": "Blue", "direct": true })),
        (two_blows(), json!({ "order": "hold" })),
        json!({ "distance": 1000 }),
    );
    battle.round();
    battle.send(json!({ "order": { "units": [1], "order": "hold" } }));
    battle.round();
    assert!(battle.explain(id(1)).unwrap().is_empty());
}
