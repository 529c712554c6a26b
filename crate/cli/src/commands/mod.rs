pub mod balance;
pub mod battle;
pub mod detach;
pub mod forecast;
mod report;
pub mod roster;
pub mod table;
