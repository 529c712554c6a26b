//! Part 5: heroes inside the battle.

use centuria_engine::battle::{Morale, Outcome};
use centuria_engine::personal::terms::{Danger, Factor};

use crate::*;

pub fn ada() -> Value {
    json!({ "key": "ada", "name": "Ada", "ac": 11, "player": true })
}

/// Open ground round a hero of `hero` squares a side, for soldiers of `soldier` squares.
pub fn ground(hero: i32, soldier: i32) -> Value {
    let corners = (-soldier - 1..=hero + 1).flat_map(|x| (-soldier - 1..=hero + 1).map(move |y| (x, y)));
    let spots = corners.filter_map(|(x, y)| {
        let rank = [x, y].map(|at| (at - hero).max(-soldier - at) + 1).into_iter().max()?;
        let cells: Vec<i32> =
            (0..soldier * soldier).map(|cell| 100 * (x + cell % soldier) + y + cell / soldier).collect();
        (rank > 0).then(|| json!({ "place": { "x": 100 * x, "y": 100 * y }, "rank": rank, "cells": cells }))
    });
    json!({ "scene": "map", "centre": { "x": 50 * (hero - soldier), "y": 50 * (hero - soldier) }, "spots": spots.collect::<Vec<_>>() })
}

fn against(soldiers: Value) -> Battle {
    clash((plain(soldiers), json!({})), (dummy(json!({ "hp": 10_000 })), json!({})), json!({}))
}

fn detach(battle: &mut Battle, count: Option<u32>) -> Result<Vec<Event>, Refusal> {
    battle.attempt(
        json!({ "detach": { "unit": 1, "against": [{ "hero": ada(), "ground": ground(1, 1), "count": count }] } }),
    )
}

fn sight(battle: &mut Battle, soldier: usize, sighting: Value) -> Vec<Event> {
    let id = json!({ "id": battle.view().soldiers[soldier].id });
    battle.send(json!({ "track": { "soldiers": [merged(id, &sighting)] } }))
}

fn books(battle: &Battle) -> (u32, u32, u32) {
    let unit = battle.number(1);
    (unit.in_ranks, unit.detached, unit.dead)
}

#[test]
fn as_many_detach_as_fit() {
    for (soldiers, soldier, size, hero, fit) in [
        (json!({}), 1, "medium", 1, 8),
        (json!({}), 1, "large", 2, 12),
        (json!({ "size": "large" }), 2, "medium", 1, 4),
        (json!({ "reach": 10 }), 1, "medium", 1, 24),
    ] {
        let mut battle = against(soldiers);
        let duel = json!({ "hero": merged(ada(), &json!({ "size": size })), "ground": ground(hero, soldier) });
        battle.send(json!({ "detach": { "unit": 1, "against": [duel] } }));
        assert_eq!(books(&battle), (100 - fit, fit, 0));
        assert!(battle.view().soldiers.iter().all(|soldier| soldier.initiative == battle.number(1).initiative));
    }
}

#[test]
fn with_no_room_nothing_changes() {
    let mut battle = against(json!({}));
    let (before, walled) = (battle.save(), merged(ground(1, 1), &json!({ "spots": [] })));
    let refusal = battle.attempt(json!({ "detach": { "unit": 1, "against": [{ "hero": ada(), "ground": walled }] } }));
    assert_eq!((refusal, battle.save()), (Err(Refusal::NoRoom { hero: "Ada".into() }), before));
}

#[test]
fn the_nine_factors_each_show_their_effect() {
    let mut battle = against(json!({}));
    battle.round();
    battle.send(json!({ "setHero": { "hero": ada(), "recognised": false } }));
    battle.send(json!({ "editUnits": { "units": [1], "character": "timid" } }));
    let suggestion =
        battle.suggest(id(1), &read_value(&json!({ "hero": ada(), "ground": ground(1, 1) })).unwrap()).unwrap();
    let changes: Vec<_> =
        suggestion.steps.iter().filter(|step| step.change != 0).map(|step| (step.factor, step.change)).collect();
    assert_eq!(
        (changes, suggestion.count, suggestion.most),
        (vec![(Factor::Sizes, 8), (Factor::Enemies, -4), (Factor::Character, -2)], 2, 8)
    );
}

#[test]
fn hit_points_follow_the_units_losses_and_the_gms_rolls() {
    let mut battle = against(json!({ "hitDice": "7d10+28" }));
    battle.send(json!({ "overrule": { "unit": 1, "dead": 32 } }));
    let duel = json!({ "hero": ada(), "ground": ground(1, 1), "count": 1 });
    let rolls = json!([{ "dice": 39, "first": 10, "second": 17 }]);
    battle.send(json!({ "detach": { "unit": 1, "against": [duel], "rolls": rolls } }));
    battle.send(json!({ "blast": { "targets": [{ "unit": 1, "soldiers": 36 }], "damage": "500" } }));
    battle.send(json!({ "detach": { "unit": 1, "against": [duel], "rolls": rolls, "surviving": 68 } }));
    assert_eq!(
        battle.view().soldiers.iter().map(|soldier| (soldier.roll.base_hp, soldier.hp)).collect::<Vec<_>>(),
        [(67, 51), (67, 11)]
    );
}

#[test]
fn a_kill_is_booked_once_replaced_at_once_and_can_be_taken_back() {
    let mut battle = against(json!({}));
    detach(&mut battle, Some(2)).unwrap();
    sight(&mut battle, 0, json!({ "hp": -3 }));
    assert_eq!(sight(&mut battle, 0, json!({ "hp": 0, "defeated": true })), []);
    assert_eq!((books(&battle), battle.view().heroes[0].kills), ((97, 2, 1), 1));
    sight(&mut battle, 2, json!({ "defeated": true }));
    sight(&mut battle, 0, json!({ "hp": 4 }));
    assert_eq!((books(&battle), battle.view().heroes[0].kills), ((97, 2, 1), 1));
    sight(&mut battle, 1, json!({ "deleted": true }));
    battle.send(json!({ "rejoin": { "hero": "ada" } }));
    assert_eq!((books(&battle), battle.number(1).wounded, battle.view().soldiers.len()), ((99, 0, 1), 1, 0));
}

#[test]
fn detached_soldiers_leave_the_units_attacks_and_rout_with_it() {
    let mut battle = against(json!({}));
    detach(&mut battle, None).unwrap();
    battle.round();
    assert_eq!(battle.suffered(2)[0].soldiers, 92);
    battle.send(json!({ "editUnits": { "units": [1], "morale": "routed" } }));
    assert_eq!(books(&battle), (100, 0, 0));
    assert!(matches!(detach(&mut battle, None), Err(Refusal::Routed { .. })));
}

#[test]
fn a_hidden_pc_draws_a_share_that_carries_over() {
    let mut battle = clash(
        (plain(json!({})), json!({ "soldiers": 40 })),
        (dummy(json!({ "hp": 10_000 })), json!({ "soldiers": 99 })),
        json!({}),
    );
    battle.send(json!({ "setHero": { "hero": ada(), "unit": 2, "stance": "hidden" } }));
    let round = |_| {
        battle.round();
        assert_eq!(battle.suffered(2)[0].percent, 99.0);
        battle
            .view()
            .threats
            .iter()
            .map(|threat| if let Danger::Melee { attackers, .. } = threat.danger { attackers } else { 0 })
            .sum()
    };
    assert_eq!((0..5).map(round).collect::<Vec<u32>>(), [0, 0, 1, 0, 1]);
}

#[test]
fn run_on_stops_when_a_lone_pc_is_reached() {
    let mut battle =
        open(&json!({ "armies": [{ "name": "Horde", "troops": [{ "profile": "ogre", "soldiers": 10 }] }] })).unwrap();
    assert_eq!(battle.attempt(json!({ "round": {} })), Err(Refusal::NoEnemy));
    battle.send(json!({ "setHero": { "hero": ada(), "aloneAt": { "x": 0, "y": -200 } } }));
    battle.send(json!({ "run": { "until": "contact" } }));
    assert!(battle.view().round > 2 && matches!(battle.view().threats[0].danger, Danger::Melee { attackers: 4, .. }));
    battle.send(json!({ "order": { "units": [1], "order": "run", "destination": { "x": 0, "y": 500 } } }));
    battle.round();
    assert_eq!(battle.report().unwrap().opportunities, [Event::Opportunity { hero: "ada".into(), unit: id(1) }]);
    battle.send(json!({ "blast": { "targets": [{ "unit": 1 }], "damage": "500", "by": ada() } }));
    assert_eq!((battle.view().outcome, battle.view().heroes[0].kills), (Some(Outcome::HeroesWin {}), 10));
}

#[test]
fn a_volley_into_melee_is_harder_and_its_misses_find_friends() {
    let mut battle = clash(
        (
            plain(json!({ "ranged": [{ "bonus": 0, "damage": "1d8", "range": 100 }] })),
            json!({ "soldiers": 4004, "unitSize": 4004 }),
        ),
        (dummy(json!({})), json!({})),
        json!({}),
    );
    detach(&mut battle, Some(4)).unwrap();
    let volley = json!({ "volley": { "unit": 1, "hero": ada() } });
    let [Event::HeroAttacked { rolled, attacks, strays, .. }] = &battle.send(volley.clone())[..] else { panic!() };
    assert!(
        *rolled == 4000 && (1100..1300).contains(&attacks.len()) && (750..930).contains(&strays.len()),
        "{} {}",
        attacks.len(),
        strays.len()
    );
    battle.send(json!({ "editUnits": { "units": [1], "fireAtHeroes": "notIntoMelee" } }));
    assert!(matches!(battle.attempt(volley), Err(Refusal::FireForbidden { .. })));
    let [Event::HeroAttacked { attacks, .. }] = &battle.send(json!({ "attackHero": { "hero": ada() } }))[..] else {
        panic!()
    };
    assert!(attacks.len() == 4 && attacks.iter().all(|each| each.attack.hit == (each.attack.natural >= 11)));
}

#[test]
fn a_blast_fells_only_those_under_it() {
    for (immunities, dead) in [(json!([]), 20), (json!(["fire"]), 0)] {
        let mut battle = against(json!({ "hp": 11, "immunities": immunities }));
        battle.send(json!({ "blast": { "targets": [{ "unit": 1, "soldiers": 20 }], "damage": "28[fire]", "save": { "kind": "reflex", "dc": 15 } } }));
        assert_eq!((books(&battle), battle.number(1).wounded), ((100 - dead, 0, dead), 0));
    }
}

#[test]
fn a_template_counts_the_soldiers_under_it() {
    let battle = against(json!({}));
    let corner =
        read_value(&json!([{ "x": 0, "y": -10 }, { "x": 99, "y": -10 }, { "x": 99, "y": 20 }, { "x": 0, "y": 20 }]))
            .unwrap();
    assert_eq!(
        battle.covered(&[corner]).unwrap().iter().map(|each| each.soldiers.unwrap()).collect::<Vec<_>>(),
        [20, 10]
    );
}

#[test]
fn a_blow_fells_one_unless_the_hero_cleaves() {
    let mut battle = against(json!({}));
    let blow = json!({ "strike": { "unit": 1, "hits": [[{ "amount": 95, "type": "slashing" }]], "by": ada() } });
    battle.send(blow.clone());
    assert_eq!(books(&battle).2, 1);
    battle.send(json!({ "setHero": { "hero": ada(), "advantages": [{ "name": "Great Cleave", "extraBlows": 3 }] } }));
    battle.send(blow);
    assert_eq!((books(&battle).2, battle.view().heroes[0].kills), (5, 5));
}

#[test]
fn objectives_change_the_war() {
    let mut battle = against(json!({}));
    let general = json!({ "key": "general", "name": "The general" });
    battle.send(json!({ "setHero": { "hero": general, "unit": 1 } }));
    let set = |name: &str, goal: Value, reward: Value| json!({ "addObjective": { "name": name, "goal": goal, "reward": reward } });
    battle.send(set(
        "Kill the general",
        json!({ "fell": { "hero": "general" } }),
        json!({ "moraleCheck": { "units": [1], "dc": 100 } }),
    ));
    battle.send(set(
        "Hold the gate",
        json!({ "hold": { "unit": 2, "rounds": 5 } }),
        json!({ "victory": { "army": 2 } }),
    ));
    battle.send(json!({ "setHero": { "hero": general, "down": true } }));
    assert_eq!(battle.number(1).morale, Morale::Shaken);
    battle.send(json!({ "run": { "until": "end" } }));
    let view = battle.view();
    assert_eq!((view.round, view.outcome), (5, Some(Outcome::Victory { army: view.armies[1].id })));
}

#[test]
fn a_run_stops_for_a_duel_with_the_last_of_an_army() {
    let mut battle = clash((dummy(json!({})), json!({})), (plain(json!({})), json!({})), json!({}));
    detach(&mut battle, None).unwrap();
    battle.send(json!({ "run": { "until": "end" } }));
    assert_eq!((books(&battle), battle.view().round, battle.view().outcome), ((0, 8, 92), 3, None));
}
