//! What goes into and comes out of files.

pub mod battle_file;
mod export;
mod import;
pub mod input;
pub mod limits;
pub mod snapshot;
mod tagged;
