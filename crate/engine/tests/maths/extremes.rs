//! Everything under the limits gives a sound answer.

use centuria_engine::analysis::table::ac_table;
use centuria_engine::dice::Rng;
use centuria_engine::matchup::{Blast, Ranks, Vitality};
use centuria_engine::ruleset::Rules;
use proptest::prelude::*;
use serde_json::json;

use crate::oracle::{self, Dice, attack, soldier};
use crate::{METHODS, assert_near, formula, profile, seeded, standing};

const DICE: &[&str] = &[
    "1",
    "1d4-100000",
    "1d6",
    "1d1000-990",
    "1000d2",
    "15d1000",
    "100000",
    "1000d1000+100000",
    "500d1000-500d1000",
    "9d1000[fire]+9d999[cold]+900d3[acid]",
];

#[test]
fn a_lattice_is_close_to_rolling_every_die() {
    let titan = soldier(10, Dice(20, 1_000, 5_000), &[attack(20, Dice(4, 1_000, 0)), attack(10, Dice(1, 500, 0))]);
    let matchup = standing(Rules::Dnd35, &profile(titan.json()), &profile(titan.json()));
    let truth = oracle::long_run(oracle::Rules::Third, &titan, &titan, 1_000_000);
    assert_near(matchup.kills / truth.kills, 1.0, 0.002);
}

#[test]
fn pinpricks_wear_down_a_mountain_at_the_pooled_rate() {
    let mountain = profile(json!({ "ac": 40, "hp": 100_000, "melee": [{ "bonus": 0, "damage": "1d4" }] }));
    let matchup = standing(Rules::Dnd35, &mountain, &mountain);
    assert_near(matchup.kills / matchup.pool_kills, 1.0, 0.002);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn extreme_profiles_give_sound_figures(
        rules in prop::sample::select(&Rules::ALL[..]),
        (damage, hit_dice) in (prop::sample::select(DICE), prop::sample::select(DICE)),
        attacks in prop::sample::select(&[1, 2, 32][..]),
        ac in prop::sample::select(&[-1_000, 20, 1_000][..]),
        reduction in prop::sample::select(&[0, 5, 100_000][..]),
    ) {
        let attack = |bonus| json!({ "bonus": bonus, "damage": damage, "threat": 2, "multiplier": 10 });
        let soldier = profile(json!({
            "ac": ac, "hitDice": hit_dice, "damageReduction": [{ "amount": reduction }],
            "melee": (0..attacks).map(attack).collect::<Vec<_>>(),
        }));
        let (matchup, vitality) = (standing(rules, &soldier, &soldier), Vitality::new(&soldier));
        prop_assert!((0.0..=matchup.hits + 1e-9).contains(&matchup.kills), "{} kills", matchup.kills);
        prop_assert!(matchup.kills <= matchup.pool_kills * 1.02 + 1e-9, "{} {}", matchup.kills, matchup.pool_kills);
        prop_assert!(ac_table(rules, &soldier).iter().all(|row| (0.0..1e12).contains(&row.standing.damage)));
        let blast = Blast::area(rules, &formula(damage), &[], None, &soldier);
        let rng = &mut Rng::new(1);
        for method in METHODS {
            let mut ranks = Ranks::fresh(1_000_000);
            let harms = [
                ranks.suffer_area(&blast, &vitality, 400_000, method, rng),
                ranks.suffer_attacks(&matchup, &vitality, 0.5, method, rng),
                ranks.suffer_blows(&blast, &vitality, 1_000, method, rng),
                ranks.suffer_attacks(&matchup, &vitality, 1e6, method, rng),
            ];
            prop_assert!(harms.iter().all(|harm| (0.0..1e18).contains(&harm.damage)) && ranks.wear().is_finite());
            prop_assert_eq!(harms.iter().map(|harm| harm.fallen).sum::<u32>() + ranks.count(), 1_000_000);
        }
    }
}
