//! Dice: formulas as people type them, their exact distributions, and rolling.

mod distribution;
mod formula;
mod parse;
mod rng;
mod serialise;

pub use distribution::Distribution;
pub(crate) use formula::Part;
pub use formula::{DamagePart, Formula};
pub use parse::DiceError;
pub use rng::Rng;

/// The most dice in one formula.
pub const MAX_DICE: u32 = 1_000;
/// The most faces on a die.
pub const MAX_FACES: u32 = 1_000;
/// The largest flat term, either side of zero.
pub const MAX_FLAT: u32 = 100_000;
