use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{SaveKind, Size};
use crate::dice::Formula;

/// One attack roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Attack {
    #[serde(default)]
    pub name: String,
    pub bonus: i32,
    /// Terms may carry a type: `1d8[slashing]+2`. An untyped term takes the type of the term before it.
    pub damage: Formula,
    /// Replaces `damage` against defenders of these sizes.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub damage_by_size: BTreeMap<Size, Formula>,
    /// Not multiplied on a critical.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extra_damage: Option<Formula>,
    /// The lowest natural roll that threatens a critical.
    #[serde(default = "usual_threat")]
    pub threat: u32,
    #[serde(default = "usual_multiplier")]
    pub multiplier: u32,
    /// The rules use `agile`, `deadly-d8`, `fatal-d10`, `volley-30`, `reach`, `touch`, `thrown`, `lance` and `brace`.
    /// Any other word (`magic`, `silver`, `cold-iron`, `good`) can bypass a defence that names it.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub traits: Vec<String>,
    /// The range increment; in `5e`, the normal range.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<u32>,
    /// Defaults to what the rule set allows for `range`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_range: Option<u32>,
    /// Rounds spent reloading between shots; in `pf2e`, actions.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub reload: u32,
    /// Shots that each soldier carries. Unlimited when absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ammunition: Option<u32>,
    /// What a hit does besides damage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
}

fn usual_threat() -> u32 {
    20
}

fn usual_multiplier() -> u32 {
    2
}

/// A saving throw against damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Save {
    pub kind: SaveKind,
    pub dc: i32,
    #[serde(default)]
    pub success: SaveSuccess,
}

/// The damage that a successful save still takes. In `pf2e`, `half` is a basic save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum SaveSuccess {
    #[default]
    Half,
    None,
}

/// Puts soldiers out of action: paralysis, sleep, a web, turning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Effect {
    /// Also the immunity that stops it.
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub save: Option<EffectSave>,
    pub rounds: Formula,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EffectSave {
    pub kind: SaveKind,
    pub dc: i32,
}

/// A breath, a spell or a siege engine's shot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AreaAttack {
    #[serde(default)]
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Formula>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub save: Option<Save>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
    pub shape: Shape,
    /// The length of a cone or line, the radius of a burst, the side of a cube.
    pub size: u32,
    /// How far away the area can start.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub range: u32,
    /// Rounds of waiting between uses, such as `1d4`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recharge: Option<Formula>,
    /// Or the lowest d6 that recharges it each round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recharge_on: Option<u32>,
    /// Uses in a battle. Unlimited when absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uses: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    Burst,
    Cone,
    Line,
    Cube,
}

/// Damage that a swarm or troop deals to those in contact with it, with no attack roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AutomaticDamage {
    #[serde(default)]
    pub name: String,
    pub damage: Formula,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub save: Option<Save>,
}

/// Enemies who come within `range` make one Will (Wisdom) save as a unit, or lose a step of morale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Fear {
    pub dc: i32,
    pub range: u32,
}
