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

/// What an item and a known mine add to the tally of a block. Nine of either fit in half a byte.
const ITEM: u8 = 1;
const MINE: u8 = 16;

impl Model {
    /// Flags are taken as mines if `trust_flags`, and as items otherwise.
    pub(crate) fn new(board: &Board, trust_flags: bool) -> Self {
        // A safe border gives every cell eight neighbours.
        let (width, stride) = (board.width(), board.width() + 2);
        let size = stride * (board.height() + 2);
        let (mut kinds, mut numbers) = (vec![0; size], vec![0; size]);
        // No branch depends on a square, since a processor cannot guess a board.
        let mut items = vec![Cell::new(0, 0); board.squares().len()];
        let (mut count, mut mines) = (0, 0);
        for (row, squares) in board.squares().chunks(width).enumerate() {
            let first = (row + 1) * stride + 1;
            let places = kinds[first..].iter_mut().zip(&mut numbers[first..]);
            for (column, (&square, (kind, number))) in squares.iter().zip(places).enumerate() {
                let is_mine =
                    matches!(square, Square::Mine) | matches!(square, Square::Flag) & trust_flags;
                let is_item = !is_mine & !matches!(square, Square::Clue(_));
                *kind = ITEM * u8::from(is_item) + MINE * u8::from(is_mine);
                (*number, items[count]) = (count as u32, Cell::new(row, column));
                count += usize::from(is_item);
                mines += i64::from(is_mine);
            }
        }
        items.truncate(count);

        let across: Vec<u8> =
            kinds.windows(3).map(|three| three[0] + three[1] + three[2]).collect();
        let (mut clues, mut count) = (vec![Cell::new(0, 0); board.squares().len()], 0);
        for (row, squares) in board.squares().chunks(width).enumerate() {
            let [above, level, below] = [0, 1, 2].map(|it| &across[(row + it) * stride..][..width]);
            for (column, &square) in squares.iter().enumerate() {
                let tally = above[column] + level[column] + below[column];
                let met = if let Square::Clue(clue) = square { MINE * clue } else { tally };
                clues[count] = Cell::new(row, column);
                count += usize::from(tally != met);
            }
        }
        clues.truncate(count);

        let mut problem = Problem::new(items.len());
        problem
            .set_total(board.total().map(|total| i64::try_from(total).unwrap_or(i64::MAX) - mines));
        for &cell in &clues {
            let Square::Clue(clue) = board.squares()[board.index(cell)] else { continue };
            let corner = cell.row * stride + cell.column;
            let (mut members, mut count, mut left) = ([0; 8], 0, i32::from(clue));
            for offset in [0, 1, 2, stride, stride + 2, 2 * stride, 2 * stride + 1, 2 * stride + 2]
            {
                members[count % 8] = numbers[corner + offset];
                count += usize::from(kinds[corner + offset] == ITEM);
                left -= i32::from(kinds[corner + offset] == MINE);
            }
            problem.add_rule(members[..count].iter().copied(), left..=left);
        }
        Self { problem, items, clues }
    }

    pub(crate) fn item_cell(&self, fact: Fact) -> Cell {
        self.items[fact.item as usize]
    }

    pub(crate) fn clue_cells(&self, rules: &[u32]) -> Vec<Cell> {
        rules.iter().map(|&rule| self.clues[rule as usize]).collect()
    }
}
