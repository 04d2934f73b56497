//! Exact costs.

use std::borrow::Cow;
use std::fmt;

use ethnum::U256;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

/// An exact number that is not negative. It is shown and serialised as `17/5`, or `3` if whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction {
    pub(crate) numerator: U256,
    pub(crate) denominator: U256,
}

impl Fraction {
    pub(crate) const ONE: Self = Self { numerator: U256::ONE, denominator: U256::ONE };

    /// In lowest terms. The denominator is not zero.
    pub(crate) fn new(numerator: U256, denominator: U256) -> Self {
        let common = gcd(numerator, denominator);
        Self { numerator: numerator / common, denominator: denominator / common }
    }

    /// This times `above / below`, unless that is too long.
    pub(crate) fn times(self, above: u32, below: u32) -> Option<Self> {
        Some(Self::new(
            self.numerator.checked_mul(above.into())?,
            self.denominator.checked_mul(below.into())?,
        ))
    }

    /// The value, rounded.
    pub fn to_f64(&self) -> f64 {
        self.numerator.as_f64() / self.denominator.as_f64()
    }

    /// The value for people to read: rounded to five significant digits, with no trailing zeros.
    pub(crate) fn rounded(&self) -> String {
        self.digits(f64::round)
    }

    /// As `rounded`, for a lower bound, which must stay one.
    pub(crate) fn rounded_down(&self) -> String {
        self.digits(f64::floor)
    }

    fn digits(&self, round: fn(f64) -> f64) -> String {
        if self.denominator == 1 {
            return self.numerator.to_string();
        }
        let places = (4.0 - self.to_f64().log10().floor()).max(1.0) as usize;
        let scale = 10_f64.powi(places as i32);
        let value = round(self.numerator.as_f64() * scale / self.denominator.as_f64()) / scale;
        format!("{value:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

fn gcd(mut a: U256, mut b: U256) -> U256 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The least common multiple, unless it is too long. Neither number is zero.
pub(crate) fn lcm(a: U256, b: U256) -> Option<U256> {
    a.checked_mul(b / gcd(a, b))
}

/// The numerators of `values` over their least common denominator, and that denominator.
pub(crate) fn over_common_denominator(values: &[Fraction]) -> Option<(Vec<U256>, U256)> {
    let common = values.iter().map(|value| value.denominator).try_fold(U256::ONE, lcm)?;
    let scaled = values.iter().map(|value| value.numerator.checked_mul(common / value.denominator));
    Some((scaled.collect::<Option<_>>()?, common))
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.numerator)?;
        if self.denominator == 1 { Ok(()) } else { write!(f, "/{}", self.denominator) }
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl JsonSchema for Fraction {
    fn schema_name() -> Cow<'static, str> {
        "Fraction".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "fraction", "pattern": "^[0-9]+(/[0-9]+)?$" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_is_never_rounded_up() {
        let fraction = |above, below| Fraction::new(U256::new(above), U256::new(below));
        assert_eq!(
            [fraction(2, 3).rounded(), fraction(2, 3).rounded_down()],
            ["0.66667", "0.66666"]
        );
        assert_eq!(fraction(493, 50).rounded_down(), "9.86");
    }
}
