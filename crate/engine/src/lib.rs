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

/// Lets serde leave out a field that holds its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
