//! A time series as a picture.
//!
//! Samples fall into columns of equal length, each of which keeps only its first, least, greatest
//! and last value. When there are too many columns, neighbours merge. So a chart of any length takes
//! the same memory, and no spike is lost.

use std::fmt::Write;

use super::Sample;

/// The most columns: two for each pixel.
const MAX_COLUMNS: usize = 1600;
const SIZE: [f64; 2] = [900.0, 380.0];
/// The left, top, right and bottom of the plot.
const PLOT: [f64; 4] = [84.0, 36.0, 880.0, 330.0];
/// From the Okabe-Ito palette.
const LINE: &str = "#0072b2";
const UNREAD: &str = "#e69f00";

#[derive(Clone, Copy, Debug)]
struct Column {
    /// The times of its first and last samples.
    times: [f64; 2],
    /// The first, least, greatest and last of its numbers.
    values: Option<[f64; 4]>,
    /// Whether it has a sample that is no number.
    has_gap: bool,
}

impl Column {
    fn join(&mut self, later: Self) {
        self.times[1] = later.times[1];
        self.has_gap |= later.has_gap;
        self.values = match (self.values, later.values) {
            (Some(a), Some(b)) => Some([a[0], a[1].min(b[1]), a[2].max(b[2]), b[3]]),
            (a, b) => a.or(b),
        };
    }
}

/// A chart of [`Sample`]s, whose memory does not grow with their number.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    columns: Vec<Column>,
    /// The seconds in a column; 0 while each sample has its own.
    span: f64,
    samples: u64,
    numbers: u64,
    /// The most colons in a text. Times are drawn in base 60.
    colons: usize,
}

fn value(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let fields = text.trim_start_matches('-').split(':');
    let mut numbers = fields.map(|it| it.parse::<f64>().ok().filter(|it| it.is_finite()));
    Some(sign * numbers.try_fold(0.0, |sum, number| Some(60.0 * sum + number?))?)
}

/// Round numbers from `low` to `high`, and the places that they need after the point.
fn ticks(low: f64, high: f64, is_sexagesimal: bool) -> (Vec<f64>, usize) {
    let rough = (high - low) / 6.0;
    let power = 10_f64.powf(rough.log10().floor());
    let decimal = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * power);
    let sixties = [1.0, 2.0, 5.0, 10.0, 15.0, 30.0]
        .map(|it| it * 60_f64.powf(rough.log(60.0).floor().max(0.0)));
    let steps = if is_sexagesimal { &sixties[..] } else { &decimal[..] };
    let step = steps.iter().copied().find(|&step| step >= rough).unwrap_or(60.0 * steps[0]);
    let first = (low / step).ceil();
    let all =
        (0..8).map(|nth| (first + f64::from(nth)) * step + 0.0).take_while(|&tick| tick <= high);
    (all.collect(), (-step.log10().floor()).max(0.0) as usize)
}

impl Chart {
    /// A chart of no samples.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the sample that follows the others.
    pub fn add(&mut self, sample: &Sample) {
        let value = sample.text.as_deref().and_then(value);
        self.samples += 1;
        self.numbers += u64::from(value.is_some());
        self.colons = self.colons.max(sample.text.iter().flat_map(|it| it.matches(':')).count());
        self.push(Column {
            times: [sample.time; 2],
            values: value.map(|it| [it; 4]),
            has_gap: value.is_none(),
        });
        if self.columns.len() > MAX_COLUMNS {
            self.span = (2.0 * self.span).max(2.0 * sample.time / MAX_COLUMNS as f64).max(1e-3);
            std::mem::take(&mut self.columns).into_iter().for_each(|column| self.push(column));
        }
    }

    fn push(&mut self, column: Column) {
        let place = |column: &Column| (column.times[0] / self.span).floor();
        match self.columns.last_mut() {
            Some(last) if self.span > 0.0 && place(last) == place(&column) => last.join(column),
            _ => self.columns.push(column),
        }
    }

    fn label(&self, value: f64, places: usize) -> String {
        if self.colons == 0 {
            return format!("{value:.places$}");
        }
        let (mut rest, mut fields) = (value.abs().round() as u64, String::new());
        for _ in 0..self.colons {
            (rest, fields) = (rest / 60, format!(":{:02}{fields}", rest % 60));
        }
        format!("{}{rest}{fields}", if value < 0.0 { "-" } else { "" })
    }

    /// The chart as an SVG file: a line through the numbers, broken and marked where there is none.
    pub fn to_svg(&self) -> String {
        let ([width, height], [left, top, right, bottom]) = (SIZE, PLOT);
        let values = || self.columns.iter().filter_map(|column| column.values).flatten();
        let (low, high) =
            (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(0.0));
        let margin = if high > low { (high - low) / 20.0 } else { (high.abs() / 100.0).max(1.0) };
        let (low, high) = (low - margin, high + margin);
        let end =
            self.columns.last().map(|last| last.times[1]).filter(|&end| end > 0.0).unwrap_or(1.0);
        let x = |time: f64| left + (right - left) * time / end;
        let y = |value: f64| bottom - (bottom - top) * (value - low) / (high - low);

        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n"
        );
        let (mut grid, mut line, mut gaps) = (String::new(), String::new(), String::new());
        let mut text = |x: f64, y: f64, anchor: &str, words: &str| {
            let _ = writeln!(
                svg,
                "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{words}</text>"
            );
        };
        let (numbers, samples) = (self.numbers, self.samples);
        let key = if numbers < samples { "; the others are marked in orange" } else { "" };
        text(
            left,
            22.0,
            "start",
            &format!("{numbers} of {samples} samples were read as numbers{key}"),
        );
        let (rungs, places) = ticks(low, high, self.colons > 0);
        for value in rungs {
            text(left - 8.0, y(value) + 4.0, "end", &self.label(value, places));
            let _ = write!(grid, "M{left} {:.1}H{right}", y(value));
        }
        let units = [(86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
        let (unit, name) =
            units.into_iter().find(|unit| end >= 3.0 * unit.0).unwrap_or((1.0, "seconds"));
        let (times, places) = ticks(0.0, end / unit, false);
        for time in times {
            text(x(time * unit), bottom + 22.0, "middle", &format!("{time:.places$}"));
            let _ = write!(grid, "M{:.1} {top}V{bottom}", x(time * unit));
        }
        text((left + right) / 2.0, height - 8.0, "middle", name);

        let mut is_joined = false;
        for Column { times, values, has_gap } in &self.columns {
            let [from, to] = times.map(x);
            if let Some([first, least, greatest, last]) = values.map(|it| it.map(y)) {
                let _ = write!(line, "{}{from:.1} {first:.1}", if is_joined { 'L' } else { 'M' });
                let _ = write!(line, "V{least:.1}V{greatest:.1}L{to:.1} {last:.1}");
            }
            is_joined = values.is_some();
            if *has_gap {
                let _ = write!(gaps, "M{from:.1} {bottom}H{to:.1}");
            }
        }
        for (path, colour, stroke) in [(grid, "#ddd", 1), (gaps, UNREAD, 6), (line, LINE, 2)] {
            let style = "fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"";
            let _ = writeln!(
                svg,
                "<path d=\"{path}\" {style} stroke=\"{colour}\" stroke-width=\"{stroke}\"/>"
            );
        }
        svg + "</svg>\n"
    }
}
