//! What the module and the command line are shown.

use serde::Serialize;

use super::{HeroView, ThreatView};
use crate::battle::*;
use crate::personal::terms::Soldier;
use crate::profile::{Body, Profile, Size};
use crate::ruleset::Rules;

/// All but the units and profiles.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BattleView {
    pub name: String,
    pub rules: Rules,
    pub distance: u32,
    pub options: Options,
    /// Rounds finished.
    pub round: u32,
    /// Whether the next round has begun.
    pub paused: bool,
    /// Lapses when a command gives somebody a reason to fight on, unless the battle is `ended`.
    pub outcome: Option<Outcome>,
    pub ended: bool,
    /// Whether two sides or more still have soldiers fighting.
    pub opposed: bool,
    /// The id for the chat card of the last report.
    pub report_id: Option<String>,
    pub armies: Vec<ArmyView>,
    pub wings: Vec<WingView>,
    /// In order of initiative.
    pub kinds: Vec<KindView>,
    pub modifiers: Vec<Modifier>,
    pub terrain: Vec<Area>,
    pub scenes: Vec<SceneLink>,
    pub heroes: Vec<HeroView>,
    /// From each unit, its latest in this round or the last.
    pub threats: Vec<ThreatView>,
    pub soldiers: Vec<Soldier>,
    pub objectives: Vec<ObjectiveState>,
    pub history: Vec<Strength>,
}

/// `mustered` = `inRanks` + `detached` + `dead` + `fled`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Headcount {
    pub mustered: u32,
    pub in_ranks: u32,
    pub detached: u32,
    pub dead: u32,
    pub fled: u32,
    /// All who are not dead.
    pub survivors: u32,
    /// Those on the field and not routed, unless their whole unit is down.
    pub fighting: u32,
    /// Those who lie regenerating in units that no longer fight.
    pub down: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ArmyView {
    pub id: ArmyId,
    pub name: String,
    pub alliance: Option<String>,
    /// The same number for allies.
    pub side: u32,
    pub colour: String,
    pub friendly: bool,
    pub units: u32,
    pub count: Headcount,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WingView {
    pub id: WingId,
    pub army: ArmyId,
    pub name: String,
    pub reserve: bool,
    pub hidden: bool,
    pub commanders: Vec<String>,
    pub count: Headcount,
}

/// A type of unit in an army, which has one initiative.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct KindView {
    pub id: KindId,
    pub army: ArmyId,
    pub profile: ProfileId,
    pub name: String,
    pub initiative: f64,
    pub acted: bool,
    /// All its units are.
    pub hidden: bool,
    pub count: Headcount,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ProfileView {
    pub id: ProfileId,
    pub profile: Profile,
    pub source: Option<String>,
}

/// Fields that are absent have their default.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct UnitView {
    pub id: UnitId,
    pub name: String,
    /// The army's name.
    pub army: String,
    pub army_id: ArmyId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wing: Option<WingId>,
    pub profile: ProfileId,
    pub kind: KindId,
    pub mustered: u32,
    pub in_ranks: u32,
    pub detached: u32,
    pub dead: u32,
    pub fled: u32,
    /// Of those in the ranks.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub wounded: u32,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub out_of_action: u32,
    /// Of those out of action, the felled who regenerate.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub downed: u32,
    /// In the last report.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub lost: u32,
    pub initiative: f64,
    pub quality: f64,
    pub morale: Morale,
    pub order: Order,
    pub activity: Activity,
    /// Whom it fights or makes for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<UnitId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ordered_target: Option<UnitId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hero_target: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub destination: Option<Point>,
    /// In melee with its target.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub engaged: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub direct: bool,
    /// It has soldiers who could go against a hero.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub can_detach: bool,
    /// They also have something to shoot.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub can_shoot: bool,
    /// The middle of its footprint, a square with sides of `footprint` feet that run north and east.
    pub x: i32,
    pub y: i32,
    pub footprint: u32,
    /// Degrees clockwise from north.
    pub facing: i32,
    pub size: Size,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub body: Body,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub aloft: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fire: Fire,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ammunition: Option<u32>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub cover: Cover,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub width: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leader: Option<Leader>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub character: Character,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub toward_heroes: TowardHeroes,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fire_at_heroes: FireAtHeroes,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Mention {
    pub unit: UnitId,
    pub name: String,
    pub army: ArmyId,
    pub hidden: bool,
}
