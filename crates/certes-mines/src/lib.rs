//! Exact Minesweeper and Gopher Hole analysis.

mod board;
mod read;

pub use board::{Board, Cell, MAX_CELLS, MAX_SIDE, Square};
pub use read::{Notation, Position, Positions};
