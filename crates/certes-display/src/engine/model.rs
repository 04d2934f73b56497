//! What a healthy display shows for each value.
//!
//! A value is a count of ticks below [`Model::cycle`], written in mixed radix. Ticks are finer than
//! steps only when time stamps fall between steps; the part of a step is then an unseen lowest
//! place, which leaves the display's phase as open as the rest of its start.

use certes_core::Result;

use super::alphabet::Alphabet;
use super::wiring::Wiring;
use crate::intended;
use crate::layout::{DOTS, POINT, Part, STROKES};
use crate::log::{Log, Notation, Observation, Scale};
use crate::options::{Device, Direction};
use crate::setup::Setup;

/// One place of the value: a digit, or the two digits of the hour.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) radix: u64,
    /// The ticks in one unit of this place.
    pub(crate) weight: u64,
    /// The parts that show it: the low byte of each mask, and for the hour the high byte.
    pub(crate) ones: usize,
    pub(crate) tens: Option<usize>,
    /// The segments lit for each value of the place.
    pub(crate) glyphs: Vec<u16>,
    /// Whether a zero here is blank when all the places above are zero too.
    pub(crate) blanks: bool,
}

impl Field {
    /// Joins the strokes of this field's parts into one mask.
    pub(crate) fn gather(&self, of_part: impl Fn(usize) -> u8) -> u16 {
        u16::from_le_bytes([of_part(self.ones) & STROKES, self.tens.map_or(0, of_part) & STROKES])
    }

    /// Adds a mask of this field to the masks of its parts.
    pub(crate) fn scatter(&self, mask: u16, parts: &mut [u8]) {
        let [ones, tens] = mask.to_le_bytes();
        parts[self.ones] |= ones;
        if let Some(part) = self.tens {
            parts[part] |= tens;
        }
    }

    pub(crate) fn digit_of(&self, value: u64) -> u64 {
        value / self.weight % self.radix
    }
}

/// What is asked of the segments of one part that do not follow the value.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Expectation {
    /// Those that should always be lit, and always dark.
    pub(crate) steady: Observation,
    /// Those of which nothing is known.
    pub(crate) free: u8,
    /// Whether it is a colon whose dots are free but go together.
    pub(crate) blinks: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// From the lowest place up; none for a display that does not count.
    pub(crate) fields: Vec<Field>,
    /// The ticks in a step.
    pub(crate) step: u64,
    /// The ticks after which the display repeats.
    pub(crate) cycle: u64,
    pub(crate) falls: bool,
    pub(crate) dead_only: bool,
    pub(crate) expectations: Vec<Expectation>,
    /// For each of the log's test patterns, what each part should show.
    pub(crate) patterns: Vec<Vec<u8>>,
    /// The characters of a display that may show any value.
    pub(super) alphabet: Option<Alphabet>,
}

impl Model {
    /// The model of a settled log. Only a test pattern that does not fit is refused.
    pub(crate) fn new(setup: &Setup, log: &Log, wiring: Wiring) -> Result<Self> {
        let Scale::Ticks(step) = log.scale else { unreachable!("a settled log counts ticks") };
        let columns: Vec<usize> = setup.layout.digit_parts().collect();
        let shown_by: Vec<usize> = setup.digit_order.iter().map(|&digit| columns[digit]).collect();
        let fields = fields(setup, &shown_by, step, wiring);
        let coding = (log.notation == Notation::Bytes).then_some((setup.order, setup.active_low));
        let pattern = |text: &String| {
            let sent = intended::segments(text, &setup.layout, setup.font, coding)?;
            let mut shown = sent.clone();
            for (&from, &to) in columns.iter().zip(&shown_by) {
                shown[to] = wiring.show(sent[from]) & setup.layout.parts()[to].mask();
            }
            Ok(shown)
        };
        Ok(Self {
            step,
            cycle: fields.last().map_or(step, |top| top.weight * top.radix),
            fields,
            alphabet: (setup.device == Device::Number).then(|| {
                Alphabet::new(&setup.layout, (!setup.is_font_open).then_some(setup.font), wiring)
            }),
            falls: setup.direction == Direction::Down,
            dead_only: setup.dead_only,
            expectations: expectations(setup, &columns),
            patterns: log.patterns.iter().map(pattern).collect::<Result<_>>()?,
        })
    }

    /// What must be added to a value, modulo the cycle, as `ticks` pass.
    pub(crate) fn advance(&self, ticks: i64) -> u64 {
        (if self.falls { -ticks } else { ticks }).rem_euclid(self.cycle as i64) as u64
    }

    /// The value `ticks` after `value`.
    pub(crate) fn after(&self, value: u64, ticks: i64) -> u64 {
        (value + self.advance(ticks)) % self.cycle
    }

    /// The strokes that `value` lights, part by part.
    pub(crate) fn strokes(&self, value: u64) -> Vec<u8> {
        let mut lit = vec![0; self.expectations.len()];
        for field in self.fields.iter().filter(|field| !field.blanks || value >= field.weight) {
            field.scatter(field.glyphs[field.digit_of(value) as usize], &mut lit);
        }
        lit
    }
}

fn fields(setup: &Setup, shown_by: &[usize], step: u64, wiring: Wiring) -> Vec<Field> {
    if !setup.device.counts() {
        return Vec::new();
    }
    let digits: [u16; 10] =
        std::array::from_fn(|digit| wiring.show(setup.font.glyph(digit as u8)).into());
    let leading = |digit: usize| if digit > 0 || setup.leading_zero { digits[digit] } else { 0 };
    let (hour, rest) = shown_by.split_at(if setup.device == Device::Clock { 2 } else { 0 });
    let mut fields = Vec::with_capacity(shown_by.len());
    let mut weight = step;
    for (place, &ones) in rest.iter().rev().enumerate() {
        let is_top = hour.is_empty() && place + 1 == rest.len();
        let sixties = setup.device != Device::Counter && place % 2 == 1 && !is_top;
        let mut glyphs = digits[..if sixties { 6 } else { 10 }].to_vec();
        // A timer keeps the zero before its first colon, as in `0:59`.
        let may_blank = place > 0 && (setup.device == Device::Counter || is_top && place % 2 == 1);
        if is_top && may_blank {
            glyphs[0] = leading(0);
        }
        let (radix, blanks) = (glyphs.len() as u64, may_blank && !is_top && !setup.leading_zero);
        fields.push(Field { radix, weight, ones, tens: None, glyphs, blanks });
        weight *= radix;
    }
    if let &[tens, ones] = hour {
        let radix = if setup.twelve_hour { 12 } else { 24 };
        let hours = (0..radix).map(|hour| setup.hour_shown(hour) as usize);
        let glyphs = hours.map(|hour| leading(hour / 10) << 8 | digits[hour % 10]).collect();
        fields.push(Field { radix, weight, ones, tens: Some(tens), glyphs, blanks: false });
    }
    fields
}

fn expectations(setup: &Setup, columns: &[usize]) -> Vec<Expectation> {
    let steady =
        |lit, dark| Expectation { steady: Observation { lit, dark }, ..Expectation::default() };
    let expectation = |(index, part): (usize, &Part)| match (part, &setup.points) {
        _ if setup.device == Device::Pattern => Expectation::default(),
        (Part::Digit, _) => Expectation::default(),
        (Part::Colon, _) if setup.blinking_colon => {
            Expectation { free: DOTS, blinks: true, ..Expectation::default() }
        }
        (Part::Colon, _) => steady(DOTS, 0),
        (Part::DigitWithPoint, None) => Expectation { free: POINT, ..Expectation::default() },
        (_, Some(lit)) if lit.iter().any(|&digit| columns[digit] == index) => steady(POINT, 0),
        (_, Some(_)) => steady(0, POINT),
    };
    setup.layout.parts().iter().enumerate().map(expectation).collect()
}
