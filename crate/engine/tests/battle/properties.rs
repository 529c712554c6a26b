//! What holds of every battle, whatever is done to it.

use centuria_engine::dice::Rng;

use crate::random::{Chance, seeds};
use crate::*;

/// All that a battle shows of itself.
pub fn shown(battle: &Battle) -> String {
    let workings: Vec<_> = battle.units().iter().flat_map(|unit| battle.explain(unit.id).unwrap()).collect();
    format!("{:?}", (battle.view(), battle.units(), battle.report(), workings))
}

fn soldiers(battle: &Battle) -> u32 {
    battle.units().iter().map(|unit| unit.in_ranks + unit.detached + unit.dead + unit.fled).sum()
}

#[test]
fn soldiers_are_conserved_and_saving_changes_nothing() {
    for seed in seeds(120) {
        let mut chance = Chance(Rng::new(seed));
        let mut battle = open(&chance.file()).unwrap();
        for step in 0..60 {
            let (musters, command) = chance.command(&battle);
            let context = format!("seed {seed}, step {step}, {command}");
            let (before, counted) = (battle.save(), soldiers(&battle));
            let mut reloaded = Battle::load(&before).unwrap_or_else(|refusal| panic!("{refusal}, before {context}"));
            let result = battle.attempt(command.clone());
            assert_eq!(result, reloaded.attempt(command), "{context}");
            assert!(battle.save() == reloaded.save(), "a reload changed the result of {context}");
            assert!(result.is_ok() || battle.save() == before, "a refusal changed the battle: {context}");
            assert!(musters || soldiers(&battle) == counted, "{context}");
            assert!(
                battle
                    .units()
                    .iter()
                    .all(|unit| unit.mustered == unit.in_ranks + unit.detached + unit.dead + unit.fled),
                "{context}"
            );
            let shown = shown(&battle);
            assert!(!shown.contains(" NaN") && !shown.contains(": inf") && !shown.contains("damage: -"), "{context}");
        }
        if battle.attempt(json!({ "rejoin": {} })).is_ok() && Forecaster::new(&battle, 0).is_ok() {
            assert_eq!(forecast(&battle, 2).runs, 2);
        }
        open(&serde_json::to_value(battle.export(None).unwrap()).unwrap())
            .unwrap_or_else(|refusal| panic!("seed {seed}: {refusal}"));
    }
}

/// Two modifiers that cancel send every blow the long way.
#[test]
fn the_short_cut_for_a_forecasts_blows_changes_nothing() {
    for seed in seeds(150) {
        let mut file = Chance(Rng::new(seed)).file();
        if seed % 2 == 0 {
            file = merged(file, &json!({ "terrain": [], "options": { "frontage": "all", "casualties": "blows" } }));
        }
        let mut battle = open(&file).unwrap();
        if Forecaster::new(&battle, 0).is_err() {
            continue;
        }
        let short = forecast(&battle, 3);
        let units: Vec<UnitId> = battle.units().iter().map(|unit| unit.id).collect();
        for morale in [1, -1] {
            battle
                .send(json!({ "addModifier": { "units": units, "advantage": { "name": "Flag", "morale": morale } } }));
        }
        assert_eq!(format!("{short:?}"), format!("{:?}", forecast(&battle, 3)), "seed {seed}");
    }
}

/// The order to attack sends each turn the long way.
#[test]
fn the_short_cut_for_fighting_on_changes_nothing() {
    let infantry = ["halberdier", "swordsman", "ogre", "troll", "ghoul", "zombie", "pikeman", "berserker"];
    for (seed, (red, blue)) in (0..).zip(infantry.iter().flat_map(|red| infantry.map(|blue| (*red, blue)))) {
        let fight = |order: &str| {
            let troops = json!({ "order": order });
            let options = json!({ "options": { "dice": if seed % 2 == 0 { "rolled" } else { "average" } } });
            let mut battle = clash((from_roster(red), troops.clone()), (from_roster(blue), troops), options);
            battle.apply(read_value(&json!({ "run": { "until": "end", "rounds": 3 } })).unwrap(), seed).unwrap();
            let figures = |unit: UnitView| (unit.in_ranks, unit.dead, unit.out_of_action, unit.facing, unit.activity);
            battle.units().into_iter().map(figures).collect::<Vec<_>>()
        };
        assert_eq!(fight("hold"), fight("attack"), "{red} against {blue}");
    }
}

#[test]
fn every_battle_ends_and_nobody_stands_on_anybody() {
    for seed in seeds(400) {
        let mut battle = open(&Chance(Rng::new(seed)).file()).unwrap();
        while battle.view().outcome.is_none() {
            battle.send(json!({ "run": { "until": "end", "rounds": 1 + battle.view().round / 2 } }));
            assert_no_overlap(&battle);
            assert!(battle.view().round <= 2000, "seed {seed}");
        }
    }
}
