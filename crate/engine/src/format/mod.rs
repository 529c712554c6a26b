//! What goes into and comes out of files.

pub mod input;
pub mod limits;
