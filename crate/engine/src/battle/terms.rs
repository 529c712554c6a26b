//! The words that battle files, commands and views share.

use serde::{Deserialize, Serialize};

use crate::dice::Formula;
use crate::matchup::{CasualtyMode, DiceMode, Method};
use crate::ruleset::Edge;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[serde(default)]
pub struct Options {
    pub dice: DiceMode,
    pub casualties: CasualtyMode,
    pub morale: bool,
    pub opportunity: Opportunity,
    pub frontage: Frontage,
    pub strikes: Strikes,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            dice: DiceMode::Average,
            casualties: CasualtyMode::Blows,
            morale: true,
            opportunity: Opportunity::System,
            frontage: Frontage::All,
            strikes: Strikes::Initiative,
        }
    }
}

impl Options {
    pub(crate) fn method(&self) -> Method {
        Method { dice: self.dice, casualties: self.casualties }
    }
}

/// Sets `frontage` and `strikes` together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Preset {
    ByTheArticle,
    LongBattle,
}

impl Preset {
    pub(crate) fn apply(self, options: &mut Options) {
        (options.frontage, options.strikes) = match self {
            Preset::ByTheArticle => (Frontage::All, Strikes::Initiative),
            Preset::LongBattle => (Frontage::Ranks, Strikes::Simultaneous),
        };
    }
}

/// With `article`, a skirmisher also gets a free attack on a pursuer who closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Opportunity {
    System,
    Article,
}

/// Whether every soldier of a unit in contact fights, or only the front rank (two with reach).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Frontage {
    All,
    Ranks,
}

/// With `simultaneous`, soldiers felled in a round still strike in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Strikes {
    Initiative,
    Simultaneous,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Order {
    #[default]
    Auto,
    Hold,
    Advance,
    Run,
    Charge,
    Attack,
    Shoot,
    Skirmish,
    Withdraw,
}

/// How a unit shoots a weapon that needs reloading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Fire {
    #[default]
    Volley,
    Staggered,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Morale {
    #[default]
    Steady,
    Shaken,
    Routed,
}

/// Lets a half or a quarter of missile damage through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Cover {
    #[default]
    None,
    Partial,
    Heavy,
}

impl Cover {
    pub(crate) fn lets_through(self) -> f64 {
        match self {
            Cover::None => 1.0,
            Cover::Partial => 0.5,
            Cover::Heavy => 0.25,
        }
    }
}

/// The character of a unit, which decides how it meets a PC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Character {
    Timid,
    #[default]
    Disciplined,
    Ferocious,
}

/// Standing orders about enemy PCs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum TowardHeroes {
    Avoid,
    #[default]
    Engage,
    Overwhelm,
}

/// Standing orders about shooting at a PC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum FireAtHeroes {
    #[default]
    Always,
    NotIntoMelee,
    Never,
}

/// What a unit did with its last turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Activity {
    #[default]
    Waiting,
    Moving,
    /// Filing through friends who stand in the way.
    Passing,
    Charging,
    Fighting,
    Shooting,
    Reloading,
    Withdrawing,
    Fleeing,
}

/// A place on the field in feet. As on a Foundry scene, `y` grows southwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Leader {
    pub name: String,
    /// Added to morale checks.
    pub bonus: i32,
}

/// A tactical advantage, or any other passing modifier. With no value given it is worth +10% damage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Advantage {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage_percent: Option<i32>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub to_hit: i32,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub ac: i32,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub morale: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extra_damage: Option<Formula>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub edge: Edge,
    /// Further blows for each soldier who fells an enemy, as with Cleave.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub extra_blows: u32,
    /// How many rounds it lasts. Without it, the whole battle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
}

/// An area of the field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Terrain {
    #[serde(default)]
    pub name: String,
    /// The corners of a polygon, or two opposite corners of a rectangle.
    pub points: Vec<Point>,
    /// Halves speed.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub slows: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub cover: Cover,
    /// Dealt each round to every soldier in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Formula>,
    /// Stops all but flyers and missiles.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub blocks: bool,
}
