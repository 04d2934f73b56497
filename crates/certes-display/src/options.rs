//! What the user knows about the display.

use std::str::FromStr;

use certes_core::text::list;
use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::font::Font;
use crate::log::{Chip, Stamps};

/// What a display is meant to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Device {
    /// The time of day: `HH:MM` a minute at a step, or `HH:MM:SS` a second at a step.
    Clock,
    /// A length of time, `MM:SS` or `HH:MM:SS`, a second at a step. Its first field runs to 99.
    Timer,
    /// A decimal number that changes by one at a step, and wraps round.
    Counter,
    /// Test patterns, each given beside its frame or in [`DiagnoseOptions::patterns`].
    Pattern,
    /// Any value, as on a scale or a meter: each digit may show a numeral, a minus sign or a blank,
    /// and the display a word such as `Err`. No frame says anything of the next.
    Number,
}

impl Device {
    /// Whether its value moves by one at a step.
    pub(crate) fn counts(self) -> bool {
        matches!(self, Self::Clock | Self::Timer | Self::Counter)
    }

    /// Whether it shows a plain number, and so has no use for a colon.
    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Counter | Self::Number)
    }
}

/// Which way the value moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Direction {
    /// It grows.
    Up,
    /// It falls.
    Down,
}

/// The order of a digit's segments as written: in a byte, from bit 6 down to bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BitOrder {
    /// The order of the TM1637 and the HT16K33, in which 1 is `06`.
    Gfedcba,
    /// The order of the MAX7219, in which 1 is `30`, and of bit rows.
    Abcdefg,
}

/// Which explanations a letter speaks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reading {
    /// All of them, so that every letter is a proof.
    Strict,
    /// Those with the fewest faults, so that a segment with no evidence against it is presumed to work.
    Fewest,
}

/// What is known about the display. Whatever is left unsaid follows from the log's layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiagnoseOptions {
    pub(crate) device: Option<Device>,
    pub(crate) direction: Option<Direction>,
    pub(crate) twelve_hour: Option<bool>,
    pub(crate) leading_zero: Option<bool>,
    pub(crate) blinking_colon: Option<bool>,
    pub(crate) font: Option<Font>,
    pub(crate) chip: Option<Chip>,
    pub(crate) stamps: Option<Stamps>,
    pub(crate) order: Option<BitOrder>,
    pub(crate) active_low: Option<bool>,
    pub(crate) digit_order: Option<Vec<usize>>,
    pub(crate) points: Option<Vec<usize>>,
    pub(crate) dead_only: bool,
    pub(crate) patterns: Vec<String>,
    pub(crate) letters_only: bool,
}

impl DiagnoseOptions {
    /// Nothing said.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the display shows. By default that is a clock if it has a colon, else a counter, or
    /// [`Device::Number`] if it is not seen to count.
    #[must_use]
    pub fn device(self, device: Device) -> Self {
        Self { device: Some(device), ..self }
    }

    /// Which way it counts. With no device named, this makes it a counter, or a timer if it has a colon.
    #[must_use]
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Whether a clock's hours run from 1 to 12, not from 0 to 23.
    #[must_use]
    pub fn twelve_hour(self, twelve_hour: bool) -> Self {
        Self { twelve_hour: Some(twelve_hour), ..self }
    }

    /// Whether leading zeros are shown or blank. By default they are shown, blank in the 2016
    /// drawings, and either in frames given one by one.
    #[must_use]
    pub fn leading_zero(self, shown: bool) -> Self {
        Self { leading_zero: Some(shown), ..self }
    }

    /// Whether a colon blinks, its two dots together, so that any frame may catch it dark.
    #[must_use]
    pub fn blinking_colon(self, blinking_colon: bool) -> Self {
        Self { blinking_colon: Some(blinking_colon), ..self }
    }

    /// The shapes of the digits.
    #[must_use]
    pub fn font(self, font: Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// The order of the segments in the log. For bytes the default is the order that fits best.
    #[must_use]
    pub fn order(self, order: BitOrder) -> Self {
        Self { order: Some(order), ..self }
    }

    /// Whether 0 stands for a lit segment. For bytes the default is whichever fits best.
    #[must_use]
    pub fn active_low(self, active_low: bool) -> Self {
        Self { active_low: Some(active_low), ..self }
    }

    /// For each digit of the value from the left, which digit of the log shows it, counted from 0.
    #[must_use]
    pub fn digit_order(self, order: impl IntoIterator<Item = usize>) -> Self {
        Self { digit_order: Some(order.into_iter().collect()), ..self }
    }

    /// The digits, counted from 0, whose decimal points should be lit; the others should be dark.
    /// By default nothing is expected of a point.
    #[must_use]
    pub fn points(self, digits: impl IntoIterator<Item = usize>) -> Self {
        Self { points: Some(digits.into_iter().collect()), ..self }
    }

    /// Whether a segment can only be dead, never stuck lit.
    #[must_use]
    pub fn dead_only(self, dead_only: bool) -> Self {
        Self { dead_only, ..self }
    }

    /// The test patterns that the frames were meant to show, in order and over again.
    ///
    /// Each is text such as `88:88` or `-1.5_` (`_` is a blank digit), a bit row or, in a log
    /// of bytes, bytes.
    #[must_use]
    pub fn patterns(self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { patterns: patterns.into_iter().map(Into::into).collect(), ..self }
    }

    /// Whether to work out only the letters and the number of starts, which is quicker.
    #[must_use]
    pub fn letters_only(self, letters_only: bool) -> Self {
        Self { letters_only, ..self }
    }

    /// Sets an option from text, under the name of its flag in `certes display diagnose`.
    ///
    /// | `name` | `value` |
    /// | --- | --- |
    /// | `device` | `clock`, `timer`, `counter`, `number`, `pattern` |
    /// | `counter` | `up`, `down` |
    /// | `hours` | `24`, `12` |
    /// | `leading-zero` | `yes`, `no` |
    /// | `colon` | `steady`, `blinking` |
    /// | `font` | see [`Font`] |
    /// | `order` | `tm1637`, `ht16k33`, `gfedcba`; `max7219`, `abcdefg` |
    /// | `active` | `high`, `low` |
    /// | `digit-order` | numbers with commas between |
    /// | `points` | numbers with commas between, or `none` |
    /// | `stamps` | `steps`, `seconds`, `milliseconds`, `microseconds`, `minutes`, `days`; `12-hour`, `24-hour`; `month-first`, `day-first` |
    /// | `faults` | `any`, `dead` |
    /// | `pattern` | patterns with commas between |
    ///
    /// An empty value leaves the option as it is, so that a form can pass on all its fields.
    pub fn set(self, name: &str, value: &str) -> Result<Self> {
        let value = value.trim();
        if value.is_empty() {
            return Ok(self);
        }
        let either = |no, yes| choose(name, value, &[(no, false), (yes, true)]);
        Ok(match name.replace('_', "-").as_str() {
            "device" => self.device(value.parse()?),
            "counter" => self.direction(value.parse()?),
            "hours" => self.twelve_hour(either("24", "12")?),
            "leading-zero" => self.leading_zero(either("no", "yes")?),
            "colon" => self.blinking_colon(either("steady", "blinking")?),
            "font" => self.font(value.parse()?),
            "order" => {
                let chip = Chip::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(value));
                Self { chip, ..self.order(value.parse()?) }
            }
            "stamps" => Self { stamps: Some(value.parse()?), ..self },
            "active" => self.active_low(either("high", "low")?),
            "digit-order" => self.digit_order(numbers(name, value)?),
            "points" if value == "none" => self.points([]),
            "points" => self.points(numbers(name, value)?),
            "faults" => self.dead_only(either("any", "dead")?),
            "pattern" => self.patterns(value.split(',').map(str::trim)),
            _ => return Err(Error::invalid(format!("a display has no option called `{name}`"))),
        })
    }
}

fn choose<T: Copy>(name: &str, value: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(value));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let words = list(choices.iter().map(|(word, _)| word), "or");
        Error::invalid(format!("`{name}` must be {words}, not `{value}`"))
    })
}

fn numbers(name: &str, value: &str) -> Result<Vec<usize>> {
    let parsed: Result<_, _> = value.split(',').map(|number| number.trim().parse()).collect();
    parsed.map_err(|_| {
        Error::invalid(format!("`{name}` must be numbers with commas between, not `{value}`"))
    })
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        use Device::{Clock, Counter, Number, Pattern, Timer};
        let devices = [
            ("clock", Clock),
            ("timer", Timer),
            ("counter", Counter),
            ("number", Number),
            ("pattern", Pattern),
        ];
        choose("device", text, &devices)
    }
}

impl FromStr for Direction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("counter", text, &[("up", Self::Up), ("down", Self::Down)])
    }
}

impl FromStr for BitOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let orders = [
            ("tm1637", Self::Gfedcba),
            ("ht16k33", Self::Gfedcba),
            ("gfedcba", Self::Gfedcba),
            ("max7219", Self::Abcdefg),
            ("abcdefg", Self::Abcdefg),
        ];
        choose("order", text, &orders)
    }
}

impl FromStr for Reading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("reading", text, &[("fewest", Self::Fewest), ("strict", Self::Strict)])
    }
}
