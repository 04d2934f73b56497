//! What a symbol says, or why its patterns say nothing.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::check::Scheme;
use crate::symbology::Symbology;

/// What a symbol says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Message {
    /// The kind of barcode.
    pub symbology: Symbology,
    /// The characters, without checks and without Codabar's start and stop letters. The check digit
    /// of EAN, UPC and Code 32 is part of the number, and stays.
    pub text: String,
    /// The characters with their checks. Unlike `text`, this never rests on a guess. The checks of
    /// Code 128, Code 93 and Plessey are not characters, and are left out.
    pub encoded: String,
    /// How many of the last characters of `encoded` are checks.
    pub check_characters: usize,
    /// How the checks were computed, if there are any.
    pub check_scheme: Option<Scheme>,
    /// Whether the number of checks was guessed and not stated.
    pub checks_guessed: bool,
    /// Codabar's start and stop letters, such as `AB`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_stop: Option<String>,
    /// The 2 or 5 digits beside an EAN or UPC symbol.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub add_on: Option<String>,
    /// The ten-character form of an ISBN that has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub isbn10: Option<String>,
    /// The fields of a GS1-128 symbol.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gs1: Vec<Gs1Field>,
    /// Other values of `text` whose stated checks verify just as well.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<String>,
    /// What is doubtful about the message, as a phrase for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Message {
    /// A message with no checks among its characters.
    pub(crate) fn new(symbology: Symbology, text: String, check_scheme: Option<Scheme>) -> Self {
        Self { text: text.clone(), ..Self::without_text(symbology, text, check_scheme) }
    }

    pub(crate) fn without_text(
        symbology: Symbology,
        encoded: String,
        check_scheme: Option<Scheme>,
    ) -> Self {
        Self {
            symbology,
            text: String::new(),
            encoded,
            check_characters: 0,
            check_scheme,
            checks_guessed: false,
            start_stop: None,
            add_on: None,
            isbn10: None,
            gs1: Vec::new(),
            alternatives: Vec::new(),
            note: None,
        }
    }
}

/// One field of a GS1-128 symbol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Gs1Field {
    /// The application identifier, such as `01` for a trade item's number.
    pub ai: String,
    /// The characters that follow it.
    pub value: String,
}

/// Why a row of patterns is not the message that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    /// The symbology has no such checks, or they would leave no message.
    Impossible,
    /// The first wrong check character: check `index`, which is character `place` of those encoded.
    Wrong { index: usize, place: usize, expected: char, found: char },
    /// The checks that every symbol has do not verify.
    Unverified,
    /// The message breaks a rule, which this phrase names.
    Rule(&'static str),
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Impossible => {
                f.write_str("the symbol cannot hold a message and the stated checks")
            }
            Self::Wrong { index, expected, found, .. } => {
                let which = if index == 0 { "first" } else { "second" };
                write!(f, "the {which} check character is `{found}`, and should be `{expected}`")
            }
            Self::Unverified => f.write_str("the symbol's own check does not verify"),
            Self::Rule(phrase) => f.write_str(phrase),
        }
    }
}
