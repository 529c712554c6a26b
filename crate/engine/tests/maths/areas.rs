//! Area effects, single blows and the wounds that they leave.

use centuria_engine::dice::Rng;
use centuria_engine::matchup::{Blast, Method, Ranks, Vitality};
use centuria_engine::profile::{Profile, Save, SaveKind, SaveSuccess};
use centuria_engine::ruleset::Rules::{self, Dnd5e, Dnd35, Pf2e};
use serde_json::json;

use crate::oracle::{self, Dice, Roller, Unit, halberdier, militia, ogre, orc};
use crate::{AVERAGE, METHODS, POOL, ROLLED, assert_exact, assert_near, formula, profile, standing};

/// Made on 11 or more by a soldier with no bonus.
const REFLEX: Option<Save> = Some(Save { kind: SaveKind::Reflex, dc: 11, success: SaveSuccess::Half });

fn with_hp(hp: u32) -> Profile {
    profile(json!({ "ac": 13, "hp": hp }))
}

fn burn(ranks: &mut Ranks, defender: &Profile, damage: &str, covered: u32, method: Method) -> u32 {
    let blast = Blast::area(Dnd35, &formula(damage), &[], REFLEX, defender);
    ranks.suffer_area(&blast, &Vitality::new(defender), covered, method, &mut Rng::new(1)).fallen
}

fn strike(ranks: &mut Ranks, defender: &Profile, damage: &str, blows: u32, method: Method) -> u32 {
    let blast = Blast::blow(Dnd35, &formula(damage), &[], None, defender);
    ranks.suffer_blows(&blast, &Vitality::new(defender), blows, method, &mut Rng::new(1)).fallen
}

#[test]
fn a_blast_fells_those_under_it_and_nobody_else() {
    let immune = profile(json!({ "ac": 13, "hp": 11, "immunities": ["fire"] }));
    for method in METHODS {
        let mut ranks = Ranks::fresh(100);
        assert_eq!(burn(&mut ranks, &immune, "28[fire]", 20, method), 0);
        assert_eq!(burn(&mut ranks, &with_hp(11), "28[fire]", 20, method), 20);
        assert_eq!(ranks, Ranks::fresh(80));
    }
}

#[test]
fn survivors_are_wounded_and_fall_to_the_next_blast() {
    let (mut ranks, defender) = (Ranks::fresh(100), with_hp(40));
    assert_eq!(burn(&mut ranks, &defender, "28", 100, AVERAGE), 0);
    assert_eq!((ranks.wounded(), ranks.wear()), (100, 52.5));
    // Only those who make both saves are left.
    assert_eq!(burn(&mut ranks, &defender, "28", 100, AVERAGE), 75);
    assert_eq!(ranks.heal(&Vitality::new(&defender), 100, 30), 25.0 * 28.0);
    assert_eq!(ranks, Ranks::fresh(25));
}

#[test]
fn under_pool_a_blast_is_simply_damage() {
    let mut ranks = Ranks::fresh(100);
    assert_eq!(burn(&mut ranks, &with_hp(40), "28", 20, POOL), 10);
    assert_exact(ranks.wear(), 0.5);
}

#[test]
fn fractions_of_a_casualty_carry() {
    let (mut ranks, orc) = (Ranks::fresh(100_000), profile(orc().json()));
    // 4 fells 3 orcs in 8, and 2 fells 1 in 8.
    assert_eq!((0..40).map(|_| burn(&mut ranks, &orc, "4", 1, AVERAGE)).sum::<u32>(), 10);
}

#[test]
fn saves_evasion_and_defences() {
    let mean = |rules: Rules, save, fields: serde_json::Value| {
        let mut defender = fields;
        (defender["ac"], defender["hp"]) = (json!(13), json!(50));
        Blast::area(rules, &formula("21[bludgeoning]"), &[], save, &profile(defender)).mean
    };
    assert_exact(mean(Dnd35, REFLEX, json!({ "damageReduction": [{ "amount": 5 }] })), 15.5);
    assert_exact(mean(Dnd35, REFLEX.map(|save| Save { success: SaveSuccess::None, ..save }), json!({})), 10.5);
    assert_exact(mean(Dnd35, REFLEX, json!({ "evasion": true })), 10.5);
    assert_exact(mean(Dnd5e, REFLEX, json!({ "evasion": true })), 5.0);
    assert_exact(mean(Pf2e, REFLEX, json!({})), 0.05 * 42.0 + 0.45 * 21.0 + 0.45 * 10.0);
    assert_exact(mean(Pf2e, None, json!({ "weaknesses": [{ "type": "area", "amount": 5 }] })), 26.0);
    let skeleton =
        profile(json!({ "ac": 15, "hp": 6, "damageReduction": [{ "amount": 5, "bypass": ["bludgeoning"] }] }));
    assert_exact(Blast::blow(Dnd35, &formula("8[slashing]"), &[], None, &skeleton).mean, 3.0);
}

#[test]
fn a_blow_fells_one_soldier_at_most_and_a_pool_takes_it_all() {
    let orc = profile(orc().json());
    for damage in ["55", "2d6+53"] {
        for method in [AVERAGE, ROLLED] {
            assert_eq!(strike(&mut Ranks::fresh(100), &orc, damage, 3, method), 3);
            assert_eq!(strike(&mut Ranks::fresh(1_000), &orc, damage, 300, method), 300);
        }
    }
    assert_eq!(strike(&mut Ranks::fresh(100), &orc, "55", 1, POOL), 10);
}

#[test]
fn a_lone_monster_falls_when_the_blows_add_up() {
    for method in METHODS {
        let mut ranks = Ranks::fresh(1);
        assert_eq!(["60", "39", "1"].map(|damage| strike(&mut ranks, &with_hp(100), damage, 1, method)), [0, 0, 1]);
    }
}

#[test]
fn a_blast_finishes_a_monster_that_an_army_has_worn_down() {
    let (dragon, mut ranks) = (with_hp(200), Ranks::fresh(1));
    let matchup = standing(Dnd35, &profile(militia().json()), &dragon);
    ranks.suffer_attacks(&matchup, &Vitality::new(&dragon), 0.95 / matchup.kills, AVERAGE, &mut Rng::new(1));
    assert_eq!(burn(&mut ranks, &dragon, "28", 1, AVERAGE), 1);
}

#[test]
fn known_blows_fell_their_share_of_soldiers_with_rolled_hit_points() {
    // A blow of 6 fells 5 orcs in 8, and a second fells the rest.
    let (mut ranks, orc) = (Ranks::fresh(1_000), profile(orc().json()));
    let fallen: u32 = (0..11).map(|_| strike(&mut ranks, &orc, "6", 50, AVERAGE)).sum();
    assert_near(fallen.into(), 400.0, 2.0);
}

/// Three blasts over parts of a unit of 200, then two rounds of blows: the survivors after each step.
#[test]
fn blasts_then_blows_agree_with_rolling_every_die() {
    const RUNS: u32 = 2_000;
    const COVERED: [u32; 3] = [120, 60, 150];
    for (defender, fireball, attacker) in [
        (halberdier(), Dice(10, 6, 0), militia()),
        (ogre(), Dice(5, 6, 0), orc()),
        (militia(), Dice(2, 6, 0), militia()),
    ] {
        let (mut truth, roller) = ([0.0; 5], &mut Roller(9));
        for _ in 0..RUNS {
            let mut unit = Unit::muster(&defender, 200, roller);
            for (step, survivors) in truth.iter_mut().enumerate() {
                match COVERED.get(step) {
                    Some(&covered) => unit.blast(fireball, 11, covered as usize, roller),
                    None => unit.suffer(oracle::Rules::Third, &attacker, 100, roller),
                }
                *survivors += unit.count() as f64 / f64::from(RUNS);
            }
        }

        let defender = profile(defender.json());
        let (vitality, matchup) = (Vitality::new(&defender), standing(Dnd35, &profile(attacker.json()), &defender));
        let blast = Blast::area(Dnd35, &formula(&fireball.text()), &[], REFLEX, &defender);
        for (method, runs) in [(AVERAGE, 1), (ROLLED, RUNS)] {
            let (mut means, rng) = ([0.0; 5], &mut Rng::new(9));
            for _ in 0..runs {
                let mut ranks = Ranks::fresh(200);
                for (step, survivors) in means.iter_mut().enumerate() {
                    match COVERED.get(step) {
                        Some(&covered) => ranks.suffer_area(&blast, &vitality, covered, method, rng),
                        None => ranks.suffer_attacks(&matchup, &vitality, 100.0, method, rng),
                    };
                    *survivors += f64::from(ranks.count()) / f64::from(runs);
                }
            }
            means.into_iter().zip(truth).for_each(|(mean, truth)| assert_near(mean, truth, 3.0));
        }
    }
}
