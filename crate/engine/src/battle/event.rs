//! What happened, as data. The module and the command line each word it.

use serde::{Deserialize, Serialize};

use super::{ArmyId, Morale, UnitId, WingId};
use crate::matchup::RolledAttack;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    ArmyAdded {
        army: ArmyId,
    },
    /// By a muster, an import or a split.
    UnitsFormed {
        units: Vec<UnitId>,
    },
    WingFormed {
        wing: WingId,
    },
    /// There is a new report.
    RoundEnded {
        round: u32,
    },
    BattleEnded {
        outcome: Outcome,
    },
    /// The round's blows and shots of one unit on another. Only in a report's highlights.
    Clash {
        attacker: UnitId,
        defender: UnitId,
        means: Means,
        fallen: u32,
    },
    Destroyed {
        unit: UnitId,
    },
    LeftField {
        unit: UnitId,
        soldiers: u32,
    },
    MoraleChecked {
        unit: UnitId,
        cause: MoraleCause,
        total: f64,
        dc: i32,
        before: Morale,
        after: Morale,
    },
    LeaderFell {
        unit: UnitId,
        name: String,
    },
    ReserveCommitted {
        wing: WingId,
    },
    Revealed {
        unit: UnitId,
    },
    OutOfAmmunition {
        unit: UnitId,
    },
    Disabled {
        unit: UnitId,
        soldiers: u32,
    },
    Regenerated {
        unit: UnitId,
        soldiers: u32,
    },
    /// By a `strike` or a `blast`. `saveChance` is from 0 to 1.
    Harmed {
        unit: UnitId,
        by: Option<String>,
        reached: u32,
        damage: f64,
        fallen: u32,
        save_chance: Option<f64>,
    },
    Healed {
        unit: UnitId,
        hit_points: f64,
    },
    ObjectiveMet {
        name: String,
    },
    /// A unit moved past or away from a hero, who may make an attack of opportunity.
    Opportunity {
        hero: String,
        unit: UnitId,
    },
    Detached {
        unit: UnitId,
        hero: String,
        soldiers: Vec<String>,
    },
    SoldierFell {
        unit: UnitId,
        hero: String,
        soldier: String,
        replacement: Option<String>,
    },
    SoldierRevived {
        unit: UnitId,
        soldier: String,
    },
    Rejoined {
        unit: UnitId,
        soldiers: u32,
    },
    Tracked {},
    /// By `attackHero` every roll is listed; by a `volley`, only the hits.
    HeroAttacked {
        hero: String,
        rolled: u32,
        attacks: Vec<SoldierAttack>,
        strays: Vec<SoldierAttack>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SoldierAttack {
    pub unit: UnitId,
    /// Who struck or, for a stray shot, who was hit.
    pub soldier: Option<String>,
    pub attack: RolledAttack,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Outcome {
    /// Of the allies who won, the one with the most soldiers standing.
    Victory {
        army: ArmyId,
    },
    /// Nobody is left fighting, or the GM called it.
    Draw {},
    Stalemate {},
    /// The heroes alone have broken the only side on the field.
    HeroesWin {},
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum MoraleCause {
    Losses,
    HeavyRound,
    LeaderFell,
    NeighbourRouted,
    Fear,
    Ordered,
    Rally,
    /// Too little of its side still fights.
    ArmyBreaking,
    /// The last of its side are overwhelmed.
    ArmyCollapsing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Means {
    #[default]
    Melee,
    /// An attack of opportunity, longer reach or set spears.
    Free,
    Missiles,
    Area,
    Automatic,
    Terrain,
    /// A PC or the GM.
    Personal,
}

impl Event {
    /// Whether this adds little to `told`: both are of one unit's morale, or it leaves the field after that rout.
    pub(crate) fn repeats(&self, told: &Event) -> bool {
        use Event::*;
        match (self, told) {
            (MoraleChecked { unit, .. }, MoraleChecked { unit: same, .. })
            | (LeftField { unit, .. }, MoraleChecked { unit: same, after: Morale::Routed, .. }) => unit == same,
            _ => false,
        }
    }

    /// The units that a report's event tells of.
    pub(crate) fn units(&self) -> Vec<UnitId> {
        use Event::*;
        match *self {
            Clash { attacker, defender, .. } => vec![attacker, defender],
            Destroyed { unit }
            | LeftField { unit, .. }
            | MoraleChecked { unit, .. }
            | LeaderFell { unit, .. }
            | Revealed { unit }
            | OutOfAmmunition { unit }
            | Disabled { unit, .. }
            | Regenerated { unit, .. }
            | Harmed { unit, .. }
            | Opportunity { unit, .. } => vec![unit],
            _ => Vec::new(),
        }
    }
}
