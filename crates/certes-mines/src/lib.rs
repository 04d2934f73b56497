//! Exact Minesweeper and Gopher Hole analysis.
//!
//! [`solve`] finds every cell that a position proves, counts the layouts that fit it, and gives each
//! cell's chance of a mine. [`explain`] proves the same cells one small step at a time. Certainties
//! and counts come from exact arithmetic, however many clues they take.
//!
//! With [`SolveOptions::best`] it also finds the move most likely to win. [`play`] measures that
//! choice over seeded games, and a [`Game`] can be played a click at a time.
//! [`review`] judges a recorded game, and [`generate`] makes fields that need no guess.
//! A [`Screenshot`] gives the board in a picture.
//!
//! ```
//! use certes_core::Budget;
//! use certes_mines::{Board, Cell, ExplainOptions, SolveOptions, explain, solve};
//!
//! let board = Board::parse("3x2x2\n###\n121")?;
//! let analysis = solve(&board, &SolveOptions::new(), &Budget::new())?;
//! assert_eq!(analysis.safe, [Cell::new(0, 1)]);
//! assert_eq!(analysis.layouts.as_deref(), Some("1"));
//!
//! let hint = explain(&board, &ExplainOptions::new().hint(true), &Budget::new())?;
//! assert_eq!(hint.steps[0].clues, [Cell::new(1, 0), Cell::new(1, 1)]);
//! # Ok::<(), certes_core::Error>(())
//! ```

mod best;
mod board;
mod conflict;
mod draw;
mod explain;
mod model;
mod play;
mod probabilities;
mod read;
mod reduced;
mod review;
mod screenshot;
mod size;
mod solve;
mod wording;

pub use best::{Advice, Choice, Effort, Grade, Method, percentage};
pub use board::{Board, Cell, Square};
pub use conflict::{Conflict, Repair};
pub use draw::percent;
pub use explain::{ExplainOptions, Explanation, Step, explain};
pub use play::{
    Field, Game, GameState, GenerateOptions, Generated, PlayOptions, Replay, Score, Start,
    generate, play, play_field,
};
pub use probabilities::Probabilities;
pub use read::{Boards, Entry, Notation, QuestionMark};
pub use review::{Judgement, Recording, Review, ReviewedMove, review};
pub use screenshot::Screenshot;
pub use size::Size;
pub use solve::{Analysis, SolveOptions, Verdict, solve};
