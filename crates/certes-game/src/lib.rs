//! Optimal strategies for guessing games.
//!
//! A game is anything that implements [`Rules`]: secrets, guesses, and a reply for each pair. A
//! strategy must end by guessing the secret. [`Proof`] finds the one with the fewest guesses in
//! total or at worst, and [`advise`] ranks the next guess within a short budget.
//!
//! From the top down: `proof` and `ledger` go through the openings; `search` and `attempt` are the
//! branch and bound, helped by `cache`, `dominance` and `threads`; `scan` bounds every guess at a
//! position, using `bounds` and the vector `kernels`; `extract` turns the values into a [`Tree`].
//! Where secrets have weights, `weights` and `weighing` give the bounds. Beside these, `certify`
//! writes a lower bound's `evidence` down, and `boards` advises on several secrets at once.

mod advice;
mod attempt;
mod boards;
mod bounds;
mod cache;
mod certify;
mod consistent;
mod dominance;
mod evidence;
mod extract;
mod greedy;
mod kernels;
mod ledger;
mod pool;
mod proof;
mod ranking;
mod root;
mod rules;
mod scan;
mod search;
mod sizes;
mod split;
mod task;
mod threads;
mod tree;
mod weighing;
mod weights;
mod worker;

pub use advice::{Advice, Choice, advise};
pub use boards::{BoardsAdvice, advise_boards};
pub use bounds::{Cost, MAX_WEIGHT, NEVER};
pub use cache::Fact;
pub use certify::certify;
pub use evidence::{Claim, Evidence};
pub use ledger::{Opening, Record, Verdict};
pub use proof::Proof;
pub use rules::{Block, LANES, Mode, Move, Orbits, Rules};
pub use task::{Cuts, MAX_TURNS, Objective, Task};
pub use tree::Tree;
