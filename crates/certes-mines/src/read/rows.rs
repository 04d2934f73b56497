//! Rows of symbols to squares.

use std::ops::Range;

use certes_core::Result;
use certes_core::text::{Line, plural};

use crate::board::{Board, Square, check_size};

/// The symbols of one notation. A symbol that notations disagree about, such as `.`, belongs only
/// to the one that defines it, so that nothing is misread.
#[derive(Clone, Copy)]
pub(super) enum Alphabet {
    Headed,
    Bare,
    View,
}

impl Alphabet {
    const fn square(self, symbol: u8) -> Option<Square> {
        Some(match (self, symbol) {
            (_, b'0'..=b'8') => Square::Clue(symbol - b'0'),
            (Self::Bare, b'.') | (Self::View, b' ') => Square::Clue(0),
            (_, b'#') | (Self::Headed | Self::Bare, b'H') | (Self::Bare, b'x') => Square::Hidden,
            (Self::Headed | Self::Bare, b'F' | b'*') | (Self::Headed, b'O') => Square::Flag,
            (Self::Headed, b'?' | b'I') => Square::Mine,
            _ => return None,
        })
    }

    /// [`Self::square`] for every byte, because branching on each symbol mispredicts.
    const fn table(self) -> [Option<Square>; 256] {
        let mut table = [None; 256];
        let mut symbol = 0;
        while symbol < table.len() {
            table[symbol] = self.square(symbol as u8);
            symbol += 1;
        }
        table
    }

    fn squares(self) -> &'static [Option<Square>; 256] {
        match self {
            Self::Headed => const { &Self::Headed.table() },
            Self::Bare => const { &Self::Bare.table() },
            Self::View => const { &Self::View.table() },
        }
    }

    fn expected(self) -> &'static str {
        match self {
            Self::Headed => "`0` to `8`, `#` or `H` (hidden), `F` (flag) or `?` (shown mine)",
            Self::Bare => "`0` to `8`, `.` (zero), `x` or `#` (hidden), `*` or `F` (flag)",
            Self::View => "`1` to `8`, a space or `#`",
        }
    }

    /// Whether `line` could be a row.
    pub(super) fn spells(self, line: Line) -> bool {
        line.text.trim_start().bytes().all(|symbol| self.square(symbol).is_some())
    }
}

/// A board being read. It grows with the rows that arrive, whatever a header promised.
pub(super) struct Rows {
    alphabet: Alphabet,
    width: Option<usize>,
    squares: Vec<Square>,
}

impl Rows {
    /// With no `width`, the first row sets it.
    pub(super) fn new(alphabet: Alphabet, width: Option<usize>) -> Self {
        Self { alphabet, width, squares: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.squares.is_empty()
    }

    /// Adds the row in the bytes `range` of `line`.
    pub(super) fn push(&mut self, line: Line, range: Range<usize>) -> Result<()> {
        let table = self.alphabet.squares();
        let row = &line.text[range.clone()];
        if let Some(at) = row.bytes().position(|symbol| table[usize::from(symbol)].is_none()) {
            let found = &row[at..row.ceil_char_boundary(at + 1)];
            let message = format!("expected {}, found `{found}`", self.alphabet.expected());
            return Err(line.error(range.start + at..range.start + at + 1, message));
        }
        let width = *self.width.get_or_insert(row.len());
        if row.len() != width {
            let message =
                format!("expected {} in the row, found {}", plural(width, "cell"), row.len());
            return Err(line.error(range.start + width.min(row.len())..range.end, message));
        }
        check_size(width, self.squares.len() / width + 1).map_err(|error| line.blame(error))?;
        let square = |symbol| table[usize::from(symbol)].unwrap_or(Square::Hidden);
        self.squares.extend(row.bytes().map(square));
        Ok(())
    }

    /// The board, once it has a row.
    pub(super) fn finish(self, total: Option<usize>) -> Board {
        Board::from_squares(self.width.unwrap_or(1), total, self.squares)
    }
}
