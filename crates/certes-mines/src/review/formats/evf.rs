//! Meta Minesweeper's `.evf`, versions 0 to 4.
//!
//! A header, some strings, a bit for each cell, and the events. From version 4 the times and places
//! of events are differences.

use certes_core::{Error, Result};

use super::bytes::Bytes;
use crate::board::Cell;
use crate::review::events::{Action, Button, Log};

/// Bits of the summary byte.
const WON: usize = 0x80;
const TRANSCODED: usize = 0x08;

pub(super) fn resembles(bytes: &[u8]) -> bool {
    matches!(bytes, [0..=4, summary, ..] if summary & 7 == 0)
}

pub(super) fn parse(bytes: &[u8]) -> Result<Log> {
    let mut bytes = Bytes::from(bytes, 0);
    let (version, summary) = (bytes.number(1)?, bytes.number(1)?);
    // The settings.
    bytes.take(usize::from(version >= 3))?;
    let (height, width, count) = (bytes.number(1)?, bytes.number(1)?, bytes.number(2)?);
    let cell_size = bytes.number(1)?;
    if version < 4 {
        // The mode, the 3BV and the time; then names, dates and, from version 2, the device.
        bytes.take(7)?;
        bytes.skip_strings(if version < 2 { 7 } else { 8 })?;
    } else {
        // The same, the country and two dates; then names, and the device.
        bytes.take(26)?;
        bytes.skip_strings(if summary & TRANSCODED == 0 { 4 } else { 6 })?;
        bytes.skip_counted(2)?;
    }
    let bits = bytes.take((width * height).div_ceil(8))?;
    let mined = (0..width * height).filter(|at| bits[at / 8] << (at % 8) & 0x80 != 0);
    let mines: Vec<Cell> = mined.map(|at| Cell::new(at / width, at % width)).collect();
    if mines.len() != count {
        return Err(Error::invalid(format!(
            "its header has {count} mines, and its field {}",
            mines.len()
        )));
    }
    let mut log =
        Log { cell_size, says_won: summary & WON != 0, ..Log::new(width, height, &mines)? };
    if version < 4 {
        absolute_events(&mut bytes, &mut log)?
    } else {
        relative_events(&mut bytes, &mut log)?
    }
    Ok(log)
}

fn action(bytes: &Bytes, code: usize) -> Result<Option<Action>> {
    Ok(match code {
        1..=7 => Action::from_code(code),
        8 => Some(Action::Flag),
        9 => Some(Action::PressBoth),
        10 => Some(Action::Toggle(Button::Left)),
        11 => Some(Action::Toggle(Button::Right)),
        12 => Some(Action::Toggle(Button::Middle)),
        _ => return Err(bytes.unknown("event", code)),
    })
}

fn absolute_events(bytes: &mut Bytes, log: &mut Log) -> Result<()> {
    loop {
        let code @ 1..=254 = bytes.number(1)? else { return Ok(()) };
        let (action, time) = (action(bytes, code)?, bytes.number(3)?);
        log.push(time as i64, action, [bytes.number(2)? as i64, bytes.number(2)? as i64]);
    }
}

fn relative_events(bytes: &mut Bytes, log: &mut Log) -> Result<()> {
    let metrics = bytes.number(2)?;
    bytes.skip_strings(metrics)?;
    let (mut time, mut place) = (0, [0; 2]);
    loop {
        match bytes.number(1)? {
            0 => return Ok(()),
            // A change in the state of the game, and a pause.
            81..=99 => time += bytes.number(1)? as i64,
            255 => time += bytes.number(2)? as i64,
            code => {
                let action = action(bytes, code)?;
                time += bytes.number(1)? as i64;
                for pixels in &mut place {
                    *pixels += i64::from(i16::from_be_bytes(bytes.array()?));
                }
                log.push(time, action, place);
            }
        }
    }
}
