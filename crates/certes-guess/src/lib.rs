//! Optimal play in Chess960 guessing, Mastermind, Bulls and Cows and Wordle.

mod game;
mod reply;
mod solve;
mod strategy;
mod word_list;

pub use game::Game;
pub use strategy::{Strategy, Verification, verify};
pub use word_list::WordList;
