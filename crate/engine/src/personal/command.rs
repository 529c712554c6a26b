//! The commands of personal wars.

use serde::{Deserialize, Serialize};

use super::hit_points::OwnRolls;
use super::terms::*;
use crate::battle::{Advantage, ArmyId, Point, UnitId};
use crate::dice::{DamagePart, Formula};
use crate::profile::{Effect, Save};

/// Some or, without `soldiers`, all of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Covered {
    pub unit: UnitId,
    #[serde(default)]
    pub soldiers: Option<u32>,
}

/// Weapon damage from a PC or the GM.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Strike {
    pub unit: UnitId,
    /// The typed parts of each blow.
    #[serde(default)]
    pub hits: Vec<Vec<DamagePart>>,
    /// One more blow, as dice.
    #[serde(default)]
    pub damage: Option<Formula>,
    /// How many times over the hits land. Defaults to 1.
    #[serde(default)]
    pub times: Option<u32>,
    #[serde(default)]
    pub traits: Vec<String>,
    /// The PC who is credited, and whose extra blows count.
    #[serde(default)]
    pub by: Option<HeroSheet>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AreaEffect {
    pub targets: Vec<Covered>,
    /// Dice, or a rolled total such as `28[fire]`.
    #[serde(default)]
    pub damage: Option<Formula>,
    #[serde(default)]
    pub save: Option<Save>,
    #[serde(default)]
    pub effect: Option<Effect>,
    #[serde(default)]
    pub traits: Vec<String>,
    #[serde(default)]
    pub by: Option<HeroSheet>,
}

/// Enrols a PC or named NPC, or changes what is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SetHero {
    pub hero: HeroSheet,
    /// Puts them in this unit and its army.
    #[serde(default)]
    pub unit: Option<UnitId>,
    /// Takes them out of their unit, to stand alone here.
    #[serde(default)]
    pub alone_at: Option<Point>,
    #[serde(default)]
    pub army: Option<ArmyId>,
    #[serde(default)]
    pub stance: Option<Stance>,
    #[serde(default)]
    pub recognised: Option<bool>,
    #[serde(default)]
    pub reputation: Option<Reputation>,
    /// As a leader, added to the morale checks of their unit and its wing.
    #[serde(default)]
    pub leadership: Option<i32>,
    /// Replaces their tactical advantages. `extraBlows` and `damagePercent` count.
    #[serde(default)]
    pub advantages: Option<Vec<Advantage>>,
    #[serde(default)]
    pub down: Option<bool>,
    /// Users who are added to the commanders of their unit's wing.
    #[serde(default)]
    pub commanders: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Detach {
    pub unit: UnitId,
    pub against: Vec<Duel>,
    /// Defaults to true when most of the unit's dead fell to area effects.
    #[serde(default)]
    pub uniform: Option<bool>,
    #[serde(default)]
    pub keep_first_d20: bool,
    /// These three replace the unit's own.
    #[serde(default)]
    pub surviving: Option<f64>,
    #[serde(default)]
    pub hit_dice: Option<Formula>,
    #[serde(default)]
    pub potion: Option<Formula>,
    /// The GM's own dice, for the first soldiers.
    #[serde(default)]
    pub rolls: Vec<OwnRolls>,
}

/// One PC, and the ground around them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Duel {
    pub hero: HeroSheet,
    pub ground: Ground,
    /// Defaults to the suggested number.
    #[serde(default)]
    pub count: Option<u32>,
}

/// What a detached soldier's token shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Sighting {
    pub id: String,
    #[serde(default)]
    pub hp: Option<i32>,
    #[serde(default)]
    pub place: Option<Place>,
    #[serde(default)]
    pub defeated: bool,
    #[serde(default)]
    pub deleted: bool,
    /// What has changed since the last sighting was done by stray shots.
    #[serde(default)]
    pub by_stray: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[serde(default)]
pub struct Rejoin {
    pub hero: Option<String>,
    pub unit: Option<UnitId>,
}

/// A unit shoots at a PC. Nothing lands until the GM applies it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Volley {
    pub unit: UnitId,
    pub hero: HeroSheet,
    /// The shots that a round's report says reach the PC, which the unit has loosed already.
    /// Without it, all in the ranks shoot now, in place of their next attack.
    #[serde(default)]
    pub shooters: Option<u32>,
    /// Defaults to the distance on the field, or to the first range increment.
    #[serde(default)]
    pub feet: Option<u32>,
    /// More shots from the report, to be rolled along with these.
    #[serde(default)]
    pub others: Vec<Loosed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Loosed {
    pub unit: UnitId,
    pub shooters: u32,
    pub feet: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Objective {
    pub name: String,
    pub goal: Goal,
    pub reward: Reward,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Goal {
    /// Met when the GM says so.
    Deed {},
    /// A named NPC goes down.
    Fell { hero: String },
    /// The unit is destroyed or routed.
    Break { unit: UnitId },
    /// The unit, or without one any PC, still fights after this many rounds.
    Hold {
        #[serde(default)]
        unit: Option<UnitId>,
        rounds: u32,
    },
    /// The PCs' kills reach this number.
    Kills { count: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Reward {
    MoraleCheck { units: Vec<UnitId>, dc: i32 },
    Advantage { units: Vec<UnitId>, advantage: Advantage },
    Victory { army: ArmyId },
}
