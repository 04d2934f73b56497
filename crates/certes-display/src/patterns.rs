//! The fewest test patterns that expose every stuck segment and every bridge.
//!
//! Read down the patterns, each segment spells a code. It can be seen to be stuck only if its code
//! has both a 0 and a 1, and two segments can be seen to be bridged only if their codes differ. Both
//! conditions are also enough. So `k` patterns serve up to `2^k - 2` segments, and no fewer can. A
//! display that takes only numerals has no choice of codes, and every set of numerals is tried.

use certes_core::Outcome;
use certes_core::text::plural;
use schemars::JsonSchema;
use serde::Serialize;

use crate::drivers::COLON_BIT;
use crate::font::Font;
use crate::layout::{DOTS, Layout, POINT, Part, Place};
use crate::options::BitOrder;

/// How a display can be driven.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PatternOptions {
    multiplexed: bool,
    numerals: Option<Font>,
    order: Option<BitOrder>,
    active_low: bool,
}

impl PatternOptions {
    /// Every segment can be driven alone, and any two may be bridged.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether only segments of the same digit can be bridged, as when the digits share lines.
    #[must_use]
    pub fn multiplexed(self, multiplexed: bool) -> Self {
        Self { multiplexed, ..self }
    }

    /// The display shows only the numerals of `font`. Bridges are then sought within each digit.
    #[must_use]
    pub fn numerals(self, font: Font) -> Self {
        Self { numerals: Some(font), ..self }
    }

    /// The display is driven by bytes in this order, with one bit for both dots of a colon.
    #[must_use]
    pub fn order(self, order: BitOrder) -> Self {
        Self { order: Some(order), ..self }
    }

    /// Whether 0 lights a segment in those bytes.
    #[must_use]
    pub fn active_low(self, active_low: bool) -> Self {
        Self { active_low, ..self }
    }
}

/// A shortest set of test patterns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TestPatterns {
    /// Always `solved`.
    pub outcome: Outcome,
    /// The display.
    pub layout: Layout,
    /// The patterns, to be shown in any order.
    pub patterns: Vec<TestPattern>,
    /// What they expose, and why no fewer can.
    pub summary: String,
}

/// One thing to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TestPattern {
    /// The segments to light, as a bit row.
    pub row: String,
    /// The bytes to send, if an order was given. A colon is bit 7 of the digit before it or, if
    /// that digit has a point, 0x02 in a byte of its own.
    pub bytes: Option<Vec<u8>>,
    /// The text to show, if the display takes only numerals.
    pub text: Option<String>,
}

/// A shortest set of patterns that exposes every stuck segment and every bridge of `layout`.
pub fn test_patterns(layout: &Layout, options: &PatternOptions) -> TestPatterns {
    let per_digit = options.multiplexed || options.numerals.is_some();
    let joined_dots = options.order.is_some() || options.numerals.is_some();
    let line_of = |place: Place| match layout.parts()[place.part] {
        Part::Colon if joined_dots => Place { bit: 0, ..place },
        _ => place,
    };
    let lines: Vec<Place> = layout.places().filter(|&place| line_of(place) == place).collect();
    // The number of a line among those that it could be bridged with.
    let rank = |place: Place| {
        let line = line_of(place);
        if per_digit { line.bit.into() } else { lines.partition_point(|&other| other < line) }
    };
    let needed = lines.iter().map(|&line| rank(line) + 1).max().unwrap_or(0);
    let numerals = options.numerals.map(|font| (font, fewest_numerals(font)));
    let (count, codes) = match &numerals {
        Some((font, numerals)) => {
            let mut codes = codes_of(*font, numerals).to_vec();
            codes.extend((1..).find(|code| !codes.contains(code)));
            (numerals.len(), codes)
        }
        None => ((needed + 2).next_power_of_two().ilog2() as usize, (1..=needed as u32).collect()),
    };
    let pattern = |index: usize| {
        let mut lit = vec![0; layout.parts().len()];
        for place in layout.places() {
            lit[place.part] |= ((codes[rank(place)] >> index & 1) as u8) << place.bit;
        }
        TestPattern {
            row: layout.grouped(|place| if place.is_in(&lit) { '1' } else { '0' }),
            bytes: options.order.map(|order| bytes(layout, &lit, order, options.active_low)),
            text: numerals.as_ref().map(|(_, numerals)| text(layout, &lit, numerals[index])),
        }
    };
    let scope = if per_digit { "two segments of a digit" } else { "any two segments" };
    let why = match numerals {
        Some(_) => "no smaller set of numerals does".into(),
        None => {
            format!("{} could tell apart only {} of {needed}", count - 1, (1 << (count - 1)) - 2)
        }
    };
    let exposed = format!("expose every stuck segment and every bridge between {scope}");
    TestPatterns {
        outcome: Outcome::Solved,
        layout: layout.clone(),
        patterns: (0..count).map(pattern).collect(),
        summary: format!("These {} {exposed}; {why}.", plural(count, "pattern")),
    }
}

fn codes_of(font: Font, numerals: &[u8]) -> [u32; 7] {
    std::array::from_fn(|line| {
        let lit = numerals.iter().rev().map(|&numeral| u32::from(font.glyph(numeral) >> line & 1));
        lit.fold(0, |code, lit| code << 1 | lit)
    })
}

fn fewest_numerals(font: Font) -> Vec<u8> {
    let sets =
        (0..1 << 10).map(|set: u32| (0..10).filter(|n| set >> n & 1 == 1).collect::<Vec<u8>>());
    let exposes_all = |numerals: &Vec<u8>| {
        let (codes, all_lit) = (codes_of(font, numerals), (1 << numerals.len()) - 1);
        (0..7).all(|line| {
            (1..all_lit).contains(&codes[line]) && !codes[..line].contains(&codes[line])
        })
    };
    sets.filter(exposes_all).min_by_key(Vec::len).expect("the ten numerals tell the segments apart")
}

fn bytes(layout: &Layout, lit: &[u8], order: BitOrder, active_low: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (index, part) in layout.parts().iter().enumerate() {
        let next_is_lit_colon =
            layout.parts().get(index + 1) == Some(&Part::Colon) && lit[index + 1] == DOTS;
        match part {
            Part::Digit if next_is_lit_colon => {
                bytes.push(order.encode(lit[index] | POINT, active_low))
            }
            Part::Colon if layout.parts()[index - 1] == Part::Digit => {}
            Part::Colon => bytes.push(BitOrder::Gfedcba.encode(lit[index] & COLON_BIT, active_low)),
            _ => bytes.push(order.encode(lit[index], active_low)),
        }
    }
    bytes
}

fn text(layout: &Layout, lit: &[u8], numeral: u8) -> String {
    let shown = |(part, &lit): (&Part, &u8)| match part {
        Part::Colon => if lit == 0 { "" } else { ":" }.to_owned(),
        _ => format!("{numeral}{}", if lit & POINT == 0 { "" } else { "." }),
    };
    layout.parts().iter().zip(lit).map(shown).collect()
}
