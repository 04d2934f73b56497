//! Optimal play in Chess960 guessing, Mastermind, Bulls and Cows and Wordle.

mod game;
mod solve;

pub use game::Game;
