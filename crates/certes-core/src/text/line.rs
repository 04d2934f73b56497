//! A numbered line, its words, and errors that point into it.

use std::ops::Range;
use std::str::FromStr;

use crate::{Error, Result};

/// One line of input, without its ending, byte order mark or trailing white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// The content. Leading white space is kept, so that columns stay true.
    pub text: &'a str,
}

/// The lines of text that is already in memory, cleaned as [`Lines`](super::Lines) cleans them.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.lines()
        .flat_map(|line| line.split('\r'))
        .zip(1..)
        .map(|(raw, number)| Line::new(number, raw))
}

/// Drops the marks that editors add. Joined files carry them on inner lines too.
pub(super) fn unmarked(raw: &str) -> &str {
    raw.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}')
}

impl<'a> Line<'a> {
    /// Line `number`, cleaned.
    #[inline]
    pub fn new(number: usize, raw: &'a str) -> Self {
        let clean = matches!(raw.as_bytes(), [..0x80, .., b'!'..0x80]);
        Self { number, text: if clean { raw } else { unmarked(raw).trim_end() } }
    }

    /// Whether the line held nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// The words between white space of any kind, no-break spaces included.
    pub fn tokens(&self) -> Tokens<'a> {
        Tokens { line: *self, at: 0 }
    }

    /// An error that points at the bytes `range` of this line.
    pub fn error(&self, range: Range<usize>, message: impl AsRef<str>) -> Error {
        Error::invalid(message).within(self.number, self.text, range)
    }

    /// An error that points just past the end of this line, at something missing.
    pub fn error_at_end(&self, message: impl AsRef<str>) -> Error {
        self.error(self.text.len()..self.text.len(), message)
    }

    /// Makes `error` point at this whole line.
    pub fn blame(&self, error: Error) -> Error {
        error.within(self.number, self.text, 0..self.text.len())
    }
}

/// One word of a [`Line`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// The word; never empty.
    pub text: &'a str,
    /// The byte of the line at which it starts.
    pub start: usize,
    /// The line that holds it.
    pub line: Line<'a>,
}

impl Token<'_> {
    /// The bytes of the line that it covers.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// An error that points at this word.
    pub fn error(&self, message: impl AsRef<str>) -> Error {
        self.blame(Error::invalid(message))
    }

    /// The error "expected `what`, found `word`".
    pub fn expected(&self, what: &str) -> Error {
        self.error(format!("expected {what}, found `{}`", self.text))
    }

    /// Makes `error` point at this word.
    pub fn blame(&self, error: Error) -> Error {
        error.within(self.line.number, self.line.text, self.range())
    }

    /// The word as a `T`, or an error saying that `what` was expected.
    #[inline]
    pub fn parse<T: FromStr>(&self, what: &str) -> Result<T> {
        self.text.parse().map_err(|_| self.expected(what))
    }
}

/// The words of a [`Line`].
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    line: Line<'a>,
    at: usize,
}

impl Tokens<'_> {
    /// Steps over characters that are, or are not, white space.
    #[inline]
    fn skip(&mut self, space: bool) {
        let text = self.line.text;
        while let Some(&byte) = text.as_bytes().get(self.at) {
            let c = if byte.is_ascii() { None } else { text[self.at..].chars().next() };
            let c = c.unwrap_or(char::from(byte & 0x7f));
            if c.is_whitespace() != space {
                break;
            }
            self.at += c.len_utf8();
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        self.skip(true);
        let start = self.at;
        self.skip(false);
        let text = &self.line.text[start..self.at];
        (!text.is_empty()).then_some(Token { text, start, line: self.line })
    }
}
