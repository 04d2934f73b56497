//! The kinds of number in which a circuit is evaluated, one for each question.
//!
//! | Question | Arithmetic | Exact |
//! | --- | --- | --- |
//! | what can happen | [`Reach`] | yes |
//! | how many solutions | [`Modular`], under enough moduli | yes |
//! | how likely | [`Floats`], or [`WideFloats`] past their range | to about 14 digits |

pub(crate) mod big;
mod modular;
mod wide;

use dashu_int::UBig;

pub(crate) use self::modular::{Modular, reconstruct};
pub(crate) use self::wide::{Wide, WideFloats};

/// Sums and products of counts.
pub(crate) trait Arithmetic: Copy {
    type Number: Copy;
    const ZERO: Self::Number;

    fn small(self, number: u32) -> Self::Number;

    fn big(self, number: &UBig) -> Self::Number;

    /// `sum + a * b`.
    fn mul_add(self, sum: Self::Number, a: Self::Number, b: Self::Number) -> Self::Number;

    /// The weight of a pick of `_count` items that can be made in so many `ways`.
    fn pick(self, ways: &UBig, _count: u32) -> Self::Number {
        self.big(ways)
    }

    /// Tables for the binomials of up to `_size` items, where those beat reducing big integers.
    fn factorials(self, _size: u32) -> Option<Factorials<Self::Number>> {
        None
    }

    /// `sum` plus the products of `a` and `b`, pair by pair.
    #[inline]
    fn dot(self, sum: Self::Number, a: &[Self::Number], b: &[Self::Number]) -> Self::Number {
        a.iter().zip(b).fold(sum, |sum, (&a, &b)| self.mul_add(sum, a, b))
    }
}

/// The factorials from 0! up, and their inverses.
pub(crate) struct Factorials<N> {
    pub plain: Vec<N>,
    pub inverse: Vec<N>,
}

impl<N: Copy> Factorials<N> {
    pub(crate) fn binomial<A: Arithmetic<Number = N>>(&self, arithmetic: A, n: u32, k: u32) -> N {
        let times = |a, b| arithmetic.mul_add(A::ZERO, a, b);
        let below = times(self.inverse[k as usize], self.inverse[(n - k) as usize]);
        times(self.plain[n as usize], below)
    }
}

/// An arithmetic that approximates. Nothing is ever subtracted, so no digits cancel.
pub(crate) trait Approximate: Arithmetic {
    fn widen(number: Self::Number) -> Wide;

    fn narrow(number: Wide) -> Self::Number;
}

/// Whether a count is above zero.
#[derive(Clone, Copy)]
pub(crate) struct Reach;

impl Arithmetic for Reach {
    type Number = bool;
    const ZERO: bool = false;

    fn small(self, number: u32) -> bool {
        number > 0
    }

    fn big(self, number: &UBig) -> bool {
        !number.is_zero()
    }

    #[inline]
    fn mul_add(self, sum: bool, a: bool, b: bool) -> bool {
        sum | a & b
    }
}

/// Machine floats.
#[derive(Clone, Copy)]
pub(crate) struct Floats;

impl Floats {
    /// While the count of all solutions has fewer bits than this, nothing overflows, and a weight
    /// that underflows changes a probability by less than 2^-150.
    pub(crate) const MAX_BITS: i32 = 900;
}

impl Arithmetic for Floats {
    type Number = f64;
    const ZERO: f64 = 0.0;

    fn small(self, number: u32) -> f64 {
        number.into()
    }

    fn big(self, number: &UBig) -> f64 {
        match number.as_words() {
            &[word] => word as f64,
            _ => number.to_f64().value(),
        }
    }

    #[inline]
    fn mul_add(self, sum: f64, a: f64, b: f64) -> f64 {
        sum + a * b
    }
}

impl Approximate for Floats {
    fn widen(number: f64) -> Wide {
        Wide::new(number)
    }

    fn narrow(number: Wide) -> f64 {
        number.to_f64()
    }
}
