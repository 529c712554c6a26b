//! All that is stored of a battle. What forecasts never change is shared, so that a copy is cheap.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::log::{Log, Report};
use super::*;
use crate::personal::terms::{Hero, Soldier};
use crate::profile::Profile;
use crate::ruleset::Rules;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct State {
    pub name: String,
    pub rules: Rules,
    pub distance: u32,
    pub options: Options,
    /// Rounds finished.
    pub round: u32,
    pub paused: bool,
    pub outcome: Option<Outcome>,
    pub ended: bool,
    pub stall: Stall,
    /// Draws the places of three or more sides round the ring, which are not all equally good.
    pub lots: u32,
    pub profiles: Arc<Vec<StoredProfile>>,
    /// Of units and leaders.
    pub names: Arc<Vec<String>>,
    pub armies: Vec<Army>,
    pub wings: Vec<Wing>,
    pub kinds: Vec<Kind>,
    /// Stored in columns.
    #[serde(skip)]
    pub units: Vec<Unit>,
    /// Sorted by unit and attack.
    pub area_uses: Vec<AreaUse>,
    pub modifiers: Vec<Modifier>,
    pub terrain: Arc<Vec<Area>>,
    pub scenes: Vec<SceneLink>,
    pub heroes: Vec<Hero>,
    pub soldiers: Vec<Soldier>,
    pub objectives: Vec<ObjectiveState>,
    /// The last id given to a modifier, an area or an objective.
    pub serial: u32,
    pub soldiers_numbered: u32,
    pub history: Vec<Strength>,
    /// What has happened since the last report.
    pub log: Log,
    pub report: Option<Arc<Report>>,
}

/// How long the battle has gone nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Stall {
    pub points: u32,
    /// The most harm that the armies have carried, in thousandths of a soldier.
    pub worst_harm: u32,
    /// Rounds since the GM last changed anything.
    pub rounds: u32,
    /// This round somebody died or a unit came nearer its goal than ever.
    pub progress: bool,
    /// This round somebody made an attack that could hurt.
    pub struck: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct StoredProfile {
    pub profile: Profile,
    pub source: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Army {
    pub name: String,
    pub alliance: Option<String>,
    pub colour: String,
    pub friendly: bool,
    pub removed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Wing {
    pub army: ArmyId,
    pub name: String,
    pub reserve: bool,
    pub commanders: Vec<String>,
    pub removed: bool,
}

/// A type of unit in an army. Quality and initiative are in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Kind {
    pub army: ArmyId,
    pub profile: ProfileId,
    /// Replaces the profile's.
    pub quality: Option<i32>,
    pub initiative: i32,
    pub acted: bool,
    /// The part of a soldier that its units have lost between them, as `Ranks` counts it.
    pub carry: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct AreaUse {
    pub unit: UnitId,
    pub attack: u32,
    pub times: u32,
    /// It can be used again once this many rounds are finished.
    pub ready_after: u32,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Modifier {
    pub id: u32,
    /// Sorted.
    pub units: Vec<UnitId>,
    /// Its `rounds` count down.
    pub advantage: Advantage,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Area {
    pub id: u32,
    pub key: Option<String>,
    /// Its `points` are a polygon.
    pub terrain: Terrain,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ObjectiveState {
    pub id: u32,
    pub objective: Objective,
    /// Rounds finished when it was set.
    pub since: u32,
    pub met: bool,
}

/// The soldiers still fighting after a round; the army with id `n` is at `n - 1`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Strength {
    pub round: u32,
    pub fighting: Vec<u32>,
}
