//! Exact counting under rules of the form "between lo and hi of these items are true".
//!
//! The engine behind Minesweeper and counting puzzles. It propagates, merges the items that the same
//! rules see, splits what is left into components, and eliminates variables along a plan. The
//! elimination is written down once, as a circuit, and evaluated in whichever arithmetic a question
//! needs: booleans for certainties, floats for probabilities, residues for exact counts. One
//! backward pass answers for every item.
//!
//! Compiling to clauses for a general model counter was rejected: it loses both the merged groups
//! and the cheap treatment of the total. Clause learning is used only where counting does not fit.
//!
//! This crate is an implementation detail. Depend on `certes`, which re-exports what is promised.
//!
//! ```
//! use certes_core::Budget;
//! use certes_count::{Goal, Problem, solve};
//!
//! let mut problem = Problem::new(3);
//! problem.add_rule([0, 1], 1..=1);
//! problem.add_rule([0, 1, 2], 1..=1);
//! let solution = solve(&problem, Goal::Counts, &Budget::new());
//! assert_eq!(solution.values, [None, None, Some(false)]);
//! assert_eq!(solution.count.as_deref(), Some("2"));
//! ```

mod arithmetic;
mod circuit;
mod conflict;
mod explain;
mod failure;
mod lists;
mod measure;
mod network;
mod packing;
mod plan;
mod problem;
mod propagate;
mod search;
mod solve;
mod unconstrained;

pub use conflict::{Conflict, conflict};
pub use explain::{Argument, Explanation, Link, Step, Until, explain};
pub use problem::{Fact, Problem};
pub use solve::{Goal, Nearest, Solution, is_possible, nearest_totals, solve};
