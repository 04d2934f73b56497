//! How a question ended.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;

/// How a question ended. Every report carries one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The question was answered in full.
    Solved,
    /// The observations cannot all be true.
    Contradiction,
    /// There was nothing to read, or nothing that could be read with confidence.
    NotFound,
    /// A budget stopped the work. What the report calls certain is still proved.
    Unfinished,
    /// The item could not be read. The library returns an [`Error`] instead.
    Invalid,
}

/// An item that could not be read, as the program and the page report it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Invalid {
    /// Always `invalid`.
    outcome: Outcome,
    /// The file that holds the item, if it came from one.
    file: Option<String>,
    /// The place and the cause, as one sentence.
    error: String,
    /// The line at fault, counted from 1.
    line: Option<usize>,
    /// The column at fault, counted from 1.
    column: Option<usize>,
}

impl Invalid {
    /// The report of `error`, met in `file`.
    pub fn new(file: Option<&str>, error: &Error) -> Self {
        Self {
            outcome: Outcome::Invalid,
            file: file.map(str::to_owned),
            error: error.to_string(),
            line: error.line(),
            column: error.column(),
        }
    }
}
