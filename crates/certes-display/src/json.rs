//! How numbers are written in JSON.

use std::fmt::Display;

use serde::Serializer;

/// Writes an integer that can pass 2^53 as a string, which no JSON reader will round.
pub(crate) fn exactly<S: Serializer>(
    value: &impl Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
