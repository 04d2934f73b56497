//! Optimal play in Chess960 guessing, Mastermind, Bulls and Cows and Wordle.

mod game;
mod next;
mod position;
mod protocol;
mod reply;
mod solve;
mod strategy;
mod word_list;

pub use game::Game;
pub use next::{Advice, Change, Choice, Correction, NextOptions, next};
pub use position::Position;
pub use protocol::{Protocol, Response};
pub use solve::{Checkpoint, Objective, Solution, SolveOptions, solve};
pub use strategy::{Strategy, Verification, verify};
pub use word_list::WordList;
