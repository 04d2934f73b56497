//! Lists of widths, and the files that hold them.

use std::io::Read;
use std::num::NonZeroU32;

use certes_core::text::{Line, Lines, Token, plural};
use certes_core::{Error, Result};

/// The most regions in one scan: some 1,600 characters of Code 11.
const MOST_REGIONS: usize = 10_000;

/// The widths of the dark and light regions that one sweep of a scanner met, dark first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scan {
    pub(super) case: usize,
    pub(super) widths: Vec<Option<NonZeroU32>>,
}

impl Scan {
    /// A scan of these widths, in any unit. `None` is a region that could not be measured.
    pub fn new(widths: impl IntoIterator<Item = Option<u32>>) -> Result<Self> {
        let checked = |width: Option<u32>| match width {
            Some(0) => Err(Error::invalid("expected a width of at least 1, found 0")),
            _ => Ok(width.and_then(NonZeroU32::new)),
        };
        let widths: Vec<_> =
            widths.into_iter().take(MOST_REGIONS + 1).map(checked).collect::<Result<_>>()?;
        if widths.len() > MOST_REGIONS {
            return Err(too_many());
        }
        Ok(Self { case: 1, widths })
    }

    /// Reads bare widths, with no count before them: whole numbers, or `?` for one not measured.
    pub fn parse(text: &str) -> Result<Self> {
        let tokens = certes_core::text::lines(text).flat_map(|line| line.tokens());
        let widths = tokens.take(MOST_REGIONS + 1).map(|token| Ok(width(token)?.map(u32::from)));
        Self::new(widths.collect::<Result<Vec<_>>>()?)
    }

    /// The widths, with `None` for each region that was not measured.
    pub fn widths(&self) -> impl ExactSizeIterator<Item = Option<u32>> + '_ {
        self.widths.iter().map(|width| width.map(u32::from))
    }
}

fn too_many() -> Error {
    Error::limit(format!("a scan may have at most {MOST_REGIONS} regions"))
}

#[inline]
fn width(token: Token<'_>) -> Result<Option<NonZeroU32>> {
    match token.text {
        "?" => Ok(None),
        _ => token.parse("a width (a whole number from 1, or `?`)").map(Some),
    }
}

/// The scans of a file, read one at a time in constant memory.
///
/// Each is a count of regions and then that many widths, laid out in any way. A count of 0, or the
/// end of the file, ends them. A scan that cannot be read gives one error, and the rest follow.
pub struct Scans<R> {
    lines: Lines<R>,
    /// How many bytes of the current line have been used.
    used: usize,
    cases: usize,
    /// Whether a count was unreadable, so that the next scan has to be looked for.
    lost: bool,
    ended: bool,
}

impl<R: Read> Scans<R> {
    /// Reads nothing until the first scan is asked for.
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source), used: 0, cases: 0, lost: false, ended: false }
    }

    /// Whether the next scan needs another read, which may wait: the time to flush answers.
    pub fn is_drained(&self) -> bool {
        self.used == self.lines.current().text.len() && self.lines.is_drained()
    }

    /// Hands words to `take` until it returns true. False if the file ends first.
    fn feed(&mut self, mut take: impl FnMut(Token<'_>) -> bool) -> Result<bool> {
        loop {
            let (line, used) = (self.lines.current(), self.used);
            let rest = Line { text: line.text.get(used..).unwrap_or(""), ..line };
            for token in rest.tokens() {
                let token = Token { start: used + token.start, line, ..token };
                if take(token) {
                    self.used = token.range().end;
                    return Ok(true);
                }
            }
            self.used = 0;
            self.ended = true;
            if self.lines.next_line()?.is_none() {
                return Ok(false);
            }
            self.ended = false;
        }
    }

    /// The next count. After an unreadable one, that is the next number alone on its line.
    fn count(&mut self) -> Result<usize> {
        let (lost, mut count) = (self.lost, Ok(0));
        self.feed(|token| {
            let parsed = match token.parse("the number of regions") {
                Ok(count) if count > MOST_REGIONS => Err(token.blame(too_many())),
                parsed => parsed,
            };
            let found = !lost || (parsed.is_ok() && token.text == token.line.text.trim_start());
            if found {
                count = parsed;
            }
            found
        })?;
        self.lost = count.is_err();
        count
    }

    fn scan(&mut self) -> Result<Option<Scan>> {
        self.cases += 1;
        let count = self.count()?;
        if count == 0 {
            self.ended = true;
            return Ok(None);
        }
        let (mut widths, mut fault) = (Vec::with_capacity(count), None);
        let whole = self.feed(|token| {
            widths.push(width(token).unwrap_or_else(|error| {
                fault.get_or_insert(error);
                None
            }));
            widths.len() == count
        })?;
        match fault {
            Some(error) => Err(error),
            None if whole => Ok(Some(Scan { case: self.cases, widths })),
            None => {
                let (expected, found) = (plural(count, "width"), widths.len());
                let message = format!("expected {expected}, but the input ends after {found}");
                let help = "each scan begins with its number of regions";
                Err(self.lines.current().error_at_end(message).help(help))
            }
        }
    }
}

impl<R: Read> Iterator for Scans<R> {
    type Item = Result<Scan>;

    fn next(&mut self) -> Option<Result<Scan>> {
        if self.ended { None } else { self.scan().transpose() }
    }
}
