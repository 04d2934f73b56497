//! Reads a log in whichever notation it is written.
//!
//! The notation, and whether there are time stamps, are settled from the first few rows. Every row
//! must then follow them, so that a slip in one row is an error and never a different reading.

mod calendar;
mod drawings;
mod rows;
mod stamps;
mod texts;

use certes_core::text::{Line, Token, lines, plural};
use certes_core::{Error, Result};

use crate::log::{Log, MAX_FRAMES, too_many_frames};

impl Log {
    /// Reads bit rows, rows of bytes or the 2016 drawings, with or without a count of frames.
    /// Bytes may also be the traffic to a TM1637, HT16K33 or MAX7219, commands and all.
    ///
    /// A row may begin with a time stamp, and may end with `=` and the test pattern that was
    /// intended. `?` is a segment that was not seen, and `#` starts a comment.
    pub fn parse(text: &str) -> Result<Self> {
        let body = lines(text).map(uncommented).filter(|line| !line.is_blank());
        Self::parse_frames(body.clone()).or_else(|error| rows::parse_traffic(body).ok_or(error))
    }

    fn parse_frames<'a>(mut body: impl Iterator<Item = Line<'a>> + Clone) -> Result<Self> {
        let count = take_count(&mut body)?;
        let Some(first) = body.clone().next() else {
            let error = Error::invalid("expected the frames of a display, found none");
            return Err(count.map_or(error.clone().at(1, 1), |(_, token)| token.blame(error)));
        };
        let log = if drawings::begins_one(first) {
            drawings::parse(body)
        } else if texts::fit(body.clone()) {
            texts::parse(body)
        } else {
            rows::parse(body)
        }?;
        match count {
            Some((count, token)) if count != log.len() => {
                let (said, found) = (plural(count, "frame"), log.len());
                let error = token.error(format!("the count says {said}, but the log has {found}"));
                Err(error.help("correct the count, or leave it out"))
            }
            _ => Ok(log),
        }
    }
}

fn uncommented(line: Line<'_>) -> Line<'_> {
    line.text.split_once('#').map_or(line, |(kept, _)| Line::new(line.number, kept))
}

/// Takes the first line if it is the count of frames.
fn take_count<'a>(
    body: &mut (impl Iterator<Item = Line<'a>> + Clone),
) -> Result<Option<(usize, Token<'a>)>> {
    let mut rest = body.clone();
    let Some(token) = rest.next().and_then(only_word) else { return Ok(None) };
    if !token.text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(None);
    }
    // `1000000` is also a frame of one digit, and `10` a byte: then only being right makes a count.
    let count = token.text.parse().unwrap_or(usize::MAX);
    let could_be_a_frame = match rest.clone().next() {
        Some(next) => only_word(next).is_some_and(|word| {
            word.text.len() == token.text.len()
                || rows::is_bits(token.text) && !drawings::begins_one(next)
        }),
        None => rows::is_bits(token.text),
    };
    if could_be_a_frame && (count == 0 || count != rest.clone().count()) {
        return Ok(None);
    }
    if count > MAX_FRAMES {
        return Err(token.blame(too_many_frames()));
    }
    *body = rest;
    Ok(Some((count, token)))
}

fn only_word(line: Line<'_>) -> Option<Token<'_>> {
    let mut words = line.tokens();
    words.next().filter(|_| words.next().is_none())
}
