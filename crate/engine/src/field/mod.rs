//! Where units stand, and what they do with their turn.
//!
//! Footprints are squares that never turn, so contact is a comparison of integers and units never overlap.
//! Nothing here favours a direction, which keeps mirror armies even.

mod berth;
mod closing;
mod contact;
mod deploy;
pub(crate) mod geometry;
pub(crate) mod index;
pub(crate) mod intent;
pub(crate) mod map;
mod march;
mod opportunity;
mod retreat;
mod route;
mod shooting;
mod targets;
pub(crate) mod terrain;
pub(crate) mod turn;
mod walls;
mod waypoints;
