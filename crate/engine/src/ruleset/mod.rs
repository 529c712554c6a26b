//! What differs between the game systems.

mod dnd35;
mod dnd5e;
mod pf1;
mod pf2e;
mod terms;

use std::f64::consts::PI;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use terms::{Action, Adjustment, Edge};
pub(crate) use terms::{Degree, Piece, Routine, Swing, has_trait};

use crate::dice::Formula;
use crate::format::input::shorten;
use crate::profile::{Attack, Profile, Shape};

/// The range of an attack that states none.
pub(crate) const USUAL_RANGE: u32 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Rules {
    #[default]
    #[serde(rename = "3.5")]
    Dnd35,
    #[serde(rename = "pf1")]
    Pf1,
    #[serde(rename = "5e")]
    Dnd5e,
    #[serde(rename = "pf2e")]
    Pf2e,
}

/// One game system's answers. A margin is a roll's total less the number that it had to reach.
pub(crate) struct RuleSet {
    name: &'static str,
    pub attack_degree: fn(natural: i32, margin: i64, threat: u32) -> Degree,
    /// A critical is only a threat until a second roll hits.
    pub confirms_criticals: bool,
    save_degree: fn(natural: i32, margin: i64) -> Degree,
    pub routine: for<'a> fn(attacker: &Profile, attacks: &'a [Attack], Action) -> Routine<'a>,
    pub weapon_damage: fn(&Swing, damage: &Formula, critical: bool) -> Vec<Piece>,
    /// The point of damage that a feeble hit still deals is nonlethal.
    pub minimum_is_nonlethal: bool,
    /// What a weakness without an amount multiplies damage by, in halves.
    pub weakness_halves: i64,
    /// Evasion also halves the damage of a failed save.
    pub evasion_halves_failure: bool,
    /// How many times `range` an attack carries, and a thrown one.
    range_multiples: (u32, u32),
    at_range: fn(&Attack, range: u32, feet: u32) -> Adjustment,
    reloads_in_rounds: bool,
    /// Shooting in contact gives the enemy a free attack.
    pub shooting_provokes: bool,
    /// So does closing with one who has longer reach.
    pub reach_strikes_first: bool,
    /// Shooting with an enemy in contact.
    pub pressed: Adjustment,
    into_melee: Adjustment,
    flanking: Adjustment,
    charging: Adjustment,
    helpless: Adjustment,
    run_factor: u32,
    charge_factor: u32,
    /// The area of a cone of length 1.
    cone_area: f64,
}

impl Rules {
    pub const ALL: [Rules; 4] = [Rules::Dnd35, Rules::Pf1, Rules::Dnd5e, Rules::Pf2e];

    pub(crate) fn set(self) -> &'static RuleSet {
        match self {
            Rules::Dnd35 => &dnd35::RULES,
            Rules::Pf1 => &pf1::RULES,
            Rules::Dnd5e => &dnd5e::RULES,
            Rules::Pf2e => &pf2e::RULES,
        }
    }

    pub fn max_range(self, attack: &Attack) -> u32 {
        let (shot, thrown) = self.set().range_multiples;
        let multiple = if has_trait(attack, "thrown") { thrown } else { shot };
        attack.max_range.unwrap_or(attack.range.unwrap_or(USUAL_RANGE).saturating_mul(multiple))
    }

    pub fn at_range(self, attack: &Attack, feet: u32) -> Adjustment {
        (self.set().at_range)(attack, attack.range.unwrap_or(USUAL_RANGE).max(1), feet)
    }

    /// Shooting at a target that is in melee with a friend.
    pub fn into_melee(self) -> Adjustment {
        self.set().into_melee
    }

    pub fn flanking(self) -> Adjustment {
        self.set().flanking
    }

    pub fn charging(self) -> Adjustment {
        self.set().charging
    }

    /// Attacking soldiers who are paralysed or asleep.
    pub fn helpless(self) -> Adjustment {
        self.set().helpless
    }

    /// How many times its speed a unit runs.
    pub fn run_factor(self) -> u32 {
        self.set().run_factor
    }

    /// How many times its speed a unit can move and still strike.
    pub fn charge_factor(self) -> u32 {
        self.set().charge_factor
    }

    /// Whole rounds between shots. In `pf2e` reloading costs actions instead, which a matchup counts.
    pub fn reload_rounds(self, attack: &Attack) -> u32 {
        if self.set().reloads_in_rounds { attack.reload } else { 0 }
    }

    pub fn area_square_feet(self, shape: Shape, size: u32) -> f64 {
        let size = f64::from(size);
        match shape {
            Shape::Burst => PI * size * size,
            Shape::Cone => self.set().cone_area * size * size,
            Shape::Line => 5.0 * size,
            Shape::Cube => size * size,
        }
    }

    /// The chance that a saving throw fails, critically or not.
    pub fn save_failure(self, bonus: i32, dc: i32) -> f64 {
        self.save_degrees(bonus, dc).filter(|&degree| degree < Degree::Success).count() as f64 / 20.0
    }

    /// The result of each face of the d20.
    pub(crate) fn save_degrees(self, bonus: i32, dc: i32) -> impl Iterator<Item = Degree> {
        let margin = i64::from(bonus) - i64::from(dc);
        (1..=20).map(move |natural| (self.set().save_degree)(natural, margin + i64::from(natural)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a rule set; choose 3.5, pf1, 5e or pf2e")]
pub struct UnknownRules(String);

impl FromStr for Rules {
    type Err = UnknownRules;

    fn from_str(name: &str) -> Result<Rules, UnknownRules> {
        let known = Rules::ALL.into_iter().find(|rules| rules.set().name.eq_ignore_ascii_case(name.trim()));
        known.ok_or_else(|| UnknownRules(shorten(name)))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.set().name)
    }
}
