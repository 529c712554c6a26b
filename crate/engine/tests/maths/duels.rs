//! Rolled dice give the odds that rolling every die would.

use centuria_engine::dice::Rng;
use centuria_engine::matchup::{Matchup, Ranks, Vitality};

use crate::oracle::{
    self, Dice, DuelOdds, Melee, Side, Soldier, attack, dragon, halberdier, militia, ogre, orc, soldier, swordsman,
};
use crate::{ROLLED, profile, standing};

struct EngineMelee<'a> {
    ranks: [Ranks; 2],
    /// What each side is attacked by.
    threats: &'a [(Matchup, Vitality); 2],
    rng: Rng,
}

impl Melee for EngineMelee<'_> {
    fn count(&self, side: usize) -> u32 {
        self.ranks[side].count()
    }

    fn suffer(&mut self, side: usize, attackers: u32) {
        let (matchup, vitality) = &self.threats[side];
        self.ranks[side].suffer_attacks(matchup, vitality, attackers.into(), ROLLED, &mut self.rng);
    }
}

fn engine_duel(rules: &str, sides: [Side; 2], runs: u32) -> DuelOdds {
    let profiles = sides.map(|(soldier, _)| profile(soldier.json()));
    let threats = &[0, 1].map(|side| {
        (standing(rules.parse().unwrap(), &profiles[1 - side], &profiles[side]), Vitality::new(&profiles[side]))
    });
    let ranks = sides.map(|(_, count)| Ranks::fresh(count));
    oracle::fight_out(sides, runs, |run| EngineMelee { ranks, threats, rng: Rng::for_run(11, run) })
}

/// The second side's numbers that make the fight closest.
fn even_match(rules: &str, first: Side, second: &Soldier) -> u32 {
    let (mut too_few, mut enough) = (0, first.1 * 200);
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        if engine_duel(rules, [first, (second, middle)], 400).win_chance[0] > 0.55 {
            too_few = middle;
        } else {
            enough = middle;
        }
    }
    enough
}

/// `runs` is enough for chance alone to move the odds by about half a point.
#[track_caller]
fn assert_same_odds(rules: &str, first: Side, second: &Soldier, runs: u32) -> DuelOdds {
    let sides = [first, (second, even_match(rules, first, second))];
    let (truth, engine) = (oracle::duel(rules, sides, runs), engine_duel(rules, sides, runs));
    let report = format!("{rules}, {} against {}: {engine:?} should be {truth:?}", sides[0].1, sides[1].1);
    assert!((0.1..0.9).contains(&truth.win_chance[0]), "not a close fight: {report}");
    for (side, (_, soldiers)) in sides.into_iter().enumerate() {
        assert!((engine.win_chance[side] - truth.win_chance[side]).abs() < 0.02, "{report}");
        assert!(
            (engine.mean_survivors[side] - truth.mean_survivors[side]).abs() < 0.02 * f64::from(soldiers),
            "{report}"
        );
    }
    truth
}

#[test]
fn a_handful_of_soldiers() {
    for rules in oracle::RULE_SETS {
        assert_same_odds(rules, (&militia(), 1), &militia(), 20_000);
        assert_same_odds(rules, (&swordsman(), 5), &halberdier(), 20_000);
        assert_same_odds(rules, (&ogre(), 12), &orc(), 20_000);
    }
}

#[test]
fn centuries() {
    for rules in oracle::RULE_SETS {
        assert_same_odds(rules, (&swordsman(), 100), &halberdier(), 6_000);
        assert_same_odds(rules, (&Soldier { initiative: 3, ..militia() }, 40), &orc(), 10_000);
    }
}

#[test]
fn dragons_against_hordes() {
    for rules in oracle::RULE_SETS {
        assert_same_odds(rules, (&dragon(), 1), &orc(), 20_000);
    }
    assert_same_odds("3.5", (&dragon(), 9), &orc(), 20_000);
}

#[test]
fn overkill_that_ends_in_two_rounds() {
    let berserker = soldier(8, Dice(0, 1, 4), &[attack(6, Dice(1, 12, 5))]);
    for rules in oracle::RULE_SETS {
        for (soldiers, runs) in [(5, 20_000), (20, 10_000), (100, 4_000), (10_000, 200)] {
            assert!(assert_same_odds(rules, (&berserker, soldiers), &berserker, runs).mean_rounds < 2.5);
        }
    }
}

#[test]
fn thousands() {
    for rules in oracle::RULE_SETS {
        assert_same_odds(rules, (&ogre(), 1_000), &orc(), 1_500);
    }
}

#[test]
fn ten_thousand_of_the_articles_soldiers() {
    for rules in oracle::RULE_SETS {
        assert_same_odds(rules, (&swordsman(), 10_000), &halberdier(), 300);
    }
}
