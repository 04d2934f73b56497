//! Optimal play in Chess960 guessing, Mastermind, Bulls and Cows and Wordle.
//!
//! A [`Game`] holds the rules. During play, [`next`] says what remains in a [`Position`] and what to
//! guess. [`solve`] finds a whole [`Strategy`] and proves that none is better, and [`verify`] replays
//! one by the rules alone. [`certify`] writes the whole proof down, for [`check`]. [`review`] judges a
//! game that has been played, and [`next_on_boards`] advises on several secrets at once.
//!
//! ```
//! # use certes_core::{Budget, Error};
//! # use certes_guess as guess;
//! use guess::{Game, NextOptions, Position, SolveOptions, Strategy};
//!
//! let game = Game::mastermind(3, 4)?;
//! let position = Position::new(&game).after("112", "1,1")?.after("134", "0,2")?;
//! let advice = guess::next(&position, &NextOptions::new(), &Budget::new())?;
//! assert_eq!(advice.candidates, ["213", "311", "411"]);
//! assert!(advice.proved);
//!
//! let solution = guess::solve(&game, &SolveOptions::new(), &Budget::new())?;
//! let saved = solution.strategy.unwrap().to_json();
//! assert_eq!(guess::verify(&Strategy::parse(&saved)?).total, Some(206));
//! # Ok::<(), Error>(())
//! ```

mod boards;
mod certificate;
mod fast;
mod game;
mod next;
mod position;
mod protocol;
mod reply;
mod review;
mod solve;
mod strategy;
mod verify;
mod word_list;

pub use boards::{Board, Boards, BoardsAdvice, next_on_boards};
pub use certificate::{Check, certify, check};
pub use game::{Game, MastermindOptions};
pub use next::{Advice, Change, Choice, NextOptions, Repair, next};
pub use position::Position;
pub use protocol::{Protocol, Response};
pub use review::{Review, ReviewedMove, review};
pub use solve::{Checkpoint, Objective, Solution, SolveOptions, solve};
pub use strategy::Strategy;
pub use verify::{Verification, verify};
pub use word_list::WordList;
