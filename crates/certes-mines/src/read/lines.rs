//! What a single line can be: a header, a fence, or a row between posts.

use std::ops::Range;

use certes_core::text::Line;
use certes_core::{Error, Result};

use super::entry::Notation;
use crate::board::check_size;

/// The notation that `line` can only belong to.
pub(super) fn opens(line: Line) -> Option<Notation> {
    let text = line.text.trim_start();
    match text.as_bytes().first()? {
        b'{' => Some(Notation::Record),
        b'[' if text == "[" || text[1..].trim_start().starts_with('[') => Some(Notation::Array),
        b'+' | b'|' => Some(Notation::View),
        b'0'..=b'9' if is_header(text) => Some(Notation::Headed),
        _ => None,
    }
}

/// Whether `text` is two or three numbers with `x` between them.
pub(super) fn is_header(text: &str) -> bool {
    let is_number = |part: &str| {
        let digits = part.trim().trim_start_matches('-');
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    text.split(TIMES).all(is_number) && (2..=3).contains(&text.split(TIMES).count())
}

/// Whether `line` starts as a header does, with a number and an `x`.
pub(super) fn resembles_header(line: Line) -> bool {
    let number = line.text.trim_start().split_once(TIMES).map(|(number, _)| number);
    number.is_some_and(|number| number.parse::<u64>().is_ok())
}

const TIMES: [char; 3] = ['x', 'X', '×'];

/// The width, height and total that a header states.
pub(super) fn header(line: Line) -> Result<(usize, usize, Option<usize>)> {
    let malformed = || line.error(content(line), "expected a header such as `30x16x99`");
    if opens(line) != Some(Notation::Headed) {
        return Err(malformed());
    }
    let mut numbers = line.text.split(TIMES).map(|part| match part.trim() {
        digits if digits.starts_with('-') => Err(malformed()),
        digits => digits.parse().map_err(|_| line.blame(Error::limit("the number is too large"))),
    });
    let width = numbers.next().ok_or_else(malformed)??;
    let height = numbers.next().ok_or_else(malformed)??;
    check_size(width, height).map_err(|error| line.blame(error))?;
    Ok((width, height, numbers.next().transpose()?))
}

/// The number of dashes in a view's top or bottom fence.
pub(super) fn fence(line: Line) -> Result<usize> {
    let dashes = line.text.trim_start().strip_prefix('+').and_then(|rest| rest.strip_suffix('+'));
    let dashes = dashes.filter(|dashes| dashes.bytes().all(|byte| byte == b'-'));
    let malformed = || line.error(content(line), "expected a fence such as `+---+`");
    let width = dashes.ok_or_else(malformed)?.len();
    check_size(width, 1).map_err(|error| line.blame(error))?;
    Ok(width)
}

/// The bytes of a view's row that lie between its two `|`.
pub(super) fn between_posts(line: Line) -> Result<Range<usize>> {
    let Range { start, end } = content(line);
    if !starts_with(line, '|') {
        return Err(line.error(start..start + 1, "expected `|` at the start of the row"));
    }
    if end - start < 2 || !line.text.ends_with('|') {
        return Err(line.error_at_end("expected `|` at the end of the row"));
    }
    Ok(start + 1..end - 1)
}

/// The bytes of `line` after its indentation.
pub(super) fn content(line: Line) -> Range<usize> {
    line.text.len() - line.text.trim_start().len()..line.text.len()
}

pub(super) fn starts_with(line: Line, first: char) -> bool {
    line.text.trim_start().starts_with(first)
}
