//! Cells, clues and findings in words.

use certes_core::Outcome;
use certes_core::text::{list, plural, shortened_list};

use crate::board::{Board, Cell, Square};
use crate::solve::Analysis;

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

impl Analysis {
    /// The findings in a sentence or two.
    pub fn summary(&self) -> String {
        if let Some(conflict) = &self.conflict {
            return conflict.advice();
        }
        let mut summary = match (self.safe.len(), self.mines.len()) {
            (0, 0) if self.outcome == Outcome::Solved => "No hidden cell is certain.".to_owned(),
            (safe, mines) => {
                format!("Proved: {} and {}.", plural(safe, "safe cell"), plural(mines, "mine"))
            }
        };
        if self.outcome == Outcome::Unfinished {
            summary += match self.probability {
                Some(_) if self.layouts.is_some() && self.best.is_some() => {
                    " The search for the best move did not finish."
                }
                Some(_) => " The exact count did not finish.",
                None => " The work did not finish, so more may be certain.",
            };
        }
        summary
    }
}
