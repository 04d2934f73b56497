//! Cells and clues in words.

use certes_core::text::{list, shortened_list};

use crate::board::{Board, Cell, Square};

/// "(1,2) and (1,3)", cut short if there are many.
pub(crate) fn cells(cells: &[Cell]) -> String {
    list(shortened_list(cells.iter(), "cell"), "and")
}

/// "the 2 at (3,4)".
pub(crate) fn clue(board: &Board, cell: Cell) -> String {
    format!("the {} at {cell}", board.get(cell).map_or('?', Square::symbol))
}

/// The phrases for a list of clues, cut short if there are many.
pub(crate) fn clues(board: &Board, cells: &[Cell]) -> Vec<String> {
    shortened_list(cells.iter().map(|&cell| clue(board, cell)), "clue")
}
