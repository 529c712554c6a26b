//! Answers about armies that change no battle.

pub mod table;
