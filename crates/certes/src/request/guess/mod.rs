//! The requests about guessing games.

mod game;
mod next;
mod saved;
mod solve;

pub use game::{GameFields, GameName};
pub use next::{GuessNext, Turn};
pub use saved::{GuessMerge, GuessVerify};
pub use solve::GuessSolve;
