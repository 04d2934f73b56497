//! The requests about Minesweeper.

mod boards;
mod explain;
mod play;
mod solve;

pub use boards::BoardFields;
pub use explain::MinesExplain;
pub use play::{MinesPlay, Preset};
pub use solve::MinesSolve;
