//! Plessey. Each digit is four bits, lowest first, and the last two digits are a check.

use std::sync::LazyLock;

use certes_core::Result;

use crate::check::Scheme;
use crate::grammar::{Convention, Definition, Written};
use crate::message::{Message, Mismatch};
use crate::symbology::Symbology;
use crate::table::{Pattern, Table, Word, guard, set};

const ALPHABET: &str = "0123456789ABCDEF";
/// x^8 + x^7 + x^6 + x^5 + x^3 + 1 without its first term, the highest power in the lowest bit.
const POLYNOMIAL: usize = 0b1001_0111;

pub(super) static PLESSEY: Definition =
    Definition { read, write, ..Definition::plain(Symbology::Plessey, &TABLE, ALPHABET, 3.0) };

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let digit = |value: u8| {
        let bits = (0..4).map(|bit| if value >> bit & 1 == 1 { "wn" } else { "nw" });
        (format!("{value:X}"), bits.collect::<String>())
    };
    let sets = [guard("wnwnnwwn"), set((0..16).map(digit)), guard("wwnwnnwnw")];
    Table::new(&[Symbology::Plessey], sets).checked(verify, 8.0)
});

fn remainder(digits: impl Iterator<Item = usize>) -> usize {
    let step = |rest: usize, _| (rest >> 1) ^ ((rest & 1) * POLYNOMIAL);
    digits.fold(0, |rest, digit| (0..4).fold(rest ^ digit, step))
}

fn verify(patterns: &[&Pattern]) -> bool {
    patterns.len() > 4 && remainder(patterns[1..patterns.len() - 1].iter().map(|it| it.value)) == 0
}

fn read(_: &Definition, word: &Word, _: Convention) -> Result<Message, Mismatch> {
    let mut text = word.spelt();
    text.truncate(text.len().saturating_sub(2));
    Ok(Message::new(Symbology::Plessey, text, Some(Scheme::Crc8)))
}

fn write(this: &Definition, text: &str, _: Convention) -> Result<Written> {
    this.check_alphabet(text)?;
    let digits = || text.chars().filter_map(|c| ALPHABET.find(c));
    let check = remainder(digits());
    let values: Vec<_> =
        [0].into_iter().chain(digits()).chain([check & 15, check >> 4, 0]).collect();
    this.written(&values)
}
