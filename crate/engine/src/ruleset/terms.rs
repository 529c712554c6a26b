//! The vocabulary that the rule sets share.

use serde::{Deserialize, Serialize};

use crate::dice::{Distribution, Formula, Part, Rng};
use crate::profile::Attack;

/// Rolling two d20s and keeping the better or the worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Edge {
    #[default]
    None,
    Advantage,
    Disadvantage,
}

impl Edge {
    /// The ways, out of 400, in which `natural` is the roll that counts.
    pub(crate) fn ways(self, natural: i32) -> i32 {
        match self {
            Edge::None => 20,
            Edge::Advantage => 2 * natural - 1,
            Edge::Disadvantage => 41 - 2 * natural,
        }
    }

    pub(crate) fn roll(self, rng: &mut Rng) -> i32 {
        match self {
            Edge::None => rng.d20(),
            Edge::Advantage => rng.d20().max(rng.d20()),
            Edge::Disadvantage => rng.d20().min(rng.d20()),
        }
    }
}

/// What a circumstance does to an attack roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adjustment {
    pub to_hit: i32,
    pub edge: Edge,
}

impl Adjustment {
    pub(super) const NONE: Adjustment = Adjustment::bonus(0);

    pub(super) const fn bonus(to_hit: i32) -> Adjustment {
        Adjustment { to_hit, edge: Edge::None }
    }

    /// -2 for each range increment after the first.
    pub(super) fn increments(range: u32, feet: u32) -> Adjustment {
        Adjustment::bonus(-2 * (feet.saturating_sub(1) / range).min(1_000) as i32)
    }
}

/// What else a soldier does in the round in which he attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Nothing: a full attack.
    #[default]
    Standing,
    /// One move.
    Moving,
    Charging,
    /// One free attack.
    Single,
    /// One free attack, set against a charge.
    Braced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Degree {
    CriticalFailure,
    Failure,
    Success,
    CriticalSuccess,
}

impl Degree {
    pub fn of(success: bool) -> Degree {
        if success { Degree::Success } else { Degree::Failure }
    }
}

/// The attacks that one soldier makes, in order.
pub(crate) struct Routine<'a> {
    pub swings: Vec<Swing<'a>>,
    /// How many rounds they take.
    pub rounds: u32,
}

impl<'a> Routine<'a> {
    /// Every attack, or the first alone.
    pub(super) fn of(attacks: &'a [Attack], whole: bool) -> Routine<'a> {
        let made = attacks.iter().take(if whole { attacks.len() } else { 1 });
        Routine { swings: made.map(|attack| Swing { attack, to_hit: 0, doubled: false }).collect(), rounds: 1 }
    }
}

pub(crate) struct Swing<'a> {
    pub attack: &'a Attack,
    pub to_hit: i32,
    /// A lance in a charge, or a spear set against one.
    pub doubled: bool,
}

/// Damage of one type: the roll, raised to `least`, then multiplied.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub part: Part,
    pub least: i64,
    pub times: i64,
}

impl Piece {
    /// The first type deals at least `least`, and none deals less than nothing.
    pub fn list(damage: &Formula, least: i64, times: i64) -> Vec<Piece> {
        let parts = damage.parts().iter().cloned().enumerate();
        parts.map(|(index, part)| Piece { part, least: if index == 0 { least } else { 0 }, times }).collect()
    }

    pub fn roll(&self, rng: &mut Rng) -> i64 {
        self.part.roll(rng).max(self.least) * self.times
    }

    pub fn distribution(&self) -> Distribution {
        if self.part.min() >= self.least && self.times == 1 {
            return self.part.distribution();
        }
        self.part.distribution().map(&|roll| roll.max(self.least) * self.times)
    }

    pub fn mean(&self) -> f64 {
        if self.part.min() < self.least {
            return self.distribution().mean();
        }
        ((self.part.min() + self.part.max()) * self.times) as f64 / 2.0
    }
}

pub(crate) fn has_trait(attack: &Attack, name: &str) -> bool {
    attack.traits.iter().any(|word| word.trim().eq_ignore_ascii_case(name))
}

/// The number in a trait such as `deadly-d8` or `volley-30`, as dice or as a flat amount.
pub(super) fn trait_value(attack: &Attack, name: &str) -> Option<Formula> {
    attack.traits.iter().find_map(|word| {
        let (start, value) = word.trim().split_once(['-', ' '])?;
        start.eq_ignore_ascii_case(name).then(|| value.parse().ok())?
    })
}
