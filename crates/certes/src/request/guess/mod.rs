//! The requests about guessing games.

mod boards;
mod game;
mod next;
mod review;
mod saved;
mod solve;

pub use boards::GuessBoards;
pub use game::{GameFields, GameName, SecretPrior};
pub use next::{GuessNext, Turn};
pub use review::GuessReview;
pub use saved::{GuessCheck, GuessMerge, GuessVerify};
pub use solve::GuessSolve;
