use centuria_engine::battle::{Morale, MoraleCause, Outcome};

use crate::*;

/// Blue loses 13 a round, to Red who are never in danger.
fn bleeding(blue: Value, troops: Value) -> Battle {
    clash(
        (plain(json!({ "hp": 10_000 })), json!({ "soldiers": 26 })),
        (dummy(blue), troops),
        json!({ "options": { "morale": true } }),
    )
}

fn checks(battle: &Battle) -> Vec<(MoraleCause, i32)> {
    let check =
        |event: Event| if let Event::MoraleChecked { cause, dc, .. } = event { Some((cause, dc)) } else { None };
    battle.report().unwrap().highlights.into_iter().filter_map(check).collect()
}

#[test]
fn cowards_are_shaken_at_a_quarter_and_then_rout() {
    let mut battle = bleeding(json!({ "saves": { "will": -30 } }), json!({}));
    battle.round();
    assert_eq!(battle.number(2).morale, Morale::Steady);
    battle.round();
    assert_eq!((battle.number(2).morale, checks(&battle)), (Morale::Shaken, vec![(MoraleCause::Losses, 10)]));
    battle.round();
    assert_eq!(battle.suffered(1)[0].to_hit, -2);
    battle.round();
    assert_eq!((battle.number(2).morale, checks(&battle)), (Morale::Routed, vec![(MoraleCause::Losses, 15)]));
    assert!(matches!(battle.view().outcome, Some(Outcome::Victory { .. })));
    battle.send(json!({ "rally": { "units": [2], "sure": true } }));
    assert_eq!((battle.number(2).morale, battle.view().outcome), (Morale::Shaken, None));
}

#[test]
fn the_mindless_the_fearless_and_the_well_led_fight_to_the_last() {
    let coward = |more: Value| merged(json!({ "saves": { "will": -30 } }), &more);
    let mut led = bleeding(coward(json!({})), json!({}));
    led.send(json!({ "setHero": { "hero": { "key": "a", "name": "Ada" }, "unit": 2, "stance": "leader", "leadership": 60 } }));
    for mut battle in [
        bleeding(coward(json!({ "mindless": true })), json!({})),
        bleeding(coward(json!({ "fearless": true })), json!({})),
        led,
    ] {
        battle.send(json!({ "run": { "until": "end" } }));
        assert_eq!(battle.number(2).dead, 100);
    }
}

#[test]
fn a_check_passes_as_often_as_d20_plus_will_plus_quality_plus_leader_says() {
    let troops =
        json!({ "soldiers": 4000, "unitSize": 1, "quality": 2.5, "leader": { "name": "Captain", "bonus": 1 } });
    let mut battle = bleeding(json!({ "saves": { "will": 3 } }), troops);
    battle.send(json!({ "checkMorale": { "units": (2..4002).collect::<Vec<_>>(), "dc": 15 } }));
    let shaken = battle.units().iter().filter(|unit| unit.morale == Morale::Shaken).count();
    assert!((1500..1700).contains(&shaken), "{shaken} failed; 8 faces of 20 should");
}

#[test]
fn a_routed_unit_alarms_its_neighbour_and_leaves_the_field() {
    let mut battle = clash(
        (plain(json!({})), json!({ "order": "hold" })),
        (dummy(json!({ "saves": { "will": -30 } })), json!({ "soldiers": 200, "order": "hold" })),
        json!({ "distance": 100, "options": { "morale": true } }),
    );
    battle.send(json!({ "editUnits": { "units": [2], "morale": "routed" } }));
    battle.round();
    assert_eq!(checks(&battle), [(MoraleCause::NeighbourRouted, 10)]);
    (0..2).for_each(|_| battle.round());
    assert_eq!((battle.number(2).fled, battle.view().armies[1].count.survivors), (100, 200));
}

/// Blue's twenty centuries, far from Red, of which all but units 2 and 3 have routed. Gives it after one round.
fn remnant(red: u32, blue: Value, command: Option<Value>) -> Battle {
    let mut battle = clash(
        (plain(json!({})), json!({ "soldiers": red, "unitSize": red, "order": "hold" })),
        (dummy(merged(json!({ "saves": { "will": -30 } }), &blue)), json!({ "soldiers": 2000, "order": "hold" })),
        json!({ "distance": 1000, "options": { "morale": true } }),
    );
    battle.send(json!({ "editUnits": { "units": (4..22).collect::<Vec<_>>(), "morale": "routed" } }));
    command.map(|command| battle.send(command));
    battle.round();
    battle
}

fn morale_of_the_last(battle: &Battle) -> [Morale; 2] {
    [2, 3].map(|unit| battle.number(unit).morale)
}

#[test]
fn the_last_tenth_of_an_army_gives_way_at_once_before_five_times_its_hit_points() {
    let beaten = remnant(1000, json!({}), None);
    assert_eq!(morale_of_the_last(&beaten), [Morale::Routed; 2]);
    assert!(matches!(beaten.view().outcome, Some(Outcome::Victory { .. })));
    assert_eq!(checks(&beaten), [(MoraleCause::ArmyCollapsing, 20); 2]);
    assert_eq!(Battle::load(&beaten.save()).unwrap().report(), beaten.report());

    assert_eq!(morale_of_the_last(&remnant(999, json!({}), None)), [Morale::Shaken; 2]);
    assert_eq!(morale_of_the_last(&remnant(1000, json!({ "hp": 11 }), None)), [Morale::Shaken; 2]);
    let one_more = json!({ "editUnits": { "units": [4], "morale": "steady" } });
    assert_eq!(morale_of_the_last(&remnant(5000, json!({}), Some(one_more))), [Morale::Shaken; 2]);
}

#[test]
fn the_brave_and_those_with_a_hero_make_a_last_stand() {
    for brave in [json!({ "fearless": true }), json!({ "saves": { "will": 19 } })] {
        assert_eq!(morale_of_the_last(&remnant(1000, brave, None)), [Morale::Steady; 2]);
    }
    let hero = json!({ "setHero": { "hero": { "key": "a", "name": "Ada" }, "unit": 2 } });
    assert_eq!(morale_of_the_last(&remnant(1000, json!({}), Some(hero))), [Morale::Shaken, Morale::Routed]);
}

#[test]
fn a_run_tells_of_a_unit_s_rout_and_not_also_of_its_leaving() {
    let mut battle = clash(
        (plain(json!({})), json!({ "order": "hold" })),
        (dummy(json!({ "saves": { "will": -30 } })), json!({ "soldiers": 5000, "order": "hold" })),
        json!({ "distance": 1000 }),
    );
    battle.send(json!({ "editUnits": { "units": [2], "morale": "shaken" } }));
    battle.send(json!({ "checkMorale": { "units": [2], "dc": 10 } }));
    battle.send(json!({ "editUnits": { "units": [3], "morale": "routed" } }));
    battle.send(json!({ "run": { "until": "end", "rounds": 4 } }));
    assert_eq!([2, 3].map(|unit| battle.number(unit).fled), [100; 2]);
    let told = battle.report().unwrap().highlights;
    let third = battle.number(3).id;
    assert!(
        matches!(told[..], [Event::MoraleChecked { .. }, Event::LeftField { unit, .. }] if unit == third),
        "{told:?}"
    );
}

#[test]
fn a_reserve_that_has_routed_is_not_said_to_march_in() {
    for (morale, announced) in [("shaken", true), ("routed", false)] {
        let mut battle = clash(
            (plain(json!({})), json!({ "order": "hold" })),
            (dummy(json!({})), json!({ "soldiers": 200, "order": "hold" })),
            json!({ "distance": 1000 }),
        );
        battle.send(json!({ "formWing": { "name": "Guard", "units": [3], "reserve": true } }));
        battle.round();
        battle.send(json!({ "editUnits": { "units": [3], "morale": morale } }));
        let events = battle.send(json!({ "editWing": { "wing": 1, "reserve": false } }));
        assert_eq!(events.iter().any(|event| matches!(event, Event::ReserveCommitted { .. })), announced);
    }
}

#[test]
fn fear_is_faced_once() {
    let mut battle = clash(
        (
            dummy(json!({ "fear": { "dc": 100, "range": 60 }, "melee": [{ "bonus": 0, "damage": "1" }] })),
            json!({ "soldiers": 1 }),
        ),
        (dummy(json!({ "hp": 1000 })), json!({})),
        json!({ "options": { "morale": true } }),
    );
    battle.round();
    assert_eq!(checks(&battle), [(MoraleCause::Fear, 100)]);
    battle.round();
    assert_eq!((checks(&battle), battle.number(2).morale), (vec![], Morale::Shaken));
}
