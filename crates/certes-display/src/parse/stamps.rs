//! The time stamp at the start of a row: a number, a time of day, or a date and time.
//!
//! Many stamps can be read in two ways: `60` as steps or seconds, `1:00` on a clock of 12 or 24
//! hours, `5/6/2024` month first or day first. Every way that fits all the rows is kept in the log.

use certes_core::text::{Line, Token};
use certes_core::{Error, Result};

use super::calendar::{self, DAY};
use crate::log::{BILLION, LATEST, Log, Notation, Scale, Stamps, out_of_order, too_late};

/// Whole numbers from here up are Unix time, which passed it in 2001.
const UNIX_TIME: u64 = 1_000_000_000;
/// The days by which spreadsheets count the years 1982 to 2118.
const SPREADSHEET_DAYS: std::ops::Range<u128> = 30_000..80_000;

/// Whether the `sample` rows begin with stamps. If the header names a unit they `are_expected`.
pub(super) fn begin(sample: &[Vec<Token<'_>>], notation: Notation, are_expected: bool) -> bool {
    let rows = || sample.iter().filter(|row| row.len() > 1);
    let firsts: Vec<&str> = rows().map(|row| row[0].text).collect();
    let Some(&first) = firsts.first() else { return false };
    if !first.starts_with(|c: char| c.is_ascii_digit() || c == '@') {
        return calendar::is_name(first);
    }
    if first.contains([':', '@', '.', '-', '/', 's', 'T', '_'])
        || rows().all(|row| unit_named(row[1].text).is_some())
    {
        return true;
    }
    let Ok(numbers) = firsts.iter().map(|word| word.parse()).collect::<Result<Vec<u64>, _>>()
    else {
        return false;
    };
    if notation == Notation::Bytes {
        // A bare `10` is also a byte, but no digit's byte keeps rising. Registers do.
        let are_registers = first == "01" && rows().all(|row| row.len() == 2);
        let rises = numbers.is_sorted_by(|a, b| a < b) && (numbers.len() > 2 || are_expected);
        return numbers[0] >= UNIX_TIME || rises && !are_registers;
    }
    let binary = |word: &str| word.bytes().all(|byte| byte <= b'1');
    let is_group = |word: &&str| binary(word) && (5..=8).contains(&word.len());
    2 * firsts.iter().copied().filter(is_group).count() < firsts.len()
}

/// The unit in the first column's name, such as `seconds`, `time_ms` or `Time (s)`.
pub(super) fn unit_in_header(header: &str) -> Option<Stamps> {
    let columns = if header.contains([',', ';', '\t']) { &[',', ';', '\t'][..] } else { &[' '] };
    let bracketed = header.find([')', ']']).filter(|_| columns.len() == 1);
    let name =
        bracketed.map_or_else(|| header.split(columns).next(), |end| Some(&header[..end]))?;
    name.split(|c: char| !c.is_alphabetic()).rev().find_map(unit_named)
}

fn unit_named(word: &str) -> Option<Stamps> {
    let names: [(&[&str], _); 5] = [
        (&["step", "steps"], Stamps::Steps),
        (&["s", "sec", "secs", "second", "seconds"], Stamps::Seconds),
        (&["ms", "msec", "millis", "milliseconds"], Stamps::Milliseconds),
        (&["us", "µs", "usec", "micros", "microseconds"], Stamps::Microseconds),
        (&["min", "mins", "minute", "minutes"], Stamps::Minutes),
    ];
    let is_named = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    names.into_iter().find(|(names, _)| is_named(names)).map(|(_, unit)| unit)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Number,
    TimeOfDay,
    Date,
}

/// Collects the stamps of successive rows.
#[derive(Default)]
pub(super) struct StampReader {
    kind: Option<Kind>,
    /// What numbers count, if the header or the first of them says.
    unit: Option<Stamps>,
    /// Whether numbers have an `@`.
    is_marked: bool,
    /// In billionths.
    numbers: Vec<u128>,
    /// The milliseconds under each way to read times or dates, for as long as it fits every row.
    series: [Vec<u64>; 2],
    rows: usize,
}

impl StampReader {
    pub(super) fn new(unit: Option<Stamps>) -> Self {
        Self { unit, ..Self::default() }
    }

    /// Takes the stamp off the front of `row`.
    pub(super) fn take(&mut self, line: Line<'_>, row: &mut &[Token<'_>]) -> Result<()> {
        let word = *row.first().ok_or_else(|| line.error_at_end("expected a stamp"))?;
        let unread = || {
            word.expected("a time stamp").help("such as 17, 17.5s, 12:34:56 or 2024-05-17T12:34:56")
        };
        let text = word.text.trim_start_matches('@').trim_end_matches(':');
        let kind = if calendar::begins_date(text, row) {
            Kind::Date
        } else if text.contains(':') {
            Kind::TimeOfDay
        } else {
            Kind::Number
        };
        if *self.kind.get_or_insert(kind) != kind {
            return Err(word.expected("a time stamp of the same form as the first"));
        }
        let is_in_order = match kind {
            Kind::Date => self.extend(calendar::date_and_time(row).ok_or_else(unread)?),
            Kind::TimeOfDay => {
                let times = calendar::time_of_day(row).ok_or_else(unread)?;
                let wrapped = |way: usize, cycle: u64| {
                    let last = self.series[way].last().copied().unwrap_or(0);
                    let moment = times[way]? + last / cycle * cycle;
                    // A small step back is a slip. A large one is noon or midnight.
                    Some(moment + if moment + DAY / 24 < last { cycle } else { 0 })
                };
                self.extend([wrapped(0, DAY / 2), wrapped(1, DAY)])
            }
            Kind::Number => {
                self.is_marked |= word.text.starts_with('@');
                let number = self.number(text, row).ok_or_else(unread)?;
                if number > u128::from(LATEST) * BILLION {
                    return Err(line.blame(too_late()));
                }
                self.numbers.push(number);
                self.numbers.last_chunk().is_none_or(|[before, number]| before <= number)
            }
        };
        self.rows += 1;
        if is_in_order { Ok(()) } else { Err(line.blame(out_of_order())) }
    }

    /// Adds a row's moment under each way that still fits, and returns whether any does.
    fn extend(&mut self, moments: [Option<u64>; 2]) -> bool {
        for (series, moment) in self.series.iter_mut().zip(moments) {
            match moment.filter(|moment| series.last().is_none_or(|last| last <= moment)) {
                Some(moment) if series.len() == self.rows => series.push(moment),
                _ => series.clear(),
            }
        }
        self.series.iter().any(|series| !series.is_empty())
    }

    /// `17`, `17.25`, `250ms` or `250 ms`, in billionths of the unit.
    fn number(&mut self, text: &str, row: &mut &[Token<'_>]) -> Option<u128> {
        row.split_off_first();
        let (number, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unit = match suffix {
            "" => (row.first().and_then(|next| unit_named(next.text.trim_end_matches(':'))))
                .inspect(|_| *row = &row[1..]),
            _ => Some(unit_named(suffix)?),
        };
        let (whole, fraction) = number.split_once('.').unwrap_or((number, "0"));
        if fraction.is_empty() || !whole.bytes().chain(fraction.bytes()).all(|c| c.is_ascii_digit())
        {
            return None;
        }
        let places = fraction.bytes().chain([b'0'; 8]).take(9);
        let billionths = places.fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
        let number = u128::from(whole.parse::<u64>().ok()?) * BILLION + u128::from(billionths);
        self.unit = self.unit.or(unit.filter(|_| self.rows == 0));
        match unit.filter(|&unit| Some(unit) != self.unit) {
            None => Some(number),
            Some(other) => Some(number * other.microseconds()? / self.unit?.microseconds()?),
        }
    }

    /// Gives `log`, which has a frame for each row, its moments and the other ways to read them.
    pub(super) fn finish(self, mut log: Log) -> Result<Log> {
        use Stamps::{Days, Microseconds, Milliseconds, Seconds, Steps};
        if self.kind != Some(Kind::Number) {
            let ways = match self.kind {
                Some(Kind::Date) => [Stamps::MonthFirst, Stamps::DayFirst],
                _ => [Stamps::TwelveHour, Stamps::TwentyFourHour],
            };
            let [first, second] = self.series;
            let differ = first.iter().zip(&second).any(|(a, b)| a - first[0] != b - second[0]);
            if differ {
                log.stamps = ways.into();
                log.written = second.iter().map(|&moment| moment.into()).collect();
            }
            (log.moments, log.scale) =
                (if first.is_empty() { second } else { first }, Scale::Milliseconds);
            return Ok(log);
        }
        let first = self.numbers[0] / BILLION;
        let are_whole = self.numbers.iter().all(|number| number % BILLION == 0);
        log.stamps = match (self.unit, first.checked_ilog10().unwrap_or(0) + 1) {
            (Some(unit), _) => vec![unit],
            _ if !are_whole && SPREADSHEET_DAYS.contains(&first) => {
                vec![Seconds, Days, Milliseconds]
            }
            _ if !are_whole => vec![Seconds, Milliseconds],
            (_, ..10) if self.is_marked => vec![Steps],
            (_, digits) if self.is_marked || digits < 10 => vec![Steps, Seconds, Milliseconds],
            (_, 13) => vec![Milliseconds],
            (_, 16) => vec![Microseconds, Steps],
            _ => vec![Seconds, Steps, Milliseconds],
        };
        log.written = self.numbers;
        let unit = log.stamps[0];
        (log.moments, log.scale) = log.moments_as(unit).ok_or_else(|| match unit {
            Steps => Error::invalid("stamps that count steps must be whole numbers"),
            _ => too_late(),
        })?;
        Ok(log)
    }
}
