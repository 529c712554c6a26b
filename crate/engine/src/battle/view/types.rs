//! What the module and the command line are shown.

use serde::Serialize;

use crate::battle::*;
use crate::matchup::{Action, AttackWorking};
use crate::personal::terms::{Hero, Soldier, Threat};
use crate::profile::{Body, Profile, Size};
use crate::ruleset::{Edge, Rules};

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
    /// The id for the chat card of the last report.
    pub report_id: Option<String>,
    pub armies: Vec<ArmyView>,
    pub wings: Vec<WingView>,
    /// In order of initiative.
    pub kinds: Vec<KindView>,
    pub modifiers: Vec<Modifier>,
    pub terrain: Vec<Area>,
    pub scenes: Vec<SceneLink>,
    pub heroes: Vec<Hero>,
    /// From each unit, its latest in this round or the last.
    pub threats: Vec<Threat>,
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
    /// Those on the field and not routed.
    pub fighting: u32,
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

/// One round, or a run of them. It holds the names of all that it mentions, and its size is bounded.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ReportView {
    pub id: String,
    pub first_round: u32,
    pub round: u32,
    pub outcome: Option<Outcome>,
    pub armies: Vec<ArmyReport>,
    /// What mattered, most first: at most 12.
    pub highlights: Vec<Event>,
    /// Those that lost or felled most: at most 60.
    pub units: Vec<UnitReport>,
    /// How many more lost or felled somebody.
    pub more_units: u32,
    pub threats: Vec<Threat>,
    /// `opportunity` events.
    pub opportunities: Vec<Event>,
    /// Those in force during the round.
    pub modifiers: Vec<ModifierReport>,
    pub mentioned: Vec<Mention>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ArmyReport {
    pub army: ArmyView,
    pub lost: u32,
    /// Soldiers still fighting in hidden units, and how many of `lost` were theirs.
    pub hidden: u32,
    pub hidden_lost: u32,
    /// Numbers of units.
    pub shaken: u32,
    pub routed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct UnitReport {
    pub unit: UnitId,
    pub lost: u32,
    /// In the last round of the report.
    pub felled: u32,
    pub left: u32,
    pub mustered: u32,
    pub morale: Morale,
    pub activity: Activity,
    pub target: Option<UnitId>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ModifierReport {
    pub advantage: Advantage,
    /// The first few of its `count` units.
    pub units: Vec<UnitId>,
    pub count: u32,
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

/// How one attack of the last round came to its number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Working {
    pub attacker: Option<Mention>,
    pub defender: Mention,
    pub means: Means,
    /// An area attack's name.
    pub name: Option<String>,
    pub action: Action,
    /// Who attacked; for an area, who were covered.
    pub soldiers: u32,
    /// The part of their attacks that counted, after cover, heroes in the ranks and tactical advantages.
    pub percent: f64,
    pub to_hit: i32,
    pub edge: Edge,
    pub circumstances: Vec<CircumstanceValue>,
    pub attacker_advantages: Vec<Advantage>,
    pub defender_advantages: Vec<Advantage>,
    pub attacks: Vec<AttackWorking>,
    /// Expected, for all the soldiers.
    pub hits: f64,
    pub criticals: f64,
    pub expected_fallen: f64,
    /// Of one defender.
    pub mean_hit_points: f64,
    pub damage: f64,
    pub fallen: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CircumstanceValue {
    pub circumstance: Circumstance,
    pub to_hit: i32,
    pub edge: Edge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Circumstance {
    Flanking,
    Charging,
    DefenderCharged,
    Shaken,
    Helpless,
    Range,
    IntoMelee,
    Cover,
    NarrowFront,
    HeroesInRanks,
    Staggered,
    /// Shooting at the enemy with whom it is in melee.
    Pressed,
}

impl Circumstance {
    pub(super) const ALL: [Circumstance; 12] = {
        use Circumstance::*;
        [
            Flanking,
            Charging,
            DefenderCharged,
            Shaken,
            Helpless,
            Range,
            IntoMelee,
            Cover,
            NarrowFront,
            HeroesInRanks,
            Staggered,
            Pressed,
        ]
    };
}
