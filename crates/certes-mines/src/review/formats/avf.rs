//! Minesweeper Arbiter's `.avf`.
//!
//! A version, four random bytes and the level; the mines as row and column from 1; a checksum of no
//! fixed length; a summary in square brackets; and events of eight interleaved bytes.

use certes_core::Result;

use super::bytes::Bytes;
use crate::board::Cell;
use crate::review::events::{Action, Button, Log};

/// The byte two before the summary, when question marks are on.
const MARKS_ON: u8 = 17;

pub(super) fn resembles(bytes: &[u8]) -> bool {
    matches!(bytes.get(5), Some(3..=6)) && bytes.windows(5).any(starts_summary)
}

fn starts_summary(bytes: &[u8]) -> bool {
    matches!(bytes, [MARKS_ON | 127, _, b'[', b'0'..=b'3', b'|'])
}

pub(super) fn parse(bytes: &[u8]) -> Result<Log> {
    let mut bytes = Bytes::from(bytes, 5);
    let (width, height, mines) = match bytes.number(1)? {
        3 => (8, 8, 10),
        4 => (16, 16, 40),
        5 => (30, 16, 99),
        _ => (bytes.number(1)? + 1, bytes.number(1)? + 1, bytes.number(2)?),
    };
    let cell =
        |place: &[u8]| Cell::new(place[0].wrapping_sub(1).into(), place[1].wrapping_sub(1).into());
    let mines: Vec<Cell> = bytes.take(2 * mines)?.chunks(2).map(cell).collect();
    let mut log = Log::new(width, height, &mines)?;
    bytes.find(5, starts_summary)?;
    log.marks = bytes.take(5)?[0] == MARKS_ON;
    bytes.find(1, |byte| byte == b"]")?;
    // Seconds count from 1, so the first event is the first run that is in second 1.
    bytes.find(3, |event| event[0] % 2 == 1 && event[1] < 16 && event[2] == 1)?;
    loop {
        let [code, x_high, second_low, x_low, hundredths, y_high, second_high, y_low] =
            bytes.array()?;
        let seconds = i64::from(u16::from_be_bytes([second_high, second_low])) - 1;
        let action = match code {
            _ if seconds < 0 => return Ok(log),
            1 => None,
            3 => Some(Action::Press(Button::Left)),
            5 | 21 => Some(Action::Release(Button::Left)),
            9 => Some(Action::Press(Button::Right)),
            17 | 145 => Some(Action::Release(Button::Right)),
            33 => Some(Action::Press(Button::Middle)),
            65 | 193 => Some(Action::Release(Button::Middle)),
            11 => Some(Action::ShiftPress),
            _ => return Err(bytes.unknown("event", code.into())),
        };
        let place = [[x_high, x_low], [y_high, y_low]].map(|pair| i16::from_be_bytes(pair).into());
        log.push(1000 * seconds + 10 * i64::from(hundredths), action, place);
    }
}
