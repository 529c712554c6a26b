//! Figures worked by hand from each game's rules.

use centuria_engine::dice::Rng;
use centuria_engine::matchup::{Action, Matchup, Situation, Weapon};
use centuria_engine::profile::{Attack, Profile, Shape};
use centuria_engine::ruleset::Rules::{self, Dnd5e, Dnd35, Pf1, Pf2e};
use centuria_engine::ruleset::{Adjustment, Edge};
use serde_json::{Value, json};

use crate::{assert_exact, assert_near, formula, profile, standing};

fn armed(melee: Value) -> Profile {
    profile(json!({ "ac": 15, "hp": 20, "melee": melee }))
}

/// Against AC 15.
fn acting(rules: Rules, attacker: &Profile, action: Action) -> Matchup {
    Matchup::new(rules, attacker, attacker, Situation { action, ..Situation::default() }, None)
}

fn bow(json: Value) -> Attack {
    serde_json::from_value(json).unwrap()
}

#[test]
fn names_are_read_and_written() {
    for (rules, name) in Rules::ALL.into_iter().zip(["3.5", "pf1", "5e", "pf2e"]) {
        assert_eq!(
            (rules.to_string(), json!(rules), name.to_uppercase().parse()),
            (name.into(), json!(name), Ok(rules))
        );
    }
    assert!("4e".parse::<Rules>().unwrap_err().to_string().starts_with("\"4e\" is not a rule set"));
}

#[test]
fn each_action_allows_its_attacks() {
    let mut cat = armed(json!(vec![json!({ "bonus": 4, "damage": "1d6" }); 4]));
    let actions = [Action::Standing, Action::Moving, Action::Charging, Action::Single, Action::Braced];
    for (rules, attacks) in
        [(Dnd35, [4, 1, 1, 1, 1]), (Pf1, [4, 1, 1, 1, 1]), (Dnd5e, [4, 4, 4, 1, 1]), (Pf2e, [3, 2, 1, 1, 1])]
    {
        assert_eq!(actions.map(|action| acting(rules, &cat, action).attacks), attacks.map(f64::from), "{rules}");
    }
    cat.pounce = true;
    assert_eq!(acting(Dnd35, &cat, Action::Charging).attacks, 4.0);
}

#[test]
fn lances_and_set_spears_double_and_multipliers_add() {
    let mut knight = armed(json!([{ "bonus": 4, "damage": "1d8+2", "multiplier": 3, "traits": ["Lance", "brace"] }]));
    let means = |rules, knight: &Profile, action| {
        let working = &acting(rules, knight, action).working()[0];
        [working.mean_damage, working.mean_critical_damage].map(|mean| (mean * 2.0).round() / 2.0)
    };
    assert_eq!(means(Dnd35, &knight, Action::Charging), [6.5, 19.5]);
    assert_eq!(means(Dnd35, &knight, Action::Braced), [13.0, 26.0]);
    knight.mounted = true;
    assert_eq!(means(Pf1, &knight, Action::Charging), [13.0, 26.0]);
    assert_eq!(means(Dnd5e, &knight, Action::Charging), [6.5, 11.0]);
}

#[test]
fn advantage_and_disadvantage() {
    let guard = armed(json!([{ "bonus": 2, "damage": "1d6" }]));
    for (edge, hits, criticals) in [(Edge::Advantage, 0.75, 0.0975), (Edge::Disadvantage, 0.25, 0.0025)] {
        let matchup = Matchup::new(Dnd5e, &guard, &guard, Situation { to_hit: 2, edge, ..Situation::default() }, None);
        assert_exact(matchup.hits, hits);
        assert_exact(matchup.criticals, criticals);
    }
}

#[test]
fn pf2e_reloading_costs_actions() {
    let crossbowman = profile(json!({ "ac": 15, "hp": 8, "ranged": [{ "bonus": 9, "damage": "1d8", "reload": 1 }] }));
    let shooting = Situation { weapon: Weapon::Ranged, ..Situation::default() };
    let matchup = Matchup::new(Pf2e, &crossbowman, &crossbowman, shooting, None);
    assert_exact(matchup.attacks, 1.5);
    assert_exact(matchup.hits, (0.75 + 0.5 + 0.75) / 2.0);
    assert_eq!(Rules::ALL.map(|rules| rules.reload_rounds(&crossbowman.ranged[0])), [1, 1, 1, 0]);
}

#[test]
fn damage_modifiers_are_not_multiplied_and_leave_the_minimum() {
    let guard = armed(json!([{ "bonus": 4, "damage": "4" }]));
    let with =
        |text| Matchup::new(Dnd35, &guard, &guard, Situation::default(), Some(&formula(text))).working().remove(0);
    assert_eq!(with("2d6").damage, "2d6+4");
    assert_exact(with("2d6").mean_critical_damage, 15.0);
    assert_exact(with("-9").mean_damage, 1.0);
}

#[test]
fn ranges() {
    let longbow = bow(json!({ "bonus": 0, "damage": "1d8", "range": 100, "traits": ["volley-30"] }));
    let javelin = bow(json!({ "bonus": 0, "damage": "1d6", "traits": ["thrown"] }));
    assert_eq!(Rules::ALL.map(|rules| rules.max_range(&longbow)), [1_000, 1_000, 400, 600]);
    assert_eq!(Dnd35.max_range(&javelin), 150);
    let feet = [30, 100, 105, 300];
    assert_eq!(feet.map(|feet| Dnd35.at_range(&longbow, feet).to_hit), [0, 0, -2, -4]);
    assert_eq!(feet.map(|feet| Pf2e.at_range(&longbow, feet).to_hit), [-2, 0, -2, -4]);
    assert_eq!(Dnd5e.at_range(&longbow, 100), Adjustment::default());
    assert_eq!(Dnd5e.at_range(&longbow, 105).edge, Edge::Disadvantage);
}

#[test]
fn saves_and_areas() {
    assert_eq!(Rules::ALL.map(|rules| rules.save_failure(2, 15)), [0.6; 4]);
    assert_eq!(Rules::ALL.map(|rules| rules.save_failure(0, 25)), [0.95, 0.95, 1.0, 0.95]);
    assert_eq!(Rules::ALL.map(|rules| rules.save_failure(30, 10)), [0.05, 0.05, 0.0, 0.0]);
    assert_near(Dnd35.area_square_feet(Shape::Burst, 20), 1_256.6, 0.1);
    assert_near(Dnd35.area_square_feet(Shape::Cone, 30), 706.9, 0.1);
    assert_eq!(
        [Shape::Cone, Shape::Line, Shape::Cube].map(|shape| Dnd5e.area_square_feet(shape, 30)),
        [450.0, 150.0, 900.0]
    );
}

#[test]
fn attacks_rolled_for_real_average_out_to_the_matchup() {
    let mut rogue = armed(json!([
        { "bonus": 8, "damage": "1d6[piercing]-1", "extraDamage": "1d6[fire]", "threat": 18, "traits": ["deadly-d8"] },
        { "bonus": 3, "damage": "1d4+2", "multiplier": 4 },
    ]));
    rogue.miss_chance = 20;
    for rules in Rules::ALL {
        let (matchup, rng) = (standing(rules, &rogue, &rogue), &mut Rng::new(5));
        let (mut hits, mut criticals, mut damage) = (0, 0, 0);
        for index in 0..100_000 * matchup.attacks as usize {
            let rolled = matchup.roll_attack(index, rng);
            hits += i32::from(rolled.hit);
            criticals += i32::from(rolled.critical);
            damage += rolled.damage.iter().map(|part| part.amount).sum::<i32>();
        }
        assert_near(f64::from(hits) / 1e5, matchup.hits, 0.01);
        assert_near(f64::from(criticals) / 1e5, matchup.criticals, 0.005);
        assert_near(f64::from(damage) / 1e5, matchup.damage, 0.08);
    }
}

#[test]
fn an_empty_routine_does_nothing() {
    let matchup = standing(Pf2e, &armed(json!([])), &armed(json!([])));
    assert_eq!([matchup.attacks, matchup.hits, matchup.damage, matchup.kills, matchup.pool_kills], [0.0; 5]);
    assert!(!matchup.roll_attack(3, &mut Rng::new(0)).hit);
}
