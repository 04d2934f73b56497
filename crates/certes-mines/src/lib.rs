//! Exact Minesweeper and Gopher Hole analysis.
