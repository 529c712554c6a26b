//! Monsters come out as a player of the game would expect.

use crate::*;

fn roster_fight(red: (&str, u32), blue: (&str, u32), distance: u32) -> Battle {
    let side = |(name, soldiers): (&str, u32)| (from_roster(name), json!({ "soldiers": soldiers }));
    clash(side(red), side(blue), json!({ "distance": distance }))
}

#[test]
fn a_dragon_burns_archers_by_the_score_and_waits_for_its_breath() {
    let mut battle = roster_fight(("fire-dragon", 1), ("archer", 1000), 100);
    let mut breaths = Vec::new();
    while battle.view().outcome.is_none() {
        battle.round();
        breaths.push(
            battle
                .explain(id(1))
                .unwrap()
                .iter()
                .find(|working| working.means == Means::Area)
                .map(|working| working.fallen),
        );
    }
    assert!(breaths[0] >= Some(30), "{breaths:?}");
    assert!(breaths.windows(2).all(|pair| pair[0].is_none() || pair[1].is_none()), "{breaths:?}");
}

#[test]
fn trolls_get_up_again_unless_they_are_burned() {
    let fight = |damage: &str| {
        let soldiers = plain(json!({ "hp": 10_000, "melee": [{ "bonus": 5, "damage": damage }] }));
        let mut battle = clash((soldiers, json!({})), (from_roster("troll"), json!({})), json!({}));
        battle.send(json!({ "run": { "until": "end", "rounds": 8 } }));
        battle.number(2)
    };
    let (steel, fire) = (fight("6[slashing]"), fight("6[fire]"));
    assert!(
        steel.dead == 0 && steel.out_of_action > 0 && fire.dead > steel.out_of_action + 8 && fire.out_of_action == 0,
        "{steel:?} {fire:?}"
    );
}

#[test]
fn paralysis_puts_soldiers_out_of_action_for_a_time() {
    let ghoul = plain(
        json!({ "hp": 10_000, "melee": [{ "bonus": 0, "damage": "1", "effect": { "name": "paralysis", "save": { "kind": "fortitude", "dc": 11 }, "rounds": "2" } }] }),
    );
    for (immunities, held) in [(json!([]), 21..=23), (json!(["paralysis"]), 0..=0)] {
        let mut battle = clash(
            (ghoul.clone(), json!({})),
            (dummy(json!({ "hp": 1000, "immunities": immunities })), json!({ "order": "hold" })),
            json!({}),
        );
        battle.round();
        let out = battle.number(2).out_of_action;
        assert!(held.contains(&out) && battle.suffered(1)[0].soldiers == 100 - out, "{out}");
        battle.send(json!({ "order": { "units": [1], "order": "withdraw" } }));
        battle.round();
        assert_eq!(battle.number(2).out_of_action, 0);
    }
}

#[test]
fn militia_cannot_beat_a_treants_damage_reduction() {
    let mut battle = clash(
        (from_roster("treant"), json!({ "soldiers": 5 })),
        (plain(json!({ "melee": [{ "bonus": 1, "damage": "1d4[piercing]" }] })), json!({ "soldiers": 300 })),
        json!({}),
    );
    battle.send(json!({ "run": { "until": "end" } }));
    assert_eq!((battle.number(1).wounded, battle.view().armies[1].count.dead), (0, 300));
}

#[test]
fn flying_archers_are_out_of_reach_of_swords() {
    let harpy = plain(json!({ "flySpeed": 60, "melee": [], "ranged": [{ "bonus": 0, "damage": "2", "range": 30 }] }));
    let mut battle =
        clash((harpy, json!({})), (plain(json!({ "initiative": -100 })), json!({})), json!({ "distance": 150 }));
    battle.send(json!({ "run": { "until": "end" } }));
    assert_eq!((battle.number(1).dead, battle.number(2).dead), (0, 100));
}

#[test]
fn a_swarm_needs_no_attack_roll() {
    let swarm = plain(json!({ "size": "large", "body": "swarm", "melee": [], "automaticDamage": { "damage": "10" } }));
    let mut battle = clash((swarm, json!({ "soldiers": 3 })), (dummy(json!({ "ac": 40 })), json!({})), json!({}));
    battle.round();
    assert_eq!((battle.number(2).dead, battle.means_suffered(2)), (12, vec![Means::Automatic]));
}

#[test]
fn siege_engines_bombard_from_afar() {
    let mut battle = roster_fight(("catapult", 4), ("spearman", 100), 250);
    battle.send(json!({ "order": { "units": [2], "order": "hold" } }));
    battle.send(json!({ "run": { "until": "end", "rounds": 12 } }));
    assert!(battle.number(2).dead > 10 && gap(&battle.number(1), &battle.number(2)) > 100);
}

#[test]
fn mages_spread_their_fireballs_and_ogres_their_blows() {
    for (red, distance, means) in [(("war-mage", 20), 200, Means::Area), (("ogre", 400), 0, Means::Melee)] {
        let first = merged(from_roster(red.0), &json!({ "initiative": 50 }));
        let mut battle = clash(
            (first, json!({ "soldiers": red.1, "unitSize": red.1 })),
            (from_roster("levy"), json!({ "soldiers": 1000 })),
            json!({ "distance": distance }),
        );
        battle.round();
        let victims = battle
            .explain(id(1))
            .unwrap()
            .iter()
            .filter(|working| working.means == means && working.defender.unit != id(1))
            .count();
        assert!(victims > 2 && battle.view().armies[1].count.dead > 200, "{red:?} struck {victims}");
    }
}

#[test]
fn a_dragon_does_not_land_among_halberds() {
    let mut battle = roster_fight(("fire-dragon", 1), ("halberdier", 1000), 600);
    while battle.view().armies[1].count.dead < 200 {
        battle.round();
        assert!(battle.number(1).aloft && battle.suffered(1).is_empty(), "round {}", battle.view().round);
    }
}

#[test]
fn one_torch_burns_one_troll() {
    let mut battle = clash(
        (from_roster("troll"), json!({ "soldiers": 50 })),
        (dummy(json!({ "hp": 10_000 })), json!({})),
        json!({ "options": { "morale": true } }),
    );
    battle.send(json!({ "strike": { "unit": 1, "damage": "500[slashing]", "times": 40 } }));
    battle.send(json!({ "strike": { "unit": 1, "damage": "1[fire]" } }));
    battle.send(json!({ "overrule": { "unit": 2, "outOfAction": 100 } }));
    battle.round();
    assert_eq!((battle.number(1).dead, battle.number(1).in_ranks), (1, 49));
}

#[test]
fn sleepers_wake_although_others_keep_falling_asleep_and_do_not_march() {
    let mut battle = clash(
        (plain(json!({})), json!({ "order": "run" })),
        (dummy(json!({})), json!({ "order": "hold" })),
        json!({ "distance": 900 }),
    );
    let sleep = |soldiers: u32, rounds: &str| json!({ "blast": { "targets": [{ "unit": 1, "soldiers": soldiers }], "effect": { "name": "sleep", "rounds": rounds } } });
    battle.send(sleep(60, "1"));
    battle.send(sleep(1, "2"));
    battle.round();
    assert_eq!((battle.number(1).out_of_action, gap(&battle.number(1), &battle.number(2))), (0, 900));
}

/// A troll of 10 hit points (unit 1) who has just been cut down, far from the enemy, while his army fights on.
fn fallen_troll() -> Battle {
    let troll = plain(json!({ "regeneration": { "amount": 5, "stoppedBy": ["fire"] } }));
    let hold = json!({ "soldiers": 1, "order": "hold" });
    let mut battle = clash((troll, hold.clone()), (plain(json!({})), hold), json!({ "distance": 600 }));
    battle.send(json!({ "muster": { "army": 1, "profile": from_roster("spearman"), "soldiers": 1 } }));
    let events = battle.send(json!({ "strike": { "unit": 1, "damage": "50[slashing]" } }));
    assert_eq!(events[1..], [Event::Disabled { unit: id(1), soldiers: 1 }]);
    battle
}

#[test]
fn a_lone_troll_gets_up_and_fights_again() {
    let mut battle = fallen_troll();
    let down = |battle: &mut Battle| {
        battle.round();
        (battle.number(1).dead, battle.number(1).out_of_action)
    };
    assert_eq!([down(&mut battle), down(&mut battle)], [(0, 1), (0, 0)]);
    let lay = battle.number(1);
    battle.send(json!({ "order": { "units": [1], "order": "advance" } }));
    battle.round();
    assert!(gap(&battle.number(1), &battle.number(2)) < gap(&lay, &battle.number(2)));
}

#[test]
fn a_troll_gets_up_beside_whoever_stands_on_him() {
    let mut battle = fallen_troll();
    let (troll, other) = (battle.number(1), battle.number(2));
    battle.send(json!({ "shift": { "units": [2], "by": { "x": troll.x - other.x, "y": troll.y - other.y } } }));
    battle.send(json!({ "order": { "units": [3], "order": "withdraw" } }));
    battle.send(json!({ "run": { "until": "end", "rounds": 2 } }));
    assert_eq!((battle.number(1).out_of_action, gap(&battle.number(1), &battle.number(2))), (0, 0));
}

#[test]
fn an_army_without_fire_finishes_off_the_trolls_that_it_cuts_down() {
    for soldier in ["spearman", "archer"] {
        let mut battle = roster_fight((soldier, 10_000), ("troll", 100), 120);
        battle.send(json!({ "run": { "until": "end" } }));
        assert_eq!(battle.view().armies[1].count.dead, 100, "{soldier}");
        assert!(battle.view().round < 60, "{soldier}: {} rounds", battle.view().round);
    }
}
