use std::fmt;

use serde::{Deserialize, Serialize};

use super::{DiceError, Distribution, Rng, parse};

/// A sum of dice and flat terms, grouped by damage type. Untyped terms come first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Formula {
    parts: Vec<Part>,
}

/// The terms of one damage type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    /// In lower case; empty when untyped.
    pub kind: String,
    pub dice: Vec<Dice>,
    pub flat: i64,
}

/// A negative `count` subtracts the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dice {
    pub count: i32,
    pub faces: u32,
}

/// Rolled damage of one type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DamagePart {
    pub amount: i32,
    /// Empty when untyped.
    #[serde(rename = "type", default)]
    pub kind: String,
}

impl Formula {
    /// Damage that has already been rolled.
    ///
    /// # Errors
    /// When an amount is past the limit for a flat term, or a type is not a word or two.
    pub fn from_parts(parts: &[DamagePart]) -> Result<Formula, DiceError> {
        parse::rolled(parts)
    }

    pub fn mean(&self) -> f64 {
        (self.min() + self.max()) as f64 / 2.0
    }

    pub fn min(&self) -> i64 {
        self.parts.iter().map(Part::min).sum()
    }

    pub fn max(&self) -> i64 {
        self.parts.iter().map(Part::max).sum()
    }

    pub fn dice_count(&self) -> u32 {
        self.parts.iter().flat_map(|part| &part.dice).map(|dice| dice.count.unsigned_abs()).sum()
    }

    /// The sum of the terms that are not dice.
    pub fn flat(&self) -> i64 {
        self.parts.iter().map(|part| part.flat).sum()
    }

    #[inline]
    pub fn roll(&self, rng: &mut Rng) -> i64 {
        self.parts.iter().map(|part| part.roll(rng)).sum()
    }

    /// One roll, as an amount for each damage type.
    pub fn roll_parts(&self, rng: &mut Rng) -> Vec<DamagePart> {
        self.parts.iter().map(|part| DamagePart { amount: part.roll(rng) as i32, kind: part.kind.clone() }).collect()
    }

    pub fn distribution(&self) -> Distribution {
        Distribution::sum(&mut self.parts.iter().map(Part::distribution))
    }

    /// Both formulas. The untyped terms of `other` take the first type of this one, as a bonus to a weapon does.
    pub fn plus(&self, other: &Formula) -> Formula {
        self.clone().with(other, self.first_kind())
    }

    /// This formula, with its untyped terms given the first type of `weapon`.
    pub(crate) fn typed_like(&self, weapon: &Formula) -> Formula {
        Formula::default().with(self, weapon.first_kind())
    }

    fn first_kind(&self) -> &str {
        self.parts.first().map_or("", |part| &part.kind)
    }

    fn with(mut self, other: &Formula, usual_kind: &str) -> Formula {
        for part in &other.parts {
            let kind = if part.kind.is_empty() { usual_kind } else { &part.kind };
            part.dice.iter().for_each(|&dice| self.add_dice(kind, dice));
            self.add_flat(kind, part.flat);
        }
        self
    }

    /// The dice rolled `dice_times` over, and the flat terms counted `flat_times`.
    pub(crate) fn repeated(&self, dice_times: u32, flat_times: u32) -> Formula {
        let mut repeated = self.clone();
        for part in &mut repeated.parts {
            part.dice.iter_mut().for_each(|dice| dice.count = dice.count.saturating_mul(dice_times as i32));
            part.flat *= i64::from(flat_times);
        }
        repeated
    }

    /// The first dice, which are the weapon's own, changed to `faces`.
    pub(crate) fn with_weapon_die(&self, faces: u32) -> Formula {
        let mut changed = self.clone();
        if let Some(dice) = changed.parts.first_mut().and_then(|part| part.dice.first_mut()) {
            dice.faces = faces;
        }
        changed
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(super) fn add_dice(&mut self, kind: &str, added: Dice) {
        if added.count == 0 {
            return;
        }
        let part = self.part(kind);
        match part.dice.iter_mut().find(|dice| dice.faces == added.faces && (dice.count < 0) == (added.count < 0)) {
            Some(dice) => dice.count = dice.count.saturating_add(added.count),
            None => part.dice.push(added),
        }
    }

    pub(super) fn add_flat(&mut self, kind: &str, amount: i64) {
        self.part(kind).flat += amount;
        self.parts.retain(|part| part.flat != 0 || !part.dice.is_empty());
    }

    fn part(&mut self, kind: &str) -> &mut Part {
        let index = self.parts.iter().position(|part| part.kind == kind).unwrap_or_else(|| {
            let index = if kind.is_empty() { 0 } else { self.parts.len() };
            self.parts.insert(index, Part { kind: kind.to_owned(), ..Part::default() });
            index
        });
        &mut self.parts[index]
    }
}

impl Part {
    pub fn min(&self) -> i64 {
        self.flat + self.dice.iter().map(|dice| dice.all_ones().min(dice.all_highest())).sum::<i64>()
    }

    pub fn max(&self) -> i64 {
        self.flat + self.dice.iter().map(|dice| dice.all_ones().max(dice.all_highest())).sum::<i64>()
    }

    #[inline]
    pub fn roll(&self, rng: &mut Rng) -> i64 {
        self.flat + self.dice.iter().map(|dice| dice.roll(rng)).sum::<i64>()
    }

    /// Puts every die at its best.
    pub fn maximise(&mut self) {
        self.flat = self.max();
        self.dice.clear();
    }

    pub fn distribution(&self) -> Distribution {
        Distribution::sum(&mut self.dice.iter().map(|dice| Distribution::dice(dice.count, dice.faces)))
            .shifted(self.flat)
    }
}

impl Dice {
    fn all_ones(self) -> i64 {
        self.count.into()
    }

    fn all_highest(self) -> i64 {
        i64::from(self.count) * i64::from(self.faces)
    }

    #[inline]
    fn roll(self, rng: &mut Rng) -> i64 {
        let total: i64 = (0..self.count.unsigned_abs()).map(|_| i64::from(rng.die(self.faces))).sum();
        total * i64::from(self.count.signum())
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for part in &self.parts {
            let dice = part.dice.iter().map(|dice| format!("{:+}d{}", dice.count, dice.faces));
            let flat = (part.flat != 0).then(|| format!("{:+}", part.flat));
            for (index, term) in dice.chain(flat).enumerate() {
                text += &term;
                if index == 0 && !part.kind.is_empty() {
                    text += &format!("[{}]", part.kind);
                }
            }
        }
        out.pad(if text.is_empty() { "0" } else { text.trim_start_matches('+') })
    }
}
