//! Why the engine says no. The module words a refusal from its code and values; the text here is the command line's.

use serde::Serialize;

use crate::format::input::{InputError, grouped};

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "code", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Refusal {
    #[error("{}", InputError::new(field.clone(), problem.clone()))]
    BadInput { field: String, problem: String },
    #[error("over the limit of {} {what}", grouped((*limit).into()))]
    OverLimit { what: &'static str, limit: u32 },
    #[error("there is no {what} {id} in this battle")]
    NotFound { what: &'static str, id: String },
    #[error("no unit was chosen")]
    NoUnits,
    #[error("a round needs soldiers on two sides")]
    NoEnemy,
    #[error("the battle is over")]
    BattleOver,
    #[error("the units must be of one army")]
    MixedArmies,
    #[error("only two or more units of one army and profile can merge")]
    CannotMerge,
    #[error("{unit} has too few soldiers in the ranks to split")]
    CannotSplit { unit: String },
    #[error("{unit} and {target} are on the same side")]
    SameSide { unit: String, target: String },
    #[error("{unit} has nobody left in the ranks")]
    EmptyRanks { unit: String },
    #[error("{unit} is routed")]
    Routed { unit: String },
    #[error("{unit} has only {most} soldiers to account for")]
    TooManySoldiers { unit: String, most: u32 },
    #[error("there is no room around {hero}")]
    NoRoom { hero: String },
    #[error("{unit} sends nobody more against {hero}")]
    NobodySent { unit: String, hero: String },
    #[error("no soldiers are detached against {hero}")]
    NoAttackers { hero: String },
    #[error("{unit} has nothing to shoot with")]
    NoMissiles { unit: String },
    #[error("{unit} has no shot ready until after its next turn")]
    NotLoaded { unit: String },
    #[error("{hero} is out of range of {unit}")]
    OutOfRange { unit: String, hero: String },
    #[error("the standing orders of {unit} forbid that shot")]
    FireForbidden { unit: String },
    #[error("the stored battle is damaged: {problem}")]
    Damaged { problem: String },
    #[error("the stored battle has format {format}, from a newer version of Centuria")]
    NewerFormat { format: u32 },
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Refusal::bad(&error.field, &error.problem)
    }
}

impl Refusal {
    pub(crate) fn bad(field: &str, problem: impl ToString) -> Self {
        Refusal::BadInput { field: field.into(), problem: problem.to_string() }
    }
}

pub(crate) fn check_limit(what: &'static str, count: u64, limit: u32) -> Result<()> {
    if count > u64::from(limit) { Err(Refusal::OverLimit { what, limit }) } else { Ok(()) }
}
