//! The engine's bindings. They hold no rules.

mod battle;
mod boundary;
mod forecast;
mod profile;
