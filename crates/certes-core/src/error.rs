//! Why an input was refused, and where.
//!
//! Messages quote users' files, so they are made printable here, once, for every consumer.

use std::fmt;
use std::ops::Range;

use crate::escape::printable;

/// Characters of a long line kept on either side of the fault, and within it.
const CONTEXT: usize = 48;
/// Messages may quote a token of any length; past this they are cut in the middle.
const MAX_MESSAGE: usize = 600;

/// A value, or the reason why the input for it was refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input or an option was refused. Contradictory observations are a report, not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    advice: Option<String>,
    place: Option<(usize, usize)>,
    excerpt: Option<Excerpt>,
    field: Option<&'static str>,
    file: Option<String>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed or ambiguous, or an option makes no sense.
    Invalid,
    /// The input is larger than a stated limit.
    Limit,
    /// The input could not be read at all.
    Io,
    /// A request lacks a field, or has one that is unknown or of the wrong type.
    Malformed,
}

/// The printable part of a line around a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The line, shortened with `…` when it is long.
    pub text: String,
    /// The bytes of `text` that are at fault.
    pub marked: Range<usize>,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the place. It holds no control characters.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it, when there is something to say.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice.as_deref()
    }

    /// The line at fault, counted from 1 as editors do.
    pub fn line(&self) -> Option<usize> {
        self.0.place.map(|(line, _)| line)
    }

    /// The column at fault, counted from 1: a character in text, a cell in a table.
    pub fn column(&self) -> Option<usize> {
        self.0.place.map(|(_, column)| column)
    }

    /// The field of the request that is at fault, if one is.
    pub fn field(&self) -> Option<&'static str> {
        self.0.field
    }

    /// The name of the request's file that is at fault, if one is. It may hold control characters.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }
}

/// The side of an error that parsers and renderers use.
impl Error {
    fn new(kind: ErrorKind, message: &str) -> Self {
        let message = printable(&shortened(message, MAX_MESSAGE)).into_owned();
        Self(Box::new(Details {
            kind,
            message,
            advice: None,
            place: None,
            excerpt: None,
            field: None,
            file: None,
        }))
    }

    /// Malformed input. Say what was expected and what was found, in lower case.
    pub fn invalid(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Invalid, message.as_ref())
    }

    /// Input past a stated limit. Name the size and the limit.
    pub fn limit(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Limit, message.as_ref())
    }

    /// A request that is not of its operation's shape.
    pub fn malformed(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Malformed, message.as_ref())
    }

    /// Sets the [field](Self::field), unless one is set.
    #[must_use]
    pub fn in_field(mut self, field: &'static str) -> Self {
        self.0.field.get_or_insert(field);
        self
    }

    /// Sets the [file](Self::file). An empty name is none.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file = Some(name.to_owned()).filter(|name| !name.is_empty());
        self
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn help(mut self, advice: impl AsRef<str>) -> Self {
        self.0.advice = Some(printable(advice.as_ref()).into_owned());
        self
    }

    /// Names the file at fault, for an error that arose among several.
    #[must_use]
    pub fn about(mut self, name: &str) -> Self {
        self.0.message = format!("{}: {}", printable(name), self.0.message);
        self
    }

    /// Sets the place, both counted from 1, where there is no line of text to show.
    #[must_use]
    pub fn at(mut self, line: usize, column: usize) -> Self {
        self.0.place = Some((line, column));
        self.0.excerpt = None;
        self
    }

    /// Points at the bytes `range` of `text`, which is line number `line`.
    ///
    /// A range that overshoots the line or splits a character is widened or cut to fit.
    #[must_use]
    pub fn within(mut self, line: usize, text: &str, range: Range<usize>) -> Self {
        let start = text.floor_char_boundary(range.start);
        let end = text.ceil_char_boundary(range.end.clamp(start, text.len()));
        let before = &text[..start];
        self.0.place = Some((line, before.chars().count() + 1));

        let mut shown = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", printable(&before[cut..])),
            None => printable(before).into_owned(),
        };
        let from = shown.len();
        shown += &printable(&shortened(&text[start..end], CONTEXT));
        let marked = from..shown.len();
        let after = &text[end..];
        match after.char_indices().nth(CONTEXT) {
            Some((cut, _)) => shown += &format!("{}…", printable(&after[..cut])),
            None => shown += &printable(after),
        }
        self.0.excerpt = Some(Excerpt { text: shown, marked });
        self
    }

    /// The line at fault, ready to draw.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }
}

/// Keeps the two ends of `text`, about `most` characters in all.
fn shortened(text: &str, most: usize) -> String {
    match (text.char_indices().nth(most / 2), text.char_indices().nth_back(most / 2)) {
        (Some((head, _)), Some((tail, _))) if head < tail => {
            format!("{}…{}", &text[..head], &text[tail..])
        }
        _ => text.to_owned(),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.0.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.message())?;
        self.advice().map_or(Ok(()), |advice| write!(f, " ({advice})"))
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, &error.to_string())
    }
}
