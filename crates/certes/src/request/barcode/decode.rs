//! `barcode/decode`.

use std::convert::identity;
use std::io::Read;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::barcode::{self, DecodeOptions, Decoding, Scan, Scans};
use crate::request::contract::{Extras, Request};
use crate::request::fields::{OrText, With, or_text, parsed, word};
use crate::request::file::{File, Input};
use crate::{Budget, Error, Result};

/// Decode lists of measured widths, and say why a bad one is bad.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("x-series" = "maybe"))]
#[non_exhaustive]
pub struct BarcodeDecode {
    /// The scans: each is its number of regions and then their widths.
    pub text: Option<String>,
    /// The scans, in place of `text`.
    pub file: Option<File>,
    /// ean13, ean8, upca, upce, isbn, code128, gs1128, code93, code39, code32, codabar, code11, msi, plessey, itf, industrial25, iata25 or matrix25 [default: code11].
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub symbology: Option<String>,
    /// How far each region may be from its nominal width, in per cent [default: 5].
    #[serde(deserialize_with = "percentage")]
    #[schemars(with = "Option<OrText<f64>>", extend("x-flag" = {"value": "PERCENT"}))]
    pub tolerance: Option<f64>,
    /// How many times as wide a wide region is [default: 2; 3 for 2 of 5 and plessey].
    pub ratio: Option<f64>,
    /// Check characters: auto, 0, 1, 2 or a scheme such as mod1110 [default: 2 for code11, else auto].
    #[serde(deserialize_with = "word")]
    #[schemars(with = "Option<OrText<u8>>")]
    pub checks: Option<String>,
    /// The number of characters in the text, which settles where the checks begin.
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub length: Option<usize>,
    /// Pairs in Code 39, such as +A, stand for the rest of ASCII.
    pub full_ascii: bool,
    /// Code 11 has a third width, in 0, 9 and -.
    pub three_widths: bool,
    /// Give the verdict without its reasons, which is quicker.
    #[serde(skip)]
    pub verdict_only: bool,
}

/// `12.5` or `"12.5%"`.
fn percentage<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    or_text(deserializer, identity, |text| {
        let wrong = |_| Error::invalid("expected a percentage, such as 5 or 12.5");
        text.trim_end_matches('%').parse().map_err(wrong)
    })
}

impl BarcodeDecode {
    /// Each scan of `source`, in place of `text` and `file`, read and decoded as it is asked for.
    pub fn stream<R: Read>(
        &self,
        source: R,
    ) -> Result<impl Iterator<Item = Result<(Scan, Decoding)>> + use<R>> {
        Ok(decoded(Scans::new(source), self.options()?))
    }

    fn options(&self) -> Result<DecodeOptions> {
        let options = DecodeOptions::new()
            .verdict_only(self.verdict_only)
            .full_ascii(self.full_ascii)
            .three_widths(self.three_widths)
            .with(self.length, DecodeOptions::length)
            .with(parsed("symbology", &self.symbology)?, DecodeOptions::symbology)
            .with(self.tolerance, DecodeOptions::tolerance)
            .with(self.ratio, DecodeOptions::ratio)
            .with(parsed("checks", &self.checks)?, DecodeOptions::checks);
        options.validate().map(|()| options)
    }

    fn scans(&self) -> Result<impl Iterator<Item = Result<Scan>> + use<>> {
        Input::of(self.text.as_deref(), self.file.as_ref())?.stream(Scans::new)
    }
}

fn decoded(
    scans: impl Iterator<Item = Result<Scan>>,
    options: DecodeOptions,
) -> impl Iterator<Item = Result<(Scan, Decoding)>> {
    scans.map(move |scan| {
        let scan = scan?;
        barcode::decode(&scan, &options).map(|decoding| (scan, decoding))
    })
}

impl Request for BarcodeDecode {
    type Problem = Scan;
    type Report = Decoding;

    fn check(&self) -> Result<()> {
        self.options().map(drop)
    }

    fn read(&self) -> Result<Scan> {
        let mut scans = self.scans()?;
        match (scans.next().transpose()?, scans.next().transpose()?) {
            (Some(scan), None) => Ok(scan),
            (Some(_), Some(_)) => Err(Error::invalid("expected one scan, found more")),
            (None, _) => Err(Error::invalid("expected a scan, found nothing")),
        }
    }

    fn solve(&self, scan: &Scan, _: &Budget) -> Result<Decoding> {
        barcode::decode(scan, &self.options()?)
    }

    fn run_all(self, _: &Budget) -> Result<impl Iterator<Item = Result<Decoding>>> {
        let options = self.options()?;
        Ok(decoded(self.scans()?, options).map(|found| Ok(found?.1)))
    }
}

impl Extras for BarcodeDecode {}
