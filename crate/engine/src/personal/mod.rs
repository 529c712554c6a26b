//! Personal wars: heroes inside the battle.

mod attacks;
pub(crate) mod command;
mod damage;
mod detach;
mod exposure;
mod heroes;
pub mod hit_points;
mod hunt;
mod objectives;
mod placement;
mod soldiers;
mod suggestion;
pub mod terms;
mod volley;
