use centuria_engine::analysis::table::{ac_row, ac_table, against, table_csv};
use centuria_engine::matchup::CasualtyMode::{Blows, Pool};
use centuria_engine::ruleset::Rules;
use proptest::prelude::*;
use serde_json::json;

use crate::oracle::{Attack, Dice, attack, halberdier, ogre, orc, soldier, swordsman};
use crate::{assert_near, profile, seeded};

#[test]
fn the_articles_armies_have_their_right_values() {
    let [first, second] = [halberdier(), swordsman()].map(|army| ac_table(Rules::Dnd35, &profile(army.json())));
    assert_eq!((first.len(), first[0].ac, first[49].ac), (50, 1, 50));
    for (ac, damage) in [
        (13, [836.0, 607.75, 1036.75]),
        (16, [679.25, 500.5, 822.25]),
        (20, [470.25, 357.5, 536.25]),
        (28, [52.25, 71.5, 105.625]),
        (30, [52.25, 34.125, 68.25]),
    ] {
        assert_eq!(
            [first[ac - 1].standing, second[ac - 1].moving, second[ac - 1].standing].map(|row| row.damage),
            damage
        );
    }
    assert_eq!((first[13].standing.damage, first[13].standing.hits, second[13].moving.damage), (783.75, 75.0, 572.0));
    assert_eq!((first[12].standing.hits, second[12].moving.hits, second[12].standing.hits), (80.0, 85.0, 145.0));
    assert_eq!((second[15].moving.hits, second[15].standing.hits, second[15].moving.criticals), (70.0, 115.0, 7.0));
}

#[test]
fn casualties_have_their_right_values() {
    for (attacker, defender, blows, pool) in
        [(halberdier(), swordsman(), 11.534, 12.571), (ogre(), orc(), 80.0, 244.364)]
    {
        for (mode, expected) in [(Blows, blows), (Pool, pool)] {
            let row = against(Rules::Dnd35, &profile(attacker.json()), &profile(defender.json()), mode);
            assert_near(row.standing.casualties.unwrap(), expected, 0.0005);
        }
    }
}

#[test]
fn archers_shoot_and_swarms_need_no_roll() {
    let archer = profile(json!({ "ac": 12, "hp": 4, "ranged": [{ "bonus": 4, "damage": "1d8" }] }));
    assert_eq!(ac_row(Rules::Dnd5e, &archer, 15).moving.damage, 247.5);
    let swarm = profile(json!({ "ac": 14, "hp": 13, "automaticDamage": { "damage": "4" } }));
    assert_eq!(ac_row(Rules::Dnd35, &swarm, 40).standing.damage, 400.0);
    assert_eq!(against(Rules::Dnd35, &swarm, &archer, Blows).standing.casualties, Some(100.0));
}

#[test]
fn the_spreadsheet_has_casualties_only_against_a_defender() {
    let (ogre, orc) = (profile(ogre().json()), profile(orc().json()));
    assert_eq!(
        table_csv(&[ac_row(Rules::Dnd35, &ogre, 13)]),
        "ac,standing_hits,standing_criticals,standing_damage,moving_hits,moving_criticals,moving_damage\n\
         13,80,4,1344,80,4,1344\n"
    );
    let csv = table_csv(&[against(Rules::Dnd35, &ogre, &orc, Blows)]);
    assert!(csv.ends_with("moving_casualties\n13,80,4,1344,80,80,4,1344,80\n"), "{csv}");
    assert_eq!(
        json!(ac_row(Rules::Dnd35, &ogre, 13).moving),
        json!({ "hits": 80.0, "criticals": 4.0, "damage": 1344.0 })
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_table_agrees_with_a_matchup(
        rules in prop::sample::select(&Rules::ALL[..]),
        (bonus, ac, threat) in (-5..30, 1..45, 15..=20),
        (count, faces, flat, fire) in (1..4, 2..12, -8..8, 0..3),
    ) {
        let plain = attack(bonus, Dice(count, faces, flat));
        let first = Attack { threat, fire: Dice(fire, 6, 0), deadly: Some(8), ..plain };
        let soldier = profile(soldier(ac, Dice(3, 8, 0), &[first, attack(bonus - 5, Dice(1, 4, flat))]).json());
        let (quick, full) = (ac_row(rules, &soldier, ac), against(rules, &soldier, &soldier, Blows));
        for (quick, full) in [(quick.standing, full.standing), (quick.moving, full.moving)] {
            assert_near(quick.hits, full.hits, 1e-6);
            assert_near(quick.damage, full.damage, 1e-6);
        }
    }
}
