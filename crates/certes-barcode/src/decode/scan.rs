//! Lists of widths, and the files that hold them.

use std::io::Read;
use std::num::NonZeroU32;

use certes_core::text::{Line, Lines, Token, plural};
use certes_core::{Error, Result};

use super::miscount::{self, MAX_REGIONS};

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
            widths.into_iter().take(MAX_REGIONS + 1).map(checked).collect::<Result<_>>()?;
        if widths.len() > MAX_REGIONS {
            return Err(too_many());
        }
        Ok(Self { case: 1, widths })
    }

    /// Reads bare widths, with no count before them: whole numbers, or `?` for one not measured.
    pub fn parse(text: &str) -> Result<Self> {
        let tokens = certes_core::text::lines(text).flat_map(|line| line.tokens());
        let widths = tokens.take(MAX_REGIONS + 1).map(|token| Ok(width(token)?.map(u32::from)));
        Self::new(widths.collect::<Result<Vec<_>>>()?)
    }

    /// The widths, with `None` for each region that was not measured.
    pub fn widths(&self) -> impl ExactSizeIterator<Item = Option<u32>> + '_ {
        self.widths.iter().map(|width| width.map(u32::from))
    }
}

fn too_many() -> Error {
    Error::limit(format!("a scan may have at most {MAX_REGIONS} regions"))
}

#[inline]
fn width(token: Token<'_>) -> Result<Option<NonZeroU32>> {
    match token.text {
        "?" => Ok(None),
        _ => token.parse("a width (a whole number from 1, or `?`)").map(Some),
    }
}

/// The number that begins `word`, which is eight bytes of text, and how many digits it has: up to
/// seven, or else none. There are no branches, since the lengths of numbers cannot be predicted.
#[inline]
fn leading_number(word: u64) -> (u32, usize) {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = word ^ (EACH * 0x30);
    let others = (digits | digits.wrapping_add(EACH * 6)) & (EACH * 0xf0);
    let length = others.trailing_zeros() / 8 % 8;
    // Pad with noughts in front, then join neighbouring digits, pairs and fours.
    let ones = digits << (56 - 8 * length) << 8;
    let pairs = (ones.wrapping_mul(10) + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours as u32) * 10_000 + (fours >> 32) as u32, length as usize)
}

/// Appends the widths of a line that holds only spaces and good whole numbers, if that makes
/// no more than `count`. Nearly every line does, and this is five times faster than going by words.
fn take_plain(line: &str, count: usize, widths: &mut Vec<Option<NonZeroU32>>) -> bool {
    let (bytes, before, mut at) = (line.as_bytes(), widths.len(), 0);
    let Some(&last) = bytes.last_chunk() else { return false };
    let tail = u128::from(u64::from_le_bytes(last)) | u128::from(b' ') << 64;
    while at < bytes.len() {
        let word = match bytes[at..].first_chunk() {
            Some(&word) => u64::from_le_bytes(word),
            None => (tail >> (8 * (at + 8 - bytes.len()))) as u64,
        };
        let (number, length) = leading_number(word);
        if (word >> (8 * length)) as u8 != b' '
            || (length > 0 && (number == 0 || widths.len() == count))
        {
            widths.truncate(before);
            return false;
        }
        if length > 0 {
            widths.push(NonZeroU32::new(number));
        }
        at += length + 1;
    }
    true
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
    /// Whether every count has stood alone on its line, and the line of the last.
    tidy: bool,
    count_line: usize,
    /// The number of widths that the scan had at the start of each of its lines.
    line_starts: Vec<usize>,
    /// The count and first widths of a scan into which the last one ran.
    begun: Option<(usize, Vec<Option<NonZeroU32>>)>,
    ended: bool,
}

impl<R: Read> Scans<R> {
    /// Reads nothing until the first scan is asked for.
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            used: 0,
            cases: 0,
            lost: false,
            tidy: true,
            count_line: 0,
            line_starts: Vec::new(),
            begun: None,
            ended: false,
        }
    }

    /// Whether the next scan needs another read, which may wait: the time to flush answers.
    pub fn is_drained(&self) -> bool {
        self.used == self.lines.current().text.len() && self.lines.is_drained()
    }

    /// Moves to the next line, if there is one.
    fn advance(&mut self) -> Result<Option<Line<'_>>> {
        (self.used, self.ended) = (0, true);
        let line = self.lines.next_line()?;
        self.ended = line.is_none();
        Ok(line)
    }

    /// Hands the rest of the current line's words to `take`, until it returns true or they run out.
    fn feed(&mut self, mut take: impl FnMut(Token<'_>) -> bool) -> bool {
        let (line, used) = (self.lines.current(), self.used);
        let rest = Line { text: line.text.get(used..).unwrap_or(""), ..line };
        rest.tokens().map(|token| Token { start: used + token.start, line, ..token }).any(|token| {
            self.used = token.range().end;
            take(token)
        })
    }

    /// The next count. After an unreadable one, that is the next number alone on its line.
    fn count(&mut self) -> Result<usize> {
        let (lost, mut count) = (self.lost, None);
        let mut take = |token: Token<'_>| {
            let parsed = match token.parse("the number of regions") {
                Ok(count) if count > MAX_REGIONS => Err(token.blame(too_many())),
                parsed => parsed,
            };
            let found = !lost || (parsed.is_ok() && token.text == token.line.text.trim_start());
            if found {
                count = Some(parsed);
            }
            found
        };
        while !self.feed(&mut take) && self.advance()?.is_some() {}
        let count = count.unwrap_or_else(|| match self.cases {
            1 => Err(Error::invalid("expected the number of regions, found nothing").at(1, 1)),
            _ => Ok(0),
        });
        let line = self.lines.current();
        self.tidy &= !line.text.trim_start().contains(char::is_whitespace);
        (self.lost, self.count_line) = (count.is_err(), line.number);
        count
    }

    /// Fails if the scan plainly goes on to the end of its line, which is then skipped, or if the
    /// last of `widths` are plainly the start of the next scan, for which they are then kept.
    fn check_count(&mut self, widths: &mut Vec<Option<NonZeroU32>>) -> Result<()> {
        let (count, ends_line) = (widths.len(), self.used == self.lines.current().text.len());
        let ends_alone = ends_line && self.line_starts.last() == Some(&(count - 1));
        if !self.tidy || self.line_starts.first() != Some(&0) || ends_line && !ends_alone {
            return Ok(());
        }
        // The lines after a lone number decide, if the first is there already.
        if ends_alone && self.lines.is_drained() {
            return Ok(());
        }
        let lengths = self.line_starts.windows(2).map(|pair| pair[1] - pair[0]);
        let last = self.lines.current().tokens().count();
        let lengths: Vec<usize> = lengths.filter(|&length| length > 0).chain([last]).collect();
        let found = if let Some(place) = miscount::next_count(&mut self.lines, widths, &lengths)? {
            let begun = widths.split_off(place + 1);
            self.begun = widths[place].map(|next| (next.get() as usize, begun));
            place
        } else if miscount::has_surplus(&mut self.lines, self.used, &lengths)? {
            self.used = self.lines.current().text.len();
            lengths.iter().sum()
        } else {
            return Ok(());
        };
        let message =
            format!("expected {}, found {found} before the next count", plural(count, "width"));
        Err(Error::invalid(message).at(self.count_line, 1))
    }

    fn scan(&mut self) -> Result<Option<Scan>> {
        self.cases += 1;
        let (count, mut widths) = match self.begun.take() {
            Some(begun) => begun,
            None => self.count().map(|count| (count, Vec::with_capacity(count)))?,
        };
        if count == 0 {
            self.ended = true;
            return Ok(None);
        }
        let (mut fault, mut plain) = (None, false);
        self.line_starts.clear();
        while widths.len() < count {
            let take = |token: Token<'_>| {
                widths.push(width(token).unwrap_or_else(|error| {
                    fault.get_or_insert(error);
                    None
                }));
                widths.len() == count
            };
            if !plain && self.feed(take) {
                break;
            }
            self.line_starts.push(widths.len());
            let Some(Line { text, .. }) = self.advance()? else { break };
            plain = take_plain(text, count, &mut widths);
            self.used = if plain { text.len() } else { 0 };
        }
        match fault {
            Some(error) => Err(error),
            None if widths.len() == count => {
                self.check_count(&mut widths).map(|()| Some(Scan { case: self.cases, widths }))
            }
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
