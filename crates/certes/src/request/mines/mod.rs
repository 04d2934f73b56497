//! The requests about Minesweeper.

mod boards;
mod explain;
mod generate;
mod play;
mod review;
mod solve;

pub use boards::{BoardFields, MinesPosition};
pub use explain::MinesExplain;
pub use generate::MinesGenerate;
pub use play::{MinesPlay, Preset};
pub use review::MinesReview;
pub use solve::MinesSolve;
