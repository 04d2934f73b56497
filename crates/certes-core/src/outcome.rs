//! How a question ended.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    /// The item could not be read. The library returns an [`Error`](crate::Error) instead.
    Invalid,
}
