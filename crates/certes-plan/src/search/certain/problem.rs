//! What the search of a certain table is given, and what it returns.

use ethnum::U256;

use crate::search::amount::Amount;

/// Distinct hypotheses with weights, and tests with costs.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(super) columns: Vec<Vec<u16>>,
    pub(super) costs: Vec<U256>,
    pub(super) weights: Vec<U256>,
    /// More than any number that the search computes.
    pub(super) reach: U256,
}

impl Problem {
    /// `columns[test][hypothesis]` is an outcome, numbered from 0. There must be at least one
    /// hypothesis, fewer than 65,536 hypotheses and tests, and no two hypotheses alike.
    ///
    /// Returns `None` if the cost of some tree might not fit in 254 bits.
    pub(crate) fn new(
        columns: Vec<Vec<u16>>,
        costs: Vec<U256>,
        weights: Vec<U256>,
    ) -> Option<Self> {
        assert!((1..=usize::from(u16::MAX)).contains(&weights.len()));
        assert!(costs.len() <= usize::from(u16::MAX) && costs.len() == columns.len());
        let sum = |values: &[U256]| {
            values.iter().try_fold(U256::ONE, |sum, &value| sum.checked_add(value))
        };
        // A depth, which the bounds multiply by weights, is less than the number of hypotheses.
        let longest = sum(&costs)?.max(U256::from(weights.len() as u64));
        let reach = sum(&weights)?.checked_mul(longest).filter(|&reach| reach < U256::ENDLESS)?;
        Some(Self { columns, costs, weights, reach })
    }
}

/// A question tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Plan {
    /// This hypothesis is the only one left.
    Found(usize),
    /// Do a test.
    Ask {
        /// The test's index.
        test: usize,
        /// What to do after each outcome that can occur, in the order of the outcomes.
        branches: Vec<(u16, Plan)>,
    },
}
