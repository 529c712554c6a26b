use std::fmt::Display;

use serde::de::{self, Expected, Unexpected};

const QUOTED_LENGTH: usize = 40;

/// What is wrong with something that a user wrote, and where.
/// It is boxed because every step of reading returns one, and a thin error makes for far less WASM.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}{}", .0.field, if .0.field.is_empty() { "" } else { ": " }, .0.problem)]
pub struct InputError(Box<Fault>);

impl std::ops::Deref for InputError {
    type Target = Fault;
    fn deref(&self) -> &Fault {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// A path such as `armies[0].troops[2].soldiers`. Empty when the fault is in the whole.
    pub field: String,
    pub problem: String,
}

impl InputError {
    #[inline(never)]
    pub fn new(field: impl Into<String>, problem: impl Into<String>) -> InputError {
        InputError(Box::new(Fault { field: field.into(), problem: problem.into() }))
    }

    /// The same fault, seen from the object that holds this one as `prefix`.
    #[must_use]
    pub fn within(mut self, prefix: &str) -> InputError {
        let dot = if prefix.is_empty() || self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        self.0.field = format!("{prefix}{dot}{}", self.field);
        self
    }
}

impl de::Error for InputError {
    fn custom<T: Display>(problem: T) -> InputError {
        InputError::new("", problem.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> InputError {
        let found = match found {
            Unexpected::Str(text) => format!("\"{}\"", shorten(text)),
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Float(number) => shorten(&number.to_string()),
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            _ => "something else".to_owned(),
        };
        InputError::new("", format!("expected {expected}, but found {found}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> InputError {
        InputError::invalid_type(found, expected)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> InputError {
        InputError::new("", format!("\"{}\" is not one of: {}", shorten(word), known.join(", ")))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> InputError {
        InputError::new("", format!("unknown field \"{}\"; the fields are: {}", shorten(field), known.join(", ")))
    }

    /// Serde's word for a field that is absent and has no default. The caller knows which it is.
    #[inline(always)]
    fn invalid_length(_: usize, _: &dyn Expected) -> InputError {
        unread()
    }
}

/// Stands for an absent field. Nobody reads it, and most fields are absent, so it has no words.
#[inline(never)]
pub(super) fn unread() -> InputError {
    InputError::new("", "")
}

pub(super) fn too_many(field: &str, count: usize, limit: u32) -> InputError {
    InputError::new(field, format!("{count} entries are too many; the limit is {}", grouped(limit.into())))
}

pub(super) fn given_twice(key: &str) -> InputError {
    InputError::new(shorten(key), "this is given twice; keep one")
}

/// A user's text, fit to be quoted in a message of one line.
pub fn shorten(text: &str) -> String {
    let mut short = String::new();
    for (index, letter) in text.chars().enumerate() {
        if index == QUOTED_LENGTH {
            short.push('…');
            break;
        }
        short.push(if letter.is_control() { char::REPLACEMENT_CHARACTER } else { letter });
    }
    short
}

/// A number with commas between its thousands.
pub fn grouped(number: i64) -> String {
    match number {
        -999..=999 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), (number % 1000).abs()),
    }
}
