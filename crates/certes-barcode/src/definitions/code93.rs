//! Code 93: the characters of Code 39 and four shifts, in nine modules each, with two checks.

use std::sync::LazyLock;

use certes_core::Result;

use super::ascii::{self, ALPHABET};
use crate::check::Scheme;
use crate::grammar::{Convention, Definition, Written};
use crate::message::{Message, Mismatch};
use crate::symbology::Symbology;
use crate::table::{Pattern, Table, Word, guard, spelling};

/// The shifts, whose values follow those of the alphabet.
const SHIFTS: &str = "$%/+";
const WIDTHS: &str = "131112 111213 111312 111411 121113 121212 121311 111114 131211 141111
    211113 211212 211311 221112 221211 231111 112113 112212 112311 122112
    132111 111123 111222 111321 121122 131121 212112 212211 211122 211221
    221121 222111 112122 112221 122121 123111 121131 311112 311211 321111
    112131 113121 211131 121221 312111 311121 122211";

pub(super) static CODE_93: Definition =
    Definition { read, write, ..Definition::plain(Symbology::Code93, &TABLE, ALPHABET, 2.0) };

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let sets = [guard("111141"), spelling(ALPHABET, WIDTHS), guard("1111411")];
    Table::new(&[Symbology::Code93], sets).checked(verify, 11.1)
});

/// The sum modulo 47, weighted from the right by 1 to `top` over and over.
fn check(values: impl DoubleEndedIterator<Item = usize>, top: usize) -> usize {
    values.rev().enumerate().map(|(i, value)| (i % top + 1) * value).sum::<usize>() % 47
}

fn verify(patterns: &[&Pattern]) -> bool {
    let holds = |place: usize, top| {
        check(patterns[1..place].iter().map(|it| it.value), top) == patterns[place].value
    };
    patterns.len() > 4 && holds(patterns.len() - 3, 20) && holds(patterns.len() - 2, 15)
}

fn read(_: &Definition, word: &Word, _: Convention) -> Result<Message, Mismatch> {
    let character = |pattern: &&Pattern| match pattern.value.checked_sub(ALPHABET.len()) {
        Some(shift) => (SHIFTS.as_bytes()[shift], true),
        None => (ALPHABET.as_bytes()[pattern.value], false),
    };
    let data = &word.body()[..word.body().len().saturating_sub(2)];
    let text = ascii::expand(data.iter().map(character))?;
    Ok(Message::new(Symbology::Code93, text, Some(Scheme::Mod47)))
}

fn write(this: &Definition, text: &str, _: Convention) -> Result<Written> {
    this.check_characters(text, |c| c.is_ascii(), "its characters are those of ASCII")?;
    let mut values = vec![0];
    for character in text.bytes() {
        let value = |character: u8| ALPHABET.find(char::from(character));
        match (value(character), ascii::shifted(character)) {
            (None, Some([shift, capital])) => {
                values.extend(SHIFTS.find(char::from(shift)).map(|it| ALPHABET.len() + it));
                values.extend(value(capital));
            }
            (own, _) => values.extend(own),
        }
    }
    for top in [20, 15] {
        values.push(check(values[1..].iter().copied(), top));
    }
    values.push(0);
    this.written(&values)
}
