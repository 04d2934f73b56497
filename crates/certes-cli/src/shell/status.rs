//! Exit statuses.

use certes::Outcome;

/// What an item earned. A batch exits with the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// Exit 0. A statement's own verdicts, such as `bad C` and `impossible`, are answers.
    Answered,
    /// Exit 3: stopped before the proof was complete.
    Unfinished,
    /// Exit 1: the observations contradict each other, or nothing was found.
    Negative,
    /// Exit 2: wrong usage, unreadable input, or a limit passed.
    Refused,
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved => Self::Answered,
            Outcome::Unfinished => Self::Unfinished,
            Outcome::Contradiction | Outcome::NotFound => Self::Negative,
            _ => Self::Refused,
        }
    }
}

impl Status {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Negative => 1,
            Self::Refused => 2,
            Self::Unfinished => 3,
        }
    }
}
