//! The stored form of a battle: `<format>:` and then its `Parts` in postcard, deflated, in base64.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::input::read_stored;
use crate::battle::Battle;
use crate::battle::columns::Table;
use crate::battle::log::Record;
use crate::battle::state::State;
use crate::battle::unit::Unit;
use crate::error::{Refusal, Result};

/// Raise it, with a migration in `load`, whenever a stored battle would no longer read as it is.
pub const FORMAT: u32 = 1;
const MOST_BYTES: usize = 48 << 20;
/// A snapshot is written within the frame of each round.
const FASTEST: u8 = 1;

/// The state as JSON, and its three long lists: the units, this round's records and the last report's.
type Parts = (String, [Table; 3]);

fn damaged(problem: impl ToString) -> Refusal {
    Refusal::Damaged { problem: problem.to_string() }
}

fn pack(state: &State, json: String) -> String {
    let reported = state.report.as_ref().map_or(&[][..], |report| &report.log.records);
    let parts: Parts =
        (json, [Unit::to_table(&state.units), Record::to_table(&state.log.records), Record::to_table(reported)]);
    let bytes = postcard::to_allocvec(&parts).expect("the parts are text and bytes");
    format!("{FORMAT}:{}", STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&bytes, FASTEST)))
}

fn unpack(snapshot: &str) -> Result<Parts> {
    let (format, body) = snapshot.split_once(':').unwrap_or_default();
    match format.parse() {
        Ok(FORMAT) => {}
        Ok(format) if format > FORMAT => return Err(Refusal::NewerFormat { format }),
        _ => return Err(damaged("it does not start with a format number")),
    }
    let packed = STANDARD.decode(body).map_err(damaged)?;
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).map_err(damaged)?;
    postcard::from_bytes(&bytes).map_err(damaged)
}

fn assemble(mut state: State, [units, records, reported]: &[Table; 3]) -> Result<Battle> {
    let unreadable = || damaged("a column cannot be read");
    state.units = Unit::from_table(units).ok_or_else(unreadable)?;
    state.log.records = Record::from_table(records).ok_or_else(unreadable)?;
    if let Some(report) = state.report.as_mut().and_then(Arc::get_mut) {
        report.log.records = Record::from_table(reported).ok_or_else(unreadable)?;
    }
    state
        .check()
        .map_err(|refusal| if matches!(refusal, Refusal::Damaged { .. }) { refusal } else { damaged(refusal) })?;
    Ok(Battle::from_state(state))
}

// These are inline so that they share the JSON code of the bindings.
impl Battle {
    #[inline]
    pub fn save(&self) -> String {
        pack(&self.state, serde_json::to_string(&self.state).expect("the state has only text keys"))
    }

    /// # Errors
    /// `Damaged` or `NewerFormat`.
    #[inline]
    pub fn load(snapshot: &str) -> Result<Battle> {
        let (json, tables) = unpack(snapshot)?;
        assemble(read_stored(&json).map_err(damaged)?, &tables)
    }
}
