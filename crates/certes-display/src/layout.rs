//! Which digits, points and colons a display has.

use std::fmt;
use std::str::FromStr;

use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

/// The most digits of a display. Every value of 18 digits, and the sum of two, fits in 64 bits.
pub const MAX_DIGITS: usize = 18;

/// The bits of a digit's seven segments.
pub(crate) const STROKES: u8 = 0x7f;
/// The bit of a digit's decimal point.
pub(crate) const POINT: u8 = 0x80;
/// The bits of a colon's two dots.
pub(crate) const DOTS: u8 = 0x03;

/// One group of segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// Seven segments: `a` top, `b` upper right, `c` lower right, `d` bottom, `e` lower left,
    /// `f` upper left and `g` middle.
    Digit,
    /// Those seven, then the decimal point that follows the digit.
    DigitWithPoint,
    /// Two dots, the upper first.
    Colon,
}

impl Part {
    /// How many segments it has.
    pub fn segments(self) -> usize {
        match self {
            Self::Digit => 7,
            Self::DigitWithPoint => 8,
            Self::Colon => 2,
        }
    }

    /// Whether it is a digit, with or without a point.
    pub fn is_digit(self) -> bool {
        self != Self::Colon
    }

    /// One bit for each of its segments.
    pub(crate) fn mask(self) -> u8 {
        u8::MAX >> (8 - self.segments())
    }
}

/// Where a segment is: its part, and its bit within that part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) part: usize,
    pub(crate) bit: u8,
}

impl Place {
    pub(crate) fn mask(self) -> u8 {
        1 << self.bit
    }

    /// Whether this segment is set in `masks`, which has one entry for each part.
    pub(crate) fn is_in(self, masks: &[u8]) -> bool {
        masks[self.part] & self.mask() != 0
    }
}

/// The parts of a display from left to right. Segments are numbered from 0 through all of them.
///
/// As text it is what the display shows with every segment lit, such as `88:88` or `888.8`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(into = "String")]
#[schemars(with = "String")]
pub struct Layout {
    parts: Vec<Part>,
}

impl Layout {
    /// A display of 1 to 18 digits in which every colon stands between two digits.
    pub fn new(parts: impl IntoIterator<Item = Part>) -> Result<Self> {
        let layout = Self { parts: parts.into_iter().take(2 * MAX_DIGITS + 1).collect() };
        if layout.digits() > MAX_DIGITS {
            return Err(Error::limit(format!("a display may have at most {MAX_DIGITS} digits")));
        }
        if layout.digits() == 0 {
            return Err(Error::invalid("a display needs at least one digit"));
        }
        if layout.parts.split(|part| !part.is_digit()).any(<[Part]>::is_empty) {
            return Err(Error::invalid("a colon must stand between two digits"));
        }
        Ok(layout)
    }

    /// The layout `88:88`.
    pub fn clock() -> Self {
        Self { parts: vec![Part::Digit, Part::Digit, Part::Colon, Part::Digit, Part::Digit] }
    }

    /// The parts, from left to right.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// How many digits there are.
    pub fn digits(&self) -> usize {
        self.digit_parts().count()
    }

    /// How many segments there are, dots and points included.
    pub fn segments(&self) -> usize {
        self.parts.iter().map(|part| part.segments()).sum()
    }

    /// The indices of the parts that are digits.
    pub(crate) fn digit_parts(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.parts.len()).filter(|&part| self.parts[part].is_digit())
    }

    pub(crate) fn has_colon(&self) -> bool {
        self.parts.contains(&Part::Colon)
    }

    /// Every segment, in the order of their numbers.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + '_ {
        let bits = |(part, kind): (usize, &Part)| {
            (0..kind.segments() as u8).map(move |bit| Place { part, bit })
        };
        self.parts.iter().enumerate().flat_map(bits)
    }

    /// The number of the segment at `place`.
    pub(crate) fn number(&self, place: Place) -> usize {
        let before: usize = self.parts[..place.part].iter().map(|part| part.segments()).sum();
        before + usize::from(place.bit)
    }

    /// One character for each segment, with a space between parts.
    pub(crate) fn grouped(&self, mut character: impl FnMut(Place) -> char) -> String {
        let mut row = String::with_capacity(9 * self.parts.len());
        for place in self.places() {
            if place.bit == 0 && place.part > 0 {
                row.push(' ');
            }
            row.push(character(place));
        }
        row
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut parts = Vec::new();
        for character in text.trim().chars() {
            match (character, parts.last_mut()) {
                ('8', _) => parts.push(Part::Digit),
                (':', _) => parts.push(Part::Colon),
                ('.', Some(last @ Part::Digit)) => *last = Part::DigitWithPoint,
                _ => {
                    let error = Error::invalid(format!("`{text}` is not the layout of a display"));
                    return Err(error.help("write it with every segment lit, as in 88:88 or 888.8"));
                }
            }
        }
        Self::new(parts)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| {
            f.write_str(match part {
                Part::Digit => "8",
                Part::DigitWithPoint => "8.",
                Part::Colon => ":",
            })
        })
    }
}

impl From<Layout> for String {
    fn from(layout: Layout) -> Self {
        layout.to_string()
    }
}
