use centuria_engine::dice::Rng;
use centuria_engine::matchup::{Blast, Ranks, Vitality};
use centuria_engine::profile::{Save, SaveKind, SaveSuccess};
use centuria_engine::ruleset::Rules::Dnd35;
use proptest::prelude::*;
use serde_json::json;

use crate::oracle::{dragon, halberdier, militia, ogre, orc, swordsman};
use crate::{AVERAGE, METHODS, assert_near, formula, profile, seeded, standing};

fn wounded(cohorts: &[(u32, u32)]) -> Ranks {
    let mut ranks = Ranks::default();
    cohorts.iter().for_each(|&(soldiers, hp_lost)| ranks.add(soldiers, hp_lost));
    ranks
}

#[test]
fn part_of_a_casualty_carries_over() {
    let defender = profile(swordsman().json());
    let (matchup, vitality) = (standing(Dnd35, &profile(halberdier().json()), &defender), Vitality::new(&defender));
    let mut ranks = Ranks::fresh(100);
    assert_eq!(ranks.suffer_attacks(&matchup, &vitality, 100.0, AVERAGE, &mut Rng::new(0)).fallen, 11);
    assert_near(ranks.wear(), 0.534, 0.001);
    assert_eq!(ranks.suffer_attacks(&matchup, &vitality, 100.0, AVERAGE, &mut Rng::new(0)).fallen, 12);
    assert_near(ranks.heal(&vitality, 1, 100), 0.068 * 66.5, 0.1);
    assert_eq!(ranks, Ranks::fresh(77));
}

#[test]
fn healing_goes_to_the_most_wounded() {
    let mut ranks = wounded(&[(50, 0), (10, 5), (4, 30)]);
    assert_eq!(ranks.heal(&Vitality::new(&profile(swordsman().json())), 6, 8), 4.0 * 8.0 + 2.0 * 5.0);
    assert_eq!((ranks.count(), ranks.wounded()), (64, 12));
    assert_near(ranks.wear(), (4.0 * 22.0 + 8.0 * 5.0) / 66.5, 1e-6);
}

#[test]
fn splitting_shares_the_wounded_and_merging_undoes_it() {
    let whole = wounded(&[(60, 0), (30, 5), (10, 30)]);
    let mut ranks = whole;
    let parted = ranks.split_off(30);
    assert_eq!(parted, wounded(&[(18, 0), (9, 5), (3, 30)]));
    ranks.merge(parted);
    assert_eq!(ranks, whole);
}

#[test]
fn soldiers_taken_one_by_one_bring_their_wounds() {
    let (mut ranks, rng) = (wounded(&[(3, 0), (2, 7)]), &mut Rng::new(4));
    let mut wounds: Vec<u32> = std::iter::from_fn(|| ranks.take_one(rng)).collect();
    wounds.sort_unstable();
    assert_eq!(wounds, [0, 0, 0, 7, 7]);
}

#[test]
fn the_stored_form_is_short_and_checked() {
    assert_eq!((json!(Ranks::fresh(100)), json!(Ranks::default())), (json!([100]), json!([])));
    for damaged in [
        json!([0, 5]),
        json!([5, 999_999]),
        json!([5, 0, 0, 4_294_967_295_u32]),
        json!([5, 0, 0, 0, 6, 256]),
        json!([5, 1, 0, 0, 5, 256]),
        json!(vec![1; 15]),
        json!([-1]),
        json!([1_000_001]),
    ] {
        assert!(serde_json::from_value::<Ranks>(damaged.clone()).is_err(), "{damaged}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    /// The start may be anything that passes for stored ranks, and the profile and method may change at any step.
    #[test]
    fn soldiers_are_conserved_and_the_stored_form_is_exact(
        count in prop_oneof![0..4_u32, 0..300_u32, 0..990_000_u32],
        stored in prop::collection::vec(prop_oneof![0..3_u32, 0..30_000_u32, any::<u32>()], 0..8),
        steps in prop::collection::vec(
            (0..8, 0..4_usize, 0..4_usize, prop_oneof![0..4_u32, 0..200_u32], 0..40_u32),
            1..25,
        ),
    ) {
        let profiles = [orc(), militia(), ogre(), dragon()].map(|soldier| profile(soldier.json()));
        let mut ranks = serde_json::from_value(json!([&[count], &stored[..]].concat())).unwrap_or(Ranks::fresh(count));
        let (mut reserve, mut gone, rng) = (Ranks::default(), 0, &mut Rng::new(count.into()));
        let mut total = count;
        for (step, method, kind, number, amount) in steps {
            let (method, defender) = (METHODS[method], &profiles[kind]);
            let vitality = &Vitality::new(defender);
            let save = (amount % 2 == 0).then_some(Save { kind: SaveKind::Reflex, dc: 14, success: SaveSuccess::Half });
            let blast = Blast::area(Dnd35, &formula(&format!("{}d6+{amount}", amount % 3)), &[], save, defender);
            match step {
                0 => {
                    let matchup = standing(Dnd35, &profiles[amount as usize % 4], defender);
                    gone += ranks.suffer_attacks(&matchup, vitality, f64::from(number) * 0.9, method, rng).fallen;
                }
                1 | 2 => {
                    let suffer = if step == 1 { Ranks::suffer_blows } else { Ranks::suffer_area };
                    let harm = suffer(&mut ranks, &blast, vitality, number, method, rng);
                    prop_assert!(harm.damage >= 0.0);
                    prop_assert!(harm.fallen <= number || method.casualties != AVERAGE.casualties);
                    gone += harm.fallen;
                }
                3 => prop_assert!(ranks.heal(vitality, number, amount) <= f64::from(number * amount)),
                4 => {
                    ranks.add(number, amount);
                    total += number;
                }
                5 => gone += u32::from(ranks.take_one(rng).is_some()),
                6 => reserve.merge(ranks.split_off(number)),
                _ => ranks.merge(std::mem::take(&mut reserve)),
            }
            prop_assert_eq!(ranks.count() + reserve.count() + gone, total);
            prop_assert!(ranks.wounded() <= ranks.count() && (0.0..=ranks.wounded().into()).contains(&ranks.wear()));
            prop_assert_eq!(serde_json::from_value::<Ranks>(json!(ranks)).unwrap(), ranks);
        }
    }
}
