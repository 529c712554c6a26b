//! The answers of forecasts and comparisons.

use serde::Serialize;

use super::table::TableRow;
use crate::battle::ArmyId;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Forecast {
    pub runs: u32,
    /// Counted from now.
    pub mean_rounds: f64,
    pub rounds: Spread,
    /// Draws and stalemates.
    pub undecided_chance: f64,
    pub armies: Vec<ArmyForecast>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ArmyForecast {
    pub id: ArmyId,
    pub name: String,
    pub soldiers: u32,
    /// From 0 to 1. Allies win together.
    pub win_chance: f64,
    /// Half the width of its 95% interval.
    pub win_error: f64,
    /// All who are not dead, those who fled included.
    pub mean_survivors: f64,
    pub survivors: Spread,
    /// The share of runs in each twentieth of `soldiers` surviving.
    pub histogram: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Spread {
    /// The 10th, 50th and 90th percentiles.
    pub low: u32,
    pub median: u32,
    pub high: u32,
    pub deviation: f64,
    /// Half the width of the mean's 95% interval.
    pub error: f64,
}

/// Soldiers of the first profile that match 100 of the second; null when no number would.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Balance {
    pub by_hits: Option<f64>,
    pub by_damage: Option<f64>,
    pub by_odds: Option<f64>,
}

/// The index card of two profiles, per 100 soldiers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct IndexCard {
    pub first: TableRow,
    pub second: TableRow,
    /// Standing, then each side skirmishing.
    pub tactics: Vec<TacticResult>,
    /// The tactic that does best for each.
    pub best_for_first: Tactic,
    pub best_for_second: Tactic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Tactic {
    Stand,
    FirstSkirmishes,
    SecondSkirmishes,
}

/// What each deals in a round, free attacks included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TacticResult {
    pub tactic: Tactic,
    pub first_damage: f64,
    pub second_damage: f64,
    pub first_fells: f64,
    pub second_fells: f64,
}
