//! Personal wars: heroes inside the battle.

mod attacks;
mod damage;
mod detach;
mod exposure;
mod heroes;
pub mod hit_points;
mod objectives;
mod placement;
mod soldiers;
mod suggestion;
pub mod terms;
