//! Names for a display's segments, values and settings.

use certes_core::text::{list, plural};

use crate::engine::Model;
use crate::layout::{Part, Place};
use crate::log::Notation;
use crate::options::{BitOrder, Device, Direction};
use crate::setup::Setup;

/// The name of line or segment `bit` of a digit.
pub(crate) fn line_name(bit: u8) -> char {
    char::from(b'a' + bit)
}

/// `text` with a capital and a full stop.
pub(crate) fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

/// "no faults", "1 fault", "2 faults".
pub(crate) fn faults(count: u32) -> String {
    if count == 0 { "no faults".into() } else { plural(count, "fault") }
}

impl BitOrder {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Gfedcba { "gfedcba" } else { "abcdefg" }
    }
}

impl Direction {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Up { "up" } else { "down" }
    }
}

impl Device {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Clock => "clock",
            Self::Timer => "timer",
            Self::Counter => "counter",
            Self::Pattern => "pattern",
            Self::Number => "number",
        }
    }

    /// "a clock", "a timer counting down".
    pub(crate) fn running(self, direction: Direction) -> String {
        match (self, direction) {
            (Self::Pattern, _) => "test patterns".into(),
            (Self::Number, _) => "any value".into(),
            (Self::Clock, Direction::Up) => "a clock".into(),
            (Self::Clock, Direction::Down) => "a clock running backwards".into(),
            _ => format!("a {} counting {}", self.name(), direction.name()),
        }
    }
}

impl Setup {
    /// The hour that is shown when so many have passed since midnight, or on a 12-hour clock noon.
    pub(crate) fn hour_shown(&self, hour: u64) -> u64 {
        if self.twelve_hour && hour == 0 { 12 } else { hour }
    }

    fn tells_time(&self) -> bool {
        matches!(self.device, Device::Clock | Device::Timer)
    }

    /// "minute tens" or "digit 2".
    pub(crate) fn digit_name(&self, digit: usize) -> String {
        if !self.tells_time() || !self.digit_order.is_sorted() {
            return format!("digit {digit}");
        }
        let from_right = self.layout.digits() - 1 - digit;
        let unit = from_right / 2 + usize::from(self.steps_by_minutes());
        format!("{} {}", ["second", "minute", "hour"][unit], ["ones", "tens"][from_right % 2])
    }

    /// "hour tens", "colon" or, among several, "colon 1".
    pub(crate) fn part_name(&self, part: usize) -> String {
        let parts = self.layout.parts();
        let digits_before = parts[..part].iter().filter(|part| part.is_digit()).count();
        match parts[part] {
            Part::Colon if parts.len() == self.layout.digits() + 1 => "colon".into(),
            Part::Colon => format!("colon {}", part - digits_before),
            _ => self.digit_name(digits_before),
        }
    }

    fn name_within_part(&self, place: Place) -> String {
        match (self.layout.parts()[place.part], place.bit) {
            (Part::Colon, 0) => "upper dot".into(),
            (Part::Colon, _) => "lower dot".into(),
            (_, 7) => "point".into(),
            (_, bit) => line_name(bit).into(),
        }
    }

    /// "minute tens e".
    pub(crate) fn segment_name(&self, place: Place) -> String {
        self.segment_names(&[place])
    }

    /// "hour tens a, d; colon upper dot", from places in rising order.
    pub(crate) fn segment_names(&self, places: &[Place]) -> String {
        let of_part = |places: &[Place]| {
            let names: Vec<_> = places.iter().map(|&place| self.name_within_part(place)).collect();
            format!("{} {}", self.part_name(places[0].part), names.join(", "))
        };
        places.chunk_by(|a, b| a.part == b.part).map(of_part).collect::<Vec<_>>().join("; ")
    }

    /// A value with every leading zero, such as `07:30`.
    pub(crate) fn value_text(&self, model: &Model, value: u64) -> String {
        self.text_of(model, |place| 1 << model.fields[place].digit_of(value))
    }

    /// The text of a value, given a mask of the digits that each place may have; `?` marks doubt.
    pub(crate) fn text_of(&self, model: &Model, digits_of: impl Fn(usize) -> u32) -> String {
        let mut text = String::with_capacity(self.layout.parts().len() + 2);
        for (place, field) in model.fields.iter().enumerate().rev() {
            let mut agreed = [None; 2];
            let mut possible = digits_of(place);
            while possible != 0 {
                let digit = u64::from(possible.trailing_zeros());
                let shown = if field.tens.is_some() { self.hour_shown(digit) } else { digit } as u8;
                for (agreed, numeral) in agreed.iter_mut().zip([shown / 10, shown % 10]) {
                    let numeral = char::from(b'0' + numeral);
                    *agreed = Some(if agreed.is_none_or(|c| c == numeral) { numeral } else { '?' });
                }
                possible &= possible - 1;
            }
            text.extend(agreed[usize::from(field.tens.is_none())..].iter().flatten());
            if self.tells_time() && place > 0 && place % 2 == 0 {
                text.push(':');
            }
        }
        text
    }

    /// So many steps of this display: "3 hours 20 minutes", "45 seconds", "200 steps".
    pub(crate) fn span(&self, steps: u64) -> String {
        if !self.tells_time() {
            return plural(steps, "step");
        }
        let seconds = if self.steps_by_minutes() { steps * 60 } else { steps };
        let units =
            [(seconds / 3600, "hour"), (seconds / 60 % 60, "minute"), (seconds % 60, "second")];
        let named = units.iter().filter(|(count, _)| *count > 0);
        named.map(|&(count, unit)| plural(count, unit)).collect::<Vec<_>>().join(" ")
    }

    /// The display in a sentence.
    pub(crate) fn describe(&self) -> String {
        let mut features = Vec::new();
        if self.device == Device::Clock {
            features.push(if self.twelve_hour { "12 hours" } else { "24 hours" }.to_owned());
        }
        if self.device.counts() {
            let zero = if self.leading_zero { "leading zeros" } else { "leading zeros blank" };
            features.push(zero.into());
            if self.layout.has_colon() {
                let colon = if self.blinking_colon { "blinking" } else { "steady" };
                features.push(format!("a {colon} colon"));
            }
        }
        features.push(if self.is_font_open {
            "any of the usual digits".into()
        } else {
            self.font.describe()
        });
        let (layout, device) = (&self.layout, self.device.running(self.direction));
        format!("The display is {layout}, showing {device} with {}.", list(features, "and"))
    }

    /// The names and values of the options that matter to this display.
    pub(crate) fn flags(&self) -> Vec<(&'static str, String)> {
        let (counts, is_clock) = (self.device.counts(), self.device == Device::Clock);
        let order: Vec<String> = self.digit_order.iter().map(usize::to_string).collect();
        let flags = [
            (true, "device", self.device.name()),
            (counts && !is_clock, "counter", self.direction.name()),
            (is_clock, "hours", if self.twelve_hour { "12" } else { "24" }),
            (counts, "leading-zero", if self.leading_zero { "yes" } else { "no" }),
            (
                counts && self.layout.has_colon(),
                "colon",
                if self.blinking_colon { "blinking" } else { "steady" },
            ),
            (counts, "font", &self.font.to_string()),
            (true, "order", self.order.name()),
            (true, "active", if self.active_low { "low" } else { "high" }),
            (counts, "digit-order", &order.join(",")),
        ];
        flags
            .into_iter()
            .filter(|flag| flag.0)
            .map(|(_, name, value)| (name, value.into()))
            .collect()
    }

    /// How the log was decoded: "in the order abcdefg (MAX7219), active high".
    pub(crate) fn coding(&self) -> String {
        let (order, level) = (self.order.name(), if self.active_low { "low" } else { "high" });
        let chips = match (self.notation, self.order) {
            (Notation::Bytes, BitOrder::Gfedcba) => " (TM1637, HT16K33)",
            (Notation::Bytes, BitOrder::Abcdefg) => " (MAX7219)",
            _ => "",
        };
        format!("in the order {order}{chips}, active {level}")
    }
}
