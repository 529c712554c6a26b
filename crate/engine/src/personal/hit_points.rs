//! The hit points of a soldier who steps out of his unit.

use serde::{Deserialize, Serialize};

use crate::dice::{Formula, Rng};
use crate::profile::Profile;

/// Percentages are kept as whole numbers of these parts, since floats get 58 × 100% wrong.
/// Every number up to 16 divides it, so 2 survivors of 3 are exact too.
const PARTS_PER_PERCENT: i64 = 72_072_000;

/// How the soldiers of one detachment get their hit points.
#[derive(Clone, Debug, PartialEq)]
pub struct HitPointRule {
    /// Percent of the unit that survives, from 0 to 100.
    pub surviving: f64,
    /// The casualties were spread evenly, as by fireballs, so every survivor is hurt.
    pub uniform: bool,
    /// Adds the first d20 even when casualties were uniform.
    pub keep_first_d20: bool,
    pub potion: Option<Formula>,
    /// Replaces the profile's.
    pub hit_dice: Option<Formula>,
}

impl HitPointRule {
    /// With the profile's own hit dice and potion.
    pub fn usual(profile: &Profile, surviving: f64, uniform: bool) -> Self {
        HitPointRule { surviving, uniform, keep_first_d20: false, potion: profile.potion.clone(), hit_dice: None }
    }
}

/// Dice that the GM rolled. The engine rolls the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct OwnRolls {
    /// The total of the hit dice, without the flat term.
    pub dice: Option<i32>,
    /// The d20 that is added.
    pub first: Option<i32>,
    /// The d20 that is subtracted.
    pub second: Option<i32>,
    /// All that the potion restores.
    pub potion: Option<i32>,
}

/// One soldier's hit points, with their working.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct HitPoints {
    pub base_hp: u32,
    pub hp: u32,
    /// The total of the hit dice, without the flat term; 0 when there are none.
    pub dice: i32,
    /// The d20 that was added; 0 when it does not count.
    pub first: i32,
    pub second: i32,
    pub surviving: f64,
    pub uniform: bool,
    pub potion: i32,
    pub wound: u32,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RollError {
    #[error("{roll} cannot be {value}: it is from {min} to {max}")]
    Impossible { roll: &'static str, value: i32, min: i64, max: i64 },
    #[error("the percentage surviving cannot be {0}: it is from 0 to 100")]
    Surviving(f64),
    #[error("a potion roll of {0} was given, but these soldiers have no potion")]
    NoPotion(i32),
}

/// `wound` is damage that this soldier is known to carry. The result is from 1 to his base hit points.
///
/// # Errors
/// When one of the GM's rolls, or the percentage surviving, is impossible.
pub fn roll_hit_points(
    profile: &Profile,
    rule: &HitPointRule,
    own: &OwnRolls,
    wound: u32,
    rng: &mut Rng,
) -> Result<HitPoints, RollError> {
    if !(0.0..=100.0).contains(&rule.surviving) {
        return Err(RollError::Surviving(rule.surviving));
    }
    let (dice, flat) = match rule.hit_dice.as_ref().or(profile.hit_dice.as_ref()) {
        Some(hit_dice) => {
            let flat = hit_dice.flat();
            (own_or_rolled("the total of the hit dice", own.dice, hit_dice, flat, rng)?, flat)
        }
        // There are no dice for the GM to have rolled.
        None => (0, profile.hp.unwrap_or(1).into()),
    };
    let base = (dice + flat).max(1);
    let second_only = rule.uniform && !rule.keep_first_d20;
    let first = if second_only { 0 } else { d20("the first d20", own.first, rng)? };
    let second = d20("the second d20", own.second, rng)?;
    let potion = match (&rule.potion, own.potion) {
        (Some(potion), own) => own_or_rolled("the potion's roll", own, potion, 0, rng)?.max(0),
        (None, Some(own)) => return Err(RollError::NoPotion(own)),
        (None, None) => 0,
    };

    let surviving = (rule.surviving * PARTS_PER_PERCENT as f64 + 0.5) as i64;
    let unhurt = if rule.uniform { 0 } else { 100 };
    let twice_the_share = surviving + (unhurt + 2 * (first - second)) * PARTS_PER_PERCENT;
    let by_formula = base.saturating_mul(twice_the_share) / (200 * PARTS_PER_PERCENT);
    // He is alive when he drinks the potion, and it cannot take him past his base.
    let hp = ((by_formula.min(base) - i64::from(wound)).max(1) + potion).min(base);
    Ok(HitPoints {
        base_hp: base as u32,
        hp: hp as u32,
        dice: dice as i32,
        first: first as i32,
        second: second as i32,
        surviving: rule.surviving,
        uniform: rule.uniform,
        potion: potion as i32,
        wound,
    })
}

/// A roll of `formula`, less `flat`.
fn own_or_rolled(
    roll: &'static str,
    own: Option<i32>,
    formula: &Formula,
    flat: i64,
    rng: &mut Rng,
) -> Result<i64, RollError> {
    own.map_or_else(
        || Ok(formula.roll(rng) - flat),
        |value| possible(roll, value, formula.min() - flat, formula.max() - flat),
    )
}

fn d20(roll: &'static str, own: Option<i32>, rng: &mut Rng) -> Result<i64, RollError> {
    possible(roll, own.unwrap_or_else(|| rng.d20()), 1, 20)
}

fn possible(roll: &'static str, value: i32, min: i64, max: i64) -> Result<i64, RollError> {
    if (min..=max).contains(&value.into()) {
        Ok(value.into())
    } else {
        Err(RollError::Impossible { roll, value, min, max })
    }
}
