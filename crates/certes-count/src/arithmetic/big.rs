//! The few computations that need big integers. Each multiplies numbers of like size, which is
//! where fast multiplication pays.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use certes_core::{Budget, Stopped};
use dashu_int::ops::{BitTest, Gcd};
use dashu_int::{UBig, Word};

/// A product of more bits than this takes over a tenth of a second.
const LONG_PRODUCT: usize = 1 << 24;
/// How often the budget is checked while waiting for one.
const POLL: Duration = Duration::from_millis(20);

/// The ways to choose `k` of `n`, for `k <= n`.
pub(crate) fn binomial(n: usize, k: usize) -> UBig {
    // Up to here the running product fits a word.
    if n <= 60 {
        let (n, k) = (n as u64, k.min(n - k) as u64);
        return (0..k).fold(1, |ways, i| if i == 0 { n } else { ways * (n - i) / (i + 1) }).into();
    }
    // A prime divides it once for each carry when `k` and `n - k` are added in that base.
    let (n, k) = (n as u32, k as u32);
    let mut composite = vec![false; n as usize + 1];
    let mut factors = vec![UBig::ONE];
    let mut word = 1u64;
    for prime in std::iter::once(2).chain((3..=n).step_by(2)) {
        if composite[prime as usize] {
            continue;
        }
        if prime > 2 && prime <= n / prime {
            composite[(prime * prime) as usize..]
                .iter_mut()
                .step_by(2 * prime as usize)
                .for_each(|mark| *mark = true);
        }
        let (mut all, mut chosen, mut others) = (n, k, n - k);
        while all >= prime {
            (all, chosen, others) = (all / prime, chosen / prime, others / prime);
            if all > chosen + others {
                word = word.checked_mul(prime.into()).unwrap_or_else(|| {
                    factors.push(word.into());
                    prime.into()
                });
            }
        }
    }
    factors[0] = word.into();
    product(&factors)
}

fn product(factors: &[UBig]) -> UBig {
    if factors.len() <= 16 {
        return factors.iter().product();
    }
    let (low, high) = factors.split_at(factors.len() / 2);
    product(low) * product(high)
}

/// The product of polynomials, each given by its coefficients.
pub(crate) fn multiply_all(
    polynomials: &mut [Vec<UBig>],
    budget: &Budget,
) -> Result<Vec<UBig>, Stopped> {
    match polynomials {
        [] => Ok(vec![UBig::ONE]),
        [only] => Ok(std::mem::take(only)),
        _ => {
            let (low, high) = polynomials.split_at_mut(polynomials.len() / 2);
            let (low, high) = (multiply_all(low, budget)?, multiply_all(high, budget)?);
            multiply(&low, &high, budget)
        }
    }
}

/// Packs each polynomial into one integer, with room between the coefficients, and multiplies those.
fn multiply(a: &[UBig], b: &[UBig], budget: &Budget) -> Result<Vec<UBig>, Stopped> {
    let bits = |polynomial: &[UBig]| polynomial.iter().map(UBig::bit_len).max().unwrap_or(0);
    let slot = (bits(a) + bits(b) + a.len().min(b.len()).bit_len()).div_ceil(Word::BITS as usize);
    // Products of a few words are too quick to be worth reading the clock for.
    if slot * (a.len() + b.len()) > 64 {
        budget.check()?;
    }
    let pack = |polynomial: &[UBig]| {
        let mut words = vec![0; slot * polynomial.len()];
        for (slot, coefficient) in words.chunks_mut(slot).zip(polynomial) {
            slot[..coefficient.as_words().len()].copy_from_slice(coefficient.as_words());
        }
        UBig::from_words(&words)
    };
    let mut result: Vec<UBig> = watched_product([pack(a), pack(b)], budget)?
        .as_words()
        .chunks(slot)
        .map(UBig::from_words)
        .collect();
    result.resize(a.len() + b.len() - 1, UBig::ZERO);
    Ok(result)
}

/// The product of two integers. A multiplication cannot be interrupted, and in pieces it takes
/// several times as long, so a long one gets a thread that a stop leaves to end by itself.
fn watched_product(factors: [UBig; 2], budget: &Budget) -> Result<UBig, Stopped> {
    if factors[0].bit_len() + factors[1].bit_len() <= LONG_PRODUCT {
        return Ok(&factors[0] * &factors[1]);
    }
    let (factors, (send, receive)) = (Arc::new(factors), mpsc::channel());
    let shared = Arc::clone(&factors);
    if std::thread::Builder::new().spawn(move || send.send(&shared[0] * &shared[1])).is_ok() {
        loop {
            match receive.recv_timeout(POLL) {
                Ok(product) => return Ok(product),
                Err(mpsc::RecvTimeoutError::Timeout) => budget.check()?,
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
    }
    // The platform has no threads.
    Ok(&factors[0] * &factors[1])
}

/// The sum of `counts[i] * binomial(n, k - i)`, where every `k - i` lies in `0..=n`.
pub(crate) fn binomial_sum(counts: &[UBig], n: usize, k: usize) -> UBig {
    if counts.is_empty() {
        return UBig::ZERO;
    }
    let [_, below, sum] = ratio_sum(counts, n, k);
    binomial(n, k) * sum / below
}

/// `[above, below, sum]`, where `above / below` takes `binomial(n, k)` past the last count, and
/// `sum / below` is the binomial sum divided by `binomial(n, k)`.
fn ratio_sum(counts: &[UBig], n: usize, k: usize) -> [UBig; 3] {
    if let [count] = counts {
        return [k.into(), (n - k + 1).into(), count * (n - k + 1)];
    }
    let (first, second) = counts.split_at(counts.len() / 2);
    let [above, below, sum] = ratio_sum(first, n, k);
    let [next_above, next_below, next_sum] = ratio_sum(second, n, k - first.len());
    let sum = sum * &next_below + &above * next_sum;
    [above * next_above, below * next_below, sum]
}

/// `above / below` in lowest terms, as `a/b`, `0` or `1`.
pub(crate) fn fraction(above: &UBig, below: &UBig) -> String {
    let common = above.gcd(below);
    match (above / &common, below / &common) {
        (above, below) if below.is_one() => above.to_string(),
        (above, below) => format!("{above}/{below}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_product_is_right() {
        let power = |bits: usize| UBig::ONE << bits;
        let product = watched_product([power(LONG_PRODUCT), power(64) + 1u8], &Budget::new());
        assert!(product.unwrap() == power(LONG_PRODUCT + 64) + power(LONG_PRODUCT));
    }

    #[test]
    fn binomials_match_pascals_triangle() {
        let mut row = vec![UBig::ONE];
        for n in 0..200 {
            assert_eq!((0..=n).map(|k| binomial(n, k)).collect::<Vec<_>>(), row, "row {n}");
            assert_eq!(binomial_sum(&vec![UBig::ONE; n + 1], n, n), UBig::ONE << n);
            let inner = row.windows(2).map(|pair| &pair[0] + &pair[1]);
            row = [UBig::ONE].into_iter().chain(inner).chain([UBig::ONE]).collect();
        }
    }
}
