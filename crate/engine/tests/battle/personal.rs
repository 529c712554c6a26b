//! Part 5: heroes inside the battle.

use centuria_engine::battle::view::PortionName::{Double, Full, Half};
use centuria_engine::battle::{Morale, Outcome};
use centuria_engine::personal::terms::{Danger, Factor};
use centuria_engine::profile::Profile;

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
    assert_eq!((books(&battle), kills(&battle)), ((97, 2, 1), 1));
    sight(&mut battle, 2, json!({ "defeated": true }));
    sight(&mut battle, 0, json!({ "hp": 4 }));
    assert_eq!((books(&battle), kills(&battle)), ((97, 2, 1), 1));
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
        battle.view().threats.iter().map(|threat| threat.to_detach).sum()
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
    assert_eq!((battle.view().outcome, kills(&battle)), (Some(Outcome::HeroesWin {}), 10));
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
    assert_eq!((books(&battle).2, kills(&battle)), (5, 5));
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

#[test]
fn a_threat_knows_its_round_and_how_many_are_still_to_detach() {
    let mut battle = against(json!({}));
    battle.send(json!({ "setHero": { "hero": ada(), "unit": 2 } }));
    let threats = |battle: &Battle| -> Vec<_> {
        battle.view().threats.iter().map(|threat| (threat.round, threat.to_detach)).collect()
    };
    battle.round();
    assert_eq!(threats(&battle), [(1, 8)]);
    detach(&mut battle, Some(3)).unwrap();
    battle.send(json!({ "advance": { "to": 100 } }));
    assert_eq!(threats(&battle), [(1, 5)]);
    battle.send(json!({ "editUnits": { "units": [1], "character": "timid" } }));
    detach(&mut battle, Some(3)).unwrap();
    battle.send(json!({ "advance": {} }));
    assert_eq!(threats(&battle), [(2, 0)]);
    battle.round();
    assert_eq!(threats(&battle), [(2, 0)]);
}

#[test]
fn an_area_offers_each_portion_that_a_heros_save_can_leave() {
    let save = |success: &str| json!({ "kind": "reflex", "dc": 60, "success": success });
    for (rules, save, offered) in [
        ("3.5", Value::Null, vec![(Full, 9)]),
        ("3.5", save("half"), vec![(Full, 9), (Half, 4)]),
        ("5e", save("half"), vec![(Full, 9), (Half, 4)]),
        ("pf2e", save("half"), vec![(Full, 9), (Half, 4), (Double, 18)]),
        ("pf2e", save("none"), vec![(Full, 9)]),
    ] {
        let breath = json!({ "damage": "9[fire]", "save": save, "shape": "cone", "size": 90 });
        let mut battle = clash(
            (plain(json!({ "melee": [], "areaAttacks": [breath] })), json!({ "soldiers": 1 })),
            (dummy(json!({ "hp": 10_000 })), json!({ "soldiers": 4 })),
            json!({ "rules": rules }),
        );
        battle.send(json!({ "setHero": { "hero": ada(), "unit": 2 } }));
        battle.round();
        let portions = &battle.report().unwrap().threats[0].portions;
        assert_eq!(portions.iter().map(|each| (each.name, each.damage[0].amount)).collect::<Vec<_>>(), offered);
    }
}

#[test]
fn a_unit_says_that_it_can_detach_or_shoot_only_when_it_can() {
    let bow = |shots: u32| json!({ "ranged": [{ "bonus": 0, "damage": "1", "range": 100, "ammunition": shots }] });
    for (soldiers, command, can) in [
        (json!({}), None, (true, false)),
        (bow(1), None, (true, true)),
        (bow(0), None, (true, false)),
        (bow(1), Some(json!({ "editUnits": { "units": [1], "morale": "routed" } })), (false, false)),
        (bow(1), Some(json!({ "overrule": { "unit": 1, "outOfAction": 100 } })), (false, false)),
    ] {
        let mut battle = against(soldiers);
        if let Some(command) = command {
            battle.send(command);
        }
        let unit = battle.number(1);
        assert_eq!((unit.can_detach, unit.can_shoot), can);
        let volley = battle.attempt(json!({ "volley": { "unit": 1, "hero": ada() } }));
        assert_eq!((detach(&mut battle, None).is_ok(), volley.is_ok()), can);
    }
}

#[test]
fn a_hero_without_an_army_has_the_partys_enemies() {
    let mut battle = against(json!({}));
    let enemies =
        |battle: &Battle| -> Vec<_> { battle.view().heroes[0].enemies.iter().map(|army| army.index()).collect() };
    battle.send(json!({ "setHero": { "hero": ada() } }));
    assert_eq!(enemies(&battle), [0, 1]);
    battle.send(json!({ "editArmy": { "army": 2, "friendly": true } }));
    assert_eq!(enemies(&battle), [0]);
    battle.send(json!({ "setHero": { "hero": ada(), "army": 1 } }));
    assert_eq!((enemies(&battle), battle.view().opposed), (vec![1], true));
    battle.send(json!({ "editUnits": { "units": [2], "morale": "routed" } }));
    assert!(!battle.view().opposed);
}

#[test]
fn a_completed_profile_states_what_the_rules_assume() {
    let given = json!({ "hitDice": "3d8+3", "saves": { "fortitude": 5, "dexterity": 2 }, "ranged": [{ "bonus": 0, "damage": "1" }] });
    let profile = read_value::<Profile>(&plain(given)).unwrap().completed();
    assert_eq!((profile.hp, profile.touch_ac, profile.ranged[0].range), (Some(16), Some(11), Some(30)));
    let saves = json!({
        "fortitude": 5, "strength": 5, "constitution": 5,
        "reflex": 2, "dexterity": 2,
        "will": 0, "intelligence": 0, "wisdom": 0, "charisma": 0,
    });
    assert_eq!(json!(profile.saves), saves);
}

fn kills(battle: &Battle) -> u32 {
    battle.view().heroes[0].hero.kills
}

#[test]
fn a_soldier_who_falls_to_a_stray_shot_is_nobodys_kill() {
    let mut battle = against(json!({}));
    detach(&mut battle, Some(2)).unwrap();
    sight(&mut battle, 0, json!({ "hp": 0 }));
    sight(&mut battle, 1, json!({ "hp": 0, "byStray": true }));
    assert_eq!((books(&battle), kills(&battle)), ((96, 2, 2), 1));
    let mut battle = Battle::load(&battle.save()).unwrap();
    sight(&mut battle, 1, json!({ "hp": 2, "byStray": true }));
    assert_eq!((books(&battle), kills(&battle)), ((97, 2, 1), 1));
    sight(&mut battle, 1, json!({ "hp": 0 }));
    assert_eq!((books(&battle), kills(&battle)), ((96, 2, 2), 2));
}

fn regenerating() -> Value {
    json!({ "regeneration": { "amount": 5, "stoppedBy": ["fire"] } })
}

#[test]
fn a_detached_troll_at_no_hit_points_is_down_until_he_is_marked_defeated() {
    let mut battle = against(regenerating());
    detach(&mut battle, Some(1)).unwrap();
    let attack = json!({ "attackHero": { "hero": ada() } });
    assert_eq!(sight(&mut battle, 0, json!({ "hp": -4 })), [Event::Tracked {}]);
    assert_eq!((books(&battle), kills(&battle)), ((99, 1, 0), 0));
    assert!(matches!(battle.attempt(attack.clone()), Err(Refusal::NoAttackers { .. })));
    sight(&mut battle, 0, json!({ "hp": 5 }));
    battle.send(attack);
    sight(&mut battle, 0, json!({ "hp": 0, "defeated": true }));
    assert_eq!((books(&battle), kills(&battle)), ((98, 1, 1), 1));
}

#[test]
fn a_troll_who_rejoins_while_he_is_down_gets_up_in_the_ranks() {
    let mut battle = against(regenerating());
    detach(&mut battle, Some(1)).unwrap();
    sight(&mut battle, 0, json!({ "hp": 0 }));
    battle.send(json!({ "rejoin": {} }));
    assert_eq!((books(&battle), battle.number(1).out_of_action), ((100, 0, 0), 1));
    battle.send(json!({ "run": { "until": "end", "rounds": 2 } }));
    assert_eq!((books(&battle), battle.number(1).out_of_action), ((100, 0, 0), 0));
}

#[test]
fn a_troll_is_a_heros_kill_only_once_he_is_burned() {
    let mut battle = against(regenerating());
    battle.send(json!({ "strike": { "unit": 1, "damage": "50[slashing]", "times": 100, "by": ada() } }));
    assert_eq!((books(&battle), kills(&battle)), ((100, 0, 0), 0));
    assert!(matches!(battle.view().outcome, Some(Outcome::Victory { army }) if army.index() == 1));
    battle.send(json!({ "strike": { "unit": 1, "damage": "1[fire]", "by": ada() } }));
    assert_eq!((books(&battle), kills(&battle)), ((99, 0, 1), 1));
    battle.send(json!({ "blast": { "targets": [{ "unit": 1 }], "damage": "1[fire]", "by": ada() } }));
    assert_eq!((books(&battle), kills(&battle)), ((0, 0, 100), 100));
}
