use std::fmt::Display;
use std::io;

use centuria_engine::Refusal;
use centuria_engine::format::input::{InputError, shorten};
use clap::error::{ContextKind, ContextValue};

pub type Done<T = ()> = Result<T, Failure>;

/// Why a command stopped. It is shown as one line.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the result could not be written: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    /// A fault in a file or an option.
    pub fn of(source: impl Display, problem: impl Display) -> Failure {
        Failure::Input(format!("{source}: {problem}"))
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Failure {
        Failure::Input(error.to_string())
    }
}

impl From<clap::Error> for Failure {
    /// Keeps the cause and any tip, and drops the lines about usage.
    fn from(mut error: clap::Error) -> Failure {
        for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand] {
            if let Some(ContextValue::String(typed)) = error.get(kind) {
                error.insert(kind, ContextValue::String(shorten(typed)));
            }
        }
        error.remove(ContextKind::Usage);
        error.remove(ContextKind::Suggested);
        let text = error.to_string();
        let paragraphs = text.trim_start_matches("error: ").split("\n\n").filter(|text| !text.starts_with("For more"));
        let sentences: Vec<_> = paragraphs.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        Failure::Usage(sentences.join("; "))
    }
}
