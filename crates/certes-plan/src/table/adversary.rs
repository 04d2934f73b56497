//! A lower bound on the worst case, from an adversary who gives every test its commonest outcome.
//!
//! Against it a test rules out a fixed few hypotheses, and the tests on one path must rule out all
//! but one: a weighted set cover. Prices on the hypotheses such that no test rules out more than it
//! costs are a solution of the dual programme, so their sum, less the survivor's, is a bound. It is
//! strong just where counting is weak: when most tests nearly always say the same thing.

use super::amount::Amount;
use super::matrix::{Matrix, Row, Test};

/// Scratch space, kept to spare allocations.
pub(super) struct Adversary<A> {
    pub rows: Vec<Row>,
    tally: Vec<u16>,
    /// What is left of each test's cost.
    unspent: Vec<A>,
    /// For each row, as bits, the tests that rule it out.
    ruled_out_by: Vec<u64>,
}

impl<A: Amount> Adversary<A> {
    pub(super) fn new() -> Self {
        Self { rows: Vec::new(), tally: Vec::new(), unspent: Vec::new(), ruled_out_by: Vec::new() }
    }

    /// The bound for `self.rows` under `tests`, of which there are at most 64.
    pub(super) fn bound(&mut self, matrix: &Matrix<A>, tests: impl Iterator<Item = Test>) -> A {
        self.unspent.clear();
        self.ruled_out_by.clear();
        self.ruled_out_by.resize(self.rows.len(), 0);
        for (bit, test) in tests.enumerate() {
            let (column, answer) = (matrix.column(test), self.commonest(matrix, test));
            for (tests, &row) in self.ruled_out_by.iter_mut().zip(&self.rows) {
                *tests |= u64::from(column[usize::from(row)] != answer) << bit;
            }
            self.unspent.push(matrix.cost(test));
        }
        // A row that few tests rule out takes its price from few others.
        self.ruled_out_by.sort_unstable_by_key(|tests| tests.count_ones());
        let (mut sum, mut dearest) = (A::ZERO, A::ZERO);
        for &tests in self.ruled_out_by.iter().filter(|&&tests| tests != 0) {
            let price = bits(tests).fold(A::ENDLESS, |price, bit| price.min(self.unspent[bit]));
            if price > A::ZERO {
                bits(tests).for_each(|bit| self.unspent[bit] = self.unspent[bit] - price);
                (sum, dearest) = (sum + price, dearest.max(price));
            }
        }
        // A row that nothing rules out is the survivor, and has no price.
        if self.ruled_out_by[0] == 0 { sum } else { sum - dearest }
    }

    fn commonest(&mut self, matrix: &Matrix<A>, test: Test) -> u16 {
        let column = matrix.column(test);
        let outcomes = self.rows.iter().map(|&row| column[usize::from(row)]);
        if matrix.arity(test) == 2 {
            return u16::from(2 * outcomes.map(usize::from).sum::<usize>() > self.rows.len());
        }
        self.tally.clear();
        self.tally.resize(matrix.arity(test), 0);
        outcomes.for_each(|outcome| self.tally[usize::from(outcome)] += 1);
        (0..self.tally.len()).max_by_key(|&outcome| self.tally[outcome]).unwrap_or(0) as u16
    }
}

fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let bit = mask.trailing_zeros();
            mask &= mask - 1;
            bit as usize
        })
    })
}
