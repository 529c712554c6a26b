//! The PCs inside the war.

pub mod hit_points;
