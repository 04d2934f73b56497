//! Code 32: nine digits, the last a check, written in base 32 as six characters of Code 39.

use certes_core::Result;

use super::code39::{CODE_39, TABLE};
use crate::check::Scheme;
use crate::grammar::{Convention, Definition, Written};
use crate::message::{Message, Mismatch};
use crate::symbology::Symbology;
use crate::table::Word;

/// The digits and the consonants.
const ALPHABET: &str = "0123456789BCDFGHJKLMNPQRSTUVWXYZ";

pub(super) static CODE_32: Definition =
    Definition { read, write, ..Definition::plain(Symbology::Code32, &TABLE, ALPHABET, 2.0) };

fn read(_: &Definition, word: &Word, _: Convention) -> Result<Message, Mismatch> {
    let number = Some(word.spelt())
        .filter(|spelt| spelt.len() == 6)
        .and_then(|spelt| {
            spelt.chars().try_fold(0, |number, c| Some(32 * number + ALPHABET.find(c)?))
        })
        .filter(|&number| number < 1_000_000_000);
    let digits = format!("{:09}", number.ok_or(Mismatch::Rule("it is Code 39, and not Code 32"))?);
    if Scheme::Aic.digit(&digits[..8]) != digits[8..] {
        return Err(Mismatch::Unverified);
    }
    let message = Message::new(Symbology::Code32, digits, Some(Scheme::Aic));
    Ok(Message { check_characters: 1, ..message })
}

/// The number may have the `A` that is printed before it.
fn write(this: &Definition, text: &str, _: Convention) -> Result<Written> {
    let digits = text.strip_prefix('A').unwrap_or(text);
    let digits = this.complete(digits, 9, |number| Scheme::Aic.digit(number))?;
    let number = digits.bytes().fold(0, |number, digit| 10 * number + usize::from(digit - b'0'));
    let character = |place: usize| char::from(ALPHABET.as_bytes()[number >> (5 * place) & 31]);
    let body = (0..6).rev().filter_map(|place| CODE_39.alphabet.find(character(place)));
    let values: Vec<_> = [0].into_iter().chain(body).chain([0]).collect();
    Ok(Written { caption: format!("A{digits}"), ..this.written(&values)? })
}
