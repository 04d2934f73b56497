//! Settles what kind of display a log shows, and puts the log into that display's terms.
//!
//! Afterwards bit 0 of a digit is `a`, a set bit is lit, every part is a real digit or colon, and
//! moments count ticks, a whole number of which make a step.

use std::borrow::Cow;

use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::drivers::{assemble, overall};
use crate::font::Font;
use crate::layout::{Layout, POINT, Part, STROKES};
use crate::log::{Log, Notation, Observation, Scale};
use crate::options::{BitOrder, Device, DiagnoseOptions, Direction};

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
    /// Whether they may have any of their usual shapes instead.
    #[serde(skip)]
    pub(crate) is_font_open: bool,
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
    pub(crate) fn settle<'a>(
        log: &'a Log,
        options: &DiagnoseOptions,
    ) -> Result<(Self, Cow<'a, Log>)> {
        let order = options.order.unwrap_or(BitOrder::usual_for(log.notation));
        let active_low = options.active_low.unwrap_or(false);
        let mut log = Cow::Borrowed(log);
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
            twelve_hour: options.twelve_hour == Some(true),
            leading_zero: options.leading_zero.unwrap_or(log.notation != Notation::Drawings),
            blinking_colon: options.blinking_colon.unwrap_or(device == Device::Number),
            font: options.font.unwrap_or_default(),
            is_font_open: device == Device::Number && options.font.is_none(),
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
        if log.scale == Scale::Milliseconds && !device.counts() {
            log.to_mut().scale = Scale::Ticks(1);
        } else if log.scale == Scale::Milliseconds {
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
            Device::Timer | Device::Counter | Device::Number if self.twelve_hour => {
                Some("only a clock has a 12-hour mode")
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(Error::invalid(format!("{refusal}, and this display is {layout}"))
                .help("name the device: clock, timer, counter, number or pattern"));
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

/// How long a step of the display in `log` takes, where time matters.
pub(crate) fn milliseconds_per_step(log: &Log, options: &DiagnoseOptions) -> u64 {
    let is_clock = device_of(log, options).is_ok_and(|device| device == Device::Clock);
    if is_clock && log.layout.digits() == 4 { 60_000 } else { 1000 }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn colons_part_pairs(layout: &Layout) -> bool {
    layout.parts().split(|part| !part.is_digit()).skip(1).all(|digits| digits.len() % 2 == 0)
}

fn device_of(log: &Log, options: &DiagnoseOptions) -> Result<Device> {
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
        None if options.twelve_hour == Some(true) || like_a_clock && digits.is_multiple_of(2) => {
            Device::Clock
        }
        _ if colon => Device::Timer,
        _ => Device::Counter,
    })
}

fn decode(log: &mut Cow<'_, Log>, order: BitOrder, active_low: bool) {
    let reversed = order != BitOrder::usual_for(log.notation);
    if !reversed && !active_low {
        return;
    }
    let log = log.to_mut();
    for (observation, part) in log.observations.iter_mut().zip(log.layout.parts().iter().cycle()) {
        if reversed && part.is_digit() {
            *observation = observation.map(|bits| BitOrder::Abcdefg.reorder(bits));
        }
        if active_low {
            *observation = Observation { lit: observation.dark, dark: observation.lit };
        }
    }
}
