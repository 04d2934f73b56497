//! A prior probability, as people write it.

use crate::{Error, Result};

/// Reads `0.2`, `0,2` or `20%` as a chance that is neither impossible nor certain.
pub fn parse_chance(text: &str) -> Result<f64> {
    let (number, scale) = text.trim().strip_suffix('%').map_or((text, 1.0), |rest| (rest, 100.0));
    let number: f64 = number.trim().replace(',', ".").parse().unwrap_or(f64::NAN);
    check_chance(number / scale)
}

/// `chance`, if it is above 0 and below 1.
pub fn check_chance(chance: f64) -> Result<f64> {
    if chance > 0.0 && chance < 1.0 {
        return Ok(chance);
    }
    Err(Error::invalid("expected a chance above 0 and below 1, such as 0.2 or 20%"))
}
