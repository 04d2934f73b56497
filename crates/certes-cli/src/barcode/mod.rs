//! `certes barcode`.

mod decode;
mod encode;
mod read;

use certes::barcode::{Decoding, Label, Message, Reading, Scheme, Sheet};
use certes_core::text::{plural, printable};
use clap::Subcommand;

use crate::shell::{Filed, Run, Schemas, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[
    ("barcode-decode", schema::<Decoding>),
    ("barcode-encode", schema::<Label>),
    ("barcode-read", schema::<Filed<Reading>>),
    ("barcode-sheet", schema::<Sheet>),
];

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Find and read the barcodes in pictures, documents and video
    Read(read::Arguments),
    /// Decode lists of measured widths, and say why a bad one is bad
    Decode(decode::Arguments),
    /// Make a barcode, or a printable sheet of them
    Encode(encode::Arguments),
}

pub(crate) fn run(command: Command) -> Run {
    match command {
        Command::Read(arguments) => read::run(&arguments),
        Command::Decode(arguments) => decode::run(&arguments),
        Command::Encode(arguments) => encode::run(&arguments),
    }
}

/// A phrase about the checks, of which `count` are the last characters of `encoded`.
fn checks(
    text: &str,
    encoded: &str,
    count: usize,
    scheme: Option<Scheme>,
    guessed: bool,
) -> String {
    let Some(scheme) = scheme.map(Scheme::name) else { return "no check characters".to_owned() };
    if text == encoded {
        return format!("checked ({scheme})");
    }
    let count = plural(count, "check character");
    let caveat = if guessed { ", a guess that --checks can settle" } else { "" };
    format!("{encoded} in full, with {count} ({scheme}){caveat}")
}

/// The text with its add-on, safe to print.
fn shown(text: &str, add_on: Option<&str>) -> String {
    format!("{}{}", printable(text), add_on.map_or(String::new(), |digits| format!("+{digits}")))
}

/// A message as the two halves of a line of a report: its text, and what kind of symbol says it.
fn described(message: &Message) -> [String; 2] {
    let Message { text, encoded, symbology, check_characters, check_scheme, .. } = message;
    let guessed = message.checks_guessed && message.alternatives.is_empty();
    let checks = checks(text, encoded, *check_characters, *check_scheme, guessed);
    let guards = message.start_stop.as_ref().map(|it| format!(", start and stop {it}"));
    let book = message.isbn10.as_ref().map(|it| format!(", ISBN-10 {it}"));
    let fields: String = message.gs1.iter().map(|it| format!("({}){}", it.ai, it.value)).collect();
    let fields = (!fields.is_empty()).then(|| format!(", GS1 {fields}"));
    let more = guards.or(book).or(fields).unwrap_or_default();
    [shown(text, message.add_on.as_deref()), format!("{symbology}{more}; {checks}")]
}
