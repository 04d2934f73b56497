//! The unsigned integers in which costs and weights are counted.
//!
//! No tree costs more than the total weight times the sum of all test costs. `Problem::new`
//! checks that product once and picks a type that holds it with room to spare, so the search
//! itself cannot overflow.

use std::fmt::Debug;
use std::ops::{Add, Mul, Sub};

use ethnum::{AsU256, U256};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rounding {
    Down,
    Up,
}

pub(super) trait Amount:
    Copy + Debug + Ord + Send + Sync + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    /// More than any tree costs, and small enough that adding two of them does not overflow.
    const ENDLESS: Self;

    /// Converts a value that is known to fit.
    fn narrow(value: U256) -> Self;
    fn widen(self) -> U256;

    /// This amount times `above / below`: exact if `below` divides it, and otherwise rounded.
    fn scaled(self, above: u32, below: u32, rounding: Rounding) -> Self;

    /// For heuristics only: no bound may rest on this.
    fn approximate(self) -> f64;

    /// Roughly `share` of this amount, and never more than all of it. For heuristics only.
    fn portion(self, share: f64) -> Self;

    /// A sum that stays at `ENDLESS` once it gets there.
    fn plus(self, other: Self) -> Self {
        (self + other).min(Self::ENDLESS)
    }
}

impl Amount for u64 {
    const ZERO: Self = 0;
    const ONE: Self = 1;
    const ENDLESS: Self = 1 << 62;

    fn narrow(value: U256) -> Self {
        value.as_u64()
    }

    fn widen(self) -> U256 {
        U256::from(self)
    }

    fn scaled(self, above: u32, below: u32, rounding: Rounding) -> Self {
        let spare = if rounding == Rounding::Up { below - 1 } else { 0 };
        (self + u64::from(spare)) / u64::from(below) * u64::from(above)
    }

    fn approximate(self) -> f64 {
        self as f64
    }

    fn portion(self, share: f64) -> Self {
        self.min((self as f64 * share) as u64)
    }
}

impl Amount for U256 {
    const ZERO: Self = U256::ZERO;
    const ONE: Self = U256::ONE;
    const ENDLESS: Self = U256::from_words(1 << 126, 0);

    fn narrow(value: U256) -> Self {
        value
    }

    fn widen(self) -> U256 {
        self
    }

    fn scaled(self, above: u32, below: u32, rounding: Rounding) -> Self {
        let spare = if rounding == Rounding::Up { below - 1 } else { 0 };
        (self + u128::from(spare)) / u128::from(below) * u128::from(above)
    }

    fn approximate(self) -> f64 {
        self.as_f64()
    }

    fn portion(self, share: f64) -> Self {
        self.min((self.as_f64() * share).as_u256())
    }
}
