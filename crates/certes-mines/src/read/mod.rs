//! Text to boards. The first line of each board tells its notation.
//!
//! A fault spoils one board only: the reader skips to where the next one starts.

mod entry;
mod lines;
mod record;
mod rows;

use std::io::Read;

use certes_core::text::{Line, Lines, plural};
use certes_core::{Error, Result};

pub use self::entry::{Entry, Notation, QuestionMark};
use self::lines::{
    between_posts, content, fence, header, is_header, opens, resembles_header, starts_with,
};
use self::record::{Record, relocate};
use self::rows::{Alphabet, Noted, Rows};
use crate::board::Board;

/// The most bytes in JSON or a list that is spread over lines: as many as in a single line.
const MAX_SPREAD: usize = 16 << 20;

/// The boards of a text, in any mixture of notations.
///
/// It never waits for more input than the board it returns, unless that board is
/// [bare](Notation::Bare), so a program can answer a pipe that stays open.
pub struct Boards<R> {
    lines: Lines<R>,
    /// The width of a view whose top fence has been read already.
    open_view: Option<usize>,
    notation: Option<Notation>,
    /// The notation of a malformed board whose rest is still to be skipped. Its fault is told first,
    /// since skipping may have to wait for more input.
    spoilt: Option<Notation>,
    question_mark: Option<QuestionMark>,
}

impl Board {
    /// Reads one board in any [`Notation`].
    ///
    /// # Errors
    ///
    /// With the line and column, if the text is malformed, too large, or not exactly one board.
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Boards::new(text.as_bytes()).only()?.board)
    }
}

impl<R: Read> Boards<R> {
    /// Reads from `source`, which may be UTF-8, UTF-16 or Windows-1252.
    pub fn new(source: R) -> Self {
        Self::from_lines(Lines::new(source))
    }

    fn from_lines(lines: Lines<R>) -> Self {
        Self { lines, open_view: None, notation: None, spoilt: None, question_mark: None }
    }

    /// Says what `?` stands for. Unless this is called, it is a shown mine under a `WxHxM` header,
    /// with a [note](Entry::notes), and hidden elsewhere.
    #[must_use]
    pub fn question_mark(mut self, meaning: QuestionMark) -> Self {
        self.question_mark = Some(meaning);
        self
    }

    /// Whether the next board may have to be waited for: the time to flush answers.
    pub fn is_drained(&self) -> bool {
        self.lines.is_drained()
    }

    /// The notation of the board last read, even if it was malformed.
    pub fn notation(&self) -> Option<Notation> {
        self.notation
    }

    /// The one board of the text.
    ///
    /// # Errors
    ///
    /// With the line and column, if the text is malformed, too large, or not exactly one board.
    pub fn only(mut self) -> Result<Entry> {
        let first = self.next().ok_or_else(|| Error::invalid("expected a board").at(1, 1))??;
        let line = self.lines.current().number;
        match self.next().transpose()? {
            None => Ok(first),
            Some(_) => Err(Error::invalid("expected one board, found more").at(line + 1, 1)),
        }
    }

    fn read(&mut self) -> Result<Option<Entry>> {
        if let Some(notation) = self.spoilt.take() {
            self.skip_rest(notation);
        }
        let Some(notation) = self.find_start()? else { return Ok(None) };
        self.notation = Some(notation);
        let board = match notation {
            Notation::Record => return self.read_record().map(Some),
            Notation::Array => self.read_array(),
            Notation::Headed => self.read_headed(),
            Notation::Bare => self.read_bare(self.rows(Alphabet::Bare, None)),
            Notation::View => self.read_view(),
        };
        let notation = self.notation.unwrap_or(notation);
        if board.is_err() && self.open_view.is_none() {
            self.spoilt = Some(notation);
        }
        let (board, notes) = board?;
        Ok(Some(Entry { board, name: None, notation, notes }))
    }

    fn rows(&self, alphabet: Alphabet, width: Option<usize>) -> Rows {
        Rows::new(alphabet, width, self.question_mark)
    }

    fn read_record(&mut self) -> Result<Entry> {
        // Only a lone brace promises more lines. A broken line of a pipe is answered at once.
        let number = self.lines.current().number;
        let spread = (self.lines.current().text.trim() == "{")
            .then(|| self.join_lines(['{', '}']))
            .transpose()?;
        let line = spread.as_ref().map_or(self.lines.current(), |text| Line::new(number, text));
        let record = Record::parse(line)?;
        let text = record.text();
        let board = if text.contains('{') {
            Err(Error::invalid("expected a board, found JSON"))
        } else {
            Boards { question_mark: self.question_mark, ..Boards::new(text.as_bytes()) }.only()
        };
        let mut board = board
            .map(|entry| (entry.board, entry.notes))
            .map_err(|error| relocate(&error, line))?;
        record.add_total(&mut board);
        Ok(Entry {
            board: board.0,
            name: record.name(),
            notation: Notation::Record,
            notes: board.1,
        })
    }

    fn read_array(&mut self) -> Result<Noted> {
        let number = self.lines.current().number;
        let text = self.join_lines(['[', ']'])?;
        let (line, mut rows) = (Line::new(number, &text), self.rows(Alphabet::Bare, None));
        let mut end = 0;
        for piece in line.text.split_inclusive(']') {
            if let Some(start) = piece.rfind('[') {
                rows.push(line, end + start..end + piece.len())?;
            }
            end += piece.len();
        }
        Ok(rows.finish(None))
    }

    /// The current line, and as many more as it takes to close the brackets that it opens.
    fn join_lines(&mut self, [open, close]: [char; 2]) -> Result<String> {
        let (mut text, mut depth, first) = (String::new(), 0, self.lines.current().number);
        self.lines.put_back();
        while let Some(line) = self.lines.next_filled()? {
            depth += line.text.matches(open).count() as isize
                - line.text.matches(close).count() as isize;
            text.extend([line.text.trim_start(), " "]);
            if depth <= 0 {
                return Ok(text);
            }
            if text.len() > MAX_SPREAD {
                return Err(Error::limit(format!(
                    "a board in brackets may have at most {MAX_SPREAD} bytes"
                ))
                .at(first, 1));
            }
        }
        Err(Error::invalid(format!("expected `{close}` to close this `{open}`")).at(first, 1))
    }

    /// Moves to the first line of the next board, past the notes that may follow a `.mine` grid.
    fn find_start(&mut self) -> Result<Option<Notation>> {
        if self.open_view.is_some() {
            return Ok(Some(Notation::View));
        }
        let mut note = None;
        while let Some(line) = self.lines.next_filled()? {
            let is_row = || {
                [Alphabet::Headed, Alphabet::Bare]
                    .iter()
                    .any(|it| it.spells(line) || it.spells_spaced(line))
            };
            match (opens(line), self.notation) {
                (None, Some(Notation::Headed)) if !is_row() && !resembles_header(line) => {
                    note = header(line).err();
                }
                // Rows follow it, so the note was meant for their header.
                (None, Some(Notation::Headed)) if note.is_some() => {
                    self.spoilt = self.notation;
                    return note.map_or(Ok(None), Err);
                }
                (None, Some(Notation::Record)) => return Ok(Some(Notation::Record)),
                (None, Some(Notation::View)) => return Ok(Some(Notation::View)),
                (None, Some(Notation::Headed)) => return Ok(Some(Notation::Headed)),
                (None, None) if resembles_header(line) => return Ok(Some(Notation::Headed)),
                (notation, _) => return Ok(notation.or(Some(Notation::Bare))),
            }
        }
        Ok(None)
    }

    /// The next line, if it is there already and does not start another board.
    fn peek_waiting_row(&mut self) -> Result<Option<Line<'_>>> {
        if self.lines.is_drained() || self.lines.next_filled()?.is_none() {
            return Ok(None);
        }
        self.lines.put_back();
        let line = self.lines.current();
        Ok((opens(line).is_none() || starts_with(line, '|')).then_some(line))
    }

    /// The next line, unless it starts another board.
    fn next_row(&mut self) -> Result<Option<Line<'_>>> {
        match self.lines.next_filled()?.map(opens) {
            Some(None) => return Ok(Some(self.lines.current())),
            Some(Some(_)) => self.lines.put_back(),
            None => {}
        }
        Ok(None)
    }

    fn read_headed(&mut self) -> Result<Noted> {
        let first = self.lines.current();
        let (size, mut last) = (header(first), first.number);
        if let Some(board) = self.read_as_bare()? {
            return Ok(board);
        }
        let (width, height, total) = size?;
        let mut rows = self.rows(Alphabet::Headed, Some(width));
        for found in 0..height {
            let Some(line) = self.next_row()? else {
                let message = format!("expected {}, found {found}", plural(height, "row"));
                return Err(Error::invalid(message).at(last + 1, 1));
            };
            rows.push(line, content(line))?;
            last = line.number;
        }
        match self.peek_waiting_row()? {
            Some(line) if Alphabet::Headed.spells(line) || Alphabet::Headed.spells_spaced(line) => {
                let message = format!("expected {}, found more", plural(height, "row"));
                Err(line.error(content(line), message))
            }
            _ => Ok(rows.finish(total)),
        }
    }

    /// A line such as `1x2x1` is both a header and a row of minesweepr text. It is a row if the next
    /// line is as long, and could not follow it as a header.
    fn read_as_bare(&mut self) -> Result<Option<Noted>> {
        let first = self.lines.current();
        let mut rows = self.rows(Alphabet::Bare, None);
        let length = content(first).len();
        let heads = is_header(first.text);
        let heads_rows_as_long = heads && header(first).ok().is_none_or(|size| size.0 == length);
        if rows.push(first, content(first)).is_err() {
            return Ok(None);
        }
        let Some(second) = self.lines.next_filled()? else {
            return Ok((!heads).then(|| rows.finish(None)));
        };
        let only_bare = second.text.contains(['.', 'x'])
            || !heads_rows_as_long && !second.text.contains(['#', 'H', 'F', '?']);
        if content(second).len() != length || !Alphabet::Bare.spells(second) || !only_bare {
            self.lines.put_back();
            return Ok(None);
        }
        self.notation = Some(Notation::Bare);
        self.read_bare(rows).map(Some)
    }

    /// Adds the current line to `rows` and all that follow, up to a view or a record. A header could
    /// be a row, so it does not end them.
    fn read_bare(&mut self, mut rows: Rows) -> Result<Noted> {
        self.lines.put_back();
        while let Some(line) = self.lines.next_filled()? {
            if matches!(opens(line), Some(Notation::View | Notation::Record | Notation::Array)) {
                self.lines.put_back();
                break;
            }
            rows.push(line, content(line))?;
        }
        Ok(rows.finish(None))
    }

    fn read_view(&mut self) -> Result<Noted> {
        let width = self.open_view.take().map_or_else(|| fence(self.lines.current()), Ok)?;
        let mut rows = self.rows(Alphabet::View, Some(width));
        let mut last = self.lines.current().number;
        let unclosed = |last| {
            Error::invalid("expected the view's bottom fence, such as `+---+`").at(last + 1, 1)
        };
        loop {
            let line = self.lines.next_filled()?.ok_or_else(|| unclosed(last))?;
            if starts_with(line, '+') {
                break;
            }
            if opens(line).is_some_and(|notation| notation != Notation::View) {
                self.lines.put_back();
                return Err(unclosed(last));
            }
            rows.push(line, between_posts(line)?)?;
            last = line.number;
        }
        let line = self.lines.current();
        let bottom = fence(line)?;
        let misfit = if bottom != width {
            Some(line.error(content(line), format!("expected {width} dashes, found {bottom}")))
        } else {
            rows.is_empty().then(|| line.error(content(line), "expected a row, found a fence"))
        };
        if self.peek_waiting_row()?.is_some_and(|line| starts_with(line, '|')) {
            self.open_view = Some(bottom);
            return Err(unclosed(last));
        }
        misfit.map_or_else(|| Ok(rows.finish(None)), Err)
    }

    /// Skips what is left of a malformed board.
    fn skip_rest(&mut self, notation: Notation) {
        if notation != Notation::View {
            while let Ok(Some(_)) = self.next_row() {}
            return;
        }
        // The next view starts at a fence that has a row after it.
        let mut top = None;
        while let Ok(Some(line)) = self.lines.next_filled() {
            if starts_with(line, '+') {
                top = fence(line).ok();
            } else if top.is_some() || opens(line).is_some_and(|next| next != Notation::View) {
                self.open_view = top.filter(|_| starts_with(line, '|'));
                return self.lines.put_back();
            }
        }
    }
}

impl<R: Read> Iterator for Boards<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
