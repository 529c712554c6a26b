//! The words of personal wars. A hero is a PC or a named NPC.

use serde::{Deserialize, Serialize};

use super::hit_points::HitPoints;
use crate::battle::{Advantage, ArmyId, Point, UnitId};
use crate::dice::DamagePart;
use crate::profile::{Effect, Save, Size};

/// What the rules need from a hero's sheet, as it stands now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct HeroSheet {
    /// Names the hero in commands and views: the actor's uuid.
    pub key: String,
    pub name: String,
    #[serde(default)]
    pub size: Size,
    /// Needed only to roll attacks against them.
    #[serde(default)]
    pub ac: Option<i32>,
    #[serde(default)]
    pub touch_ac: Option<i32>,
    /// Whether a player owns them.
    #[serde(default)]
    pub player: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Stance {
    Hidden,
    #[default]
    StandsOut,
    Leader,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Reputation {
    #[default]
    Ordinary,
    Renowned,
    Feared,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Hero {
    pub sheet: HeroSheet,
    /// Without one, a hero is on the party's side.
    pub army: Option<ArmyId>,
    pub unit: Option<UnitId>,
    /// Their own place or their unit's. A hero without one is not on the field.
    pub at: Option<Point>,
    pub stance: Stance,
    pub recognised: bool,
    pub reputation: Reputation,
    pub leadership: i32,
    pub advantages: Vec<Advantage>,
    pub down: bool,
    pub kills: u32,
    /// The part of an attacker, in millionths, that has not yet reached them.
    pub carry: u32,
}

/// Where a token stands: its top left corner, in the scene's pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Place {
    pub x: i32,
    pub y: i32,
    #[serde(default)]
    pub elevation: f64,
    #[serde(default)]
    pub level: Option<String>,
}

/// The free, reachable places around a hero for a token of the soldiers' size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Ground {
    pub scene: String,
    #[serde(default)]
    pub hexes: bool,
    /// The middle of the hero's token, less half a soldier's token: where a soldier on top of them would stand.
    pub centre: Point,
    pub spots: Vec<Spot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spot {
    pub place: Place,
    /// 1 next to the hero, 2 a cell further off.
    pub rank: u32,
    /// A number for each cell that the token would cover, the same for the same cell of a scene.
    pub cells: Vec<i32>,
}

/// A soldier who has a token.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Soldier {
    /// The id of his token, and of his combatant.
    pub id: String,
    pub unit: UnitId,
    pub hero: String,
    /// Counts up through the battle.
    pub number: u32,
    pub scene: String,
    pub place: Place,
    pub initiative: f64,
    /// As last tracked. At 0, one who has not fallen is down and regenerating.
    pub hp: u32,
    pub roll: HitPoints,
    /// The hit points that he had lost in the ranks.
    pub wound: u32,
    /// The round in which he fell. His body stays through the next one, so that the blow can be taken back.
    pub fell: Option<u32>,
    pub replaced_by: Option<String>,
    /// He fell to a stray shot, and is nobody's kill.
    #[serde(default)]
    pub by_stray: bool,
}

/// How a unit reached a hero in a round.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Threat {
    pub hero: String,
    pub unit: UnitId,
    pub danger: Danger,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Danger {
    /// How many fight the hero in all, those already detached included, and the exact share that it came from.
    Melee {
        attackers: u32,
        share: f64,
    },
    Missiles {
        shooters: u32,
        feet: u32,
    },
    Area {
        name: String,
        damage: Vec<DamagePart>,
        save: Option<Save>,
        effect: Option<Effect>,
    },
}

impl Danger {
    /// Only melee has any.
    pub fn attackers(&self) -> Option<u32> {
        if let Danger::Melee { attackers, .. } = *self { Some(attackers) } else { None }
    }
}

/// How many soldiers a unit sends against a hero, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Suggestion {
    /// How many more to detach.
    pub count: u32,
    /// The most that the ranks and the room allow.
    pub most: u32,
    pub already: u32,
    /// In the order in which they apply.
    pub steps: Vec<SuggestionStep>,
    pub uniform: bool,
    pub surviving: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SuggestionStep {
    pub factor: Factor,
    pub change: i32,
    pub total: u32,
}

/// The nine factors, then what else can bear on the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Factor {
    Sizes,
    Reach,
    Enemies,
    Recognition,
    Reputation,
    Character,
    Missiles,
    Orders,
    Alive,
    Hidden,
    Already,
    Room,
}
