//! Why a certificate was not accepted.

use certes_core::{Error, Stopped};

/// Why a certificate was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is not a certificate, or is past a limit.
    Unreadable(Error),
    /// It does not prove what it says, for the reason in this sentence.
    Unproved(String),
    /// The budget ran out.
    Stopped,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Unreadable(error)
    }
}

impl From<Stopped> for Fault {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}
