//! How digits are drawn with seven segments.

use std::fmt;
use std::str::FromStr;

use certes_core::text::list;
use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

/// The digits 0 to 9, with bit 0 for segment `a` up to bit 6 for segment `g`.
pub const STANDARD_GLYPHS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];

/// Each variant's name, its digit, and the segment that it adds or removes.
pub const GLYPH_VARIANTS: [(&str, u8, u8); 3] =
    [("tailless-6", 6, 0x01), ("hooked-7", 7, 0x20), ("tailless-9", 9, 0x08)];

/// The shapes of the ten digits. Makers differ over 6, 7 and 9, and mix the variants freely.
///
/// As text it is `standard`, or any of `tailless-6`, `hooked-7` and `tailless-9` joined by commas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(into = "String")]
#[schemars(with = "String")]
pub struct Font {
    /// One bit for each of [`GLYPH_VARIANTS`].
    variants: u8,
}

impl Font {
    /// Tails on 6 and 9, and no hook on 7.
    pub const STANDARD: Self = Self { variants: 0 };

    /// Every font, the standard one first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..1 << GLYPH_VARIANTS.len()).map(|variants| Self { variants })
    }

    /// The segments of the last decimal digit of `digit`: bit 0 is `a` and bit 6 is `g`.
    pub fn glyph(self, digit: u8) -> u8 {
        let digit = digit % 10;
        let variant = self.chosen().find(|&(_, varied, _)| varied == digit);
        STANDARD_GLYPHS[usize::from(digit)] ^ variant.map_or(0, |(_, _, segment)| segment)
    }

    /// The segments of a digit, a hexadecimal letter, or one of the signs in the MAX7219's Code B.
    pub(crate) fn character(self, character: char) -> Option<u8> {
        Some(match character.to_ascii_uppercase() {
            digit @ '0'..='9' => self.glyph(digit as u8 - b'0'),
            'A' => 0x77,
            'B' => 0x7c,
            'C' => 0x39,
            'D' => 0x5e,
            'E' => 0x79,
            'F' => 0x71,
            'H' => 0x76,
            'L' => 0x38,
            'P' => 0x73,
            '-' => 0x40,
            '_' | ' ' => 0x00,
            _ => return None,
        })
    }

    /// This font, changed in every way that `to` differs from `from`.
    pub(crate) fn with_difference(self, from: Self, to: Self) -> Self {
        Self { variants: self.variants ^ from.variants ^ to.variants }
    }

    /// The font in words: "a hooked 7 and a tailless 9".
    pub(crate) fn describe(self) -> String {
        if self == Self::STANDARD {
            return "the standard digits".into();
        }
        list(self.chosen().map(|(name, ..)| format!("a {}", name.replace('-', " "))), "and")
    }

    fn chosen(self) -> impl Iterator<Item = (&'static str, u8, u8)> {
        let numbered = GLYPH_VARIANTS.into_iter().enumerate();
        numbered.filter(move |(bit, _)| self.variants >> bit & 1 == 1).map(|(_, variant)| variant)
    }
}

impl FromStr for Font {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut variants = 0;
        for word in text.split(',').map(str::trim).filter(|&word| word != "standard") {
            let bit = GLYPH_VARIANTS.iter().position(|(name, ..)| name.eq_ignore_ascii_case(word));
            variants |= 1
                << bit.ok_or_else(|| {
                    Error::invalid(format!("there is no font called `{word}`"))
                        .help("use standard, or any of tailless-6,hooked-7,tailless-9")
                })?;
        }
        Ok(Self { variants })
    }
}

impl fmt::Display for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.chosen().map(|(name, ..)| name).collect();
        f.write_str(&if names.is_empty() { "standard".into() } else { names.join(",") })
    }
}

impl From<Font> for String {
    fn from(font: Font) -> Self {
        font.to_string()
    }
}
