//! Floats that neither overflow nor underflow: counts of layouts pass 10^1000.

use std::ops::{Add, Div, Mul};

use dashu_int::UBig;

use super::{Approximate, Arithmetic};

const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const BIAS: i64 = f64::MAX_EXP as i64 - 1;

/// `mantissa * 2^exponent`, not negative. The mantissa is 0 or in `1.0..2.0`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wide {
    mantissa: f64,
    exponent: i64,
}

/// `2^exponent`: 0 below the normal floats, and infinite above them.
#[inline]
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + BIAS).clamp(0, 2 * BIAS + 1) as u64) << MANTISSA_BITS)
}

impl Wide {
    /// Its exponent is below any other, and can still be added to itself.
    pub(crate) const ZERO: Self = Self { mantissa: 0.0, exponent: i64::MIN / 4 };
    pub(crate) const ONE: Self = Self { mantissa: 1.0, exponent: 0 };

    /// `number` is 0 or a positive normal float.
    pub(crate) fn new(number: f64) -> Self {
        Self::scaled(number, 0)
    }

    #[inline]
    fn scaled(number: f64, exponent: i64) -> Self {
        let bits = number.to_bits();
        let mantissa = f64::from_bits(bits & ((1 << MANTISSA_BITS) - 1) | 1f64.to_bits());
        let exponent = exponent + (bits >> MANTISSA_BITS) as i64 - BIAS;
        if number == 0.0 { Self::ZERO } else { Self { mantissa, exponent } }
    }

    pub(crate) fn to_f64(self) -> f64 {
        self.mantissa * power_of_two(self.exponent)
    }

    pub(crate) fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// The number is below 2 to this power.
    pub(crate) fn bits(self) -> i64 {
        self.exponent + 1
    }

    fn powi(self, power: u32) -> Self {
        (0..u32::BITS - power.leading_zeros()).rev().fold(Self::ONE, |result, bit| {
            if power >> bit & 1 == 1 { result * result * self } else { result * result }
        })
    }

    /// `self + mantissa * 2^exponent`.
    #[inline]
    fn plus(self, mantissa: f64, exponent: i64) -> Self {
        let top = self.exponent.max(exponent);
        Self::scaled(
            self.mantissa * power_of_two(self.exponent - top)
                + mantissa * power_of_two(exponent - top),
            top,
        )
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.plus(other.mantissa, other.exponent)
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::scaled(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::scaled(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}

/// [`Wide`] numbers, in which each true item multiplies a solution's weight by `odds`.
#[derive(Clone, Copy)]
pub(crate) struct WideFloats {
    pub odds: Wide,
}

impl Arithmetic for WideFloats {
    type Number = Wide;
    const ZERO: Wide = Wide::ZERO;

    fn small(self, number: u32) -> Wide {
        Wide::new(number.into())
    }

    fn big(self, number: &UBig) -> Wide {
        let base = Wide::scaled(1.0, dashu_int::Word::BITS.into());
        // Words below the top three cannot reach the mantissa.
        let (low, high) = number.as_words().split_at(number.as_words().len().saturating_sub(3));
        let top =
            high.iter().rev().fold(Wide::ZERO, |high, &word| high * base + Wide::new(word as f64));
        top * Wide::scaled(1.0, low.len() as i64 * i64::from(dashu_int::Word::BITS))
    }

    #[inline]
    fn mul_add(self, sum: Wide, a: Wide, b: Wide) -> Wide {
        sum.plus(a.mantissa * b.mantissa, a.exponent + b.exponent)
    }

    fn pick(self, ways: &UBig, count: u32) -> Wide {
        self.big(ways) * self.odds.powi(count)
    }

    /// Scales all the products alike, so that no addition waits for the one before to be normalised.
    #[inline]
    fn dot(self, sum: Wide, a: &[Wide], b: &[Wide]) -> Wide {
        let products =
            a.iter().zip(b).map(|(a, b)| (a.mantissa * b.mantissa, a.exponent + b.exponent));
        let top = products.clone().fold(sum.exponent, |top, (_, exponent)| top.max(exponent));
        sum.plus(
            products
                .map(|(mantissa, exponent)| mantissa * power_of_two(exponent - top))
                .fold(0.0, f64::add),
            top,
        )
    }
}

impl Approximate for WideFloats {
    fn widen(number: Wide) -> Wide {
        number
    }

    fn narrow(number: Wide) -> Wide {
        number
    }
}
