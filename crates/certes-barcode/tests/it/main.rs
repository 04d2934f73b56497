//! The barcode library, through its public face.

mod decode;
mod encode;
mod pictures;
mod read;
mod zint;

use certes_barcode::{Checks, EncodeOptions, Label, ReadOptions, Reading, Symbology};
use certes_core::Budget;
use certes_vision::Grey;
use fastrand::Rng;

/// A message of `length` characters, or in ITF pairs of them, with Codabar's letters around it.
fn random_text(rng: &mut Rng, symbology: Symbology, length: usize) -> String {
    let mut letters = |from: &str, count: usize| -> String {
        (0..count).map(|_| char::from(from.as_bytes()[rng.usize(..from.len())])).collect()
    };
    match symbology {
        Symbology::Code11 => letters("0123456789-", length),
        Symbology::Code39 => letters("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-. $/+%", length),
        Symbology::Codabar => {
            letters("ABCD", 1) + &letters("0123456789-$:/.+", length) + &letters("ABCD", 1)
        }
        Symbology::Itf => letters("0123456789", 2 * length),
        _ => letters("0123456789", length),
    }
}

fn label(text: &str, symbology: Symbology, checks: Checks) -> Label {
    let options = EncodeOptions::new().symbology(symbology).checks(checks);
    certes_barcode::encode(text, &options).unwrap()
}

fn reading(picture: Grey<'_>) -> Reading {
    certes_barcode::read(picture, &ReadOptions::new(), &Budget::new()).unwrap()
}

/// Every character of each symbol read.
fn encoded(reading: &Reading) -> Vec<&str> {
    reading.symbols.iter().map(|symbol| symbol.message.encoded.as_str()).collect()
}
