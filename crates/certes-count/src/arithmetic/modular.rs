//! Exact integers from machine words.
//!
//! A computation is run once under each of several coprime moduli just below 2^64, and the Chinese
//! remainder theorem rebuilds the results. The first modulus is 2^64 itself, so a count that fits a
//! word takes one pass of ordinary arithmetic. Big integers appear only in the rebuilding.

use certes_core::parallel::for_each_in_order;
use certes_core::{Budget, Progress, Stopped};
use dashu_int::UBig;

use super::{Arithmetic, Factorials};

/// Arithmetic modulo `2^64 - gap`. Any word stands for its residue; none is reduced further.
#[derive(Clone, Copy)]
pub(crate) struct Modular {
    /// Below 2^31.
    gap: u64,
}

impl Modular {
    fn modulus(self) -> u128 {
        (1 << 64) - u128::from(self.gap)
    }

    /// A word congruent to `number`, since 2^64 is congruent to the gap.
    #[inline]
    fn fold(self, number: u128) -> u64 {
        let once = (number >> 64) * u128::from(self.gap) + u128::from(number as u64);
        let (twice, carry) = (once as u64).overflowing_add((once >> 64) as u64 * self.gap);
        twice + if carry { self.gap } else { 0 }
    }

    fn reduce(self, word: u64) -> u128 {
        u128::from(word) % self.modulus()
    }

    /// The inverse of `word`, if it is coprime to the modulus, which must be odd.
    fn inverse(self, word: u64) -> Option<u64> {
        let modulus = self.gap.wrapping_neg();
        let (mut a, mut b) = ((modulus, 0), (word % modulus, 1i128));
        while b.0 > 0 {
            (a, b) = (b, (a.0 % b.0, a.1 - i128::from(a.0 / b.0) * b.1));
        }
        (a.0 == 1).then(|| a.1.rem_euclid(modulus.into()) as u64)
    }
}

impl Arithmetic for Modular {
    type Number = u64;
    const ZERO: u64 = 0;

    fn small(self, number: u32) -> u64 {
        number.into()
    }

    fn big(self, number: &UBig) -> u64 {
        let words = number.as_words().iter().rev();
        words.fold(0, |high, &word| {
            self.fold(u128::from(high) << dashu_int::Word::BITS | u128::from(word))
        })
    }

    #[inline]
    fn mul_add(self, sum: u64, a: u64, b: u64) -> u64 {
        self.fold(u128::from(a) * u128::from(b) + u128::from(sum))
    }

    fn factorials(self, size: u32) -> Option<Factorials<u64>> {
        if self.gap == 0 {
            return None;
        }
        let mut plain = vec![1; size as usize + 1];
        for n in 1..plain.len() {
            plain[n] = self.mul_add(0, plain[n - 1], n as u64);
        }
        let mut inverse = vec![self.inverse(plain[size as usize])?; plain.len()];
        for n in (1..plain.len()).rev() {
            inverse[n - 1] = self.mul_add(0, inverse[n], n as u64);
        }
        Some(Factorials { plain, inverse })
    }
}

/// One modulus after the first, with what it takes to add its residues to those before it.
struct Stage {
    modular: Modular,
    /// The product of the moduli before, and its inverse under this one.
    product: UBig,
    inverse: u64,
}

/// The integers that `compute` gives the residues of. They must be below `2^bits`.
///
/// Under every modulus but the first, the numbers up to `invertible` have inverses.
pub(crate) fn reconstruct(
    bits: usize,
    invertible: u32,
    threads: usize,
    budget: &Budget,
    compute: impl Fn(Modular) -> Result<Vec<u64>, Stopped> + Sync,
) -> Result<Vec<UBig>, Stopped> {
    let mut numbers: Vec<UBig> = compute(Modular { gap: 0 })?.into_iter().map(UBig::from).collect();
    let stages = stages(bits, invertible, budget)?;
    let mut done = 0;
    for_each_in_order(
        &stages,
        threads,
        |stage| compute(stage.modular),
        |Stage { modular, product, inverse }, residues| {
            let mut ticker = budget.ticker();
            for (number, residue) in numbers.iter_mut().zip(residues?) {
                ticker.tick()?;
                let missing = modular.reduce(residue) + modular.modulus()
                    - modular.reduce(modular.big(number));
                *number +=
                    product * modular.reduce(modular.mul_add(0, modular.fold(missing), *inverse));
            }
            done += 1;
            budget.report(|| Progress::new("counting exactly", done, stages.len() as u64));
            Ok(())
        },
    )?;
    Ok(numbers)
}

/// Odd moduli that bring the product of all to at least `2^bits`.
fn stages(bits: usize, invertible: u32, budget: &Budget) -> Result<Vec<Stage>, Stopped> {
    let mut stages = Vec::new();
    let mut product = UBig::from(1u128 << 64);
    let has_no_small_factor = |gap: &u64| {
        (3..=u64::from(invertible)).step_by(2).all(|n| !gap.wrapping_neg().is_multiple_of(n))
    };
    let mut candidates = (1..).step_by(2).filter(has_no_small_factor).map(|gap| Modular { gap });
    // Every modulus is above 2^63.
    while 64 + 63 * stages.len() < bits {
        budget.check()?;
        let Some((modular, inverse)) =
            candidates.find_map(|modular| Some((modular, modular.inverse(modular.big(&product))?)))
        else {
            break;
        };
        let next = &product * modular.modulus();
        stages.push(Stage { modular, product: std::mem::replace(&mut product, next), inverse });
    }
    Ok(stages)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rebuilds_numbers_at_the_edge_of_their_bound() {
        for bits in [1, 63, 64, 65, 127, 128, 1000] {
            let largest = (UBig::ONE << bits) - 1u8;
            let wanted = [UBig::ZERO, &largest / 3u8, largest];
            let residues =
                |modular: Modular| Ok(wanted.iter().map(|number| modular.big(number)).collect());
            assert_eq!(reconstruct(bits, 99, 2, &Budget::new(), residues).unwrap(), wanted);
        }
    }

    #[test]
    fn multiplies_the_largest_words() {
        for modular in [0, 1, 59, (1 << 31) - 1].map(|gap| Modular { gap }) {
            for word in [u64::MAX, u64::MAX - 1, 1 << 63, !modular.gap] {
                let exact =
                    (u128::from(word) * u128::from(word) + u128::from(word)) % modular.modulus();
                assert_eq!(modular.reduce(modular.mul_add(word, word, word)), exact);
            }
        }
    }
}
