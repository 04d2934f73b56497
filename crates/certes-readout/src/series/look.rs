//! One frame's reading, as much of it as the frames around it need.

use std::time::Duration;

use certes_core::{Budget, Stopped};
use certes_vision::{Point, Rgb};

use super::contrast::contrast;
use crate::photo;
use crate::rows::{Character, Doubt, Reading};

/// The confidence at which a frame of a known row is believed. A photograph by itself needs more.
pub(super) const SURE: f32 = 0.8;
/// A leading 8 with less than this share of the strongest digit's contrast may be unlit.
const GHOST: f32 = 0.5;
/// The probability from which a segment may be fading in.
const GLIMMER: f32 = 0.25;

/// What one frame says by itself.
#[derive(Clone, Debug)]
pub(super) struct Look {
    pub(super) time: Duration,
    /// Whether the frames beside it come soon enough to show the same value.
    pub(super) is_fast: bool,
    /// The likeliest text, if any would do.
    pub(super) text: Option<String>,
    /// Why that is not to be believed on this frame's word.
    pub(super) doubt: Option<Doubt>,
    pub(super) confidence: f32,
    /// The same, taking its points and colons as known.
    pub(super) digit_confidence: f32,
    /// Each character's place and lit segments.
    pub(super) cells: Vec<(Point, u8)>,
    /// Each segment that may be lit, by itself, with its character's place.
    glimmers: Vec<(Point, u8)>,
    height: f32,
    /// That of its faintest character.
    pub(super) contrast: f32,
}

impl Look {
    /// A frame in which no row was found.
    pub(super) fn empty(time: Duration, is_fast: bool) -> Self {
        let doubt = Some("no digits were found".into());
        Self {
            time,
            is_fast,
            text: None,
            doubt,
            confidence: 0.0,
            digit_confidence: 0.0,
            cells: Vec::new(),
            glimmers: Vec::new(),
            height: 0.0,
            contrast: 0.0,
        }
    }

    /// This frame, with `row` read in it. That is judged as a photograph is, unless the reader is
    /// sure and the row `is_known`. `last_contrast` is that of the last sure frame.
    pub(super) fn of(
        mut self,
        picture: Rgb<'_>,
        row: &Reading,
        is_known: bool,
        last_contrast: f32,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (spelling, along) = (&row.spelling, row.quad.along());
        let contrasts: Vec<f32> = row.present().map(|it| contrast(picture, it, along)).collect();
        self.cells = row.present().map(|it| (it.centre, it.pattern())).collect();
        for it in row.present() {
            let segments = (0..7).filter(|&segment| it.segments[segment] > GLIMMER);
            self.glimmers.extend(segments.map(|segment| (it.centre, 1 << segment)));
        }
        self.height = row.quad.height();
        // A line across a level stroke misses it.
        let upright = contrasts.iter().zip(&self.cells).filter(|(_, cell)| cell.1 & 0x36 != 0);
        self.contrast = upright.map(|(&contrast, _)| contrast).reduce(f32::min).unwrap_or(0.0);
        // A dark display is all ghosts, which only an earlier frame can show to be faint.
        let earlier =
            if self.cells.iter().all(|cell| cell.1 == 0x7f) { last_contrast } else { 0.0 };
        let others = contrasts[1..].iter().copied().fold(earlier, f32::max);
        self.doubt = match &spelling.text {
            Err(doubt) => Some(doubt.clone()),
            Ok(_) if self.cells[0].1 == 0x7f && contrasts[0] < GHOST * others => {
                Some("the first digit may be the ghost of an unlit one".into())
            }
            Ok(_) if is_known && spelling.confidence >= SURE => None,
            Ok(text) => photo::doubt(picture, row, text, budget)?,
        };
        // Other frames can lift a doubt of the reader's own. Any other would be in them all alike.
        let may_hold = self.doubt.as_ref().is_none_or(|doubt| *doubt == spelling.weakest);
        if let Some(text) = spelling.text.as_ref().ok().filter(|_| may_hold) {
            let chance = |it: &Character| match it.glyph().filter(|_| it.is_present()) {
                Some(glyph) => it.presence * it.chance_of(glyph),
                None => 1.0 - it.presence,
            };
            self.text = Some(text.clone());
            self.confidence =
                spelling.confidence.max(if self.doubt.is_none() { SURE } else { 0.0 });
            self.digit_confidence = row.characters.iter().map(chance).product();
        }
        Ok(self)
    }

    /// The same, seen at a later time.
    pub(super) fn again(&self, time: Duration) -> Self {
        Self { time, ..self.clone() }
    }

    /// How many segments are lit.
    pub(super) fn lit(&self) -> u32 {
        self.cells.iter().map(|cell| cell.1.count_ones()).sum()
    }

    /// Whether `other` is this with some segments dark, as flicker leaves it.
    pub(super) fn exceeds(&self, other: &Self) -> bool {
        self.covers(other) && !other.covers(self)
    }

    /// Whether every segment that is lit in `other` is lit here.
    pub(super) fn covers(&self, other: &Self) -> bool {
        other.cells.iter().all(|cell| self.has(cell))
    }

    /// Whether a segment that `after` has, and `before` lacks, has begun to show.
    pub(super) fn heralds(&self, before: &Self, after: &Self) -> bool {
        self.glimmers.iter().any(|glimmer| after.has(glimmer) && !before.has(glimmer))
    }

    fn has(&self, &(place, lit): &(Point, u8)) -> bool {
        let is_there = |own: &&(Point, u8)| (own.0 - place).length() < 0.35 * self.height;
        self.cells.iter().filter(is_there).any(|own| lit & !own.1 == 0)
    }
}
