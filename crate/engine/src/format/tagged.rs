//! Reads back the enums that are written with a `type` tag. Serde's own way of doing so buffers every value, at a
//! cost of 120 kB of WASM; our reader finds the tag itself, so these mirrors read as plain enums.

use serde::{Deserialize, Deserializer};

use crate::battle::{ArmyId, Event, Means, Morale, MoraleCause, Outcome, UnitId, WingId};
use crate::dice::DamagePart;
use crate::personal::terms::Danger;
use crate::profile::{Effect, Save};

/// The events that a report keeps.
#[derive(Deserialize)]
#[serde(remote = "Event", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum StoredEvent {
    Clash { attacker: UnitId, defender: UnitId, means: Means, fallen: u32 },
    Destroyed { unit: UnitId },
    LeftField { unit: UnitId, soldiers: u32 },
    MoraleChecked { unit: UnitId, cause: MoraleCause, total: f64, dc: i32, before: Morale, after: Morale },
    LeaderFell { unit: UnitId, name: String },
    ReserveCommitted { wing: WingId },
    Revealed { unit: UnitId },
    OutOfAmmunition { unit: UnitId },
    Disabled { unit: UnitId, soldiers: u32 },
    Regenerated { unit: UnitId, soldiers: u32 },
    Harmed { unit: UnitId, by: Option<String>, reached: u32, damage: f64, fallen: u32, save_chance: Option<f64> },
    ObjectiveMet { name: String },
    Opportunity { hero: String, unit: UnitId },
}

#[derive(Deserialize)]
#[serde(remote = "Outcome", rename_all = "camelCase")]
enum StoredOutcome {
    Victory { army: ArmyId },
    Draw {},
    Stalemate {},
    HeroesWin {},
}

#[derive(Deserialize)]
#[serde(remote = "Danger", rename_all = "camelCase")]
enum StoredDanger {
    Melee { attackers: u32, share: f64 },
    Missiles { shooters: u32, feet: u32 },
    Area { name: String, damage: Vec<DamagePart>, save: Option<Save>, effect: Option<Effect> },
}

macro_rules! read_through {
    ($($mirror:ty => $enum:ty),*) => {$(
        impl<'de> Deserialize<'de> for $enum {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$mirror>::deserialize(deserializer)
            }
        }
    )*};
}

read_through!(StoredEvent => Event, StoredOutcome => Outcome, StoredDanger => Danger);
