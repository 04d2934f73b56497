//! Times of day and dates, as loggers write them, in milliseconds.

use certes_core::text::Token;
use jiff::civil::{Date, Time, date};
use jiff::fmt::strtime;

pub(super) const DAY: u64 = 86_400_000;
/// Dates count from here, so that no offset from UTC makes one negative.
const EPOCH: Date = date(999, 1, 1);

fn named(formats: [&str; 2], word: &str) -> Option<strtime::BrokenDownTime> {
    let word =
        Some(word.trim_end_matches('.')).filter(|word| word.starts_with(char::is_alphabetic))?;
    formats.into_iter().find_map(|format| strtime::parse(format, word).ok())
}

fn month(word: &str) -> Option<i8> {
    named(["%b", "%B"], word)?.month()
}

fn is_weekday(word: &str) -> bool {
    named(["%a", "%A"], word).is_some()
}

/// Whether `word` is the name of a month or a day of the week.
pub(super) fn is_name(word: &str) -> bool {
    month(word).is_some() || is_weekday(word)
}

/// Whether the stamp in `row`, whose first word is `text`, has a date.
pub(super) fn begins_date(text: &str, row: &[Token<'_>]) -> bool {
    let before_time = text.split(':').next().unwrap_or(text);
    before_time.contains(['-', '/', 'T', '_'])
        || before_time.matches('.').count() == 2
        || is_name(text)
        || row.get(1).is_some_and(|next| month(next.text).is_some())
}

/// Takes a time of day off `row`: as a clock of 12 hours that says neither AM nor PM would mean
/// it, if one can, and as a clock of 24.
pub(super) fn time_of_day(row: &mut &[Token<'_>]) -> Option<[Option<u64>; 2]> {
    let word = row.split_off_first()?;
    let read = time(word.text.trim_start_matches('@'), word, row)?;
    let may_be_half = !read.is_marked && (1..=12).contains(&(read.local / (DAY / 24)));
    Some([may_be_half.then_some(read.local % (DAY / 2)), Some(read.local)])
}

/// Takes a date and a time off `row`: with the month first, and with the day first. Where the
/// order is plain, the two are the same.
pub(super) fn date_and_time(row: &mut &[Token<'_>]) -> Option<[Option<u64>; 2]> {
    take_if(row, is_weekday);
    let mut word = row.split_off_first()?;
    let text = word.text.trim_start_matches('@');
    let is_spelt = month(text).is_some() || row.first().is_some_and(|it| month(it.text).is_some());
    let (mut fields, mut clock) = ([text, "", ""], "");
    if is_spelt {
        fields[1] = row.split_off_first()?.text;
        fields[2] = take_if(row, is_year).unwrap_or("");
    } else {
        let joint = text.char_indices().find(|&(at, c)| {
            matches!(c, 'T' | '_' | ':') && text[..at].ends_with(|c: char| c.is_ascii_digit())
        });
        let day = joint.map_or(text, |(at, _)| &text[..at]);
        clock = joint.map_or("", |(at, _)| &text[at + 1..]);
        let mut parts = day.splitn(3, ['-', '/', '.']);
        fields = match (parts.next(), parts.next(), parts.next()) {
            (Some(a), Some(b), Some(c)) => [a, b, c],
            _ => [day.get(..4)?, day.get(4..6)?, day.get(6..).filter(|day| day.len() == 2)?],
        };
    }
    if clock.is_empty() {
        word = row.split_off_first()?;
        clock = word.text;
    }
    let read = time(clock, word, row)?;
    if fields[2].is_empty() && is_spelt {
        // `date` puts the year last, and syslog leaves it out. Any date is in a leap year.
        fields[2] = take_if(row, is_year).unwrap_or("2000");
    }
    let [a, b, c] = fields;
    let orders = match () {
        () if a.len() == 4 && is_year(a) => [[a, b, c]; 2],
        () if month(a).is_some() => [[c, a, b]; 2],
        () if month(b).is_some() || text.starts_with(&format!("{a}.")) => [[c, b, a]; 2],
        () => [[c, a, b], [c, b, a]],
    };
    let moments = orders.map(|[year, of_year, day]| {
        let year = year.parse::<i16>().ok()?.checked_add(if year.len() == 2 { 2000 } else { 0 })?;
        let of_year = month(of_year).or_else(|| of_year.parse().ok())?;
        let day = Date::new(year, of_year, day.trim_end_matches('.').parse().ok()?).ok()?;
        let since = day.duration_since(EPOCH).as_millis() + i128::from(read.local);
        u64::try_from(since - i128::from(read.ahead) * 1000).ok().filter(|_| year >= 1000)
    });
    moments.iter().any(Option::is_some).then_some(moments)
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && word.parse().is_ok_and(|year: u16| (1970..2200).contains(&year))
}

fn take_if<'a>(row: &mut &[Token<'a>], is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
    row.first().filter(|word| is_wanted(word.text))?;
    row.split_off_first().map(|word| word.text)
}

struct TimeRead {
    /// Since midnight.
    local: u64,
    /// Whether it said AM or PM.
    is_marked: bool,
    /// Seconds ahead of UTC.
    ahead: i32,
}

/// The time `text`, which ends `word`, with the words of `row` that belong to it: a fraction after
/// a comma, AM or PM, and a zone.
fn time(text: &str, word: &Token<'_>, row: &mut &[Token<'_>]) -> Option<TimeRead> {
    let is_clock = |c: char| c.is_ascii_digit() || c == ':' || c == '.';
    fn split(text: &str, is_clock: impl Fn(char) -> bool) -> (&str, &str) {
        let text = text.trim_end_matches(':');
        text.split_at(text.find(|c| !is_clock(c)).unwrap_or(text.len()))
    }
    let (clock, mut rest) = split(text, is_clock);
    let mut clock = clock.to_owned();
    if let Some((at, _)) = clock.match_indices(':').nth(2) {
        clock.replace_range(at..=at, ".");
    } else if let Some(next) = row.first()
        && word.line.text.get(word.range().end..next.start) == Some(",")
        && let (fraction, after) = split(next.text, |c| c.is_ascii_digit())
        && fraction.len() == 3
        && (after.is_empty() || zone(after).is_some())
        && rest.is_empty()
    {
        (clock, rest, *row) = (format!("{clock}.{fraction}"), after, &row[1..]);
    }
    let half = |word: &str| {
        let word = word.trim_end_matches(':');
        ["am", "pm", "a.m.", "p.m."].iter().position(|half| word.eq_ignore_ascii_case(half))
    };
    let half = half(rest)
        .inspect(|_| rest = "")
        .or_else(|| half(take_if(row, |word| half(word).is_some())?));
    let mut ahead = if rest.is_empty() { 0 } else { zone(rest)? };
    while let Some(word) = take_if(row, |word| zone(word).is_some()) {
        ahead = zone(word).filter(|&seconds| seconds != 0).unwrap_or(ahead);
    }
    let format = ["%H%M%S%.f", "%H:%M", "%H:%M:%S%.f"].get(clock.matches(':').count())?;
    let time = Time::strptime(format, &clock).ok()?;
    let mut local = time.duration_since(Time::midnight()).as_millis() as u64;
    if let Some(half) = half {
        (1..=12).contains(&time.hour()).then_some(())?;
        local = local % (DAY / 2) + DAY / 2 * (half % 2) as u64;
    }
    Some(TimeRead { local, is_marked: half.is_some(), ahead })
}

/// The seconds by which `Z`, `+02:00`, `-0500` or `UTC+02` is ahead of UTC. A name such as `CEST`
/// counts for nothing, since only the gaps between stamps matter.
fn zone(word: &str) -> Option<i32> {
    let word = word.trim_end_matches(':');
    let (name, offset) = word.split_at(word.find(['+', '-']).unwrap_or(word.len()));
    let is_name = name.len() <= 5
        && name.bytes().all(|c| c.is_ascii_uppercase())
        && !name.bytes().all(|c| c.is_ascii_hexdigit());
    if offset.is_empty() || !is_name && !name.is_empty() {
        return (is_name && offset.is_empty()).then_some(0);
    }
    let parsed = ["%:z", "%z", "%:::z"].into_iter().find_map(|it| strtime::parse(it, offset).ok());
    Some(parsed?.offset()?.seconds())
}
