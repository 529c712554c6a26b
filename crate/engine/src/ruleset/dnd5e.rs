//! Dungeons & Dragons, fifth edition.

use super::{Action, Adjustment, Degree, Edge, Piece, Routine, RuleSet};

pub(super) const RULES: RuleSet = RuleSet {
    name: "5e",
    attack_degree,
    confirms_criticals: false,
    save_degree: |_, margin| Degree::of(margin >= 0),
    routine: |_, attacks, action| Routine::of(attacks, !matches!(action, Action::Single | Action::Braced)),
    weapon_damage: |_, damage, critical| Piece::list(&damage.repeated(if critical { 2 } else { 1 }, 1), 0, 1),
    minimum_is_nonlethal: false,
    weakness_halves: 4,
    evasion_halves_failure: true,
    range_multiples: (4, 3),
    at_range: |_, range, feet| Adjustment {
        to_hit: 0,
        edge: if feet > range { Edge::Disadvantage } else { Edge::None },
    },
    reloads_in_rounds: true,
    shooting_provokes: false,
    reach_strikes_first: false,
    pressed: Adjustment { to_hit: 0, edge: Edge::Disadvantage },
    into_melee: Adjustment::NONE,
    flanking: Adjustment::NONE,
    charging: Adjustment::NONE,
    helpless: Adjustment { to_hit: 0, edge: Edge::Advantage },
    run_factor: 2,
    charge_factor: 1,
    cone_area: 0.5,
};

/// A roll in the critical range hits whatever the AC.
fn attack_degree(natural: i32, margin: i64, threat: u32) -> Degree {
    match natural {
        1 => Degree::Failure,
        _ if natural as u32 >= threat.min(20) => Degree::CriticalSuccess,
        _ => Degree::of(margin >= 0),
    }
}
