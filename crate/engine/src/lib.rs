//! Every rule of Centuria. The engine is pure: it has no I/O, no clock and no entropy of its own.

pub mod analysis;
pub mod battle;
pub mod dice;
mod error;
mod field;
pub mod format;
pub mod matchup;
pub mod personal;
pub mod profile;
pub mod ruleset;

pub use error::Refusal;

/// A stable sort whose code all callers share, where each call of `sort_by_key` would add 10 kB of WASM.
fn sort_by_number<T>(items: &mut [T], key: impl FnMut(&T) -> i64) {
    items.sort_by_cached_key(key);
}

/// `f64::min` and `f64::max` are library calls in WASM.
#[inline(always)]
fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

#[inline(always)]
fn greater(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

/// The nearest whole number to one within 2^51 of 0; halves go to the even one. Adding `SHIFT` leaves it in the low
/// bits, which in WASM takes a quarter of the time of a cast.
#[inline(always)]
fn nearest_whole(value: f64) -> i64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
}

/// Lets serde leave out a field that holds its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
