//! How the items that no rule sees take up the rest of the total.

use std::ops::Range;

use dashu_int::UBig;

use crate::arithmetic::Wide;
use crate::arithmetic::big::{binomial, binomial_sum};

/// The unconstrained set, set against the coefficients of the circuit's root.
#[derive(Clone, Copy)]
pub(crate) struct Unconstrained {
    pub size: usize,
    /// The true items that the first coefficient leaves to the unconstrained set; each next one leaves one fewer.
    /// `None` with no total, when the root has one coefficient and the set is free.
    pub left: Option<i64>,
    pub coefficients: usize,
}

impl Unconstrained {
    /// The coefficients that leave the unconstrained set a number that it can hold.
    pub(crate) fn fitting(self) -> Range<usize> {
        let Some(left) = self.left else { return 0..1 };
        let clamp = |index: i64| index.clamp(0, self.coefficients as i64) as usize;
        clamp(left.saturating_sub(self.size as i64))..clamp(left.saturating_add(1))
    }

    /// The numbers of false and of true items in the unconstrained set under a fitting coefficient. With no total it
    /// holds as many of one as of the other on average, and says so with one of each.
    pub(crate) fn split(self, coefficient: usize) -> [usize; 2] {
        self.left.map_or([1, 1], |left| {
            let held = left as usize - coefficient;
            [self.size - held, held]
        })
    }

    /// For each coefficient, the ways to fill the unconstrained set, up to a common factor.
    pub(crate) fn relative_ways(self) -> Vec<Wide> {
        let mut ways = vec![Wide::ZERO; self.coefficients];
        let mut next = Wide::ONE;
        for coefficient in self.fitting() {
            ways[coefficient] = next;
            let [empty, held] = self.split(coefficient);
            next = next * Wide::new(held as f64 / (empty + 1) as f64);
        }
        ways
    }

    /// For each coefficient, the ways to fill the unconstrained set.
    pub(crate) fn ways(self) -> Vec<UBig> {
        if self.left.is_none() {
            return vec![UBig::ONE << self.size];
        }
        let mut ways = vec![UBig::ZERO; self.coefficients];
        let mut next = None;
        for coefficient in self.fitting() {
            let [empty, held] = self.split(coefficient);
            ways[coefficient] = next.unwrap_or_else(|| binomial(self.size, held));
            next = Some(&ways[coefficient] * held / (empty + 1));
        }
        ways
    }

    /// The number of solutions, given the root's exact coefficients.
    pub(crate) fn solutions(self, counts: &[UBig]) -> UBig {
        let fitting = self.fitting();
        match self.left {
            _ if fitting.is_empty() => UBig::ZERO,
            Some(_) => {
                binomial_sum(&counts[fitting.clone()], self.size, self.split(fitting.start)[1])
            }
            None => &counts[0] << self.size,
        }
    }

    /// The rest of a set that is not empty, once one of its items is true.
    pub(crate) fn with_one_true(self) -> Self {
        Self { size: self.size - 1, left: self.left.map(|left| left - 1), ..self }
    }
}
