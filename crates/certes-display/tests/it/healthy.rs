//! A healthy display, written from the definitions and sharing nothing with the crate.

use certes_core::{Budget, Result};
use certes_display::{DiagnoseOptions, Diagnosis, Log, diagnose};

pub(crate) const DIGITS: [&str; 10] = [
    "1111110", "0110000", "1101101", "1111001", "0110011", "1011011", "1011111", "1110000",
    "1111111", "1111011",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Counter(u32),
    Clock,
    TwelveHour,
    ClockWithSeconds,
    Timer,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Healthy {
    pub(crate) kind: Kind,
    pub(crate) down: bool,
    pub(crate) blank: bool,
    pub(crate) hooked: bool,
}

pub(crate) const CLOCK: Healthy =
    Healthy { kind: Kind::Clock, down: false, blank: false, hooked: false };

impl Healthy {
    pub(crate) fn cycle(self) -> u64 {
        match self.kind {
            Kind::Counter(digits) => 10_u64.pow(digits),
            Kind::Clock => 1440,
            Kind::TwelveHour => 720,
            Kind::ClockWithSeconds => 86_400,
            Kind::Timer => 6000,
        }
    }

    pub(crate) fn after(self, start: u64, steps: u64) -> u64 {
        let steps = steps % self.cycle();
        (start + if self.down { self.cycle() - steps } else { steps }) % self.cycle()
    }

    pub(crate) fn text(self, value: u64) -> String {
        let (high, low) = (value / 60, value % 60);
        match self.kind {
            Kind::Counter(digits) => format!("{value:0width$}", width = digits as usize),
            Kind::Clock | Kind::Timer => format!("{high:02}:{low:02}"),
            Kind::TwelveHour => format!("{:02}:{low:02}", (high + 11) % 12 + 1),
            Kind::ClockWithSeconds => format!("{:02}:{:02}:{low:02}", high / 60, high % 60),
        }
    }

    /// The bit row of `value`.
    pub(crate) fn row(self, value: u64) -> String {
        let text = self.text(value);
        let may_blank = text.find(':').unwrap_or(text.len()) - 1;
        let zeros = text[..may_blank].bytes().take_while(|&digit| digit == b'0').count();
        let group = |(at, character): (usize, u8)| match character {
            b':' => "11",
            _ if self.blank && at < zeros => "0000000",
            b'7' if self.hooked => "1110010",
            digit => DIGITS[usize::from(digit - b'0')],
        };
        text.bytes().enumerate().map(group).collect::<Vec<_>>().join(" ")
    }

    /// So many rows in a row.
    pub(crate) fn rows(self, start: u64, frames: u64) -> Vec<String> {
        (0..frames).map(|step| self.row(self.after(start, step))).collect()
    }

    pub(crate) fn options(self) -> DiagnoseOptions {
        let device = match self.kind {
            Kind::Counter(_) => "counter",
            Kind::Timer => "timer",
            _ => "clock",
        };
        let settings = [
            ("device", device),
            ("counter", if self.down { "down" } else { "up" }),
            ("hours", if self.kind == Kind::TwelveHour { "12" } else { "24" }),
            ("leading-zero", if self.blank { "no" } else { "yes" }),
            ("font", if self.hooked { "hooked-7" } else { "standard" }),
        ];
        options(&settings)
    }
}

pub(crate) fn options(settings: &[(&str, &str)]) -> DiagnoseOptions {
    settings
        .iter()
        .fold(DiagnoseOptions::new(), |options, (name, value)| options.set(name, value).unwrap())
}

/// Changes the bit of `segment` in `row`, spaces not counted.
pub(crate) fn change(row: &mut String, segment: usize, to: impl FnOnce(char) -> char) {
    let (at, bit) = row.char_indices().filter(|&(_, bit)| bit != ' ').nth(segment).unwrap();
    row.replace_range(at..=at, &to(bit).to_string());
}

pub(crate) fn flip(row: &mut String, segment: usize) {
    change(row, segment, |bit| if bit == '1' { '0' } else { '1' });
}

pub(crate) fn stick(rows: &mut [String], segment: usize, bit: char) {
    rows.iter_mut().for_each(|row| change(row, segment, |_| bit));
}

pub(crate) fn diagnosed(rows: &[String], options: &DiagnoseOptions) -> Diagnosis {
    diagnosed_text(&rows.join("\n"), options)
}

pub(crate) fn diagnosed_text(text: &str, options: &DiagnoseOptions) -> Diagnosis {
    diagnose(&Log::parse(text).unwrap(), options, &Budget::new()).unwrap()
}

/// The bit row of digits, blanks, minus signs and points.
pub(crate) fn row_of(text: &str) -> String {
    let group = |character: char| match character {
        '.' => "1".into(),
        '-' => " 0000001".into(),
        _ => format!(" {}", character.to_digit(10).map_or("0000000", |it| DIGITS[it as usize])),
    };
    text.chars().map(group).collect::<String>().trim_start().into()
}

/// The diagnosis of a log of a healthy display that was once refused or called faulty.
pub(crate) fn fixture(name: &str, settings: &[(&str, &str)]) -> Result<Diagnosis> {
    let folder = certes_testkit::root().join("crates/certes-display/tests/fixtures/healthy");
    let text = std::fs::read_to_string(folder.join(format!("{name}.txt"))).unwrap();
    diagnose(&Log::parse(&text)?, &options(settings), &Budget::new())
}
