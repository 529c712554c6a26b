//! Expected casualties against a simulation that rolls every die.

use centuria_engine::dice::Rng;
use centuria_engine::matchup::{Ranks, Vitality};

use crate::oracle::{self, Attack, Dice, Soldier, attack, dragon, halberdier, militia, ogre, orc, soldier, swordsman};
use crate::{METHODS, ROLLED, ROLLED_POOL, assert_near, profile, standing};

/// `rounds` is enough for the oracle's own error to be about a third of the 0.1% allowed.
#[track_caller]
fn assert_agrees(rules: &str, attacker: &Soldier, defender: &Soldier, rounds: u32) {
    let matchup = standing(rules.parse().unwrap(), &profile(attacker.json()), &profile(defender.json()));
    let truth = oracle::long_run(oracle::Rules::named(rules), attacker, defender, rounds);
    assert_near(matchup.kills, truth.kills, truth.kills * 0.001);
    assert_near(matchup.damage, truth.damage, truth.damage * 0.001);
}

#[test]
fn the_articles_armies() {
    assert_agrees("3.5", &halberdier(), &swordsman(), 8_000_000);
    assert_agrees("pf1", &swordsman(), &halberdier(), 4_000_000);
}

#[test]
fn weak_against_tough() {
    assert_agrees("3.5", &militia(), &soldier(10, Dice(12, 8, 48), &[]), 8_000_000);
}

#[test]
fn giants_against_orcs_of_four_hit_points() {
    let giant = soldier(20, Dice(12, 8, 48), &[attack(16, Dice(2, 8, 10)), attack(11, Dice(2, 8, 10))]);
    assert_agrees("3.5", &giant, &soldier(13, Dice(0, 1, 4), &[]), 500_000);
}

#[test]
fn mixed_routines() {
    let lopsided =
        soldier(15, Dice(1, 8, 0), &[attack(12, Dice(3, 8, 9)), attack(6, Dice(1, 3, 0)), attack(6, Dice(1, 4, 1))]);
    assert_agrees("3.5", &lopsided, &militia(), 3_000_000);
    assert_agrees("5e", &dragon(), &ogre(), 1_500_000);
}

#[test]
fn damage_that_can_roll_below_one() {
    let kobold = soldier(15, Dice(1, 8, 0), &[attack(9, Dice(1, 6, -2))]);
    let rat = soldier(11, Dice(1, 8, -2), &[]);
    assert_agrees("3.5", &kobold, &rat, 10_000_000);
    assert_agrees("5e", &kobold, &rat, 14_000_000);
    assert_agrees("pf2e", &kobold, &rat, 4_000_000);
}

#[test]
fn damage_reduction_concealment_and_extra_dice() {
    let flaming = Attack { fire: Dice(1, 6, 0), threat: 17, multiplier: 3, ..attack(12, Dice(1, 8, 2)) };
    let ghost = Soldier { reduction: 5, miss_chance: 20, ..militia() };
    assert_agrees("3.5", &soldier(15, Dice(1, 8, 0), &[flaming, attack(9, Dice(1, 10, 2))]), &ghost, 6_000_000);
}

#[test]
fn agile_deadly_and_fatal_strikes() {
    let rapier = Attack { agile: true, deadly: Some(8), ..attack(11, Dice(1, 6, 3)) };
    let pick = Attack { fatal: Some(10), ..attack(12, Dice(2, 6, 4)) };
    assert_agrees("pf2e", &soldier(15, Dice(1, 8, 0), &[rapier]), &militia(), 4_000_000);
    assert_agrees("pf2e", &soldier(15, Dice(1, 8, 0), &[pick]), &Soldier { reduction: 3, ..ogre() }, 5_000_000);
}

/// Whatever the size of the attacking unit, and so whichever way the dice are stood in for, the long run is the same.
#[test]
fn every_method_fells_the_expected_number() {
    let treant = Soldier { reduction: 6, ..soldier(20, Dice(7, 8, 35), &[]) };
    for (attacker, defender) in
        [(swordsman(), halberdier()), (ogre(), orc()), (militia(), treant), (dragon(), militia())]
    {
        let defender = profile(defender.json());
        let (matchup, vitality) =
            (standing(Default::default(), &profile(attacker.json()), &defender), Vitality::new(&defender));
        for (method, soldiers) in
            METHODS.into_iter().flat_map(|method| [0.75, 7.5, 60.0, 20_000.0].map(|n| (method, n)))
        {
            let per_soldier = if method.casualties == ROLLED.casualties { matchup.kills } else { matchup.pool_kills };
            let rounds = (20_000.0 / (per_soldier * soldiers)).min(200_000.0).ceil();
            let (mut ranks, rng) = (Ranks::fresh(1_000_000), &mut Rng::new(3));
            let damage: f64 = (0..rounds as u32)
                .map(|_| ranks.suffer_attacks(&matchup, &vitality, soldiers, method, rng).damage)
                .sum();
            let expected = per_soldier * soldiers * rounds;
            let luck = if [ROLLED, ROLLED_POOL].contains(&method) { 3.5 * expected.sqrt() } else { expected * 1e-4 };
            assert_near(f64::from(1_000_000 - ranks.count()), expected, 1.0 + luck);
            assert_near(damage / (matchup.damage * soldiers * rounds), 1.0, (1.0 + luck) / expected);
        }
    }
}
