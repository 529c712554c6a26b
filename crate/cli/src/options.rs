//! Options that several commands share.

use centuria_engine::format::input::{self, InputError};
use centuria_engine::ruleset::Rules;
use serde::de::DeserializeOwned;

use crate::failure::{Done, Failure};

/// Reads an option's value just as it would be read in a file.
pub fn value<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    input::read_value(&text.into())
}

#[derive(clap::Args)]
pub struct RulesOption {
    /// The rule set: 3.5, pf1, 5e or pf2e
    #[arg(long, default_value = "3.5", value_parser = value::<Rules>)]
    pub rules: Rules,
}

#[derive(clap::Args)]
pub struct SeedOption {
    /// Roll the same dice as another run with this seed
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value::<u64>)]
    seed: Option<u64>,
}

impl SeedOption {
    /// A fresh seed is short enough to type again.
    pub fn or_fresh(&self) -> Done<u64> {
        match self.seed {
            Some(seed) => Ok(seed),
            None => getrandom::u32().map(u64::from).map_err(|error| Failure::of("no --seed was given", error)),
        }
    }
}
