//! Reads JSON as people write it. This is the one place that forgives letter case, stray spaces and `"+8"` for 8.

mod access;
mod error;
mod json;
mod reader;

use std::borrow::Cow;
use std::ops::RangeInclusive;

use serde::de::{DeserializeOwned, DeserializeSeed};

use super::limits;
pub use error::{Fault, InputError, grouped, shorten};
use json::{Json, Parser};
use reader::Reader;

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
///
/// # Errors
/// When the file is too large or in another encoding.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, InputError> {
    check_size(bytes.len())?;
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    check_decoded(&text).map(|()| text)
}

/// # Errors
/// When the text bears the marks of a file in another encoding.
pub fn check_decoded(text: &str) -> Result<(), InputError> {
    match text.find(['\0', char::REPLACEMENT_CHARACTER]) {
        None => Ok(()),
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            Err(InputError::new("", format!("line {line} is not UTF-8 text; save the file as UTF-8")))
        }
    }
}

/// # Errors
/// Names the line where the JSON is broken, or the field that does not fit `T`.
pub fn read_json<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    check_size(text.len())?;
    T::deserialize(Reader::new(&parse(text, Parser::FOR_PEOPLE)?))
}

/// # Errors
/// Names the field that does not fit `T`.
pub fn read_value<T: DeserializeOwned>(value: &serde_json::Value) -> Result<T, InputError> {
    let json = Parser::FOR_PEOPLE.deserialize(value).map_err(|error| InputError::new("", error.to_string()))?;
    T::deserialize(Reader::new(&json))
}

/// # Errors
/// Names the end of `range` that `value` is past.
pub fn check_range(field: &str, value: i64, range: RangeInclusive<i64>) -> Result<(), InputError> {
    let problem = if value < *range.start() {
        format!("{value} is too small; the least is {}", grouped(*range.start()))
    } else if value > *range.end() {
        format!("{value} is too large; the limit is {}", grouped(*range.end()))
    } else {
        return Ok(());
    };
    Err(InputError::new(field, problem))
}

/// # Errors
/// When a list has more than `limit` entries.
pub fn check_count(field: &str, count: usize, limit: u32) -> Result<(), InputError> {
    if count <= limit as usize { Ok(()) } else { Err(error::too_many(field, count, limit)) }
}

/// # Errors
/// When a name is longer than [`limits::NAME_LENGTH`].
pub fn check_name(field: &str, name: &str) -> Result<(), InputError> {
    let limit = limits::NAME_LENGTH;
    if name.chars().nth(limit as usize).is_none() {
        return Ok(());
    }
    Err(InputError::new(field, format!("\"{}\" is too long; the limit is {limit} characters", shorten(name))))
}

/// For the engine's own JSON, which can be larger than a file may. One reader for both keeps the WASM small.
pub(super) fn read_stored<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    T::deserialize(Reader::new(&parse(text, Parser::FOR_THE_STORE)?))
}

fn check_size(bytes: usize) -> Result<(), InputError> {
    if bytes <= limits::FILE_BYTES {
        return Ok(());
    }
    Err(InputError::new("", format!("the file is too large; the limit is {} MB", limits::FILE_BYTES >> 20)))
}

fn parse(text: &str, parser: Parser) -> Result<Json, InputError> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(InputError::new("", "the file is empty"));
    }
    parser.parse(text).map_err(|error| broken(text, &error))
}

fn broken(text: &str, error: &serde_json::Error) -> InputError {
    const BYTES_BEFORE: usize = 20;
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause) {
        "recursion limit exceeded" => "it is nested too deeply; the limit is 127 levels",
        _ if error.is_eof() => "it ends before every bracket and quotation mark is closed",
        "expected value" | "key must be a string" => {
            "this is not JSON, which has no comments, no + before a number, and all text in \"straight double quotes\""
        }
        cause => cause,
    };
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let from = error.column().saturating_sub(BYTES_BEFORE);
    let near = (from..line.len()).find_map(|start| line.get(start..)).unwrap_or_default().trim();
    let near = if near.is_empty() { String::new() } else { format!(", near `{}`", shorten(near)) };
    InputError::new("", format!("the JSON is broken at line {}{near}: {cause}", error.line()))
}
