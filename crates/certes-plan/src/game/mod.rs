//! Optimal strategies for guessing games.

mod tree;

pub use tree::Tree;

/// A guess and the reply that it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The number of the guess.
    pub guess: u32,
    /// The game's code for the reply.
    pub reply: u32,
}
