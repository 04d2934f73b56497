//! Where the mines really are.

use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, Square};
use crate::size::Size;

/// What a game promises about its first click.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Start {
    /// The classic rule: it is safe. Self-play makes it in the top left corner.
    #[default]
    Corner,
    /// The modern rule: it is a zero. Self-play makes it at (3,3), or at (2,2) on a field no
    /// larger than intermediate.
    Opening,
}

impl Start {
    /// Where self-play clicks first. These are the cells for which win rates are published.
    pub(super) fn first_click(self, size: Size) -> Cell {
        let inset = match self {
            Self::Corner => 0,
            Self::Opening if size.width() * size.height() <= 16 * 16 => 2,
            Self::Opening => 3,
        };
        Cell::new(inset.min((size.height() - 1) / 2), inset.min((size.width() - 1) / 2))
    }

    /// Refuses a size at which the promise could not be kept for a click in the middle.
    pub(super) fn check(self, size: Size) -> Result<()> {
        let opening = size.width().min(3) * size.height().min(3);
        if self == Self::Opening && size.safe_cells() < opening {
            return Err(Error::invalid(format!("{size} has too many mines to leave an opening")));
        }
        Ok(())
    }
}

/// A whole field: the place of every mine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    size: Size,
    /// The field with every cell turned over.
    solution: Board,
}

impl Field {
    /// Reads an `.mbf` or `.abf` file: a byte each for the width and the height, two for the
    /// number of mines (high byte first), and then each mine's column and row.
    ///
    /// # Errors
    ///
    /// If the length does not fit the header, or a mine is off the field or listed twice.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let not_mbf = |why: String| {
            Error::invalid(format!("this is not an .mbf field: {why}"))
                .help("a position, as opposed to a whole field, is for `mines solve --best`")
        };
        let Some((&[width, height, high, low], places)) = bytes.split_first_chunk() else {
            return Err(not_mbf("it is shorter than the 4 bytes of a header".to_owned()));
        };
        let mines = usize::from(u16::from_be_bytes([high, low]));
        if places.len() != 2 * mines {
            let (expected, found) = (4 + 2 * mines, bytes.len());
            return Err(not_mbf(format!("its header calls for {expected} bytes, not {found}")));
        }
        let size = Size::new(width.into(), height.into(), mines)?;
        let cell = |place: &[u8]| Cell::new(place[1].into(), place[0].into());
        Self::from_cells(size, places.chunks_exact(2).map(cell)).map_err(|(number, cell, fault)| {
            let byte = 4 + 2 * number;
            Error::invalid(format!("the mine {cell} at byte {byte} is {fault}"))
        })
    }

    /// The field with mines in `cells`, which are as many as `size` says. A failure gives the
    /// number of a mine, its cell, and what is wrong with it.
    pub(crate) fn from_cells(
        size: Size,
        cells: impl Iterator<Item = Cell>,
    ) -> Result<Self, (usize, Cell, &'static str)> {
        let board = size.board();
        let mut mined = vec![false; board.squares().len()];
        for (number, cell) in cells.enumerate() {
            board.get(cell).ok_or((number, cell, "off the field"))?;
            if std::mem::replace(&mut mined[board.index(cell)], true) {
                return Err((number, cell, "listed twice"));
            }
        }
        Ok(Self::with_mines(size, (0..mined.len()).filter(|&index| mined[index])))
    }

    /// The field as an `.mbf` file, which Minesweeper Arbiter and JSMinesweeper open.
    ///
    /// # Errors
    ///
    /// If a side is longer than the 255 cells that the format allows.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let side = |cells| {
            u8::try_from(cells)
                .map_err(|_| Error::limit("an .mbf field may have at most 255 rows and columns"))
        };
        let mut bytes = vec![side(self.size.width())?, side(self.size.height())?];
        bytes.extend((self.size.mines() as u16).to_be_bytes());
        bytes.extend(self.mines().flat_map(|cell| [cell.column as u8, cell.row as u8]));
        Ok(bytes)
    }

    /// The cells of the mines, in reading order.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        let squares = self.solution.squares().iter().enumerate();
        squares
            .filter(|(_, square)| **square == Square::Mine)
            .map(|(index, _)| self.solution.cell(index))
    }

    /// A field drawn evenly from those that keep the promise of `start` for a click on `first`.
    /// `start` has passed its check, and `first` is on the field.
    pub(super) fn random(size: Size, start: Start, first: Cell, rng: &mut SplitMix64) -> Self {
        let reach = usize::from(start == Start::Opening);
        let board = size.board();
        let allowed = |&index: &usize| {
            let cell = board.cell(index);
            cell.row.abs_diff(first.row).max(cell.column.abs_diff(first.column)) > reach
        };
        let mut places: Vec<_> = (0..board.squares().len()).filter(allowed).collect();
        for laid in 0..size.mines() {
            let pick = laid + rng.below(places.len() - laid);
            places.swap(laid, pick);
        }
        Self::with_mines(size, places[..size.mines()].iter().copied())
    }

    pub(super) fn with_mines(size: Size, mines: impl Iterator<Item = usize>) -> Self {
        let board = size.board();
        let mut squares = vec![Square::Clue(0); board.squares().len()];
        for mine in mines {
            squares[mine] = Square::Mine;
            for other in board.neighbours(mine) {
                if let Square::Clue(number) = &mut squares[other] {
                    *number += 1;
                }
            }
        }
        Self { size, solution: Board::from_squares(size.width(), Some(size.mines()), squares) }
    }

    /// The columns, rows and mines.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The field with every cell turned over: each is a [`Square::Mine`] or a [`Square::Clue`].
    pub fn solution(&self) -> &Board {
        &self.solution
    }

    /// The number that a cell shows, or `None` for a mine.
    pub(crate) fn number(&self, cell: Cell) -> Option<u8> {
        match self.solution.get(cell) {
            Some(Square::Clue(number)) => Some(number),
            _ => None,
        }
    }
}

/// SplitMix64 (Steele, Lea and Flood). It is written out because a seed must give the same field
/// in every release, which no library's generator promises.
pub(super) struct SplitMix64(u64);

impl SplitMix64 {
    /// The generator for one game of a series. Nearby seeds give unrelated series.
    pub(super) fn new(seed: u64, game: u64) -> Self {
        Self(Self(Self(seed).next().wrapping_add(game)).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Uneven by at most one part in 2^44 on the largest field.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }
}
