//! Tests that no plan needs.
//!
//! A test is covered by another that costs no more and whose outcome determines its own. Putting
//! the one in place of the other makes no path dearer, so some optimal plan does without it.

use std::cmp::Reverse;

use certes_core::Budget;
use ethnum::U256;
use rustc_hash::FxHashMap;

/// The cells that may be compared in all: under a second's work. Only a table with thousands of
/// nearly equal tests needs more, and then some covered tests go unreported.
const MAX_COMPARISONS: usize = 200_000_000;
/// So many are compared even after the budget has run out.
const SURE_COMPARISONS: usize = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Possible,
    /// The test has only one outcome.
    Constant,
    /// By this test, which is itself `Possible`.
    Covered(usize),
}

/// The need for each test. Each column numbers its outcomes in order of appearance.
pub(crate) fn needs(columns: &[&[u16]], costs: &[U256], budget: &Budget) -> Vec<Need> {
    let last_outcomes: Vec<u16> =
        columns.iter().map(|column| column.iter().copied().max().unwrap_or(0)).collect();
    let mut order: Vec<usize> = (0..columns.len()).collect();
    order.sort_by_key(|&test| (costs[test], Reverse(last_outcomes[test])));

    let mut needs = vec![Need::Constant; columns.len()];
    let (mut kept, mut twins) = (Vec::new(), FxHashMap::default());
    let (mut comparisons, mut scratch) = (0, Vec::new());
    for test in order.into_iter().filter(|&test| last_outcomes[test] > 0) {
        let column = columns[test];
        if comparisons > SURE_COMPARISONS && budget.check().is_err() {
            comparisons = MAX_COMPARISONS;
        }
        let cover = *twins.entry(column).or_insert_with(|| {
            let mut finer = kept
                .iter()
                .copied()
                .filter(|&other: &usize| last_outcomes[other] > last_outcomes[test]);
            let covers = |&other: &usize| {
                let agreed = if comparisons < MAX_COMPARISONS {
                    agreement(columns[other], column, &mut scratch)
                } else {
                    0
                };
                comparisons += agreed;
                agreed == column.len()
            };
            finer.find(covers).unwrap_or(test)
        });
        if cover == test {
            kept.push(test);
        }
        needs[test] = if cover == test { Need::Possible } else { Need::Covered(cover) };
    }
    needs
}

/// The number of leading rows over which `fine` determines `coarse`.
fn agreement(fine: &[u16], coarse: &[u16], implied: &mut Vec<u16>) -> usize {
    implied.clear();
    let agrees = |&(&fine, &coarse): &(&u16, &u16)| {
        if usize::from(fine) == implied.len() {
            implied.push(coarse);
        }
        implied[usize::from(fine)] == coarse
    };
    fine.iter().zip(coarse).take_while(agrees).count()
}
