//! Optimal strategies for guessing games.
//!
//! A game is anything that implements [`Rules`]: secrets, guesses, and a reply for each pair. A
//! strategy must end by guessing the secret. [`Proof`] finds the one with the fewest guesses in
//! total or at worst, and [`advise`] ranks the next guess within a short budget.
//!
//! From the top down: `proof` and `ledger` go through the openings; `search` and `attempt` are the
//! branch and bound, helped by `cache`, `dominance` and `threads`; `scan` bounds every guess at a
//! position, using `bounds` and the vector `kernels`; `extract` turns the values into a [`Tree`].

mod advice;
mod attempt;
mod bounds;
mod cache;
mod dominance;
mod extract;
mod greedy;
mod kernels;
mod ledger;
mod pool;
mod proof;
mod rules;
mod scan;
mod search;
mod sizes;
mod split;
mod task;
mod threads;
mod tree;
mod worker;

pub use advice::{Advice, Choice, advise};
pub use bounds::NEVER;
pub use cache::Fact;
pub use ledger::{Opening, Record, Verdict};
pub use proof::Proof;
pub use rules::{Block, LANES, Mode, Move, Orbits, Rules};
pub use task::{Cuts, MAX_TURNS, Objective, Task};
pub use tree::Tree;
