//! Plans for distinct hypotheses, each with one outcome under each test.

mod adversary;
mod greedy;
mod improve;
mod layers;
mod matrix;
mod prizes;
mod problem;
mod scheduling;
mod sets;
mod subsets;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicIsize;

use certes_core::Budget;
use ethnum::U256;

use super::amount::Amount;
use super::graph::Pruning;
use super::meter::Meter;
use super::turns::{Solution, memory_shares, take_turns};
use crate::options::Objective;
use improve::Improver;
use layers::Layers;
use matrix::{Matrix, Tree};
use prizes::Minorities;
pub(crate) use problem::{Plan, Problem};
use sets::{Bits, Lists, Sets};
use subsets::Subsets;

/// The threads share the memory for subtrees, in parts that must not depend on how many there are.
const MAX_THREADS: usize = 8;
/// A table of this many rows is proved at once or not at all, so a bound with no search is worth its time.
const MIN_UNPROVABLE_ROWS: usize = 300;

/// Finds the tree of least cost, or the best that the budget allows.
pub(crate) fn solve(problem: &Problem, objective: Objective, budget: &Budget) -> Solution<Plan> {
    if problem.reach < u64::ENDLESS.widen() {
        solve_in(&Matrix::<u64>::new(problem, Pruning::ALL), objective, budget)
    } else {
        solve_in(&Matrix::<U256>::new(problem, Pruning::ALL), objective, budget)
    }
}

fn solve_in<A: Amount>(
    matrix: &Matrix<A>,
    objective: Objective,
    budget: &Budget,
) -> Solution<Plan> {
    match matrix.rows[..] {
        [row] => {
            Solution::new(Tree::leaf(matrix, row), A::ZERO, true).map(|tree| tree.to_plan(matrix))
        }
        _ if matrix.rows.len() <= Bits::CAPACITY => search::<A, Bits>(matrix, objective, budget),
        _ => search::<A, Lists<A>>(matrix, objective, budget),
    }
}

fn search<'a, A: Amount, S: Sets<'a, A>>(
    matrix: &'a Matrix<'a, A>,
    objective: Objective,
    budget: &Budget,
) -> Solution<Plan> {
    let meter = &mut Meter::new(budget);
    let idle = AtomicIsize::new(budget.thread_count().min(MAX_THREADS) as isize - 1);
    let mut improver =
        Improver::new(matrix, objective, memory_shares(budget).1 / MAX_THREADS, &idle);
    let tree = improver.first_tree(meter);
    let subsets = Subsets::<A, S>::new(matrix, &matrix.rows);
    let improve = |tree: &mut Tree<A>, meter: &mut Meter| improver.next_round(tree, meter);
    let is_bounded = objective == Objective::Expected && matrix.rows.len() >= MIN_UNPROVABLE_ROWS;
    let bound = || if is_bounded { sparse_bound::<A, S>(matrix, budget) } else { A::ZERO };
    take_turns(subsets, tree, improve, bound, objective, meter).map(|tree| tree.to_plan(matrix))
}

/// A bound on the expected cost of a sparse table, by prizes in each layer of the costs.
fn sparse_bound<'a, A: Amount, S: Sets<'a, A>>(matrix: &'a Matrix<'a, A>, budget: &Budget) -> A {
    let Some(minorities) = Minorities::new(matrix) else { return A::ZERO };
    let ((space, all), meter) = (S::new(matrix, &matrix.rows), &mut Meter::new(budget));
    let deeper = |class: &S::Set| {
        let rows: Vec<_> = space.members(class).collect();
        if meter.check().is_ok() { minorities.least_depth(&rows, meter) } else { A::ZERO }
    };
    Layers::new().bounds(matrix, &space, &all, matrix.tests.iter().copied(), deeper).0
}
