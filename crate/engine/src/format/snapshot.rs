//! The stored form of a battle: `<format>:` and then its state as JSON in columns, deflated, in base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::input::read_stored;
use crate::battle::Battle;
use crate::battle::state::State;
use crate::error::{Refusal, Result};

/// Raise it, with a migration in `load`, whenever a stored battle would no longer read as it is.
pub const FORMAT: u32 = 1;
const MOST_BYTES: usize = 48 << 20;
/// A snapshot is written within the frame of each round.
const FASTEST: u8 = 1;

fn damaged(problem: impl ToString) -> Refusal {
    Refusal::Damaged { problem: problem.to_string() }
}

impl Battle {
    // Inline, so that the serde code is compiled with the bindings, for size, and not with the rules, for speed.
    #[inline]
    pub fn save(&self) -> String {
        let json = serde_json::to_vec(&self.state).expect("the state has only text keys, so it always serialises");
        format!("{FORMAT}:{}", STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, FASTEST)))
    }

    /// # Errors
    /// `Damaged` or `NewerFormat`.
    #[inline]
    pub fn load(snapshot: &str) -> Result<Battle> {
        let parts = snapshot
            .split_once(':')
            .and_then(|(format, body)| Some((format.parse::<u32>().ok().filter(|&format| format > 0)?, body)));
        let (format, body) = parts.ok_or_else(|| damaged("it does not start with a format number"))?;
        if format > FORMAT {
            return Err(Refusal::NewerFormat { format });
        }
        let packed = STANDARD.decode(body).map_err(damaged)?;
        let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).map_err(damaged)?;
        let state: State = read_stored(str::from_utf8(&json).map_err(damaged)?).map_err(damaged)?;
        state
            .check()
            .map_err(|refusal| if matches!(refusal, Refusal::Damaged { .. }) { refusal } else { damaged(refusal) })?;
        Ok(Battle::from_state(state))
    }
}
