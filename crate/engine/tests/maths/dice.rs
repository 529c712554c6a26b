use centuria_engine::dice::{DamagePart, DiceError, Formula, Rng};
use proptest::prelude::*;
use serde_json::json;

use crate::{assert_exact, assert_near, formula, seeded};

#[test]
fn reads_formulas_as_people_type_them() {
    for (typed, canonical) in [
        ("d10+4", "1d10+4"),
        (" 1D10 + 4 ", "1d10+4"),
        ("1 d 10\u{a0}+\u{202f}4", "1d10+4"),
        ("1d10[slashing]+4", "1d10[slashing]+4"),
        ("(2d6+5)[Piercing]", "2d6[piercing]+5"),
        ("(1d8+4)[slashing] + 1d6[fire]", "1d8[slashing]+4+1d6[fire]"),
        ("d%", "1d100"),
        ("1d6\u{2212}1", "1d6-1"),
        ("1d6 \u{2013} 1", "1d6-1"),
        ("1d8+-1", "1d8-1"),
        ("1d8 - (1d4 - 2)", "1d8-1d4+2"),
        ("+3+1d6+1d6+0", "2d6+3"),
        ("2d6 fire", "2d6[fire]"),
        ("2d6+3 fire damage", "2d6[fire]+3"),
        ("1d8+2 plus 1d6 fire", "1d8+2+1d6[fire]"),
        ("5 (1d6 + 2) piercing", "1d6[piercing]+2"),
        ("1d4[persistent,fire]", "1d4[persistent,fire]"),
        ("0d6", "0"),
        ("-2", "-2"),
    ] {
        assert_eq!(formula(typed).to_string(), canonical, "{typed}");
    }
}

#[test]
fn refusals_name_the_cause() {
    let deep = format!("{}1{}", "(".repeat(900), ")".repeat(900));
    for (typed, cause) in [
        ("", "empty"),
        ("1d", "\"1d\" is not a dice formula"),
        ("1d6+", "not a dice formula"),
        ("1d6 2", "not a dice formula"),
        ("4d6kh3", "not a dice formula"),
        ("2*1d6", "not a dice formula"),
        ("2(1d6)", "not a dice formula"),
        ("1.5", "not a dice formula"),
        (&deep, "not a dice formula"),
        ("1d8+@mod", "@ reference"),
        ("600d6+401d8", "limit is 1,000"),
        ("99999999999999999999d6", "limit is 1,000"),
        ("1d0", "1 to 1,000 faces"),
        ("1d1001", "1 to 1,000 faces"),
        ("1d6+100001", "limit is 100,000"),
        ("1d6[<img src=x>]", "damage type"),
        (&"1+".repeat(5_000), "2,000 characters"),
    ] {
        let message = typed.parse::<Formula>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.len() < 200, "{message}");
    }
}

#[test]
fn is_a_string_in_json_and_may_be_a_number() {
    assert_eq!(json!(formula("D6 + 1")), json!("1d6+1"));
    assert_eq!(serde_json::from_value::<Formula>(json!(7)).unwrap(), formula("7"));
    assert!(serde_json::from_value::<Formula>(json!(7.5)).is_err());
}

#[test]
fn knows_its_figures() {
    let mixed = formula("2d6-1d4+3+1d8[fire]");
    assert_eq!((mixed.min(), mixed.max(), mixed.mean(), mixed.dice_count(), mixed.flat()), (2, 22, 12.0, 4, 3));
    assert_eq!(
        formula("1d8[slashing]+1d6[fire]").plus(&formula("2+1d6[fire]")).to_string(),
        "1d8[slashing]+2+2d6[fire]"
    );
}

#[test]
fn rolled_parts_keep_their_types() {
    let part = |amount, kind: &str| DamagePart { amount, kind: kind.into() };
    let rolled = Formula::from_parts(&[part(4, "Fire"), part(9, ""), part(1, "fire")]).unwrap();
    assert_eq!(rolled.roll_parts(&mut Rng::new(0)), [part(9, ""), part(5, "fire")]);
    assert_eq!(Formula::from_parts(&[part(i32::MIN, "")]), Err(DiceError::Flat("-2147483648".into())));
}

#[test]
fn distributions_match_a_count_of_every_roll() {
    let mut ways = [0; 17];
    for roll in 0..6 * 6 * 4 {
        ways[(roll % 6 + 1) + (roll / 6 % 6 + 1) + 3 - (roll / 36 + 1)] += 1;
    }
    let distribution = formula("2d6-1d4+3").distribution();
    assert_eq!((distribution.min(), distribution.max()), (1, 14));
    for (total, chance) in distribution.outcomes() {
        assert_exact(chance, f64::from(ways[total as usize]) / 144.0);
    }
}

#[test]
fn huge_distributions_keep_their_mean_and_spread() {
    for (text, variance) in
        [("1000d1000", 1_000.0 * 999_999.0 / 12.0), ("3d1000+500d2", 3.0 * 999_999.0 / 12.0 + 125.0)]
    {
        let (distribution, mean) = (formula(text).distribution(), formula(text).mean());
        assert_near(distribution.mean(), mean, 0.01);
        let spread: f64 = distribution.outcomes().map(|(total, chance)| (total as f64 - mean).powi(2) * chance).sum();
        assert_near(spread / variance, 1.0, 0.01);
    }
}

/// A change of library must not change what a seed gives unnoticed.
#[test]
fn a_seed_gives_known_rolls() {
    let rng = &mut Rng::new(42);
    assert_eq!([(); 6].map(|()| rng.d20()), [17, 7, 20, 15, 16, 12]);
    assert_eq!(
        (rng.normal(), rng.binomial(1_000, 0.3), Rng::for_run(42, 1).die(1_000)),
        (-1.3773172567668162, 320, 730)
    );
}

#[test]
fn draws_have_the_right_means() {
    let rng = &mut Rng::new(1);
    let mut mean = |draw: &dyn Fn(&mut Rng) -> f64| (0..100_000).map(|_| draw(rng)).sum::<f64>() / 100_000.0;
    let hit_dice = formula("7d10+28");
    assert_near(mean(&|rng| hit_dice.roll(rng) as f64), 66.5, 0.1);
    assert_near(mean(&|rng| rng.normal().powi(2)), 1.0, 0.02);
    assert_near(mean(&|rng| rng.binomial(10, 0.25).into()), 2.5, 0.02);
    assert_near(mean(&|rng| rng.binomial(1_000_000, 0.75).into()), 750_000.0, 5.0);
    assert_near(mean(&|rng| rng.round(0.3).into()), 0.3, 0.01);
}

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn whatever_is_read_is_written_back_and_rolls_in_range(
        text in r"([0-9]{1,3}|[0-9]?d[0-9%]{1,2}|[-+]|[-+]|[() ]|\[(fire|cold|)\]| acid|\PC){0,9}",
    ) {
        if let Ok(read) = text.parse::<Formula>() {
            prop_assert_eq!(&formula(&read.to_string()), &read);
            prop_assert!((read.min()..=read.max()).contains(&read.roll(&mut Rng::new(1))));
            assert_near(read.distribution().mean(), read.mean(), 0.01);
        }
    }
}
