//! Minesweeper Clone's `.mvf`: up to 0.96, 0.97, and the releases of 2006 and 2007.
//!
//! The file holds samples of the mouse's place and buttons; presses and releases are the changes
//! between them. From 0.97 the bits of a sample are shuffled, by a key that precedes the samples.

use std::ops::Range;

use certes_core::{Error, Result};

use super::bytes::Bytes;
use crate::board::Cell;
use crate::review::events::{Action, Button, Log};

const BUTTONS: [Button; 3] = [Button::Left, Button::Right, Button::Middle];

struct Sample {
    milliseconds: i64,
    /// In the order of [`BUTTONS`].
    down: [bool; 3],
    place: [i64; 2],
}

pub(super) fn resembles(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [0x11, 0x4d, ..]
            | [0, 0, ..]
            | [8, 8, 0, 10, ..]
            | [16, 16, 0, 40, ..]
            | [30, 16, 0, 99, ..]
    )
}

pub(super) fn parse(all: &[u8]) -> Result<Log> {
    // Byte 27 is the last digit of the year in the header's text.
    let (mut log, samples) = match (all[0], all.get(27)) {
        (0x11, Some(b'6' | b'7')) => shuffled(Bytes::from(all, 71), true)?,
        (0x11, _) => shuffled(Bytes::from(all, 74), false)?,
        (0, _) => shuffled(Bytes::from(all, 7), false)?,
        _ => plain(all)?,
    };
    let mut before = [false; 3];
    for Sample { milliseconds, down, place } in samples {
        for pressed in [true, false] {
            for index in (0..3).filter(|&index| down[index] == pressed && before[index] != pressed)
            {
                let action = if pressed { Action::Press } else { Action::Release };
                log.push(milliseconds, Some(action(BUTTONS[index])), place);
            }
        }
        before = down;
    }
    Ok(log)
}

/// The size, and the mines as column and row counted from `origin`.
fn field(bytes: &mut Bytes, origin: u8) -> Result<Log> {
    let (width, height, count) = (bytes.number(1)?, bytes.number(1)?, bytes.number(2)?);
    let cell =
        |at: &[u8]| Cell::new(at[1].wrapping_sub(origin).into(), at[0].wrapping_sub(origin).into());
    Log::new(width, height, &bytes.take(2 * count)?.chunks(2).map(cell).collect::<Vec<_>>())
}

/// From 0.97. The `later` releases have samples of six bytes, not five.
fn shuffled(mut bytes: Bytes, later: bool) -> Result<(Log, Vec<Sample>)> {
    // The date, level, mode and time; in 0.97 also five counts.
    bytes.take(if later { 12 } else { 22 })?;
    let marks = bytes.number(1)? != 0;
    let log = Log { marks, ..field(&mut bytes, 1)? };
    // The player.
    bytes.skip_counted(1)?;
    let order = bit_order(bytes.number(2)? as f64, later);
    let (count, length) = (bytes.number(3)?, order.len() / 8);
    let sample = |sample: &[u8]| {
        let bit = |&at: &usize| i64::from(sample[at / 8] >> (at % 8) & 1);
        let number =
            |bits: Range<usize>| order[bits].iter().rev().fold(0, |high, at| high << 1 | bit(at));
        let down = [2, 0, 1].map(|at| bit(&order[at]) == 1);
        let (milliseconds, place) = match later {
            true => (number(25..47), [number(14..25) - 32, number(3..14) - 32]),
            false => (10 * number(21..28) + 1000 * number(28..38), [number(12..21), number(3..12)]),
        };
        Sample { milliseconds, down, place }
    };
    Ok((log, bytes.take(count * length)?.chunks(length).map(sample).collect()))
}

/// Where each bit of a sample is stored. The key gives eight decimal digits for each byte, and the
/// bits are in the order of their digits.
fn bit_order(key: f64, later: bool) -> Vec<usize> {
    let (a, b) = (key.sqrt(), (key + 1000.0).sqrt());
    let (c, d) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let numbers =
        [(c + 1000.0).cos(), b.sqrt().sin(), c.cos(), (a.sqrt() + 1000.0).sin(), d.cos(), d.sin()];
    let digits = |number: &f64| format!("{:08}", (number.abs() * 1e8).round() as u32 % 100_000_000);
    let digits: String = numbers[..if later { 6 } else { 5 }].iter().map(digits).collect();
    let mut order: Vec<usize> = (0..digits.len()).collect();
    order.sort_by_key(|&at| digits.as_bytes()[at]);
    order
}

/// Up to 0.96. The samples run up to the time, which is found from the end of the file.
fn plain(all: &[u8]) -> Result<(Log, Vec<Sample>)> {
    let mut bytes = Bytes::from(all, 0);
    let log = field(&mut bytes, 0)?;
    let log = Log { marks: bytes.take(2)?[0] != 0, ..log };
    // After the time come a name of 100 bytes (from 0.76), and a checksum of 10 digits or (from 0.8)
    // of 20 between zeros.
    let rest = bytes.rest();
    let from_end = |back: usize| rest.len().checked_sub(back).map(|at| &rest[at..]);
    let tail = match (from_end(22), from_end(13)) {
        (Some([0, .., 0]), _) => 125,
        (_, Some([b' ', b' ', b' ', ..])) => 113,
        _ => 13,
    };
    let trailer =
        from_end(tail).filter(|it| tail == 125 || it[tail - 10..].iter().all(u8::is_ascii_digit));
    // The timer stops at 999 seconds.
    let trailer = trailer
        .filter(|it| it[0] < 4)
        .ok_or_else(|| Error::invalid("it breaks off before its checksum"))?;
    let end =
        1000 * i64::from(u16::from_be_bytes([trailer[0], trailer[1]])) + 10 * i64::from(trailer[2]);
    let mut samples: Vec<Sample> = Vec::new();
    for sample in rest[..rest.len() - tail].chunks_exact(8) {
        let milliseconds = 1000 * i64::from(sample[0]) + 10 * i64::from(sample[1]);
        // Samples of an earlier game may follow.
        if milliseconds > end || samples.last().is_some_and(|last| milliseconds < last.milliseconds)
        {
            break;
        }
        let place = [3, 5].map(|at| i16::from_be_bytes([sample[at], sample[at + 1]]).into());
        samples.push(Sample {
            milliseconds,
            down: [1, 4, 2].map(|bit| sample[2] & bit != 0),
            place,
        });
    }
    // The release that ends the game is not recorded.
    samples.extend(samples.last().map(|last| Sample { down: [false; 3], ..*last }));
    Ok((log, samples))
}
