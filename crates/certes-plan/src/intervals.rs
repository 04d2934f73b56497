//! Measurements written as ranges, and the intervals into which their ends cut the scale.
//!
//! A column is counted in steps of its finest decimal place, and a range includes both its ends. So
//! `54-60` and `56-61` make the outcomes `54 to 55`, `56 to 60` and `61`.

use std::ops::RangeInclusive;

/// Numbers are held in millionths, and may have this many digits before the decimal mark.
const PLACES: u32 = 6;
const MAX_DIGITS: usize = 12;
/// The end of a range that has none.
const ENDLESS: i64 = 2 * 10_i64.pow(18);

/// A number, or the numbers between two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Measure {
    low: i64,
    high: i64,
    /// Whether its one end is excluded, as in `<5`.
    strict: bool,
    places: u32,
    pub unit: String,
}

impl Measure {
    /// Reads `5`, `5.5 mm`, `3-7`, `3 to 7`, `<5`, `5+` and a flora's `(2-)3-7(-9)`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        const BELOW: [&str; 5] = ["<=", "≤", "at most", "up to", "<"];
        const ABOVE: [&str; 4] = [">=", "≥", "at least", ">"];
        let sign = BELOW.into_iter().chain(ABOVE).find(|sign| text.starts_with(sign));
        let mut rest = text[sign.map_or(0, str::len)..].trim_start_matches([' ', '(']);
        let (mut numbers, mut places) = (Vec::new(), 0);
        let unit = loop {
            let (value, decimals, after) = number(rest)?;
            numbers.push(value);
            places = places.max(decimals);
            let after = after.trim_start_matches([' ', '(', ')']);
            let link =
                ["-", "–", "—", "~", "..", "to "].iter().find_map(|link| after.strip_prefix(link));
            match link {
                Some(next) => rest = next.trim_start_matches([' ', '(', ')']),
                None => break after,
            }
        };
        let (plus, unit) = unit.strip_prefix('+').map_or((false, unit), |unit| (true, unit.trim()));
        let longest = if text.contains('(') { 4 } else { 2 };
        if numbers.len() > longest
            || !numbers.is_sorted()
            || !unit.chars().all(|c| c.is_alphabetic() || "°%/".contains(c))
        {
            return None;
        }
        let (low, high) = match (sign, plus, &numbers[..]) {
            (None, false, _) => (numbers[0], numbers[numbers.len() - 1]),
            (Some(sign), false, &[end]) if BELOW.contains(&sign) => (-ENDLESS, end),
            (Some(_), false, &[end]) | (None, true, &[end]) => (end, ENDLESS),
            _ => return None,
        };
        Some(Self {
            low,
            high,
            strict: matches!(sign, Some("<" | ">")),
            places,
            unit: unit.to_owned(),
        })
    }

    pub(crate) fn is_range(&self) -> bool {
        self.low < self.high
    }

    /// Its ends in units of `step`, to the nearest.
    fn steps(&self, step: i64) -> (i64, i64) {
        let end = |value: i64, inwards: i64| match value.abs() {
            ENDLESS => value,
            _ => (value + step / 2).div_euclid(step) + inwards * i64::from(self.strict),
        };
        (end(self.low, 1), end(self.high, -1))
    }
}

/// The number that begins `text`, in millionths; its decimal places; and the rest.
fn number(text: &str) -> Option<(i64, u32, &str)> {
    fn digits(text: &str) -> (&str, &str) {
        text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
    }
    let unsigned = text.strip_prefix(['-', '\u{2212}']);
    let (whole, rest) = digits(unsigned.unwrap_or(text));
    let decimals =
        rest.strip_prefix(['.', ',']).map(digits).filter(|(decimals, _)| !decimals.is_empty());
    // `1,200` may be a thousand and more.
    if rest.starts_with(',')
        && whole != "0"
        && decimals.is_some_and(|(decimals, _)| decimals.len() == 3)
    {
        return None;
    }
    let (decimals, rest) = decimals.unwrap_or(("", rest));
    let places = decimals.len() as u32;
    if whole.len() > MAX_DIGITS || places > PLACES {
        return None;
    }
    let value = format!("{whole}{decimals}").parse::<i64>().ok()? * 10_i64.pow(PLACES - places);
    Some((if unsigned.is_some() { -value } else { value }, places, rest))
}

/// The stretches between the ends of a column's ranges that some range covers, in rising order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intervals {
    /// The first and last step of each.
    spans: Vec<(i64, i64)>,
    places: u32,
    unit: String,
}

impl Intervals {
    pub(crate) fn new(measures: &[Measure]) -> Self {
        let places = measures.iter().map(|measure| measure.places).max().unwrap_or(0);
        let unit = measures.iter().map(|measure| &measure.unit).max().cloned().unwrap_or_default();
        let mut intervals = Self { spans: Vec::new(), places, unit };
        let ends = measures.iter().map(|measure| measure.steps(intervals.step()));
        let mut cuts: Vec<(i64, i32)> =
            ends.flat_map(|(low, high)| [(low, 1), (high + 1, -1)]).collect();
        cuts.sort_unstable();
        let mut covering = 0;
        for pair in cuts.windows(2) {
            covering += pair[0].1;
            if covering > 0 && pair[0].0 < pair[1].0 {
                intervals.spans.push((pair[0].0, pair[1].0 - 1));
            }
        }
        intervals
    }

    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    fn step(&self) -> i64 {
        10_i64.pow(PLACES - self.places)
    }

    /// The intervals that `measure` meets.
    pub(crate) fn meeting(&self, measure: &Measure) -> std::ops::Range<usize> {
        if !measure.unit.is_empty() && measure.unit != self.unit {
            return 0..0;
        }
        let (low, high) = measure.steps(self.step());
        self.spans.partition_point(|span| span.1 < low)
            ..self.spans.partition_point(|span| span.0 <= high)
    }

    /// A run of intervals in words, which [`Measure::parse`] reads.
    pub(crate) fn label(&self, run: RangeInclusive<usize>) -> String {
        let (low, high) = (self.spans[*run.start()].0, self.spans[*run.end()].1);
        let text = |steps: i64| {
            let digits = format!("{:0width$}", steps.abs(), width = self.places as usize + 1);
            let (whole, decimals) = digits.split_at(digits.len() - self.places as usize);
            let (sign, mark) =
                (if steps < 0 { "-" } else { "" }, if self.places > 0 { "." } else { "" });
            format!("{sign}{whole}{mark}{decimals}")
        };
        let numbers = match (low == -ENDLESS, high == ENDLESS) {
            (true, true) => return "any".to_owned(),
            (true, false) => format!("at most {}", text(high)),
            (false, true) => format!("at least {}", text(low)),
            (false, false) if low == high => text(low),
            (false, false) => format!("{} to {}", text(low), text(high)),
        };
        format!("{numbers} {}", self.unit).trim_end().to_owned()
    }
}

/// Puts items in rising order if some of their labels name intervals.
pub(crate) fn sort_if_intervals<T>(items: &mut [(&str, T)]) {
    if items.iter().any(|(label, _)| label.contains(" to ") || label.starts_with("at ")) {
        items.sort_by_cached_key(|(label, _)| {
            Measure::parse(label).map_or(i64::MAX, |measure| measure.low)
        });
    }
}

/// Answers joined by `or`, with intervals that follow on from each other as one.
pub(crate) fn join_answers(answers: &[&str]) -> String {
    let plain = answers.join(" or ");
    let measures: Option<Vec<Measure>> = plain.split(" or ").map(Measure::parse).collect();
    let Some(measures) = measures.filter(|_| plain.contains(" to ") || plain.starts_with("at "))
    else {
        return plain;
    };
    let mut whole = Intervals::new(&measures);
    if measures.iter().any(|measure| measure.unit != whole.unit) {
        return plain;
    }
    whole.spans.dedup_by(|next, kept| {
        let follows = kept.1 + 1 == next.0;
        kept.1 = if follows { next.1 } else { kept.1 };
        follows
    });
    (0..whole.len()).map(|at| whole.label(at..=at)).collect::<Vec<_>>().join(" or ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(cells: &[&str]) -> Vec<String> {
        let measures: Vec<Measure> =
            cells.iter().map(|cell| Measure::parse(cell).unwrap()).collect();
        let intervals = Intervals::new(&measures);
        (0..intervals.len()).map(|at| intervals.label(at..=at)).collect()
    }

    #[test]
    fn the_ends_of_ranges_cut_the_scale() {
        assert_eq!(labels(&["54-60", "56 – 61", "70"]), ["54 to 55", "56 to 60", "61", "70"]);
        assert_eq!(
            labels(&["<0.5", "0,5..1 mm", "1+"]),
            ["at most 0.4 mm", "0.5 to 0.9 mm", "1.0 mm", "at least 1.1 mm"]
        );
        assert_eq!(labels(&["(2-)3-7(-9)", "-5--2"]), ["-5 to -2", "2 to 9"]);
    }

    #[test]
    fn intervals_that_follow_on_are_one_answer() {
        assert_eq!(join_answers(&["10 to 15", "16 or 17 to 18", "20"]), "10 to 18 or 20");
        assert_eq!(join_answers(&["1", "2"]), "1 or 2");
    }

    #[test]
    fn dates_codes_and_words_are_no_ranges() {
        for text in
            ["2023-03-15", "1-2-3", "9-3", "a-b", "3-", "-", "1,200-1,500", "<3-4", "2 or 3", ""]
        {
            assert_eq!(Measure::parse(text), None, "{text}");
        }
    }
}
