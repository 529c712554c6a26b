//! Pathfinder, second edition.

use std::f64::consts::FRAC_PI_4;

use super::terms::trait_value;
use super::{Action, Adjustment, Degree, Piece, Routine, RuleSet, Swing, has_trait};
use crate::dice::Formula;
use crate::profile::{Attack, Profile};

pub(super) const RULES: RuleSet = RuleSet {
    name: "pf2e",
    attack_degree: |natural, margin, _| degree(natural, margin),
    confirms_criticals: false,
    save_degree: degree,
    routine,
    weapon_damage,
    minimum_is_nonlethal: false,
    weakness_halves: 3,
    evasion_halves_failure: false,
    range_multiples: (6, 6),
    at_range,
    reloads_in_rounds: false,
    shooting_provokes: false,
    reach_strikes_first: false,
    pressed: Adjustment::NONE,
    into_melee: Adjustment::NONE,
    flanking: Adjustment::bonus(2),
    charging: Adjustment::NONE,
    helpless: Adjustment::bonus(2),
    run_factor: 3,
    charge_factor: 2,
    cone_area: FRAC_PI_4,
};

fn degree(natural: i32, margin: i64) -> Degree {
    let steps = i32::from(margin > -10) + i32::from(margin >= 0) + i32::from(margin >= 10);
    match steps + i32::from(natural == 20) - i32::from(natural == 1) {
        ..=0 => Degree::CriticalFailure,
        1 => Degree::Failure,
        2 => Degree::Success,
        _ => Degree::CriticalSuccess,
    }
}

/// With reloading, the pattern of Strikes takes several rounds to repeat: reload 1 is two Strikes, then one.
fn routine<'a>(attacker: &Profile, attacks: &'a [Attack], action: Action) -> Routine<'a> {
    let actions: u64 = match action {
        Action::Standing => 3,
        Action::Moving => 2,
        Action::Charging if attacker.pounce => 2,
        Action::Charging | Action::Single | Action::Braced => return Routine::of(attacks, false),
    };
    let Some(attack) = attacks.first() else { return Routine::of(attacks, false) };
    let actions_per_strike = attack.reload.saturating_add(1);
    let penalty = if has_trait(attack, "agile") { -4 } else { -5 };
    let round_of = |strike: u64| strike * u64::from(actions_per_strike) / actions;
    let swings = (0..actions).map(|strike| {
        let earlier = (0..strike).filter(|&other| round_of(other) == round_of(strike)).count();
        Swing { attack, to_hit: penalty * earlier as i32, doubled: false }
    });
    Routine { swings: swings.collect(), rounds: actions_per_strike }
}

fn weapon_damage(swing: &Swing, damage: &Formula, critical: bool) -> Vec<Piece> {
    if !critical {
        return Piece::list(damage, 1, 1);
    }
    let fatal = trait_value(swing.attack, "fatal");
    let fatal_faces = fatal.as_ref().and_then(|die| Some(die.parts().first()?.dice.first()?.faces));
    let mut pieces = match fatal_faces {
        Some(faces) => Piece::list(&damage.with_weapon_die(faces), 1, 2),
        None => Piece::list(damage, 1, 2),
    };
    for added in [fatal, trait_value(swing.attack, "deadly")].iter().flatten() {
        pieces.extend(Piece::list(&added.typed_like(damage), 0, 1));
    }
    pieces
}

fn at_range(attack: &Attack, range: u32, feet: u32) -> Adjustment {
    let too_close = trait_value(attack, "volley").is_some_and(|volley| i64::from(feet) <= volley.flat());
    Adjustment::bonus(Adjustment::increments(range, feet).to_hit - if too_close { 2 } else { 0 })
}
