//! `certes barcode`.

mod decode;
mod encode;
mod read;

use certes::barcode::{Decoding, Label, Reading, Scheme};
use certes_core::text::plural;
use clap::Subcommand;

use crate::shell::{Filed, Run, Schemas, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[
    ("barcode-decode", schema::<Decoding>),
    ("barcode-encode", schema::<Label>),
    ("barcode-read", schema::<Filed<Reading>>),
];

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find and read the barcodes in pictures
    Read(read::Arguments),
    /// Decode lists of measured widths, and say why a bad one is bad
    Decode(decode::Arguments),
    /// Make a barcode, as SVG, PNG or widths
    Encode(encode::Arguments),
}

pub(crate) fn run(command: Command) -> Run {
    match command {
        Command::Read(arguments) => read::run(&arguments),
        Command::Decode(arguments) => decode::run(&arguments),
        Command::Encode(arguments) => encode::run(&arguments),
    }
}

/// A phrase about the characters of `encoded` that follow `text`.
fn checks(text: &str, encoded: &str, scheme: Option<Scheme>, guessed: bool) -> String {
    let Some(scheme) = scheme else { return "no check characters".to_owned() };
    let count = plural(encoded.len() - text.len(), "check character");
    let caveat = if guessed { ", a guess that --checks can settle" } else { "" };
    format!("{encoded} in full, with {count} ({}){caveat}", scheme.name())
}
