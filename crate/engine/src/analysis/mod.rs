//! Answers about armies that change no battle.

pub mod balance;
pub mod forecast;
pub mod results;
pub mod table;
