//! What the rules need to know about one kind of soldier.

mod attack;
mod defence;
mod derived;
mod schema;
mod validate;

pub use attack::*;
pub use defence::*;
pub use schema::*;
