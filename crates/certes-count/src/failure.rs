//! The ways in which counting can end without an answer.

use certes_core::Stopped;

use crate::propagate::Clash;

/// Why the work gave no answer.
#[derive(Debug)]
pub(crate) enum Failure {
    /// There is no solution.
    Clash,
    /// It needs more room than it was given.
    TooLarge,
    Stopped,
}

impl From<Stopped> for Failure {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Clash> for Failure {
    fn from(Clash: Clash) -> Self {
        Self::Clash
    }
}
