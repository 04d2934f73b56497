//! A board as a counting problem: hidden cells are items, and clues are rules.

use certes_count::{Fact, Problem};

use crate::board::{Board, Cell, Square};

pub(crate) struct Model {
    pub problem: Problem,
    /// The cell of each item, in reading order.
    pub items: Vec<Cell>,
    /// The cell of each rule, in reading order. A clue that says nothing has no rule.
    pub clues: Vec<Cell>,
}

/// In the grid of item numbers, the marks for cells that are not items. No item has either bit.
const SAFE: u32 = 1 << 30;
const MINE: u32 = 1 << 31;

impl Model {
    /// Flags are taken as mines if `trust_flags`, and as items otherwise.
    pub(crate) fn new(board: &Board, trust_flags: bool) -> Self {
        // A safe border gives every cell eight neighbours.
        let stride = board.width() + 2;
        let mut grid = vec![SAFE; stride * (board.height() + 2)];
        let mut items = Vec::with_capacity(board.squares().len());
        let mut clues = Vec::with_capacity(board.squares().len());
        for (row, squares) in board.squares().chunks(board.width()).enumerate() {
            for (column, (&square, mark)) in
                squares.iter().zip(&mut grid[(row + 1) * stride + 1..]).enumerate()
            {
                match square {
                    Square::Clue(_) => clues.push(Cell::new(row, column)),
                    Square::Mine | Square::Flag if trust_flags || square == Square::Mine => {
                        *mark = MINE
                    }
                    _ => {
                        *mark = items.len() as u32;
                        items.push(Cell::new(row, column));
                    }
                }
            }
        }

        let mines = (board.squares().len() - items.len() - clues.len()) as i64;
        let mut problem = Problem::new(items.len());
        problem
            .set_total(board.total().map(|total| i64::try_from(total).unwrap_or(i64::MAX) - mines));
        clues.retain(|&cell| {
            let Square::Clue(clue) = board.squares()[board.index(cell)] else { return false };
            let block = &grid[cell.row * stride + cell.column..][..2 * stride + 3];
            let (mut members, mut count, mut left) = ([0; 8], 0, i32::from(clue));
            for offset in [0, 1, 2, stride, stride + 2, 2 * stride, 2 * stride + 1, 2 * stride + 2]
            {
                members[count % 8] = block[offset];
                count += usize::from(block[offset] < SAFE);
                left -= i32::from(block[offset] == MINE);
            }
            let speaks = count > 0 || left != 0;
            if speaks {
                problem.add_rule(members[..count].iter().copied(), left..=left);
            }
            speaks
        });
        Self { problem, items, clues }
    }

    pub(crate) fn item_cell(&self, fact: Fact) -> Cell {
        self.items[fact.item as usize]
    }

    pub(crate) fn clue_cells(&self, rules: &[u32]) -> Vec<Cell> {
        rules.iter().map(|&rule| self.clues[rule as usize]).collect()
    }
}
