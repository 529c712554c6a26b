//! Dungeons & Dragons 3.5.

use std::f64::consts::FRAC_PI_4;

use super::{Action, Adjustment, Degree, Piece, Routine, RuleSet, Swing, has_trait};
use crate::dice::Formula;
use crate::format::limits;
use crate::profile::{Attack, Profile};

pub(super) const RULES: RuleSet = RuleSet {
    name: "3.5",
    attack_degree,
    confirms_criticals: true,
    save_degree: degree,
    routine,
    weapon_damage,
    minimum_is_nonlethal: false,
    weakness_halves: 3,
    evasion_halves_failure: false,
    range_multiples: (10, 5),
    at_range: |_, range, feet| Adjustment::increments(range, feet),
    reloads_in_rounds: true,
    shooting_provokes: true,
    reach_strikes_first: true,
    pressed: Adjustment::NONE,
    into_melee: Adjustment::bonus(-4),
    flanking: Adjustment::bonus(2),
    charging: Adjustment::bonus(2),
    // +4, and a Dexterity of 0 takes 5 more off the defender's AC.
    helpless: Adjustment::bonus(9),
    run_factor: 4,
    charge_factor: 2,
    cone_area: FRAC_PI_4,
};

fn degree(natural: i32, margin: i64) -> Degree {
    Degree::of(natural == 20 || (natural > 1 && margin >= 0))
}

fn attack_degree(natural: i32, margin: i64, threat: u32) -> Degree {
    match degree(natural, margin) {
        Degree::Success if natural as u32 >= threat => Degree::CriticalSuccess,
        degree => degree,
    }
}

fn routine<'a>(attacker: &Profile, attacks: &'a [Attack], action: Action) -> Routine<'a> {
    let whole = action == Action::Standing || (action == Action::Charging && attacker.pounce);
    let mut routine = Routine::of(attacks, whole);
    if let Some(first) = routine.swings.first_mut() {
        first.doubled = match action {
            Action::Charging => attacker.mounted && has_trait(first.attack, "lance"),
            Action::Braced => has_trait(first.attack, "brace"),
            _ => false,
        };
    }
    routine
}

fn weapon_damage(swing: &Swing, damage: &Formula, critical: bool) -> Vec<Piece> {
    // Multipliers add: double and triple make quadruple.
    let multiplier = if critical { swing.attack.multiplier.clamp(1, limits::MULTIPLIER) } else { 1 };
    let times = multiplier + u32::from(swing.doubled);
    Piece::list(&damage.repeated(times, times), 1, 1)
}
