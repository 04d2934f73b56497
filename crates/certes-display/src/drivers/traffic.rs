//! What a driver chip is sent, played into its memory.
//!
//! Each line is read as the chip would read it, and one byte that the chip has no use for refuses
//! the whole log. Drivers write their digits in a fixed direction, whether all at once, a few to a
//! line or only those that changed, so a frame ends wherever the address stops advancing.
//!
//! The commands are those of the TM1637's data sheet and of the libraries avishorp/TM1637,
//! adafruit/Adafruit_LED_Backpack and wayoda/LedControl.

use crate::layout::{Layout, Part};
use crate::log::{Chip, Log, Observation};

/// The most digits that any of the chips drives.
const DIGITS: usize = 8;

/// A byte stored for the digit at an address.
type Write = (usize, Observation);

/// The frames that some lines of traffic make.
pub(crate) struct Replay {
    layout: Layout,
    /// The line on which each frame began.
    lines: Vec<usize>,
    observations: Vec<Observation>,
    chip: Chip,
}

impl Replay {
    /// The frames as a log. `lines` has the stamp and the pattern of each line.
    pub(crate) fn into_log(self, lines: &Log) -> Log {
        let mut log = lines.select(&self.lines, self.layout, self.observations);
        let is_stamped =
            !lines.stamps.is_empty() || (0..).zip(&lines.moments).any(|(line, &at)| line != at);
        if !is_stamped {
            log.moments = (0..self.lines.len() as u64).collect();
        }
        Log { chip: Some(self.chip), ..log }
    }
}

/// Plays `lines` into `chip`; `None` if they are not its traffic. Unless `keeps_blanks`, the
/// frames that only clear the display at the start are left out.
pub(crate) fn replay<'a>(
    chip: Chip,
    lines: impl Iterator<Item = &'a [Observation]>,
    keeps_blanks: bool,
) -> Option<Replay> {
    let (mut writes, mut spans) = (Vec::new(), Vec::new());
    for (index, line) in lines.enumerate() {
        let first = writes.len();
        match chip {
            Chip::Tm1637 => tm1637(line, &mut writes),
            Chip::Ht16k33 => ht16k33(line, &mut writes),
            Chip::Max7219 => max7219(line, &mut writes),
        }?;
        spans.extend((writes.len() > first).then_some((index, first..writes.len())));
    }
    let is_lit = |span: &(usize, std::ops::Range<usize>)| {
        keeps_blanks || writes[span.1.clone()].iter().any(|(_, byte)| byte.lit != 0)
    };
    let shown = spans.iter().position(is_lit)?;
    let lines_descend = descends(spans.iter().map(|(_, span)| writes[span.start].0), shown);

    let (mut memory, mut written) = ([Observation::default(); DIGITS], 0_u8);
    let mut frames: Vec<(usize, [Observation; DIGITS], u8)> = Vec::new();
    for (line, span) in &spans {
        let addresses = writes[span.clone()].iter().fold(0_u8, |all, write| all | 1 << write.0);
        let advances = if lines_descend {
            addresses.ilog2() < written.trailing_zeros()
        } else {
            written >> addresses.trailing_zeros() == 0
        };
        let began = frames.pop_if(|_| advances).map(|frame| frame.0);
        written = addresses | if advances { written } else { 0 };
        writes[span.clone()].iter().for_each(|&(address, byte)| memory[address] = byte);
        frames.push((began.unwrap_or(*line), memory, written));
    }
    let is_shown = |memory: &[Observation]| keeps_blanks || memory.iter().any(|byte| byte.lit != 0);
    let frames = &frames[frames.iter().position(|frame| is_shown(&frame.1))?..];

    let used = frames.iter().fold(0, |all, frame| all | frame.2);
    let mut digits: Vec<usize> = (0..DIGITS).filter(|digit| used >> digit & 1 == 1).collect();
    let is_unused = |digit: &usize| frames.iter().all(|frame| frame.1[*digit].lit == 0);
    if chip == Chip::Tm1637 && digits.len() == 6 && digits[4..].iter().all(is_unused) {
        digits.truncate(4);
    }
    if chip == Chip::Max7219 {
        // The end of a clearing can run into the first frame.
        let mut stretches =
            digits.chunk_by(|a, b| a + 1 == *b).filter(|it| !it.iter().all(is_unused));
        digits =
            stretches.next().filter(|_| stretches.next().is_none()).unwrap_or(&digits).to_vec();
    }
    let is_whole = match chip {
        Chip::Max7219 => digits.len() >= 2 && digits[digits.len() - 1] - digits[0] < digits.len(),
        Chip::Tm1637 => used & 0x0f == 0x0f,
        Chip::Ht16k33 => used & 0x0b == 0x0b,
    };
    if chip == Chip::Ht16k33 {
        // A driver that shows no colon need never write its row.
        digits = (0..=digits[digits.len() - 1]).collect();
    } else if chip == Chip::Max7219 && descends(writes.iter().map(|it| it.0), spans[shown].1.start)
    {
        digits.reverse();
    }
    let of_frame = |frame: usize| digits.iter().map(move |&digit| frames[frame].1[digit]);
    is_whole.then(|| Replay {
        layout: Layout::new(vec![Part::DigitWithPoint; digits.len()]).expect("2 to 8 digits"),
        lines: frames.iter().map(|frame| frame.0).collect(),
        observations: (0..frames.len()).flat_map(of_frame).collect(),
        chip,
    })
}

/// Whether addresses fall more often than they rise, from the first that lights something, which is
/// number `shown`. A tie is settled by those before it, or else by the first turn.
fn descends(addresses: impl Iterator<Item = usize> + Clone, shown: usize) -> bool {
    let turns = addresses.clone().zip(addresses.skip(1)).map(|(a, b)| b.cmp(&a) as i64);
    let (before, after) = (turns.clone().take(shown), turns.skip(shown));
    // With two addresses every other turn is a return, so a lead of one says nothing.
    let votes = [after.clone().sum::<i64>() / 2, before.sum::<i64>() / 2, after.clone().sum()];
    votes.into_iter().chain(after).find(|&vote| vote != 0).is_some_and(|vote| vote < 0)
}

/// A byte that was seen in full.
fn known(byte: &Observation) -> Option<u8> {
    (byte.seen() == u8::MAX).then_some(byte.lit)
}

/// `40` or `44` chooses rising or fixed addresses, `C0` to `C5` is an address before data, and
/// `80` to `8F` sets the brightness.
fn tm1637(mut line: &[Observation], writes: &mut Vec<Write>) -> Option<()> {
    let mut mode = None;
    while let Some(command) = line.split_off_first() {
        match known(command)? {
            command @ (0x40 | 0x44) => mode = Some(command),
            0x80..=0x8f => {}
            command @ 0xc0..=0xc5 => {
                // Where each transfer ended is lost once they share a line.
                let is_fixed =
                    mode == Some(0x44) || line.get(1).and_then(known) == Some(command + 1);
                mode = if is_fixed { Some(0x44) } else { mode };
                let ends_in_brightness = match line.last().and_then(known) {
                    Some(0x88..=0x8f) if mode.is_some() => true,
                    Some(0x80..=0x8f) => matches!(line.len(), 5 | 7),
                    _ => false,
                };
                let count = if is_fixed { 1 } else { line.len() - usize::from(ends_in_brightness) };
                let address = usize::from(command - 0xc0);
                let data = line.split_off(..count).filter(|_| count > 0 && address + count <= 6)?;
                writes.extend((address..).zip(data.iter().copied()));
            }
            _ => return None,
        }
    }
    Some(())
}

/// One I2C transfer, with or without the chip's bus address: a command alone, or `00` to `0F` as
/// an address before data. A row of the memory has two bytes, of which digits use the first.
fn ht16k33(line: &[Observation], writes: &mut Vec<Write>) -> Option<()> {
    let is_addressed = line.len() > 1 && matches!(known(&line[0])?, 0x70..=0x77 | 0xe0..=0xee);
    let (command, data) = line[usize::from(is_addressed)..].split_first()?;
    match known(command)? {
        0x20 | 0x21 | 0x80..=0x87 | 0xa0..=0xa3 | 0xe0..=0xef if data.is_empty() => {}
        start @ 0x00..=0x0f if usize::from(start) + data.len() <= 2 * DIGITS => {
            for (address, &byte) in (usize::from(start)..).zip(data) {
                match address % 2 {
                    0 => writes.push((address / 2, byte)),
                    _ if byte.lit == 0 => {}
                    _ => return None,
                }
            }
        }
        _ => return None,
    }
    Some(())
}

/// Pairs of a register and its value: `00` does nothing, `01` to `08` are the digits, and the
/// rest are settings.
fn max7219(line: &[Observation], writes: &mut Vec<Write>) -> Option<()> {
    let (first, (pairs, odd)) = (writes.len(), line.as_chunks());
    for &[register, value] in pairs {
        match usize::from(known(&register)?) {
            0x00 if value.lit == 0 => {}
            // Two chips in a chain would each be sent the same register.
            digit @ 0x01..=0x08 if writes[first..].iter().all(|write| write.0 != digit - 1) => {
                writes.push((digit - 1, value));
            }
            0x09..=0x0c | 0x0f => {}
            _ => return None,
        }
    }
    odd.is_empty().then_some(())
}
