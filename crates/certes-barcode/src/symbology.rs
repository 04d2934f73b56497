//! The five symbologies as tables.
//!
//! Every symbol is a start pattern, any number of body patterns and a stop pattern. A pattern is a
//! run of elements, dark first, each narrow or wide. In a *discrete* symbology a pattern also ends
//! dark and a light gap follows it; in a *continuous* one the patterns abut. Nothing outside this
//! file and the check characters knows one symbology's bars from another's.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use certes_core::text::list;
use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

/// A kind of two-width barcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Symbology {
    /// Code 11: digits and the dash.
    Code11,
    /// MSI, or Modified Plessey: digits.
    Msi,
    /// Code 39: digits, capitals, the space and `-.$/+%`.
    Code39,
    /// Codabar: digits and `-$:/.+`, between two of the letters A to D.
    Codabar,
    /// Interleaved 2 of 5: an even number of digits.
    Itf,
}

impl Symbology {
    /// Every symbology.
    pub const ALL: &[Self] = &[Self::Code11, Self::Msi, Self::Code39, Self::Codabar, Self::Itf];

    /// The name used in JSON and on the command line, such as `code11`.
    pub fn name(self) -> &'static str {
        ["code11", "msi", "code39", "codabar", "itf"][self as usize]
    }

    /// The `stated` ratio of wide to narrow if it is a sensible one, or else the customary one.
    pub(crate) fn ratio(self, stated: Option<f64>) -> Result<f64> {
        match stated.unwrap_or(if self == Self::Itf { 3.0 } else { 2.0 }) {
            ratio @ 1.5..=4.0 => Ok(ratio),
            ratio => Err(Error::invalid(format!("expected a ratio of 1.5 to 4, found {ratio}"))),
        }
    }

    pub(crate) fn table(self) -> &'static Table {
        static TABLES: LazyLock<[Table; 5]> =
            LazyLock::new(|| [code11(), msi(), code39(), codabar(), itf()]);
        &TABLES[self as usize]
    }
}

/// The name used in sentences, such as `Code 11`.
impl fmt::Display for Symbology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Code 11", "MSI", "Code 39", "Codabar", "ITF"][*self as usize])
    }
}

/// Reads a name, whatever its case, spaces and hyphens.
impl FromStr for Symbology {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = name.replace([' ', '-', '_'], "").to_lowercase();
        Self::ALL.iter().copied().find(|kind| kind.name() == plain).ok_or_else(|| {
            let names = list(Self::ALL.iter().map(|kind| kind.name()), "or");
            Error::invalid(format!("expected {names}, found `{name}`"))
        })
    }
}

/// What an element's width is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    Narrow,
    Wide,
    /// The light between two characters of a discrete symbology.
    Gap,
}

impl Element {
    /// The width in modules; a module is one narrow width.
    pub(crate) fn modules(self, ratio: f32, gap: f32) -> f32 {
        match self {
            Self::Narrow => 1.0,
            Self::Wide => ratio,
            Self::Gap => gap,
        }
    }
}

/// The bars of one character, or of one pair of ITF digits.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    /// What it spells: nothing for a start or stop pattern, except in Codabar.
    pub text: String,
    /// Its elements, with the gap that follows it, if any. So all but a stop pattern end light.
    pub elements: Vec<Element>,
    /// Which elements are wide, the first in the lowest bit.
    pub wide: u16,
}

/// The patterns that may stand in each place of a symbol. Those of one place are equally long.
#[derive(Debug)]
pub(crate) struct Table {
    pub start: Vec<Pattern>,
    pub body: Vec<Pattern>,
    pub stop: Vec<Pattern>,
    /// Whether characters are separated by gaps. The stop pattern of such a symbology occurs
    /// nowhere else, whereas part of an MSI or ITF symbol can look like a whole one.
    pub discrete: bool,
    /// Whether any two body patterns differ in at least two elements.
    pub self_checking: bool,
}

impl Table {
    /// Builds the table from `(text, bits)` rows, in which `1` is a wide element.
    fn new(discrete: bool, [start, body, stop]: [Vec<(String, String)>; 3]) -> Self {
        let patterns = |rows: Vec<(String, String)>, gap: bool| -> Vec<Pattern> {
            let element = |bit| if bit == b'1' { Element::Wide } else { Element::Narrow };
            let pattern = |(text, bits): (String, String)| Pattern {
                text,
                wide: bits.bytes().rev().fold(0, |wide, bit| wide << 1 | u16::from(bit == b'1')),
                elements: bits.bytes().map(element).chain(gap.then_some(Element::Gap)).collect(),
            };
            rows.into_iter().map(pattern).collect()
        };
        let (start, body) = (patterns(start, discrete), patterns(body, discrete));
        let self_checking =
            body.iter().all(|a| body.iter().all(|b| (a.wide ^ b.wide).count_ones() != 1));
        Self { start, body, stop: patterns(stop, false), discrete, self_checking }
    }

    /// The number of patterns, start and stop included, in a symbol of so many elements.
    pub(crate) fn places(&self, elements: usize) -> Option<usize> {
        let inner = elements.checked_sub(self.elements(0))?;
        let each = self.body[0].elements.len();
        inner.is_multiple_of(each).then_some(inner / each + 2)
    }

    /// The number of elements in a symbol with so many body patterns.
    pub(crate) fn elements(&self, body: usize) -> usize {
        let length = |patterns: &[Pattern]| patterns[0].elements.len();
        length(&self.start) + body * length(&self.body) + length(&self.stop)
    }

    /// The number of elements before the pattern at `place`.
    pub(crate) fn offset(&self, place: usize) -> usize {
        place.checked_sub(1).map_or(0, |body| self.elements(body) - self.stop[0].elements.len())
    }

    /// The patterns that may stand at `place` of `places`.
    pub(crate) fn choices(&self, place: usize, places: usize) -> &[Pattern] {
        match place {
            0 => &self.start,
            _ if place + 1 == places => &self.stop,
            _ => &self.body,
        }
    }
}

/// A whole symbol as patterns: a start, the body and a stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Word {
    pub symbology: Symbology,
    pub patterns: Vec<&'static Pattern>,
}

impl Word {
    /// The elements from the first bar to the last. Those at even indices are dark.
    pub(crate) fn elements(&self) -> impl Iterator<Item = Element> + '_ {
        self.patterns.iter().flat_map(|pattern| pattern.elements.iter().copied())
    }

    /// The characters between start and stop.
    pub(crate) fn encoded(&self) -> String {
        let body = &self.patterns[1..self.patterns.len() - 1];
        let mut encoded = String::with_capacity(2 * body.len());
        body.iter().flat_map(|pattern| pattern.text.chars()).for_each(|c| encoded.push(c));
        encoded
    }

    /// Codabar's start and stop letters.
    pub(crate) fn start_stop(&self) -> Option<String> {
        let (start, stop) = (self.patterns.first()?, self.patterns.last()?);
        (!start.text.is_empty()).then(|| format!("{}{}", start.text, stop.text))
    }
}

/// The value in a check sum of one of a symbology's own characters.
pub(crate) fn value(symbology: Symbology, character: u8) -> usize {
    match character {
        b'0'..=b'9' => usize::from(character - b'0'),
        _ => 10 + alphabet(symbology).bytes().skip(10).take_while(|&own| own != character).count(),
    }
}

/// The characters of each symbology, in the order of their values in a check sum.
pub(crate) fn alphabet(symbology: Symbology) -> &'static str {
    match symbology {
        Symbology::Code11 => "0123456789-",
        Symbology::Msi | Symbology::Itf => "0123456789",
        Symbology::Code39 => "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-. $/+%",
        Symbology::Codabar => "0123456789-$:/.+",
    }
}

fn rows(characters: &str, bits: &str) -> Vec<(String, String)> {
    characters.chars().map(String::from).zip(bits.split_whitespace().map(String::from)).collect()
}

fn guard(bits: &str) -> Vec<(String, String)> {
    vec![(String::new(), bits.to_owned())]
}

fn code11() -> Table {
    let bits = "00001 10001 01001 11000 00101 10100 01100 00011 10010 10000 00100";
    Table::new(true, [guard("00110"), rows(alphabet(Symbology::Code11), bits), guard("00110")])
}

/// Each digit is four bits, highest first: a 1 is a wide bar, a 0 a wide space.
fn msi() -> Table {
    let digit = |value: u8| {
        let bits = (0..4).rev().map(|bit| if value >> bit & 1 == 1 { "10" } else { "01" });
        (value.to_string(), bits.collect())
    };
    Table::new(false, [guard("10"), (0..10).map(digit).collect(), guard("010")])
}

fn code39() -> Table {
    let bits = "000110100 100100001 001100001 101100000 000110001 100110000 001110000 000100101
                100100100 001100100 100001001 001001001 101001000 000011001 100011000 001011000
                000001101 100001100 001001100 000011100 100000011 001000011 101000010 000010011
                100010010 001010010 000000111 100000110 001000110 000010110 110000001 011000001
                111000000 010010001 110010000 011010000 010000101 110000100 011000100 010101000
                010100010 010001010 000101010";
    let star = || guard("010010100");
    Table::new(true, [star(), rows(alphabet(Symbology::Code39), bits), star()])
}

fn codabar() -> Table {
    let bits = "0000011 0000110 0001001 1100000 0010010 1000010 0100001 0100100
                0110000 1001000 0001100 0011000 1000101 1010001 1010100 0010101";
    let letters = || rows("ABCD", "0011010 0101001 0001011 0001110");
    Table::new(true, [letters(), rows(alphabet(Symbology::Codabar), bits), letters()])
}

/// Of each pair of digits, the first is in the bars and the second in the spaces between them.
fn itf() -> Table {
    let digits = rows(
        alphabet(Symbology::Itf),
        "00110 10001 01001 11000 00101 10100 01100 00011 10010 01010",
    );
    let mut pairs = Vec::new();
    for (first, bars) in &digits {
        for (second, spaces) in &digits {
            let bits = bars.chars().zip(spaces.chars()).flat_map(<[char; 2]>::from);
            pairs.push((format!("{first}{second}"), bits.collect()));
        }
    }
    Table::new(false, [guard("0000"), pairs, guard("100")])
}
