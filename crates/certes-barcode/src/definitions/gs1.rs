//! GS1's element strings: fields that each begin with an application identifier.
//!
//! The first two digits of an identifier tell how many it has. A few of them also fix the length of
//! the value; every other value ends at a separator or at the end of the symbol.

use certes_core::{Error, Result};

use crate::check::Scheme;
use crate::message::Gs1Field;

/// What FNC1 between two fields is sent as.
pub(super) const SEPARATOR: char = '\x1d';

/// For the identifiers that begin with these two digits: their digits, and those of a fixed value.
fn shape(first_two: &str) -> Option<(usize, Option<usize>)> {
    Some(match first_two.parse::<u8>().ok()? {
        0 => (2, Some(18)),
        1..=3 => (2, Some(14)),
        11..=13 | 15..=17 => (2, Some(6)),
        20 => (2, Some(2)),
        31..=36 => (4, Some(6)),
        41 => (3, Some(13)),
        10 | 21 | 22 | 30 | 37 | 90..=99 => (2, None),
        23..=25 | 40 | 42 | 71 => (3, None),
        39 | 43 | 70 | 72 | 80..=82 => (4, None),
        _ => return None,
    })
}

/// The most characters in a value that is not of a fixed length. For a rare identifier this is the
/// most that any value has.
fn max_length(ai: &str) -> usize {
    match ai {
        "422" | "424" | "426" => 3,
        "8102" => 2,
        "8005" | "8100" => 6,
        "30" | "37" => 8,
        "7003" | "8101" => 10,
        "421" | "8008" => 12,
        "402" => 17,
        "8006" | "8017" | "8018" => 18,
        "10" | "21" | "22" | "254" | "420" => 20,
        "90" | "240" | "241" | "250" | "251" | "253" | "400" | "401" | "403" | "8003" | "8004" => {
            30
        }
        _ => 90,
    }
}

/// The field, or what is wrong with it.
fn field(ai: &str, value: &str) -> Result<Gs1Field, String> {
    let digits = |text: &str| text.bytes().all(|it| it.is_ascii_digit());
    let shape = ai.get(..2).and_then(shape).filter(|it| it.0 == ai.len() && digits(ai));
    match shape.ok_or_else(|| format!("({ai}) is not an application identifier"))?.1 {
        Some(length) if value.len() != length || !digits(value) => {
            Err(format!("({ai}) must have {length} digits"))
        }
        Some(length @ 13..) if Scheme::Gs1.digit(&value[..length - 1]) != value[length - 1..] => {
            let expected = Scheme::Gs1.digit(&value[..length - 1]);
            Err(format!("the check digit of ({ai}) should be {expected}"))
        }
        None if !(1..=max_length(ai)).contains(&value.len()) => {
            Err(format!("({ai}) must have 1 to {} characters", max_length(ai)))
        }
        _ if !value.bytes().all(|it| it.is_ascii_graphic()) => {
            Err(format!("({ai}) has a space, or a character that is not printable ASCII"))
        }
        _ => Ok(Gs1Field { ai: ai.to_owned(), value: value.to_owned() }),
    }
}

/// The fields of a symbol's text, or what is wrong with them.
pub(super) fn fields(text: &str) -> Result<Vec<Gs1Field>, String> {
    if !text.is_ascii() {
        return Err("they have a character that is not ASCII".to_owned());
    }
    let mut fields = Vec::new();
    for mut rest in text.split(SEPARATOR) {
        while !rest.is_empty() {
            let (digits, fixed) = rest.get(..2).and_then(shape).unwrap_or((2, None));
            let (ai, after) = rest.split_at(digits.min(rest.len()));
            let (value, after) = after.split_at(fixed.unwrap_or(usize::MAX).min(after.len()));
            fields.push(field(ai, value)?);
            rest = after;
        }
    }
    Ok(fields)
}

/// Reads fields as people write them: `(01)...(10)...`, or with square brackets if a value has round ones.
pub(super) fn parse(text: &str) -> Result<Vec<Gs1Field>> {
    let [open, close] = if text.starts_with('[') { ['[', ']'] } else { ['(', ')'] };
    let unbracketed = || {
        Error::invalid("expected application identifiers in brackets")
            .help("as in (01)09501101530003(10)AB12")
    };
    let parsed = |part: &str| {
        let (ai, value) = part.split_once(close).ok_or_else(unbracketed)?;
        field(ai, value).map_err(Error::invalid)
    };
    text.strip_prefix(open).ok_or_else(unbracketed)?.split(open).map(parsed).collect()
}

/// The fields as a symbol holds them.
pub(super) fn joined(fields: &[Gs1Field]) -> String {
    let mut text = String::new();
    for Gs1Field { ai, value } in fields {
        text.extend([ai.as_str(), value]);
        text.extend(shape(&ai[..2]).is_some_and(|it| it.1.is_none()).then_some(SEPARATOR));
    }
    text.trim_end_matches(SEPARATOR).to_owned()
}

/// The fields as a caption shows them.
pub(super) fn bracketed(fields: &[Gs1Field]) -> String {
    fields.iter().flat_map(|it| ["(", &it.ai, ")", &it.value]).collect()
}
