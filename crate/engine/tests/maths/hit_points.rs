use centuria_engine::dice::Rng;
use centuria_engine::personal::hit_points::{HitPointRule, HitPoints, OwnRolls, RollError, roll_hit_points};
use proptest::prelude::*;
use serde_json::json;

use crate::oracle::swordsman;
use crate::{formula, profile, seeded};

fn rule(surviving: f64, uniform: bool) -> HitPointRule {
    HitPointRule { surviving, uniform, keep_first_d20: false, potion: None, hit_dice: None }
}

fn own(dice: i32, first: i32, second: i32) -> OwnRolls {
    OwnRolls { dice: Some(dice), first: Some(first), second: Some(second), potion: None }
}

/// For 7d10+28.
fn roll(rule: &HitPointRule, own: OwnRolls, wound: u32) -> Result<HitPoints, RollError> {
    roll_hit_points(&profile(swordsman().json()), rule, &own, wound, &mut Rng::new(1))
}

#[test]
fn the_articles_twelve_examples() {
    let rolls = [own(39, 10, 17), own(45, 14, 14), own(46, 14, 2), own(46, 18, 17), own(30, 8, 12), own(53, 8, 2)];
    assert_eq!(rolls.map(|own| roll(&rule(68.0, false), own, 0).unwrap().hp), [51, 61, 71, 62, 46, 72]);
    assert_eq!(rolls.map(|own| roll(&rule(68.0, true), own, 0).unwrap().hp), [11, 14, 23, 12, 12, 25]);
}

#[test]
fn whole_results_are_not_rounded_down_by_floats() {
    assert_eq!(roll(&rule(68.0, false), own(30, 17, 1), 0).unwrap().hp, 58);
    assert_eq!(roll(&rule(80.0, false), own(42, 9, 9), 0).unwrap().hp, 63);
    assert_eq!(roll(&rule(100.0 / 3.0, false), own(32, 9, 9), 0).unwrap().hp, 40);
}

#[test]
fn the_gm_may_change_any_term() {
    let kept = HitPointRule { keep_first_d20: true, ..rule(68.0, true) };
    assert_eq!(roll(&kept, own(39, 10, 17), 0).unwrap().hp, 18);
    let with_potion = HitPointRule { potion: Some(formula("1d8")), ..rule(68.0, false) };
    assert_eq!(roll(&with_potion, OwnRolls { potion: Some(6), ..own(39, 10, 17) }, 10).unwrap().hp, 47);
    let veteran = HitPointRule { hit_dice: Some(formula("10d10+50")), ..rule(100.0, false) };
    assert_eq!(roll(&veteran, own(80, 5, 5), 0).unwrap().base_hp, 130);
}

#[test]
fn a_profile_without_hit_dice_uses_its_hit_points() {
    let guard = profile(json!({ "ac": 16, "hp": 11 }));
    let rolled = roll_hit_points(&guard, &rule(50.0, false), &own(0, 3, 3), 0, &mut Rng::new(1)).unwrap();
    assert_eq!((rolled.base_hp, rolled.hp), (11, 8));
}

#[test]
fn impossible_rolls_are_refused_by_name() {
    let refusal = |surviving, own| roll(&rule(surviving, false), own, 0).unwrap_err().to_string();
    assert_eq!(refusal(68.0, own(71, 1, 1)), "the total of the hit dice cannot be 71: it is from 7 to 70");
    assert_eq!(refusal(68.0, own(40, 0, 1)), "the first d20 cannot be 0: it is from 1 to 20");
    assert_eq!(refusal(68.0, own(40, 1, 21)), "the second d20 cannot be 21: it is from 1 to 20");
    assert!(refusal(68.0, OwnRolls { potion: Some(4), ..OwnRolls::default() }).contains("no potion"));
    assert!(refusal(f64::NAN, OwnRolls::default()).contains("from 0 to 100"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn hit_points_lie_between_one_and_the_base(
        hit_dice in prop::sample::select(&["1d4-3", "2d8+2", "1000d1000+100000"][..]),
        (surviving, uniform, wound, seed) in (0.0..=100.0, any::<bool>(), 0..20_u32, any::<u64>()),
    ) {
        let (hit_dice, potion) = (Some(formula(hit_dice)), Some(formula("1d8")));
        let rule = HitPointRule { hit_dice, potion, ..rule(surviving, uniform) };
        let soldier = profile(swordsman().json());
        let rolled = roll_hit_points(&soldier, &rule, &OwnRolls::default(), wound, &mut Rng::new(seed)).unwrap();
        prop_assert!((1..=rolled.base_hp).contains(&rolled.hp));
    }
}
