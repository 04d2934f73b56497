//! A position as the player sees it.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use certes_core::{Error, Result};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

/// The most rows, and the most columns, that a board may have.
pub(crate) const MAX_SIDE: usize = 10_000;

/// The most cells that a board may have: a hundred times the largest custom game in common use.
pub(crate) const MAX_CELLS: usize = 1_000_000;

/// A place on a board, counted from 0. In JSON it is `[row, column]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
}

impl Cell {
    /// The cell in `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.column)
    }
}

impl FromStr for Cell {
    type Err = Error;

    /// Reads `ROW,COLUMN`, with or without brackets.
    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| part.trim().parse().ok();
        text.trim()
            .trim_matches(['(', ')', '[', ']'])
            .split_once(',')
            .and_then(|(row, column)| Some(Self::new(number(row)?, number(column)?)))
            .ok_or_else(|| Error::invalid("expected a cell as ROW,COLUMN, such as 3,12"))
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.column].serialize(serializer)
    }
}

impl JsonSchema for Cell {
    fn schema_name() -> Cow<'static, str> {
        "Cell".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        <[usize; 2]>::json_schema(generator)
    }
}

/// What the player sees in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Square {
    /// Not opened.
    Hidden,
    /// Flagged by the player, who may be wrong.
    Flag,
    /// A mine that the game itself has shown.
    Mine,
    /// Opened, with this many mines around it.
    Clue(u8),
}

impl Square {
    /// The character that stands for this square in a `WxHxM` board.
    pub fn symbol(self) -> char {
        match self {
            Self::Hidden => '#',
            Self::Flag => 'F',
            Self::Mine => '?',
            Self::Clue(mines) => {
                char::from_digit(mines.into(), 10).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
        }
    }
}

/// A rectangle of squares and, if it is known, the number of mines among them.
///
/// A board is well formed but need not be possible: clues that clash are for
/// [`solve`](crate::solve) to report.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    height: usize,
    total: Option<usize>,
    squares: Vec<Square>,
}

impl Board {
    /// A board on which every cell is hidden. `total` counts all the mines, flagged or not.
    ///
    /// # Errors
    ///
    /// If the board has no cells, more than a million, or more than 10,000 along a side.
    pub fn new(width: usize, height: usize, total: Option<usize>) -> Result<Self> {
        check_size(width, height)?;
        Ok(Self { width, height, total, squares: vec![Square::Hidden; width * height] })
    }

    /// A board from its squares, row after row. The size has passed [`check_size`].
    pub(crate) fn from_squares(width: usize, total: Option<usize>, squares: Vec<Square>) -> Self {
        Self { width, height: squares.len() / width, total, squares }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of mines, flagged ones included, if it is known.
    pub fn total(&self) -> Option<usize> {
        self.total
    }

    /// States the number of mines, or forgets it.
    pub fn set_total(&mut self, total: Option<usize>) {
        self.total = total;
    }

    /// All the squares, row after row.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The square in `cell`, or `None` off the board.
    pub fn get(&self, cell: Cell) -> Option<Square> {
        self.contains(cell).then(|| self.squares[self.index(cell)])
    }

    /// Changes one square.
    ///
    /// # Errors
    ///
    /// If `cell` is off the board, or the square is a clue above 8.
    pub fn set(&mut self, cell: Cell, square: Square) -> Result<()> {
        self.check_cell(cell)?;
        if matches!(square, Square::Clue(9..)) {
            return Err(Error::invalid("a clue is a number from 0 to 8"));
        }
        self.put(cell, square);
        Ok(())
    }

    /// [`Self::set`] for a cell and a square that are known to be valid.
    pub(crate) fn put(&mut self, cell: Cell, square: Square) {
        let index = self.index(cell);
        self.squares[index] = square;
    }

    /// The mines that need no finding: those that the game shows, and the flags if `trust_flags`.
    pub(crate) fn mines_shown(&self, trust_flags: bool) -> usize {
        let shown =
            |&&square: &&Square| square == Square::Mine || trust_flags && square == Square::Flag;
        self.squares.iter().filter(shown).count()
    }

    fn contains(&self, cell: Cell) -> bool {
        cell.row < self.height && cell.column < self.width
    }

    pub(crate) fn check_cell(&self, cell: Cell) -> Result<()> {
        if self.contains(cell) {
            return Ok(());
        }
        Err(Error::invalid(format!("{cell} is off the board")).help(format!(
            "rows run from 0 to {} and columns from 0 to {}",
            self.height - 1,
            self.width - 1
        )))
    }

    /// Where `cell` is in [`squares`](Self::squares).
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row * self.width + cell.column
    }

    /// The cell at `index` in [`squares`](Self::squares).
    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.width, index % self.width)
    }

    /// The indices of the cells that touch the one at `index`, in ascending order.
    pub(crate) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let Cell { row, column } = self.cell(index);
        let width = self.width;
        let cols = column.saturating_sub(1)..(column + 2).min(width);
        (row.saturating_sub(1)..(row + 2).min(self.height))
            .flat_map(move |row| cols.clone().map(move |column| row * width + column))
            .filter(move |&other| other != index)
    }
}

/// Writes the `WxHxM` form, which [`Board::parse`] reads back. With no total the header is `WxH`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)?;
        if let Some(total) = self.total {
            write!(f, "x{total}")?;
        }
        writeln!(f)?;
        self.squares.chunks(self.width).try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(|square| square.symbol()).collect::<String>())
        })
    }
}

/// Refuses a size before anything is allocated for it.
pub(crate) fn check_size(width: usize, height: usize) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(Error::invalid("a board needs at least one row and one column"));
    }
    if width > MAX_SIDE || height > MAX_SIDE {
        return Err(Error::limit(format!("a board may have at most {MAX_SIDE} rows or columns")));
    }
    if width * height > MAX_CELLS {
        return Err(Error::limit(format!("a board may have at most {MAX_CELLS} cells")));
    }
    Ok(())
}
