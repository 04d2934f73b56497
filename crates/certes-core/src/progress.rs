//! News from a running search.

use serde::Serialize;

/// How far a search has come. See [`Budget::on_progress`](crate::Budget::on_progress).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, for people to read: "openings refuted, best 4607".
    pub stage: String,
    /// Units of work finished in this stage.
    pub done: u64,
    /// Units of work in this stage, or 0 when that is not known.
    pub total: u64,
}

impl Progress {
    /// `done` of `total` units of `stage` are finished.
    pub fn new(stage: impl Into<String>, done: u64, total: u64) -> Self {
        Self { stage: stage.into(), done, total }
    }
}
