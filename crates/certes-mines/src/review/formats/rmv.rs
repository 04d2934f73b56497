//! Viennasweeper's `.rmv`, versions 1 and 2.
//!
//! A header gives the lengths of the sections that follow. Among the events of the mouse stand the
//! changes to the board that they caused, which are passed over.

use certes_core::Result;

use super::bytes::Bytes;
use crate::board::Cell;
use crate::review::events::{Action, Log};

/// Version 1 counts pixels from the corner of the window, which is this far from the field's.
const WINDOW_MARGIN: [i64; 2] = [12, 56];

pub(super) fn resembles(bytes: &[u8]) -> bool {
    bytes.starts_with(b"*rmv")
}

pub(super) fn parse(bytes: &[u8]) -> Result<Log> {
    let mut bytes = Bytes::from(bytes, 4);
    let is_first = match bytes.number(2)? {
        version @ (1 | 2) => version == 1,
        version => return Err(bytes.unknown("version", version)),
    };
    // The program (from version 2), and the length of the file.
    bytes.take(if is_first { 4 } else { 6 })?;
    let result = if is_first { bytes.number(2)? } else { 0 };
    let (program, player) = (bytes.number(2)?, bytes.number(2)?);
    let (board, flags, properties) = (bytes.number(2)?, bytes.number(2)?, bytes.number(2)?);
    let extensions = if is_first { 0 } else { bytes.number(2)? };
    // The lengths of the events and of the checksum, then three sections of text.
    bytes.take(6 + result + program + player)?;

    let mut board = Bytes::from(bytes.take(board)?, 4);
    let (width, height) = (board.number(1)?, board.number(1)?);
    let mut log = Log::new(width, height, &cells(&mut board)?)?;
    let flags =
        if flags > 0 { cells(&mut Bytes::from(bytes.take(flags)?, 0))? } else { Vec::new() };
    let properties = bytes.take(properties)?;
    log.marks = properties.first() == Some(&1);
    if !is_first {
        log.cell_size = Bytes::from(properties, 6).number(1)?;
    }
    bytes.take(extensions)?;
    for Cell { row, column } in flags {
        log.push(0, Some(Action::Flag), [column, row].map(|at| (at * log.cell_size) as i64));
    }
    events(&mut bytes, is_first, &mut log)?;
    Ok(log)
}

/// A count, and so many cells as column and row.
fn cells(bytes: &mut Bytes) -> Result<Vec<Cell>> {
    let count = bytes.number(2)?;
    Ok(bytes.take(2 * count)?.chunks(2).map(|at| Cell::new(at[1].into(), at[0].into())).collect())
}

fn events(bytes: &mut Bytes, is_first: bool, log: &mut Log) -> Result<()> {
    let margin = if is_first { WINDOW_MARGIN } else { [0; 2] };
    loop {
        match bytes.number(1)? {
            // A time stamp.
            0 if is_first => _ = bytes.take(4)?,
            code @ 1..=7 => {
                let (time, _buttons) = (bytes.number(3)?, bytes.take(1)?);
                let [x, y] = [bytes.array()?, bytes.array()?]
                    .map(|pair| i64::from(i16::from_be_bytes(pair)));
                log.push(time as i64, Action::from_code(code), [x - margin[0], y - margin[1]]);
            }
            // A change to a cell, or a short movement.
            9..=14 | 18..=28 => _ = bytes.take(2)?,
            code @ 15..=17 => {
                log.says_won = code == 16;
                return Ok(());
            }
            code => return Err(bytes.unknown("event", code)),
        }
    }
}
