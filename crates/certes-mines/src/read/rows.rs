//! Rows of symbols to squares.

use std::ops::Range;

use certes_core::Result;
use certes_core::text::{Line, plural};

use super::entry::QuestionMark;
use crate::board::{Board, Square, check_size};

/// What may stand between the cells of a spaced row, and around it.
const SEPARATORS: [char; 9] = [' ', '\t', '\u{a0}', ',', ';', '[', ']', '"', '\''];

/// The symbols of one notation. A symbol that notations disagree about, such as `.`, belongs only
/// to the one that defines it, so that nothing is misread.
#[derive(Clone, Copy, PartialEq, Eq)]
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
            (_, b'#') | (Self::Headed | Self::Bare, b'H') | (Self::Bare, b'x' | b'?') => {
                Square::Hidden
            }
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
            Self::Bare => "`0` to `8`, `.` (zero), `x`, `?` or `#` (hidden), `*` or `F` (flag)",
            Self::View => "`1` to `8`, a space or `#`",
        }
    }

    /// Whether `line` could be a row.
    pub(super) fn spells(self, line: Line) -> bool {
        line.text.trim_start().bytes().all(|symbol| self.square(symbol).is_some())
    }

    /// Whether `line` could be a row with its cells apart, and is not a header such as `3 2 1`.
    pub(super) fn spells_spaced(self, line: Line) -> bool {
        let cells = || line.text.split(SEPARATORS).filter(|cell| !cell.is_empty());
        let heads = cells().count() <= 3 && cells().all(|cell| cell.parse::<u8>().is_ok());
        !heads && cells().all(|cell| self.spaced_square(cell).is_some())
    }

    /// A cell of a spaced row: a symbol, or one of ms_toollib's numbers.
    fn spaced_square(self, cell: &str) -> Option<Square> {
        match *cell.as_bytes() {
            [symbol] => self.square(symbol),
            [b'1', b'0' | b'2'] => Some(Square::Hidden),
            [b'1', b'1'] => Some(Square::Flag),
            _ => None,
        }
    }
}

/// A board being read. It grows with the rows that arrive, whatever a header promised.
pub(super) struct Rows {
    alphabet: Alphabet,
    question_mark: Option<QuestionMark>,
    width: Option<usize>,
    squares: Vec<Square>,
    /// Whether the cells stand apart. The first row decides for all, so that a space that stands
    /// for a zero is never taken for a gap.
    spaced: Option<bool>,
    notes: Vec<String>,
}

/// A board, and the doubts about its text.
pub(super) type Noted = (Board, Vec<String>);

impl Rows {
    /// With no `width`, the first row sets it.
    pub(super) fn new(
        alphabet: Alphabet,
        width: Option<usize>,
        question_mark: Option<QuestionMark>,
    ) -> Self {
        Self {
            alphabet,
            question_mark,
            width,
            squares: Vec::new(),
            spaced: None,
            notes: Vec::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.squares.is_empty()
    }

    /// Adds the row in the bytes `range` of `line`.
    pub(super) fn push(&mut self, line: Line, range: Range<usize>) -> Result<()> {
        let (row, before) = (&line.text[range.clone()], self.squares.len());
        let may_be_spaced = self.alphabet != Alphabet::View;
        let spaced = *self.spaced.get_or_insert_with(|| may_be_spaced && row.contains(SEPARATORS));
        if spaced {
            self.push_spaced(line, range.clone())?
        } else {
            self.push_close(line, range.clone())?
        }
        let found = self.squares.len() - before;
        let width = *self.width.get_or_insert(found);
        if found != width {
            let message = format!("expected {} in the row, found {found}", plural(width, "cell"));
            let start = if spaced { 0 } else { width.min(found) };
            return Err(line.error(range.start + start..range.end, message));
        }
        check_size(width, before / width.max(1) + 1).map_err(|error| line.blame(error))
    }

    fn push_close(&mut self, line: Line, range: Range<usize>) -> Result<()> {
        let (table, row) = (self.alphabet.squares(), &line.text[range.clone()]);
        if let Some(at) = row.bytes().position(|symbol| table[usize::from(symbol)].is_none()) {
            let found = &row[at..row.ceil_char_boundary(at + 1)];
            let message = format!("expected {}, found `{found}`", self.alphabet.expected());
            return Err(line.error(range.start + at..range.start + at + 1, message));
        }
        let start = self.squares.len();
        let square = |symbol| table[usize::from(symbol)].unwrap_or(Square::Hidden);
        self.squares.extend(row.bytes().map(square));
        for (at, _) in row.match_indices('?') {
            self.squares[start + at] = self.questioned();
        }
        Ok(())
    }

    fn push_spaced(&mut self, line: Line, range: Range<usize>) -> Result<()> {
        let row = &line.text[range.clone()];
        let has_symbols = row.contains(|c: char| !c.is_ascii_digit() && !SEPARATORS.contains(&c));
        let mut end = range.start;
        for piece in row.split_inclusive(SEPARATORS) {
            let (start, cell) = (end, piece.trim_end_matches(SEPARATORS));
            end += piece.len();
            let square = match (cell, self.alphabet.spaced_square(cell)) {
                ("", _)
                    if piece.starts_with([',', ';'])
                        && row[..start - range.start].ends_with([',', ';']) =>
                {
                    None
                }
                ("", _) => continue,
                ("?", _) => Some(self.questioned()),
                (_, square) => square.filter(|_| cell.len() == 1 || !has_symbols),
            };
            if cell == "12" {
                self.note("12, a cell marked safe, is read as hidden and judged afresh");
            }
            self.squares.push(square.ok_or_else(|| {
                let found =
                    if cell.is_empty() { "an empty cell".to_owned() } else { format!("`{cell}`") };
                let message = format!("expected {}, found {found}", self.alphabet.expected());
                line.error(start..start + cell.len().max(1), message)
                    .help("in rows of numbers alone, 10 is hidden and 11 a flag")
            })?);
        }
        Ok(())
    }

    /// What a `?` is.
    fn questioned(&mut self) -> Square {
        match (self.question_mark, self.alphabet) {
            (Some(QuestionMark::Mine), _) => Square::Mine,
            (None, Alphabet::Headed) => {
                self.note(
                    "`?` is read as a mine that the game has shown, and the answer rests on that. \
                     If it is an unknown cell, give `--question-mark hidden`; if not, \
                     `--question-mark mine`",
                );
                Square::Mine
            }
            _ => Square::Hidden,
        }
    }

    fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|it| it == note) {
            self.notes.push(note.to_owned());
        }
    }

    /// The board, once it has a row.
    pub(super) fn finish(mut self, total: Option<usize>) -> Noted {
        let width = self.width.unwrap_or(1);
        if self.alphabet == Alphabet::Bare && self.spaced == Some(true) {
            let height = self.squares.len() / width;
            let is_header = width == 3
                && self.squares[0] == Square::Clue(3)
                && matches!(self.squares[1], Square::Clue(rows) if usize::from(rows) + 1 == height);
            if is_header || counts_up(&self.squares[..width], 1) || counts_up(&self.squares, width)
            {
                self.note(
                    "the first row or column is read as cells, though it may be a heading; remove \
                     it, or put a line such as `30x16x99` above the board",
                );
            }
        }
        (Board::from_squares(width, total, self.squares), self.notes)
    }
}

/// Whether every `step`th square is a number one more than the last, as on a ruler.
fn counts_up(squares: &[Square], step: usize) -> bool {
    let ruler = || squares.iter().step_by(step).take(8);
    let starts_at =
        |first: u8| ruler().zip(first..).all(|(&square, number)| square == Square::Clue(number));
    ruler().len() >= 3 && (starts_at(0) || starts_at(1))
}
