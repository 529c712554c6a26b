use serde::{Deserialize, Serialize};

use super::{AreaAttack, Attack, AutomaticDamage, DamageReduction, Fear, Regeneration, Resistance, Saves, Weakness};
use crate::dice::Formula;

/// One kind of soldier. Distances are in feet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Profile {
    #[serde(default)]
    pub name: String,
    pub ac: i32,
    /// Faced by attacks with the `touch` trait. Defaults to `ac`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub touch_ac: Option<i32>,
    /// Wins over `hp` when both are given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hit_dice: Option<Formula>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hp: Option<u32>,
    /// Stands in for the number of hit dice when Quality is suggested.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    #[serde(default)]
    pub size: Size,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub body: Body,
    #[serde(default = "usual_speed")]
    pub speed: u32,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fly_speed: u32,
    /// Defaults to the usual reach for the size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reach: Option<u32>,
    #[serde(default)]
    pub initiative: i32,
    /// From 0 to 10. Defaults to half the hit dice or level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quality: Option<f64>,
    #[serde(default)]
    pub saves: Saves,
    /// One entry for each attack roll of a full attack, best first. In `pf2e`, the one Strike that is repeated.
    #[serde(default)]
    pub melee: Vec<Attack>,
    #[serde(default)]
    pub ranged: Vec<Attack>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub area_attacks: Vec<AreaAttack>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub automatic_damage: Option<AutomaticDamage>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub damage_reduction: Vec<DamageReduction>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub resistances: Vec<Resistance>,
    /// Damage types, the groups `physical` and `all`, `critical-hits`, or the names of effects, such as `paralysis`.
    /// `physical except magic, silver` names what gets through.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub immunities: Vec<String>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub weaknesses: Vec<Weakness>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub regeneration: Option<Regeneration>,
    /// Hit points that each wounded soldier regains a round.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fast_healing: u32,
    /// Percent of hits that miss all the same.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub miss_chance: u32,
    /// A successful Reflex (Dexterity) save takes no damage.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub evasion: bool,
    /// Never checks morale, and ignores fear and sleep.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub mindless: bool,
    /// Never checks morale.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fearless: bool,
    /// Takes at least a Large space, and a `lance` counts on a charge.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub mounted: bool,
    /// Makes a full attack on a charge.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub pounce: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fear: Option<Fear>,
    /// What the healing potion in each soldier's kit restores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub potion: Option<Formula>,
    /// Abilities that the rules of war leave to the GM.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub unmodelled: Vec<String>,
}

fn usual_speed() -> u32 {
    30
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Size {
    Fine,
    Diminutive,
    Tiny,
    Small,
    #[default]
    Medium,
    Large,
    Huge,
    Gargantuan,
    Colossal,
}

impl Size {
    /// The side of the square that one creature takes in a formation, in feet.
    pub fn space(self) -> u32 {
        match self {
            Size::Large => 10,
            Size::Huge => 15,
            Size::Gargantuan => 20,
            Size::Colossal => 30,
            _ => 5,
        }
    }

    /// The same, in grid spaces.
    pub fn spaces(self) -> u32 {
        self.space() / Size::Medium.space()
    }
}

/// What one head of a unit's count is. A swarm or a troop is many creatures with one pool of hit points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Body {
    #[default]
    Soldier,
    Swarm,
    Troop,
}
