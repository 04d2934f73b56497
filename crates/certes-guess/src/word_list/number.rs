//! Weights as people write them, turned into whole numbers without rounding where that can be done.

use certes_game::MAX_WEIGHT;

/// Digits beyond these are dropped. So many never fit in a weight, so they are reported as rounded.
const MAX_DIGITS: usize = 30;

/// A number that is `digits` times ten to the `exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Decimal {
    pub digits: u128,
    pub exponent: i32,
    pub is_negative: bool,
}

impl Decimal {
    /// Reads `12`, `0.5`, `.5`, `1e-6` or `5%`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (text, percent) = text.strip_suffix('%').map_or((text, 0), |rest| (rest, 2));
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return None;
        }
        let (number, power) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let all = || whole.bytes().chain(fraction.bytes());
        if !(1..1000).contains(&all().count()) || !all().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let significant = || all().skip_while(|&digit| digit == b'0');
        let dropped = significant().count().saturating_sub(MAX_DIGITS);
        let mut digits = significant()
            .take(MAX_DIGITS)
            .fold(0, |sum, digit| 10 * sum + u128::from(digit - b'0'));
        let mut exponent = i32::from(power.parse::<i16>().ok()?) - fraction.len() as i32
            + dropped as i32
            - percent;
        while exponent < 0 && digits % 10 == 0 && digits > 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Some(Self {
            digits,
            exponent: if digits == 0 { 0 } else { exponent },
            is_negative: text.starts_with('-') && digits > 0,
        })
    }

    pub(super) fn whole(number: u64) -> Self {
        Self { digits: number.into(), exponent: 0, is_negative: false }
    }
}

/// Whole numbers in the proportions of `numbers`, and whether they had to be rounded to add up to at
/// most [`MAX_WEIGHT`]. Only 0 becomes 0.
pub(super) fn scaled(numbers: &[Decimal]) -> (Vec<u64>, bool) {
    let positive = || numbers.iter().filter(|number| number.digits > 0);
    let least = positive().map(|number| number.exponent).min().unwrap_or(0);
    let exact = |least: i32| {
        let whole = |number: &Decimal| match number.digits {
            0 => Some(0),
            digits => u64::try_from(
                digits.checked_mul(10_u128.checked_pow((number.exponent - least) as u32)?)?,
            )
            .ok(),
        };
        let weights: Vec<u64> = numbers.iter().map(whole).collect::<Option<_>>()?;
        (weights.iter().map(|&weight| u128::from(weight)).sum::<u128>() <= MAX_WEIGHT.into())
            .then_some(weights)
    };
    if let Some(weights) = exact(least.min(0)).or_else(|| exact(least)) {
        return (weights, false);
    }
    let most = positive().map(|number| number.exponent).max().unwrap_or(0);
    // Parsing, unlike powers, gives the same bits on every machine.
    let size = |number: &Decimal| {
        format!("{}e{}", number.digits, number.exponent - most).parse().unwrap_or(0.0)
    };
    let sizes: Vec<f64> = numbers.iter().map(size).collect();
    let scale = (MAX_WEIGHT / 2) as f64 / sizes.iter().sum::<f64>();
    let rounded = |(size, number): (&f64, &Decimal)| {
        ((size * scale).round() as u64).max((number.digits > 0).into())
    };
    (sizes.iter().zip(numbers).map(rounded).collect(), true)
}
