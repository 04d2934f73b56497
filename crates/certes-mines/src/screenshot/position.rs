//! From the cells of a grid to a position, which the game's own logic must bear out.
//!
//! Invariant: a cell in doubt is hidden on the board, which only ever takes knowledge away.

use certes_core::Budget;
use certes_count::is_possible;
use certes_vision::Rgb;

use super::blanks::{self, Blank};
use super::counter;
use super::extent::{Grid, along};
use super::lattice::MIN_CELLS;
use super::marks::{Sign, signs};
use crate::board::{Board, Square};
use crate::model::Model;

/// A grid is no board if more than this share of its marks and cells cannot be read.
const MAX_DOUBT: f32 = 0.4;
/// Or if its numbers still clash once this many clashes are taken out.
const MAX_CLASHES: usize = 3;

pub(super) struct Position {
    pub board: Board,
    pub doubtful: Vec<bool>,
    pub notes: Vec<String>,
}

/// The position on `grid`, unless it is no Minesweeper board.
pub(super) fn read(picture: Rgb, grid: &Grid, budget: &Budget) -> Option<Position> {
    let [width, height] = grid.block.size();
    let board =
        Board::new(width, height, None).ok().filter(|_| width.min(height) >= MIN_CELLS as usize)?;
    let mut signs = signs(&grid.tiles);
    let blanks = blanks::judge(&board, &grid.tiles, &mut signs, budget);
    let mut position = Position { board, doubtful: vec![false; signs.len()], notes: Vec::new() };
    for (index, (&sign, &blank)) in signs.iter().zip(&blanks).enumerate() {
        let square = match (sign, blank) {
            (Sign::Number(number), _) => Square::Clue(number),
            (Sign::Flag, _) => Square::Flag,
            (Sign::Blank, Blank::Zero) => Square::Clue(0),
            (Sign::Blank, Blank::Hidden) | (Sign::Note, _) => continue,
            (Sign::Blank, Blank::Doubtful) | (Sign::Unreadable, _) => {
                position.doubtful[index] = true;
                continue;
            }
        };
        position.board.put(position.board.cell(index), square);
    }
    let count = |wanted: fn(&Sign) -> bool| signs.iter().filter(|sign| wanted(sign)).count();
    let (numbers, unreadable) =
        (count(|sign| matches!(sign, Sign::Number(_))), count(|sign| *sign == Sign::Unreadable));
    if position.doubts() as f32 > MAX_DOUBT * signs.len() as f32 || unreadable > 2 * numbers + 1 {
        return None;
    }
    if !grid.cut.is_empty() {
        position.doubt_cut_sides(grid);
    }
    position.check_numbers(budget)?;
    let total = counter::total(picture, &grid.block, count(|sign| *sign == Sign::Flag));
    // Nothing but its counter or its size tells an untouched board from any other grid.
    if numbers == 0
        && total.is_none()
        && (counter::usual_total([width, height]).is_none() || !is_uniform(grid))
    {
        return None;
    }
    // A flag that was not read would make the total too small.
    let is_whole = grid.cut.is_empty()
        && (unreadable + count(|sign| *sign == Sign::Note) == 0
            || total == counter::usual_total([width, height]));
    position.add_total(total.filter(|_| is_whole), budget);
    Some(position)
}

fn is_uniform(grid: &Grid) -> bool {
    grid.tiles.windows(2).all(|pair| pair[0].unlikeness(&pair[1]) < 60.0)
}

impl Position {
    pub(super) fn doubts(&self) -> usize {
        self.doubtful.iter().filter(|&&doubtful| doubtful).count()
    }

    fn doubt(&mut self, index: usize) {
        self.board.put(self.board.cell(index), Square::Hidden);
        self.doubtful[index] = true;
    }

    /// A number at a side that is cut off may count mines that are not in the picture.
    fn doubt_cut_sides(&mut self, grid: &Grid) {
        let [columns, rows] = &grid.block.cells;
        for [x, y] in grid.cut.iter().flat_map(|&side| along(&grid.block, side)) {
            let index = (y - rows.start) as usize * columns.len() + (x - columns.start) as usize;
            if matches!(self.board.squares()[index], Square::Clue(_)) {
                self.doubt(index);
            }
        }
        self.notes.push("the board seems to be cropped or covered, or shows no edge, so the numbers along that side and the counter are not used".to_owned());
    }

    /// No game shows numbers that clash. If these do, any of them may be misread, so all are doubted.
    fn check_numbers(&mut self, budget: &Budget) -> Option<()> {
        let mut rest = self.board.clone();
        for clashes in 0..=MAX_CLASHES {
            let model = Model::new(&rest, false);
            if is_possible(&model.problem, budget) != Ok(false) {
                if clashes > 0 {
                    let is_open =
                        |&index: &usize| matches!(self.board.squares()[index], Square::Clue(_));
                    let open: Vec<usize> = (0..self.doubtful.len()).filter(is_open).collect();
                    let board = self.board.to_string();
                    open.into_iter().for_each(|index| self.doubt(index));
                    self.notes.push(format!("the numbers clash as they were read, so none is used. Correct this and give it as text: {}", board.trim_end().replace('\n', " ")));
                }
                return Some(());
            }
            let conflict = certes_count::conflict(&model.problem, &[], budget);
            model
                .clue_cells(&conflict.rules)
                .into_iter()
                .for_each(|cell| rest.put(cell, Square::Hidden));
        }
        None
    }

    fn add_total(&mut self, total: Option<usize>, budget: &Budget) {
        self.board.set_total(total);
        if is_possible(&Model::new(&self.board, false).problem, budget) == Ok(false) {
            self.board.set_total(None);
        }
    }
}
