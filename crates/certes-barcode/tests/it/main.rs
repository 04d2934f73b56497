//! The barcode library, through its public face.

mod decode;
mod encode;
mod files;
mod pictures;
mod read;
mod stacks;
mod symbologies;
mod zint;

use certes_barcode::{Checks, EncodeOptions, Label, ReadOptions, Reading, Symbology};
use certes_core::Budget;
use certes_vision::Grey;
use fastrand::Rng;

/// A message of `length` characters, or in ITF pairs of them, with Codabar's letters around it.
/// Numbers have their own length, and no check digit.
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
        Symbology::Ean13 => letters("123456789", 1) + &letters("0123456789", 11),
        Symbology::Isbn => format!("978{}", letters("0123456789", 9)),
        Symbology::Upca => letters("0123456789", 11),
        Symbology::Ean8 => letters("0123456789", 7),
        Symbology::Upce => {
            letters("01", 1)
                + &letters("0123456789", 2)
                + &letters("3456789", 1)
                + &letters("123456789", 2)
                + &letters("0123456789", 1)
        }
        Symbology::Code32 => letters("0123456789", 8),
        Symbology::Plessey => letters("0123456789ABCDEF", length),
        Symbology::Gs1128 => format!(
            "(10){}(21){}",
            letters("0123456789AB", length.min(20)),
            letters("0123456789", 4)
        ),
        Symbology::Code93 => (0..length).map(|_| char::from(rng.u8(1..128))).collect(),
        Symbology::Code128 => {
            let range = |kind: usize| {
                [1..=31, 32..=127, 160..=255, 48..=57, 48..=57, 48..=57][kind % 6].clone()
            };
            let first = rng.usize(..6);
            (0..length).map(|i| char::from(rng.u8(range(first + i / 3)))).collect()
        }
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
