//! Settles what kind of display a log shows, and puts the log into that display's terms.
//!
//! Afterwards bit 0 of a digit is `a`, a set bit is lit, every part is a real digit or colon, and
//! moments count ticks, a whole number of which make a step.

use std::borrow::Cow;

use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::font::Font;
use crate::layout::{DOTS, Layout, POINT, Part, STROKES};
use crate::log::{Glimpse, Log, Notation, Scale};
use crate::options::{BitOrder, Device, Direction, Options};

/// The display that a diagnosis assumes. Every proof is a proof about this display.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Setup {
    /// Its digits, points and colons.
    pub layout: Layout,
    /// What it shows.
    pub device: Device,
    /// Which way the value moves.
    pub direction: Direction,
    /// Whether a clock's hours run from 1 to 12.
    pub twelve_hour: bool,
    /// Whether leading zeros are shown.
    pub leading_zero: bool,
    /// Whether its colons blink.
    pub blinking_colon: bool,
    /// The shapes of its digits.
    pub font: Font,
    /// For each digit of the value from the left, which digit of the log shows it.
    pub digit_order: Vec<usize>,
    /// The digits whose points should be lit, if that is known.
    pub points: Option<Vec<usize>>,
    /// Whether a segment can only be dead, never stuck lit.
    pub dead_only: bool,
    /// How the log was written down.
    pub notation: Notation,
    /// The order of a digit's segments in the log.
    pub order: BitOrder,
    /// Whether 0 stood for a lit segment.
    pub active_low: bool,
}

impl BitOrder {
    /// Turns a byte in this order into one with `a` in bit 0, or back. The point stays in bit 7.
    pub(crate) fn reorder(self, byte: u8) -> u8 {
        match self {
            Self::Gfedcba => byte,
            Self::Abcdefg => byte & POINT | (byte & STROKES).reverse_bits() >> 1,
        }
    }

    /// The byte that lights `segments`, in which `a` is bit 0.
    pub(crate) fn encode(self, segments: u8, active_low: bool) -> u8 {
        if active_low { !self.reorder(segments) } else { self.reorder(segments) }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::Gfedcba { Self::Abcdefg } else { Self::Gfedcba }
    }

    pub(crate) fn usual_for(notation: Notation) -> Self {
        if notation == Notation::Bytes { Self::Gfedcba } else { Self::Abcdefg }
    }
}

impl Setup {
    /// The display that `options` and `log` describe, and the log in its terms.
    pub(crate) fn settle<'a>(log: &'a Log, options: &Options) -> Result<(Self, Cow<'a, Log>)> {
        if log.is_empty() {
            return Err(Error::invalid("the log has no frames"));
        }
        let order = options.order.unwrap_or(BitOrder::usual_for(log.notation));
        let active_low = options.active_low.unwrap_or(false);
        let mut log = Cow::Borrowed(log);
        if log.notation == Notation::Bytes {
            drop_addresses(&mut log, options);
        }
        decode(&mut log, order, active_low);
        let device = device_of(&log, options)?;
        if log.notation == Notation::Bytes {
            log = Cow::Owned(assemble(&log, device, options)?);
        }
        let digits = log.layout.digits();
        let usual_direction = if device == Device::Timer { Direction::Down } else { Direction::Up };
        let setup = Self {
            layout: log.layout.clone(),
            device,
            direction: options.direction.unwrap_or(usual_direction),
            twelve_hour: options.twelve_hour,
            leading_zero: options.leading_zero.unwrap_or(log.notation != Notation::Drawings),
            blinking_colon: options.blinking_colon,
            font: options.font,
            digit_order: options.digit_order.clone().unwrap_or_else(|| (0..digits).collect()),
            points: options.points.clone(),
            dead_only: options.dead_only,
            notation: log.notation,
            order,
            active_low,
        };
        setup.check()?;
        if device == Device::Pattern && !options.patterns.is_empty() {
            let log = log.to_mut();
            log.patterns.clone_from(&options.patterns);
            log.intended = (0..options.patterns.len() as u32).cycle().take(log.len()).collect();
        }
        if log.scale == Scale::Milliseconds {
            setup.count_ticks(log.to_mut())?;
        }
        Ok((setup, log))
    }

    /// Whether a step takes a minute. Otherwise, where time matters, it takes a second.
    pub(crate) fn steps_by_minutes(&self) -> bool {
        self.device == Device::Clock && self.layout.digits() == 4
    }

    fn check(&self) -> Result<()> {
        let (layout, digits) = (&self.layout, self.layout.digits());
        let refusal = match self.device {
            Device::Clock if digits != 4 && digits != 6 => Some("a clock has 4 or 6 digits"),
            Device::Timer if !(3..=6).contains(&digits) => Some("a timer has 3 to 6 digits"),
            Device::Clock | Device::Timer if !colons_part_pairs(layout) => {
                Some("the colons of a clock or timer come before pairs of digits")
            }
            Device::Timer | Device::Counter if self.twelve_hour => {
                Some("only a clock has a 12-hour mode")
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(Error::invalid(format!("{refusal}, and this display is {layout}"))
                .help("name the device: clock, timer, counter or pattern"));
        }
        let in_order = &self.digit_order;
        if in_order.len() != digits || !(0..digits).all(|digit| in_order.contains(&digit)) {
            let last = digits - 1;
            return Err(Error::invalid(format!("the digit order must name 0 to {last} once each")));
        }
        let has_point = |digit: usize| {
            let part = layout.digit_parts().nth(digit);
            part.is_some_and(|part| layout.parts()[part] == Part::DigitWithPoint)
        };
        match self.points.iter().flatten().find(|&&digit| !has_point(digit)) {
            Some(digit) => Err(Error::invalid(format!("{layout} has no point on digit {digit}"))),
            None => Ok(()),
        }
    }

    /// Turns milliseconds into the longest ticks that measure both a step and every gap.
    fn count_ticks(&self, log: &mut Log) -> Result<()> {
        let step = if self.steps_by_minutes() { 60_000 } else { 1000 };
        let first = log.moments[0];
        let tick = log.moments.iter().fold(step, |tick, moment| gcd(moment - first, tick));
        if tick != step && self.device == Device::Counter {
            return Err(Error::invalid("a counter's time stamps must be whole seconds apart")
                .help("or stamp each frame with its step number"));
        }
        log.moments.iter_mut().for_each(|moment| *moment = (*moment - first) / tick);
        log.scale = Scale::Ticks(step / tick);
        Ok(())
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn colons_part_pairs(layout: &Layout) -> bool {
    layout.parts().split(|part| !part.is_digit()).skip(1).all(|digits| digits.len() % 2 == 0)
}

fn device_of(log: &Log, options: &Options) -> Result<Device> {
    let has_patterns = !log.intended.is_empty() || !options.patterns.is_empty();
    match (options.device, has_patterns) {
        (None | Some(Device::Pattern), true) => return Ok(Device::Pattern),
        (Some(Device::Pattern), false) => {
            return Err(Error::invalid("the test patterns are not given")
                .help("end each row with `=` and its pattern, or list them in `pattern`"));
        }
        (Some(_), true) => {
            return Err(Error::invalid("test patterns are given for a display that counts"));
        }
        (Some(device), false) => return Ok(device),
        (None, false) => {}
    }
    let digits = log.layout.digits();
    let (colon, like_a_clock) = if log.notation == Notation::Bytes {
        let lit = |digit: usize| overall(log)[digit].lit & POINT != 0;
        let colon = log.layout.has_colon() || digits == 6 && lit(1) && lit(3);
        (colon, colon || digits == 4)
    } else {
        (log.layout.has_colon(), log.layout.has_colon())
    };
    Ok(match options.direction {
        None if options.twelve_hour || like_a_clock && digits % 2 == 0 => Device::Clock,
        _ if colon => Device::Timer,
        _ => Device::Counter,
    })
}

/// Everything that was ever seen of each part.
fn overall(log: &Log) -> Vec<Glimpse> {
    let mut seen = vec![Glimpse::default(); log.layout.parts().len()];
    for frame in log.glimpses.chunks_exact(seen.len()) {
        seen.iter_mut().zip(frame).for_each(|(all, &glimpse)| *all = *all | glimpse);
    }
    seen
}

/// A log of `layout` in which each part is made from one part of `log`.
fn rebuilt(log: &Log, layout: Layout, sources: &[(usize, fn(u8) -> u8)]) -> Log {
    let mut glimpses = Vec::with_capacity(log.len() * sources.len());
    for frame in log.glimpses.chunks_exact(log.layout.parts().len()) {
        glimpses.extend(sources.iter().map(|&(part, change)| frame[part].map(change)));
    }
    let (moments, patterns, intended) =
        (log.moments.clone(), log.patterns.clone(), log.intended.clone());
    Log { layout, glimpses, moments, patterns, intended, ..*log }
}

/// Drops the bytes that are not segments: the MAX7219's register numbers, and the empty halves of
/// the HT16K33's rows. The third row of its four-digit board, which holds only 0x02, is the colon.
fn drop_addresses(log: &mut Cow<'_, Log>, options: &Options) {
    let may_count = options.device.map_or(options.direction.is_some(), |d| d == Device::Counter);
    let seen = overall(log);
    let every_other = |first: usize| (first..seen.len()).step_by(2);
    let constant = |at: usize| (seen[at].varied() == 0).then_some(seen[at].lit);
    let counts_registers = |register: &dyn Fn(usize) -> usize| {
        every_other(0).all(|at| constant(at).map(usize::from) == Some(register(at / 2)))
    };
    let empty = |first| every_other(first).all(|at| seen[at].lit == 0);
    let is_colon = |row: Glimpse| row.lit & !0x02 == 0 || row.dark & !0x02 == 0;
    let is_board = |first: usize| empty(1 - first) && is_colon(seen[4 + first]);
    let rows: Vec<usize> = match seen.len() {
        10 | 16 if is_board(0) => every_other(0).take(5).collect(),
        10 | 16 if is_board(1) => every_other(1).take(5).collect(),
        5 if is_colon(seen[2]) && (seen[2].lit == 0x02 || !may_count) => (0..5).collect(),
        _ => Vec::new(),
    };
    let same: fn(u8) -> u8 = |bits| bits;
    let pairs = seen.len() / 2;
    if let [a, b, colon, c, d] = rows[..] {
        let dots: fn(u8) -> u8 = |bits| if bits & 0x02 == 0 { 0 } else { DOTS };
        let layout = "8.8.:8.8.".parse().expect("a layout");
        let sources = [(a, same), (b, same), (colon, dots), (c, same), (d, same)];
        *log = Cow::Owned(rebuilt(log, layout, &sources));
    } else if seen.len() % 2 == 0
        && (2..=8).contains(&pairs)
        && (counts_registers(&|pair| pair + 1) || counts_registers(&|pair| pairs - pair))
    {
        let layout = Layout::new(vec![Part::DigitWithPoint; pairs]).expect("2 to 8 digits");
        let sources: Vec<_> = every_other(1).map(|at| (at, same)).collect();
        *log = Cow::Owned(rebuilt(log, layout, &sources));
    }
}

fn decode(log: &mut Cow<'_, Log>, order: BitOrder, active_low: bool) {
    let reversed = order != BitOrder::usual_for(log.notation);
    if !reversed && !active_low {
        return;
    }
    let log = log.to_mut();
    for (glimpse, part) in log.glimpses.iter_mut().zip(log.layout.parts().iter().cycle()) {
        if reversed && part.is_digit() {
            *glimpse = glimpse.map(|bits| BitOrder::Abcdefg.reorder(bits));
        }
        if active_low {
            *glimpse = Glimpse { lit: glimpse.dark, dark: glimpse.lit };
        }
    }
}

/// Gives bit 7 of each byte its meaning: the colon of a clock module, a point, or nothing at all.
fn assemble(log: &Log, device: Device, options: &Options) -> Result<Log> {
    let seen = overall(log);
    let digits = log.layout.digits();
    let timed = matches!(device, Device::Clock | Device::Timer) && !log.layout.has_colon();
    let mut parts = Vec::new();
    let mut sources: Vec<(usize, fn(u8) -> u8)> = Vec::new();
    for (index, part) in log.layout.parts().iter().enumerate() {
        let ever_lit = seen[index].lit & POINT != 0;
        let digits_after = digits.saturating_sub(index + 1);
        if *part == Part::Colon {
            parts.push(Part::Colon);
            sources.push((index, |bits| bits));
        } else if timed && matches!(digits_after, 2 | 4) && (ever_lit || digits == 4) {
            parts.extend([Part::Digit, Part::Colon]);
            sources.push((index, |bits| bits & STROKES));
            sources.push((index, |bits| if bits & POINT == 0 { 0 } else { DOTS }));
        } else if ever_lit || options.points.is_some() || device == Device::Pattern {
            parts.push(Part::DigitWithPoint);
            sources.push((index, |bits| bits));
        } else {
            parts.push(Part::Digit);
            sources.push((index, |bits| bits & STROKES));
        }
    }
    Ok(rebuilt(log, Layout::new(parts)?, &sources))
}
