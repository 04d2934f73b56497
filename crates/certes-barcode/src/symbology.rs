//! The names of the symbologies. Their bars and their rules are in [`crate::definitions`].

use std::fmt;
use std::str::FromStr;

use certes_core::text::list;
use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

/// A kind of linear barcode.
///
/// Three of them are particular uses of another: [`Self::Isbn`], [`Self::Gs1128`] and
/// [`Self::Code32`]. A reader gives those names only when it is asked for them and not for the other.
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
    /// EAN-13: 13 digits, perhaps with an add-on of 2 or 5.
    Ean13,
    /// EAN-8: 8 digits.
    Ean8,
    /// UPC-A: 12 digits, drawn as the EAN-13 that has a 0 before them.
    Upca,
    /// UPC-E: 8 digits that abbreviate a UPC-A.
    Upce,
    /// A book's number, as an EAN-13 that begins with 978 or 979.
    Isbn,
    /// Code 128: any Latin-1 text.
    Code128,
    /// GS1-128: a Code 128 of fields, each led by an application identifier.
    Gs1128,
    /// Code 93: any ASCII text.
    Code93,
    /// Industrial 2 of 5: digits.
    Industrial25,
    /// IATA 2 of 5: digits.
    Iata25,
    /// Matrix 2 of 5: digits.
    Matrix25,
    /// Plessey: hexadecimal digits.
    Plessey,
    /// Code 32, of Italian medicines: 9 digits, drawn as 6 characters of Code 39.
    Code32,
}

/// For each symbology, its name in JSON and in sentences.
const NAMES: [(&str, &str); Symbology::ALL.len()] = [
    ("code11", "Code 11"),
    ("msi", "MSI"),
    ("code39", "Code 39"),
    ("codabar", "Codabar"),
    ("itf", "ITF"),
    ("ean13", "EAN-13"),
    ("ean8", "EAN-8"),
    ("upca", "UPC-A"),
    ("upce", "UPC-E"),
    ("isbn", "ISBN"),
    ("code128", "Code 128"),
    ("gs1128", "GS1-128"),
    ("code93", "Code 93"),
    ("industrial25", "Industrial 2 of 5"),
    ("iata25", "IATA 2 of 5"),
    ("matrix25", "Matrix 2 of 5"),
    ("plessey", "Plessey"),
    ("code32", "Code 32"),
];

impl Symbology {
    /// Every symbology.
    pub const ALL: &[Self] = &[
        Self::Code11,
        Self::Msi,
        Self::Code39,
        Self::Codabar,
        Self::Itf,
        Self::Ean13,
        Self::Ean8,
        Self::Upca,
        Self::Upce,
        Self::Isbn,
        Self::Code128,
        Self::Gs1128,
        Self::Code93,
        Self::Industrial25,
        Self::Iata25,
        Self::Matrix25,
        Self::Plessey,
        Self::Code32,
    ];

    /// The name used in JSON and on the command line, such as `code11`.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }
}

/// The name used in sentences, such as `Code 11`.
impl fmt::Display for Symbology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

/// Reads a name, whatever its case, spaces and hyphens.
impl FromStr for Symbology {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = name.replace([' ', '-', '_'], "").to_lowercase().replace("2of5", "25");
        Self::ALL.iter().copied().find(|kind| kind.name() == plain).ok_or_else(|| {
            let names = list(Self::ALL.iter().map(|kind| kind.name()), "or");
            Error::invalid(format!("expected {names}, found `{name}`"))
        })
    }
}
