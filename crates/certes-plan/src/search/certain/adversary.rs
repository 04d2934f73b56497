//! A lower bound on the worst case, from an adversary who gives every test its commonest outcome.
//!
//! Against it a test rules out a fixed few hypotheses, and the tests on one path must rule out all
//! but one: a weighted set cover, in which the order of the tests no longer matters. That is strong
//! just where counting is weak, when most tests nearly always say the same thing.
//!
//! The cover is searched briefly, branching on the hypothesis that the fewest tests rule out. Prices
//! on the hypotheses such that no test rules out more than it costs solve the dual programme, so
//! their sum, less the survivor's, bounds each branch.

use super::matrix::Matrix;
use super::sets::bits;
use crate::search::amount::Amount;
use crate::search::graph::{Row, Test};

/// The most branches searched for one bound; beyond it, expanding the set is cheaper.
const MAX_BRANCHES: u32 = 400;

/// Tests, as bits.
type Tests = u64;

/// Scratch space, kept to spare allocations.
pub(super) struct Adversary<A> {
    pub rows: Vec<Row>,
    tally: Vec<u16>,
    costs: Vec<A>,
    unspent: Vec<A>,
    /// For each row, the tests that rule it out; the rows with fewest come first.
    ruled_out_by: Vec<Tests>,
    branches: u32,
}

/// A cover in the making.
#[derive(Clone, Copy)]
struct Cover {
    taken: Tests,
    refused: Tests,
    /// The rows before this one are ruled out, but for the survivor.
    next_row: usize,
    has_survivor: bool,
}

impl<A: Amount> Adversary<A> {
    pub(super) const MAX_TESTS: usize = Tests::BITS as usize;

    pub(super) fn new() -> Self {
        let (costs, unspent) = (Vec::new(), Vec::new());
        Self {
            rows: Vec::new(),
            tally: Vec::new(),
            costs,
            unspent,
            ruled_out_by: Vec::new(),
            branches: 0,
        }
    }

    /// A bound for `self.rows` under `tests`, which are cheapest first, and the work that it took.
    /// No effort goes into raising it once it is above `allowance`, or cannot get there.
    pub(super) fn bound(
        &mut self,
        matrix: &Matrix<A>,
        tests: impl Iterator<Item = Test>,
        allowance: A,
    ) -> (A, usize) {
        self.costs.clear();
        self.ruled_out_by.clear();
        self.ruled_out_by.resize(self.rows.len(), 0);
        for (bit, test) in tests.enumerate() {
            let (column, answer) = (matrix.column(test), self.commonest(matrix, test));
            for (tests, &row) in self.ruled_out_by.iter_mut().zip(&self.rows) {
                *tests |= Tests::from(column[usize::from(row)] != answer) << bit;
            }
            self.costs.push(matrix.cost(test));
        }
        self.ruled_out_by.sort_unstable_by_key(|tests| tests.count_ones());
        self.branches = 0;
        let bound = self
            .search(Cover { taken: 0, refused: 0, next_row: 0, has_survivor: false }, allowance);
        (bound, self.rows.len() * (3 * self.costs.len() + 8 * self.branches as usize))
    }

    /// A lower bound on the cost of completing `cover`.
    fn search(&mut self, mut cover: Cover, allowance: A) -> A {
        let is_open = |tests: &Tests| tests & cover.taken == 0;
        let Some(skipped) = self.ruled_out_by[cover.next_row..].iter().position(is_open) else {
            return A::ZERO;
        };
        let floor = self.prices(cover);
        self.branches += 1;
        if floor > allowance || self.branches > MAX_BRANCHES {
            return floor;
        }
        let choices = self.ruled_out_by[cover.next_row + skipped] & !cover.refused;
        cover.next_row += skipped + 1;
        let mut least = A::ENDLESS;
        if !cover.has_survivor {
            least = self.search(
                Cover { refused: cover.refused | choices, has_survivor: true, ..cover },
                allowance,
            );
        }
        for bit in bits(choices.into()) {
            let cost = self.costs[bit];
            if least <= allowance {
                return floor;
            } else if cost > allowance {
                return least.min(cost).max(floor);
            }
            let rest =
                self.search(Cover { taken: cover.taken | 1 << bit, ..cover }, allowance - cost);
            least = least.min(cost.plus(rest));
            cover.refused |= 1 << bit;
        }
        least.max(floor)
    }

    fn prices(&mut self, cover: Cover) -> A {
        self.unspent.clone_from(&self.costs);
        let (mut sum, mut dearest, mut survivors) =
            (A::ZERO, A::ZERO, usize::from(cover.has_survivor));
        let mut spent: Tests = 0;
        for &tests in &self.ruled_out_by[cover.next_row..] {
            if tests & (cover.taken | spent) != 0 {
                continue;
            }
            let tests = bits((tests & !cover.refused).into());
            let Some(price) = tests.clone().map(|bit| self.unspent[bit]).min() else {
                survivors += 1;
                continue;
            };
            for bit in tests {
                self.unspent[bit] = self.unspent[bit] - price;
                spent |= Tests::from(self.unspent[bit] == A::ZERO) << bit;
            }
            (sum, dearest) = (sum + price, dearest.max(price));
        }
        match survivors {
            0 => sum - dearest,
            1 => sum,
            _ => A::ENDLESS,
        }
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
