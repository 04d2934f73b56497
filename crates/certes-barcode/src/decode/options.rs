//! How a scan is to be judged.

use certes_core::{Error, Result};

use super::tolerance::{PARTS, Rule};
use crate::check::Checks;
use crate::definitions;
use crate::grammar::Convention;
use crate::symbology::Symbology;
use crate::table::Table;

/// How [`decode`](crate::decode) judges a scan. The default is Code 11 with ratio 2, 5% and two checks.
#[derive(Clone, Debug)]
pub struct DecodeOptions {
    symbology: Symbology,
    tolerance: f64,
    ratio: Option<f64>,
    checks: Option<Checks>,
    convention: Convention,
    three_widths: bool,
    verdict_only: bool,
}

impl Default for DecodeOptions {
    fn default() -> Self {
        Self {
            symbology: Symbology::Code11,
            tolerance: 5.0,
            ratio: None,
            checks: None,
            convention: Convention::default(),
            three_widths: false,
            verdict_only: false,
        }
    }
}

impl DecodeOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads scans as this symbology.
    #[must_use]
    pub fn symbology(self, symbology: Symbology) -> Self {
        Self { symbology, ..self }
    }

    /// Lets each region be this many per cent off its nominal width: 0 to 50, to one decimal.
    #[must_use]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Expects wide regions to be this many times as wide as narrow ones: 1.5 to 4. The default is
    /// 3 for the 2 of 5 family and Plessey, and otherwise 2. EAN, UPC, Code 128 and Code 93 have none.
    #[must_use]
    pub fn ratio(self, ratio: f64) -> Self {
        Self { ratio: Some(ratio), ..self }
    }

    /// Expects these checks. The default is two for Code 11 and otherwise a guess.
    #[must_use]
    pub fn checks(self, checks: Checks) -> Self {
        Self { checks: Some(checks), ..self }
    }

    /// Expects a text of this many characters, which settles where the checks begin.
    #[must_use]
    pub fn length(self, length: usize) -> Self {
        Self { convention: Convention { length: Some(length), ..self.convention }, ..self }
    }

    /// Whether pairs in Code 39, such as `+A`, stand for the rest of ASCII.
    #[must_use]
    pub fn full_ascii(self, full_ascii: bool) -> Self {
        Self { convention: Convention { full_ascii, ..self.convention }, ..self }
    }

    /// Whether Code 11 draws 0, 9 and - with one element as wide as two wide ones less a narrow one.
    #[must_use]
    pub fn three_widths(self, three_widths: bool) -> Self {
        Self { three_widths, ..self }
    }

    /// Leaves out [`Decoding::fault`](crate::Decoding::fault), which takes longer to work out than the verdict does.
    #[must_use]
    pub fn verdict_only(self, verdict_only: bool) -> Self {
        Self { verdict_only, ..self }
    }

    /// Fails if [`decode`](crate::decode) would refuse these options, whatever the scan.
    pub fn validate(&self) -> Result<()> {
        self.settle().map(drop)
    }

    pub(super) fn settle(&self) -> Result<Settings> {
        let Self { symbology, verdict_only, .. } = *self;
        let (tolerance, ratio) = (self.tolerance, definitions::ratio(symbology, self.ratio)?);
        if !(0.0..=50.0).contains(&tolerance) {
            return Err(Error::invalid(format!(
                "expected a tolerance of 0 to 50%, found {tolerance}"
            )));
        }
        let usual =
            if self.symbology == Symbology::Code11 { Checks::Count(2) } else { Checks::Auto };
        let checks = self.checks.unwrap_or(usual);
        checks.suits(self.symbology)?;
        let parts = |share: f64| (share * PARTS as f64).round() as u64;
        Ok(Settings {
            symbology,
            table: definitions::table(symbology, self.three_widths)?,
            rule: Rule { tolerance: parts(tolerance / 100.0), ratio: parts(ratio) },
            convention: Convention { checks, ..self.convention },
            verdict_only,
        })
    }
}

/// Options that have been checked, with every default filled in.
pub(super) struct Settings {
    pub symbology: Symbology,
    pub table: &'static Table,
    pub rule: Rule,
    pub convention: Convention,
    pub verdict_only: bool,
}
