//! The time stamp at the start of a row: a step number, seconds, a time of day, or a date and time.

use std::borrow::Cow;

use certes_core::Result;
use certes_core::text::{Line, Token};

use crate::log::{Notation, Scale};

const DAY: u64 = 86_400_000;
/// Whole numbers from here up are Unix time, which passed it in 2001.
const UNIX_TIME: u64 = 1_000_000_000;

/// Whether the `sample` rows begin with stamps.
pub(super) fn begin(sample: &[Vec<Token<'_>>], notation: Notation) -> bool {
    let firsts: Vec<&str> =
        sample.iter().filter(|row| row.len() > 1).map(|row| row[0].text).collect();
    let Some(&first) = firsts.first() else { return false };
    if !first.starts_with(|c: char| c.is_ascii_digit() || c == '@') {
        return false;
    }
    if first.contains([':', '@', '.', '-', '/', 's']) {
        return true;
    }
    let Ok(numbers) = firsts.iter().map(|word| word.parse()).collect::<Result<Vec<u64>, _>>()
    else {
        return false;
    };
    if notation == Notation::Bytes {
        // A bare `10` is also a byte, but no digit's byte keeps rising.
        return numbers[0] >= UNIX_TIME || numbers.len() > 2 && numbers.is_sorted_by(|a, b| a < b);
    }
    let binary = |word: &str| word.bytes().all(|byte| byte <= b'1');
    let is_group = |word: &&str| binary(word) && (5..=8).contains(&word.len());
    2 * firsts.iter().copied().filter(is_group).count() < firsts.len()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Steps,
    Seconds,
    TimeOfDay,
    Date,
}

/// Turns the stamps of successive rows into moments.
#[derive(Default)]
pub(super) struct Stamps {
    kind: Option<Kind>,
    last: u64,
}

impl Stamps {
    /// Takes the stamp off the front of `row`.
    pub(super) fn take(&mut self, line: Line<'_>, row: &mut &[Token<'_>]) -> Result<u64> {
        let word = row.split_off_first().ok_or_else(|| line.error_at_end("expected a stamp"))?;
        let text = word.text.trim_start_matches('@').trim_end_matches(':');
        let read = if let Some((date, time)) = text.split_once('T') {
            date_and_time(date, time)
        } else if text.contains(['-', '/']) {
            row.split_off_first().and_then(|time| date_and_time(text, &whole_time(time, row)?))
        } else if text.contains(':') {
            whole_time(&Token { text, ..*word }, row)
                .and_then(|time| Some((Kind::TimeOfDay, time_of_day(&time)?)))
        } else {
            self.number(text)
        };
        let (kind, mut moment) = read.ok_or_else(|| {
            word.expected("a time stamp").help("such as 17, 17.5s, 12:34:56 or 2024-05-17T12:34:56")
        })?;
        if *self.kind.get_or_insert(kind) != kind {
            return Err(word.expected("a time stamp of the same form as the first"));
        }
        if kind == Kind::TimeOfDay {
            moment += self.last / DAY * DAY;
            // A small step back is a slip, which the log refuses. A large one is midnight.
            moment += if moment + DAY / 24 < self.last { DAY } else { 0 };
        }
        self.last = moment;
        Ok(moment)
    }

    pub(super) fn scale(&self) -> Scale {
        if self.kind == Some(Kind::Steps) { Scale::Ticks(1) } else { Scale::Milliseconds }
    }

    fn number(&self, text: &str) -> Option<(Kind, u64)> {
        if let Some(whole) = digits(text)
            && self.kind.map_or(whole < UNIX_TIME, |kind| kind == Kind::Steps)
        {
            return Some((Kind::Steps, whole));
        }
        let moment = match text.strip_suffix("ms") {
            Some(count) => digits(count),
            // Unix time in seconds will not reach 13 digits; in milliseconds it has them.
            None if text.len() == 13 && !text.contains(['.', 's']) => digits(text),
            None => seconds(text.strip_suffix('s').unwrap_or(text)),
        };
        Some((Kind::Seconds, moment?))
    }
}

/// `time` with the words of `row` that belong to it, which are `,250` and `PM`, on a 24-hour clock.
fn whole_time<'a>(time: &Token<'a>, row: &mut &[Token<'a>]) -> Option<Cow<'a, str>> {
    let mut text = Cow::Borrowed(time.text);
    if let Some(next) = row.first()
        && time.line.text.get(time.range().end..next.start) == Some(",")
        && next.text.len() == 3
        && digits(next.text).is_some()
    {
        text = format!("{text}.{}", next.text).into();
        row.split_off_first();
    }
    let half = |next: &Token| ["am", "pm"].iter().position(|it| next.text.eq_ignore_ascii_case(it));
    if let Some(half) = row.first().and_then(half) {
        let (hours, rest) = text.split_once(':')?;
        let hours = digits(hours).filter(|hours| (1..=12).contains(hours))?;
        text = format!("{}:{rest}", hours % 12 + 12 * half as u64).into();
        row.split_off_first();
    }
    Some(text)
}

fn digits(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// `17` or `17.25` in milliseconds. Anything finer is dropped.
fn seconds(text: &str) -> Option<u64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    digits(fraction)?;
    let places = fraction.bytes().chain([b'0'; 2]).take(3);
    let thousandths = places.fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
    digits(whole)?.checked_mul(1000)?.checked_add(thousandths)
}

/// `HH:MM` or `HH:MM:SS` in milliseconds.
fn time_of_day(text: &str) -> Option<u64> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, rest) = rest.split_once(':').unwrap_or((rest, "0"));
    let (hours, minutes, rest) = (digits(hours)?, digits(minutes)?, seconds(rest)?);
    (hours < 24 && minutes < 60 && rest < 60_000).then(|| (hours * 60 + minutes) * 60_000 + rest)
}

/// `YYYY-MM-DD` and a time of day with any offset from UTC, in milliseconds.
fn date_and_time(date: &str, time: &str) -> Option<(Kind, u64)> {
    let time = time.trim_end_matches([':', 'Z']);
    let (time, zone) = time.split_at(time.find(['+', '-']).unwrap_or(time.len()));
    let local = day_number(date)? * DAY + time_of_day(time)?;
    let moment = match zone.split_at_checked(1) {
        None => local,
        Some(("+", ahead)) => local - time_of_day(ahead)?,
        Some((_, behind)) => local + time_of_day(behind)?,
    };
    Some((Kind::Date, moment))
}

/// Days since the start of the Gregorian calendar's year 0.
fn day_number(date: &str) -> Option<u64> {
    let mut fields = date.splitn(3, ['-', '/']).map(digits);
    let (year, month, day) = (fields.next()??, fields.next()??, fields.next()??);
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let lengths = [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let (length, earlier) = lengths.get(..usize::try_from(month).ok()?)?.split_last()?;
    ((1000..=9999).contains(&year) && (1..=*length).contains(&day)).then(|| {
        let leap_days = year.div_ceil(4) - year.div_ceil(100) + year.div_ceil(400);
        year * 365 + leap_days + earlier.iter().sum::<u64>() + day - 1
    })
}
