//! EAN, UPC and their add-ons.
//!
//! A digit is four elements in seven modules. On the left it begins light and has one of two forms,
//! odd or even, each the other's mirror image; which digits are even spells one digit more.

use std::sync::LazyLock;

use certes_core::{Error, Result};

use crate::check::{DIGITS, Scheme};
use crate::grammar::{Convention, Definition, Written};
use crate::message::{Message, Mismatch};
use crate::symbology::Symbology::{self, Ean8, Ean13, Isbn, Upca, Upce};
use crate::table::{Pattern, Set, Table, Word, guard, spelling};

const ODD: &str = "3211 2221 2122 1411 1132 1231 1114 1312 1213 3112";
const EVEN: &str = "1123 1222 2212 1141 2311 1321 4111 2131 3121 2113";

/// Which digits are even, the last in the lowest bit: for each first digit of EAN-13, and for each
/// check digit of a UPC-E that begins with 0. One that begins with 1 has the opposite, and a
/// five-digit add-on has the last five.
const BY_FIRST_DIGIT: [usize; 10] = [
    0b000000, 0b001011, 0b001101, 0b001110, 0b010011, 0b011001, 0b011100, 0b010101, 0b010110,
    0b011010,
];
const BY_CHECK_DIGIT: [usize; 10] = [
    0b111000, 0b110100, 0b110010, 0b110001, 0b101100, 0b100110, 0b100011, 0b101010, 0b101001,
    0b100101,
];

pub(super) static EAN_13: Definition = defined(Ean13, &LONG);
pub(super) static UPC_A: Definition = defined(Upca, &LONG);
pub(super) static ISBN: Definition = defined(Isbn, &LONG);
pub(super) static EAN_8: Definition = defined(Ean8, &SHORT);
pub(super) static UPC_E: Definition = defined(Upce, &HALF);

static LONG: LazyLock<Table> = LazyLock::new(|| {
    let row = [0, 1, 1, 1, 1, 1, 1, 2, 3, 3, 3, 3, 3, 3, 4];
    Table::fixed(&[Upca, Ean13, Isbn], halves(either()), &row).checked(verify, 6.0)
});

static SHORT: LazyLock<Table> = LazyLock::new(|| {
    let row = [0, 1, 1, 1, 1, 2, 3, 3, 3, 3, 4];
    Table::fixed(&[Ean8], halves(spelling(DIGITS, ODD)), &row).checked(verify, 3.3)
});

/// The left half of an EAN-13, with one more bar, can be a UPC-E.
static HALF: LazyLock<Table> = LazyLock::new(|| {
    let sets = vec![guard("111"), either(), guard("111111")];
    Table::fixed(&[Upce], sets, &[0, 1, 1, 1, 1, 1, 1, 2]).checked(verify, 5.0).fragile()
});

/// The add-ons of two digits and of five. Having no stop pattern, they end with a digit.
pub(crate) static ADD_ONS: LazyLock<[Table; 2]> = LazyLock::new(|| {
    let table = |row: &[usize]| {
        let sets = vec![guard("112"), either(), guard("11"), either()];
        Table::fixed(&[Ean13], sets, row).checked(verify_add_on, 2.0).fragile()
    };
    [table(&[0, 1, 2, 3]), table(&[0, 1, 2, 1, 2, 1, 2, 1, 2, 3])]
});

const fn defined(symbology: Symbology, table: &'static LazyLock<Table>) -> Definition {
    Definition { read, write, ..Definition::plain(symbology, table, DIGITS, 2.0) }
}

/// The odd digits, and then the even ones.
fn either() -> Set {
    spelling(&DIGITS.repeat(2), &format!("{ODD} {EVEN}"))
}

fn halves(left: Set) -> Vec<Set> {
    vec![guard("111"), left, guard("11111"), spelling(DIGITS, ODD), guard("111")]
}

pub(crate) fn takes_add_on(symbology: Symbology) -> bool {
    matches!(symbology, Ean13 | Ean8 | Upca | Upce | Isbn)
}

/// The digits that are drawn, and which of the first six are even.
fn drawn(patterns: &[&Pattern]) -> (String, usize) {
    let digits = || patterns.iter().filter(|it| !it.text.is_empty());
    let evens = digits().take(6).fold(0, |evens, it| 2 * evens + it.value / 10);
    (digits().map(|it| it.text.as_str()).collect(), evens)
}

/// The number as it is printed, if the even digits spell anything. A UPC-A has its 0 in front.
fn number(patterns: &[&Pattern]) -> Option<String> {
    let (digits, evens) = drawn(patterns);
    let among = |forms: [usize; 10], evens| forms.iter().position(|&it| it == evens);
    match digits.len() {
        12 => among(BY_FIRST_DIGIT, evens).map(|first| format!("{first}{digits}")),
        6 => (0..2).find_map(|first| {
            Some(format!("{first}{digits}{}", among(BY_CHECK_DIGIT, evens ^ (63 * first))?))
        }),
        _ => Some(digits),
    }
}

/// The check digit of a UPC-E's first seven digits, which is that of the UPC-A that they abbreviate.
fn upc_e_check(digits: &str) -> String {
    Scheme::Gs1.digit(&match &digits[6..] {
        last @ ("0" | "1" | "2") => format!("{}{last}0000{}", &digits[..3], &digits[3..6]),
        "3" => format!("{}00000{}", &digits[..4], &digits[4..6]),
        "4" => format!("{}00000{}", &digits[..5], &digits[5..6]),
        last => format!("{}0000{last}", &digits[..6]),
    })
}

fn verify(patterns: &[&Pattern]) -> bool {
    number(patterns).is_some_and(|number| {
        let (digits, check) = number.split_at(number.len() - 1);
        check == if patterns.len() == 8 { upc_e_check(digits) } else { Scheme::Gs1.digit(digits) }
    })
}

fn values(digits: &str) -> impl Iterator<Item = usize> + '_ {
    digits.bytes().map(|digit| usize::from(digit - b'0'))
}

/// The values of `digits`, of which those that `evens` marks are even.
fn formed(digits: &str, evens: usize) -> impl Iterator<Item = usize> + '_ {
    values(digits).zip((0..digits.len()).rev()).map(move |(it, bit)| it + 10 * (evens >> bit & 1))
}

fn add_on_evens(digits: &str) -> usize {
    let sum = |weights: [usize; 2]| -> usize {
        values(digits).zip(weights.into_iter().cycle()).map(|(digit, weight)| digit * weight).sum()
    };
    if digits.len() == 2 { sum([10, 1]) % 4 } else { BY_CHECK_DIGIT[sum([3, 9]) % 10] & 31 }
}

fn verify_add_on(patterns: &[&Pattern]) -> bool {
    let (digits, evens) = drawn(patterns);
    evens == add_on_evens(&digits)
}

/// The ISBN of ten characters that has these nine digits.
fn isbn10(digits: &str) -> String {
    let sum: usize = values(digits).zip(1..).map(|(digit, weight)| digit * weight).sum();
    format!("{digits}{}", &"0123456789X"[sum % 11..][..1])
}

/// Numbers that begin with 9790 are of sheet music.
fn is_isbn(number: &str) -> bool {
    number.len() == 13 && matches!(&number[..3], "978" | "979") && !number.starts_with("9790")
}

fn read(this: &Definition, word: &Word, _: Convention) -> Result<Message, Mismatch> {
    let mut number = number(&word.patterns).ok_or(Mismatch::Unverified)?;
    match this.symbology {
        Upca if number.remove(0) != '0' => {
            return Err(Mismatch::Rule("it is EAN-13, and not UPC-A"));
        }
        Isbn if !is_isbn(&number) => return Err(Mismatch::Rule("the number is not an ISBN")),
        _ => {}
    }
    let isbn10 = (is_isbn(&number) && number.starts_with("978")).then(|| isbn10(&number[3..12]));
    let message = Message::new(this.symbology, number, Some(Scheme::Gs1));
    Ok(Message { check_characters: 1, isbn10, ..message })
}

/// The digits of the EAN-13 for an ISBN in either form, with or without its hyphens.
fn book_number(text: &str) -> Result<String> {
    let plain = text.replace(['-', ' '], "").to_uppercase();
    match plain.get(..9).filter(|it| plain.len() == 10 && it.bytes().all(|it| it.is_ascii_digit()))
    {
        Some(digits) if isbn10(digits) == plain => Ok(format!("978{digits}")),
        Some(digits) => Err(Error::invalid(format!(
            "the check character is {}, and should be {}",
            &plain[9..],
            &isbn10(digits)[9..]
        ))),
        None => Ok(plain),
    }
}

/// An add-on follows a `+`.
fn write(this: &Definition, text: &str, _: Convention) -> Result<Written> {
    let (text, add_on) = text.split_once('+').map_or((text, None), |it| (it.0, Some(it.1)));
    let gs1 = |digits: &str| Scheme::Gs1.digit(digits);
    let number = match this.symbology {
        Upce => this.complete(text, 8, upc_e_check)?,
        Ean8 => this.complete(text, 8, gs1)?,
        Upca => format!("0{}", this.complete(text, 12, gs1)?),
        Isbn => this.complete(&book_number(text)?, 13, gs1)?,
        _ => this.complete(text, 13, gs1)?,
    };
    let digits: Vec<usize> = values(&number).collect();
    let (left, evens, right) = match this.symbology {
        Upce if digits[0] > 1 => return Err(Error::invalid("a UPC-E begins with 0 or 1")),
        Upce => (&number[1..7], BY_CHECK_DIGIT[digits[7]] ^ (63 * digits[0]), None),
        Ean8 => (&number[..4], 0, Some(&number[4..])),
        _ => (&number[1..7], BY_FIRST_DIGIT[digits[0]], Some(&number[7..])),
    };
    let right = right.into_iter().flat_map(|right| values(right).chain([0]));
    let all: Vec<_> = [0].into_iter().chain(formed(left, evens)).chain([0]).chain(right).collect();
    let mut written = this.written(&all)?;
    if let Some(digits) = add_on {
        if ![2, 5].contains(&digits.len()) || !digits.bytes().all(|it| it.is_ascii_digit()) {
            return Err(Error::invalid("expected an add-on of 2 or 5 digits after the `+`"));
        }
        let all: Vec<_> = formed(digits, add_on_evens(digits)).flat_map(|it| [0, it]).collect();
        written.add_on = Some(ADD_ONS[digits.len() / 5].word(&all));
        written.message.add_on = Some(digits.to_owned());
    }
    Ok(written)
}

/// The digits of an add-on.
pub(crate) fn add_on_digits(word: &Word) -> String {
    drawn(&word.patterns).0
}
