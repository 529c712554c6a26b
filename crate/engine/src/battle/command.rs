//! Everything that can change a battle. In JSON a command is `{ "name": { ...fields } }`.

use serde::{Deserialize, Serialize};

use super::*;
use crate::dice::Formula;
use crate::format::battle_file::BattleFile;
use crate::personal::terms::HeroSheet;
use crate::profile::Profile;
use crate::ruleset::Rules;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Command {
    Configure(Configure),
    /// Adds a file's armies to this battle. An army whose name is here already is reinforced.
    Import(Box<BattleFile>),
    AddArmy {
        name: String,
    },
    EditArmy(EditArmy),
    RemoveArmy {
        army: ArmyId,
    },
    Muster(Box<Muster>),
    SetProfile(Box<SetProfile>),
    /// Takes units out of the battle and its books.
    Dismiss {
        units: Vec<UnitId>,
    },
    FormWing {
        name: String,
        units: Vec<UnitId>,
        #[serde(default)]
        reserve: bool,
        #[serde(default)]
        hidden: bool,
    },
    EditWing(EditWing),
    DisbandWing {
        wing: WingId,
    },
    /// Without a wing, the units leave theirs.
    JoinWing {
        units: Vec<UnitId>,
        #[serde(default)]
        wing: Option<WingId>,
    },
    Order(GiveOrder),
    EditUnits(EditUnits),
    Overrule(Overrule),
    /// Draws the units up in as many lines as the stretch from `from` to `to` needs, facing the nearest enemy.
    /// Without `to`, they form round `from`.
    Deploy {
        units: Vec<UnitId>,
        from: Point,
        #[serde(default)]
        to: Option<Point>,
    },
    /// Draws all armies up afresh, `distance` apart.
    AutoDeploy {},
    Shift {
        units: Vec<UnitId>,
        by: Point,
    },
    /// Degrees clockwise from north.
    Face {
        units: Vec<UnitId>,
        degrees: i32,
    },
    /// Splits each unit in half, or takes `soldiers` off it.
    Split {
        units: Vec<UnitId>,
        #[serde(default)]
        soldiers: Option<u32>,
    },
    Merge {
        units: Vec<UnitId>,
    },
    Reinforce {
        unit: UnitId,
        soldiers: u32,
    },
    Heal(Heal),
    /// A morale check that improves morale by a step. With `sure` nothing is rolled.
    Rally {
        units: Vec<UnitId>,
        #[serde(default)]
        bonus: i32,
        #[serde(default)]
        sure: bool,
    },
    CheckMorale {
        units: Vec<UnitId>,
        dc: i32,
    },
    AddModifier {
        units: Vec<UnitId>,
        advantage: Advantage,
    },
    RemoveModifier {
        id: u32,
    },
    /// Terrain with the same `key`, such as a Region's uuid, is replaced.
    AddTerrain {
        terrain: Terrain,
        #[serde(default)]
        key: Option<String>,
    },
    RemoveTerrain {
        id: u32,
    },
    ShowOnScene(SceneLink),
    HideFromScene {
        scene: String,
    },
    /// Resolves what is left of the round.
    Round {},
    /// Lets the units act whose initiative is above `to`, and pauses. Without `to`, all act but the round stays open.
    Advance {
        #[serde(default)]
        to: Option<f64>,
    },
    /// Resolves rounds, with one report for them all.
    Run {
        until: Until,
        #[serde(default)]
        rounds: Option<u32>,
    },
    /// Calls the battle, and sends all detached soldiers back.
    End {
        #[serde(default)]
        winner: Option<ArmyId>,
    },
    SetHero(Box<SetHero>),
    RemoveHero {
        hero: String,
    },
    Detach(Box<Detach>),
    /// Tells the engine what has become of detached soldiers' tokens. It is idempotent, and gives no events if it
    /// changes nothing, and only `tracked` if it books nothing.
    Track {
        soldiers: Vec<Sighting>,
    },
    /// Sends back the soldiers who match every filter given, and clears away their fallen.
    Rejoin(Rejoin),
    /// Rolls the attacks of all the soldiers detached against a PC.
    AttackHero {
        hero: HeroSheet,
    },
    Volley(Volley),
    Strike(Strike),
    Blast(Box<AreaEffect>),
    AddObjective(Box<Objective>),
    MeetObjective {
        id: u32,
    },
    RemoveObjective {
        id: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Until {
    /// Melee is joined or a PC is threatened.
    Contact,
    End,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[serde(default)]
pub struct Configure {
    pub name: Option<String>,
    pub rules: Option<Rules>,
    pub distance: Option<u32>,
    pub options: Option<Options>,
    pub preset: Option<Preset>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EditArmy {
    pub army: ArmyId,
    #[serde(default)]
    pub name: Option<String>,
    /// Armies with the same alliance are one side. An empty text leaves it.
    #[serde(default)]
    pub alliance: Option<String>,
    /// `#rrggbb`.
    #[serde(default)]
    pub colour: Option<String>,
    /// On the party's side. So is any army that is allied to one, or has a PC in it.
    #[serde(default)]
    pub friendly: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Muster {
    pub army: ArmyId,
    pub profile: Profile,
    /// Where the profile came from. The engine keeps the text and never reads it.
    #[serde(default)]
    pub source: Option<String>,
    pub soldiers: u32,
    #[serde(default)]
    pub unit_size: Option<u32>,
    #[serde(default)]
    pub name: Option<String>,
    #[serde(default)]
    pub wing: Option<WingId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SetProfile {
    pub id: ProfileId,
    pub profile: Profile,
    #[serde(default)]
    pub source: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EditWing {
    pub wing: WingId,
    #[serde(default)]
    pub name: Option<String>,
    /// A reserve stands until it is committed, which also reveals it.
    #[serde(default)]
    pub reserve: Option<bool>,
    #[serde(default)]
    pub hidden: Option<bool>,
    /// The ids of the users who may give it orders.
    #[serde(default)]
    pub commanders: Option<Vec<String>>,
}

/// Replaces the units' orders whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GiveOrder {
    pub units: Vec<UnitId>,
    #[serde(default)]
    pub order: Order,
    #[serde(default)]
    pub target: Option<UnitId>,
    /// A PC to go for in place of a unit.
    #[serde(default)]
    pub hero: Option<String>,
    /// "This unit attacks that one", wherever the two are.
    #[serde(default)]
    pub direct: bool,
    /// Where the middle of these units is to go. They keep their formation.
    #[serde(default)]
    pub destination: Option<Point>,
    /// Stays as it is when absent.
    #[serde(default)]
    pub fire: Option<Fire>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EditUnits {
    pub units: Vec<UnitId>,
    /// Several units are numbered.
    #[serde(default)]
    pub name: Option<String>,
    #[serde(default)]
    pub hidden: Option<bool>,
    #[serde(default)]
    pub quality: Option<f64>,
    #[serde(default)]
    pub morale: Option<Morale>,
    /// An empty name removes the leader.
    #[serde(default)]
    pub leader: Option<Leader>,
    #[serde(default)]
    pub cover: Option<Cover>,
    /// The widest front on which they fight or are fought, in feet. 0 lifts the cap.
    #[serde(default)]
    pub width: Option<u32>,
    #[serde(default)]
    pub character: Option<Character>,
    #[serde(default)]
    pub toward_heroes: Option<TowardHeroes>,
    #[serde(default)]
    pub fire_at_heroes: Option<FireAtHeroes>,
}

/// The GM's word on a unit's numbers. The dead make up a change to `inRanks`, and the ranks any other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Overrule {
    pub unit: UnitId,
    #[serde(default)]
    pub in_ranks: Option<u32>,
    #[serde(default)]
    pub dead: Option<u32>,
    #[serde(default)]
    pub fled: Option<u32>,
    /// For every unit of this type in its army, this round.
    #[serde(default)]
    pub initiative: Option<f64>,
    #[serde(default)]
    pub ammunition: Option<u32>,
    #[serde(default)]
    pub out_of_action: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Heal {
    pub targets: Vec<Covered>,
    /// For each soldier.
    pub amount: Formula,
}

/// Lays the battle on a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SceneLink {
    pub scene: String,
    /// The place on the field that lies at the middle of the scene.
    #[serde(default)]
    pub centre: Point,
}
