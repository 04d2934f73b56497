//! What decoding a list of widths finds.

use std::fmt;

use certes_core::Outcome;
use certes_core::text::printable;
use schemars::JsonSchema;
use serde::Serialize;

use crate::check::Scheme;
use crate::message::{Gs1Field, Message};
use crate::symbology::Symbology;

/// The judgement on one scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub enum Verdict {
    /// It holds one message.
    #[serde(rename = "ok")]
    Ok,
    /// Its widths or its patterns are not those of a symbol.
    #[serde(rename = "bad code")]
    BadCode,
    /// Its first check character is wrong, or the check that its symbology always has.
    #[serde(rename = "bad C")]
    BadC,
    /// Its first check character is right and its second is wrong.
    #[serde(rename = "bad K")]
    BadK,
    /// Too little of it was measured to leave one message, or its checks verify in two ways.
    #[serde(rename = "ambiguous")]
    Ambiguous,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["ok", "bad code", "bad C", "bad K", "ambiguous"][*self as usize])
    }
}

/// Why a scan gives no message.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fault {
    /// The reason, as a phrase for people.
    pub reason: String,
    /// The first and last region at fault, counted from 0 in the order scanned.
    pub regions: Option<[usize; 2]>,
    /// The least and greatest width that the region could have had.
    pub needed: Option<[f64; 2]>,
    /// The check character that should have been there.
    pub expected: Option<char>,
}

impl Fault {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), regions: None, needed: None, expected: None }
    }
}

/// A region that was not measured, and what it must have been.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Recovered {
    /// Which region, counted from 0 in the order scanned.
    pub region: usize,
    /// Whether it was wider than a narrow one.
    pub wide: bool,
    /// Its width in modules, in EAN, UPC, Code 128 and Code 93.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modules: Option<u8>,
}

/// The answer for one scan. It displays as a line such as `Case 1: 123-45` or `Case 2: bad C`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Decoding {
    /// `solved` for any definite verdict, good or bad; `not_found` for an ambiguous scan.
    pub outcome: Outcome,
    /// The scan's place in its file, counted from 1.
    pub case: usize,
    /// The judgement.
    pub verdict: Verdict,
    /// The kind of barcode that the scan was read as.
    pub symbology: Symbology,
    /// The message without its check characters, when the verdict is `ok`.
    pub text: Option<String>,
    /// Every character between start and stop, when those could be read.
    pub encoded: Option<String>,
    /// How many of the last characters of `encoded` are verified checks.
    pub check_characters: usize,
    /// How the verified checks were computed.
    pub check_scheme: Option<Scheme>,
    /// Whether the number of checks was guessed and not stated.
    pub checks_guessed: bool,
    /// Codabar's start and stop letters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_stop: Option<String>,
    /// The 2 or 5 digits beside an EAN or UPC symbol.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub add_on: Option<String>,
    /// The fields of a GS1-128 symbol.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gs1: Vec<Gs1Field>,
    /// Whether the scan ran from the symbol's stop to its start.
    pub reversed: bool,
    /// The regions that were deduced.
    pub recovered: Vec<Recovered>,
    /// Some of the messages that an ambiguous scan could hold.
    pub candidates: Vec<String>,
    /// Why the verdict is not `ok`.
    pub fault: Option<Fault>,
}

impl Decoding {
    pub(super) fn new(case: usize, symbology: Symbology) -> Self {
        Self {
            outcome: Outcome::Solved,
            case,
            verdict: Verdict::Ok,
            symbology,
            text: None,
            encoded: None,
            check_characters: 0,
            check_scheme: None,
            checks_guessed: false,
            start_stop: None,
            add_on: None,
            gs1: Vec::new(),
            reversed: false,
            recovered: Vec::new(),
            candidates: Vec::new(),
            fault: None,
        }
    }

    pub(super) fn saying(self, message: Message) -> Self {
        Self {
            text: Some(message.text),
            encoded: Some(message.encoded),
            check_characters: message.check_characters,
            check_scheme: message.check_scheme,
            checks_guessed: message.checks_guessed,
            start_stop: message.start_stop,
            add_on: message.add_on,
            gs1: message.gs1,
            ..self
        }
    }

    pub(super) fn failing(self, verdict: Verdict, fault: Option<Fault>) -> Self {
        let outcome = if verdict == Verdict::Ambiguous { Outcome::NotFound } else { self.outcome };
        Self { outcome, verdict, fault, ..self }
    }
}

impl fmt::Display for Decoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.text {
            Some(text) => {
                write!(f, "Case {}: {}", self.case, printable(text))?;
                self.add_on.iter().try_for_each(|digits| write!(f, "+{digits}"))
            }
            None => write!(f, "Case {}: {}", self.case, self.verdict),
        }
    }
}
