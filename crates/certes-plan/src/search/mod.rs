//! Optimal question trees for a table of hypotheses by tests, with costs and weights.
//!
//! A greedy tree comes first. Then two searches take turns, each with twice the work of its last
//! turn: the exact one (`proof`) raises the lower bound, and the inexact one (`improve`) lowers
//! the cost of the tree. Small tables end in the first turn. Turns are measured in counted work,
//! not time, so a run that finishes always returns the same tree.

mod adversary;
mod amount;
mod bounds;
mod expected;
mod graph;
mod greedy;
mod improve;
mod layers;
mod matrix;
mod meter;
mod proof;
mod sets;
#[cfg(test)]
mod tests;
mod trunk;
mod worst;

use certes_core::{Budget, Progress};
use ethnum::U256;

use amount::Amount;
use improve::Improver;
use matrix::{Matrix, Tree};
use meter::{Halt, Meter};
use proof::Proof;
use sets::{Bits, Lists, Sets};

/// The work of the exact search's first turn: enough for most tables of a hundred rows.
const FIRST_TURN: u64 = 50_000_000;
/// After this many turns each, the exact search goes on alone.
const TURNS: u32 = 12;
/// The least work granted to breaking ties. It also gets as much as the proof took.
const TIE_WORK: u64 = 20_000_000;
/// The most bytes that a graph may hold, whatever the budget: its indices have 32 bits.
const LARGEST_GRAPH: usize = u32::MAX as usize;

/// The cost to be made least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// The sum over the hypotheses of weight times the cost of the tests that identify it.
    Expected,
    /// The greatest cost of identifying any hypothesis.
    Worst,
}

/// Distinct hypotheses with weights, and tests with costs.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    columns: Vec<Vec<u16>>,
    costs: Vec<U256>,
    weights: Vec<U256>,
    /// More than any number that the search computes.
    reach: U256,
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

/// The best tree found. It is optimal when its cost under the objective equals `lower_bound`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    /// The tree.
    pub plan: Plan,
    /// Its cost under [`Objective::Expected`].
    pub expected: U256,
    /// Its cost under [`Objective::Worst`].
    pub worst: U256,
    /// No tree costs less under the objective.
    pub lower_bound: U256,
    /// The tree is optimal, and no optimal tree is better under the other objective.
    pub tie_broken: bool,
}

/// The shortcuts of the exact search. Tests switch each off in turn.
#[derive(Clone, Copy, Debug)]
struct Cuts {
    code_bounds: bool,
    layers: bool,
    trunk: bool,
    adversary: bool,
    subset_bounds: bool,
    dominated_tests: bool,
    free_tests: bool,
}

impl Cuts {
    const ALL: Self = Self {
        code_bounds: true,
        layers: true,
        trunk: true,
        adversary: true,
        subset_bounds: true,
        dominated_tests: true,
        free_tests: true,
    };
}

/// Finds the tree of least cost, or the best that the budget allows.
pub(crate) fn solve(problem: &Problem, objective: Objective, budget: &Budget) -> Solution {
    if problem.reach < u64::ENDLESS.widen() {
        solve_in(&Matrix::<u64>::new(problem, Cuts::ALL), objective, budget)
    } else {
        solve_in(&Matrix::<U256>::new(problem, Cuts::ALL), objective, budget)
    }
}

fn solve_in<A: Amount>(matrix: &Matrix<A>, objective: Objective, budget: &Budget) -> Solution {
    match matrix.rows[..] {
        [row] => solution(matrix, &Tree::leaf(matrix, row), A::ZERO, true),
        _ if matrix.rows.len() <= Bits::CAPACITY => {
            take_turns::<A, Bits>(matrix, objective, budget)
        }
        _ => take_turns::<A, Lists<A>>(matrix, objective, budget),
    }
}

fn take_turns<'a, A: Amount, S: Sets<'a, A>>(
    matrix: &'a Matrix<'a, A>,
    objective: Objective,
    budget: &Budget,
) -> Solution {
    // Half for the proof and an eighth for a subtree's; the rest is room for arrays to grow.
    let memory = budget.memory().min(LARGEST_GRAPH);
    let meter = &mut Meter::new(budget);
    let mut improver = Improver::new(matrix, objective, memory / 8);
    let mut tree = improver.first_tree(meter);
    let mut proof = Proof::<A, S>::new(matrix, &matrix.rows, objective, memory / 2);

    for turn in 0..=TURNS {
        budget.report(|| progress(proof.floor(), tree.rank(objective).0));
        meter.grant(if turn < TURNS { FIRST_TURN << turn } else { u64::MAX });
        match proof.advance(&mut tree, meter) {
            Err(Halt::Spent | Halt::Full) if turn < TURNS => {}
            _ => break,
        }
        if improver.next_round(&mut tree, meter).is_err() {
            break;
        }
    }
    meter.grant(TIE_WORK.max(meter.done()));
    let optimal = proof.floor() == tree.rank(objective).0;
    let tie_broken = optimal && proof.break_tie(&mut tree, meter).is_ok();
    solution(matrix, &tree, proof.floor(), tie_broken)
}

fn progress<A: Amount>(floor: A, cost: A) -> Progress {
    let gap = 100.0 * (cost - floor).approximate() / cost.approximate().max(1.0);
    Progress::new(format!("improving a plan that is within {gap:.1}% of the best"), 0, 0)
}

fn solution<A: Amount>(matrix: &Matrix<A>, tree: &Tree<A>, floor: A, tie_broken: bool) -> Solution {
    Solution {
        plan: tree.to_plan(matrix),
        expected: tree.expected.widen(),
        worst: tree.worst.widen(),
        lower_bound: floor.widen(),
        tie_broken,
    }
}
