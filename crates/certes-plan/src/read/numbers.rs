//! Costs and priors as people write them, read exactly.
//!
//! `12.5`, `12,5`, `1,234.5`, `1 234`, `2e-3`, `1/3` and `30%` each have one meaning. `1,234` and
//! `1.234` have two, and are read only where the rest of the table settles which.

use certes_core::{Error, Result};
use ethnum::U256;
use unicode_normalization::UnicodeNormalization;

use super::grid::{Place, Source};
use crate::fraction::Fraction;

enum Fault {
    NotANumber,
    TooLong,
}

/// Reads the numbers of one table.
pub(super) struct Numbers {
    /// The decimal mark, if the table shows which it uses.
    mark: Option<char>,
}

impl Numbers {
    /// `cells` are all the costs and priors.
    pub(super) fn new<'a>(source: Source, cells: impl Iterator<Item = &'a str>) -> Self {
        let (mut point, mut comma) = (false, false);
        for cell in cells.map(plain) {
            let digits = cell.trim_end_matches('%').trim_end();
            let mark = decimal_mark(digits).filter(|_| !is_ambiguous(digits));
            (point, comma) = (point || mark == Some('.'), comma || mark == Some(','));
        }
        let mark = match (point, comma) {
            (true, true) => None,
            (true, false) => Some('.'),
            (false, true) => Some(','),
            // Spreadsheets separate with semicolons where the comma is the decimal mark.
            (false, false) => Some(if source == Source::Text(b';') { ',' } else { '.' }),
        };
        Self { mark }
    }

    /// The value of a cell that holds a `kind` of number. An empty one means 1.
    pub(super) fn read(&self, cell: &str, kind: &str, place: Place) -> Result<Fraction> {
        if cell.is_empty() {
            return Ok(Fraction::ONE);
        }
        let text = plain(cell);
        let (digits, scale) =
            text.strip_suffix('%').map_or((&text[..], 0), |digits| (digits.trim_end(), -2));
        let unsigned = digits.strip_prefix(['+', '-', '\u{2212}']).unwrap_or(digits);
        let value = match unsigned.split_once('/') {
            Some((above, below)) => ratio(above.trim(), below.trim(), scale),
            None => decimal(unsigned, scale),
        };
        match value {
            Err(Fault::NotANumber) => Err(place
                .error(format!("expected a number for the {kind}, found `{cell}`"))
                .help("write it as 12.5, 1/3 or 30%, without a unit")),
            Err(Fault::TooLong) => {
                Err(place.blame(Error::limit(format!("the {kind} `{cell}` needs more than 77 digits"))))
            }
            Ok(value) if digits.starts_with(['-', '\u{2212}']) && value.numerator != 0 => {
                Err(place.error(format!("the {kind} `{cell}` is negative")))
            }
            Ok(_) if is_ambiguous(unsigned) && decimal_mark(unsigned) != self.mark => Err(place
                .error(format!("the {kind} `{cell}` is ambiguous: the mark may be for decimals or for thousands"))
                .help(format!("write {unsigned}0 or {}", unsigned.replace(['.', ','], "")))),
            Ok(value) => Ok(value),
        }
    }
}

pub(super) fn is_percentage(cell: &str) -> bool {
    plain(cell).ends_with('%')
}

/// Full-width digits and no-break spaces as ASCII. Other signs, such as `²` and `½`, are left alone.
fn plain(cell: &str) -> String {
    let simple = |c: char| c.is_whitespace() || ('\u{ff01}'..='\u{ff5e}').contains(&c);
    cell.chars().map(|c| if simple(c) { c.nfkc().next().unwrap_or(c) } else { c }).collect()
}

/// The last point or comma, unless it is repeated and so groups thousands.
fn decimal_mark(text: &str) -> Option<char> {
    let last = text.chars().rfind(|c| matches!(c, '.' | ','))?;
    (text.matches(last).count() == 1).then_some(last)
}

fn is_ambiguous(text: &str) -> bool {
    text.matches(['.', ',']).count() == 1 && is_grouped(text, &['.', ','])
}

/// Whether `text` is digits in groups of three, with one of `marks` between them.
fn is_grouped(text: &str, marks: &[char]) -> bool {
    let mut groups = text.split(marks);
    let first = groups.next().unwrap_or_default();
    let sized = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3);
    sized && text.chars().all(|c| c.is_ascii_digit() || marks.contains(&c))
}

fn decimal(text: &str, scale: i32) -> Result<Fraction, Fault> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i16 = exponent.parse().map_err(|_| Fault::NotANumber)?;
    let (whole, decimals) =
        decimal_mark(digits).and_then(|mark| digits.split_once(mark)).unwrap_or((digits, ""));
    let marks = ['.', ',', ' ', '\''];
    let whole = if is_grouped(whole, &marks) { whole.replace(marks, "") } else { whole.to_owned() };
    let numerator = integer(&(whole + decimals))?;
    scaled(numerator, U256::ONE, scale + i32::from(exponent) - decimals.len() as i32)
}

fn ratio(above: &str, below: &str, scale: i32) -> Result<Fraction, Fault> {
    match (integer(above)?, integer(below)?) {
        (_, U256::ZERO) => Err(Fault::NotANumber),
        (above, below) => scaled(above, below, scale),
    }
}

fn integer(digits: &str) -> Result<U256, Fault> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Fault::NotANumber);
    }
    digits.parse().map_err(|_| Fault::TooLong)
}

/// `above / below` times ten to the power `exponent`.
fn scaled(above: U256, below: U256, exponent: i32) -> Result<Fraction, Fault> {
    let power = U256::new(10).checked_pow(exponent.unsigned_abs());
    let times =
        |value: U256| power.and_then(|power| value.checked_mul(power)).ok_or(Fault::TooLong);
    Ok(if exponent < 0 {
        Fraction::new(above, times(below)?)
    } else {
        Fraction::new(times(above)?, below)
    })
}
