//! The shape of a game.

use std::fmt;
use std::str::FromStr;

use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::board::{Board, Square, check_size};

/// The shape of a game: its columns, rows and mines. At least one cell is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Size {
    width: usize,
    height: usize,
    mines: usize,
}

impl Size {
    /// 9 by 9 with 10 mines.
    pub const BEGINNER: Self = Self { width: 9, height: 9, mines: 10 };
    /// 16 by 16 with 40 mines.
    pub const INTERMEDIATE: Self = Self { width: 16, height: 16, mines: 40 };
    /// 30 by 16 with 99 mines.
    pub const EXPERT: Self = Self { width: 30, height: 16, mines: 99 };

    /// A custom size.
    ///
    /// # Errors
    ///
    /// If a [`Board`] cannot have that size, or the mines would leave no cell safe.
    pub fn new(width: usize, height: usize, mines: usize) -> Result<Self> {
        check_size(width, height)?;
        if mines >= width * height {
            return Err(Error::invalid(format!(
                "a {width}x{height} field has room for at most {} and a safe cell",
                certes_core::text::plural(width * height - 1, "mine")
            )));
        }
        Ok(Self { width, height, mines })
    }

    /// Reads `WxHxM`, `beginner`, `intermediate` or `expert`.
    ///
    /// # Errors
    ///
    /// If the text is none of those, or [`Size::new`] refuses it.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim().to_ascii_lowercase();
        let numbers: Option<Vec<_>> = text.split('x').map(|part| part.parse().ok()).collect();
        match (text.as_str(), numbers.as_deref()) {
            ("beginner", _) => Ok(Self::BEGINNER),
            ("intermediate", _) => Ok(Self::INTERMEDIATE),
            ("expert", _) => Ok(Self::EXPERT),
            (_, Some(&[width, height, mines])) => Self::new(width, height, mines),
            _ => Err(Error::invalid("expected columns, rows and mines as WxHxM, such as 30x16x99")),
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height
    }

    /// The number of mines.
    pub fn mines(self) -> usize {
        self.mines
    }

    pub(crate) fn safe_cells(self) -> usize {
        self.width * self.height - self.mines
    }

    /// A board of this size with nothing opened.
    pub(crate) fn board(self) -> Board {
        let squares = vec![Square::Hidden; self.width * self.height];
        Board::from_squares(self.width, Some(self.mines), squares)
    }
}

/// Writes `WxHxM`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}x{}", self.width, self.height, self.mines)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}
