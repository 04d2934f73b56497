//! What was seen of a display, frame by frame.

mod stamps;

use std::ops::BitOr;
use std::time::Duration;

use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use self::stamps::{BILLION, LATEST, Scale, Stamps, out_of_order, too_late};
use crate::layout::{Layout, Place};

/// The most frames of a log: more than seven years of a clock, minute by minute.
pub(crate) const MAX_FRAMES: usize = 4_000_000;

/// What was seen of one segment in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sight {
    /// It was lit.
    Lit,
    /// It was dark.
    Dark,
    /// It was hidden or doubtful, so nothing is deduced from it.
    Unseen,
}

/// What was seen of one part. Within one frame no bit is in both masks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Observation {
    pub(crate) lit: u8,
    pub(crate) dark: u8,
}

impl Observation {
    pub(crate) fn seen(self) -> u8 {
        self.lit | self.dark
    }

    /// The segments seen both ways, in an observation that joins several frames.
    pub(crate) fn varied(self) -> u8 {
        self.lit & self.dark
    }

    /// The segments that were seen to differ from `intended`.
    pub(crate) fn against(self, intended: u8) -> u8 {
        self.lit & !intended | self.dark & intended
    }

    pub(crate) fn map(self, change: impl Fn(u8) -> u8) -> Self {
        Self { lit: change(self.lit), dark: change(self.dark) }
    }

    /// `1`, `0` or `?` for the segment `mask`; `?` too if it was seen both ways.
    pub(crate) fn character(self, mask: u8) -> char {
        match (self.lit & mask != 0, self.dark & mask != 0) {
            (true, false) => '1',
            (false, true) => '0',
            _ => '?',
        }
    }
}

impl BitOr for Observation {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { lit: self.lit | other.lit, dark: self.dark | other.dark }
    }
}

/// How a log was written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Notation {
    /// Rows of `1`, `0` and `?`.
    Bits,
    /// Rows of bytes, as they are sent to a driver chip.
    Bytes,
    /// The drawings in `X` and `.` of the 2016 problem "Clock Breaking".
    Drawings,
    /// Frames given one by one, as when they are read from pictures.
    Samples,
}

/// A driver chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chip {
    Max7219,
    Ht16k33,
    Tm1637,
}

impl Chip {
    pub(crate) const ALL: [Self; 3] = [Self::Max7219, Self::Ht16k33, Self::Tm1637];

    pub(crate) fn name(self) -> &'static str {
        ["MAX7219", "HT16K33", "TM1637"][self as usize]
    }
}

/// A recording of one display: frames of lit, dark and unseen segments, in order of time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    pub(crate) layout: Layout,
    pub(crate) notation: Notation,
    /// Frame by frame, one for each part.
    pub(crate) observations: Vec<Observation>,
    /// When each frame was seen. They never fall, and none is past [`LATEST`].
    pub(crate) moments: Vec<u64>,
    pub(crate) scale: Scale,
    /// The distinct test patterns that the log names.
    pub(crate) patterns: Vec<String>,
    /// For each frame, which of them was intended; empty if the log names none.
    pub(crate) intended: Vec<u32>,
    /// The ways in which its stamps may be meant. The first gave `moments`.
    pub(crate) stamps: Vec<Stamps>,
    /// For each frame its stamp's number in billionths, or else its moment under the second way.
    pub(crate) written: Vec<u128>,
    /// How its steps were found, if they are not in its stamps.
    pub(crate) pace: Option<&'static str>,
    /// The chip from whose traffic its digits were taken.
    pub(crate) chip: Option<Chip>,
}

impl Log {
    /// A log with no frames yet.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            notation: Notation::Samples,
            observations: Vec::new(),
            moments: Vec::new(),
            scale: Scale::Ticks(1),
            patterns: Vec::new(),
            intended: Vec::new(),
            stamps: Vec::new(),
            written: Vec::new(),
            pace: None,
            chip: None,
        }
    }

    /// Adds the frame that follows the last by one step of the display, with a sight for each segment.
    pub fn push(&mut self, sights: &[Sight]) -> Result<()> {
        self.push_at(self.moments.last().map_or(0, |last| last + 1), sights)
    }

    /// Adds a frame seen at step `step`, which may leave a gap but may not go back.
    pub fn push_at(&mut self, step: u64, sights: &[Sight]) -> Result<()> {
        if self.scale != Scale::Ticks(1) || !self.intended.is_empty() {
            return Err(Error::invalid("a log with times or test patterns cannot be added to"));
        }
        // Frames that are added count steps, so the stamps before them must too.
        (self.stamps, self.written) = (Vec::new(), Vec::new());
        self.push_sights(step, sights)
    }

    /// Adds a frame of a video, taken `time` after its start. The frames may come at any rate,
    /// since the display's steps are then found from its changes.
    pub fn push_at_time(&mut self, time: Duration, sights: &[Sight]) -> Result<()> {
        if !self.is_video() && !self.is_empty() {
            return Err(Error::invalid("a frame with a time can follow only others that have one"));
        }
        self.scale = Scale::Milliseconds;
        self.push_sights(time.as_millis().try_into().unwrap_or(u64::MAX), sights)
    }

    fn push_sights(&mut self, moment: u64, sights: &[Sight]) -> Result<()> {
        if sights.len() != self.layout.segments() {
            let (expected, found) = (self.layout.segments(), sights.len());
            return Err(Error::invalid(format!("expected {expected} segments, found {found}")));
        }
        let mut frame = vec![Observation::default(); self.layout.parts().len()];
        for (place, sight) in self.layout.places().zip(sights) {
            match sight {
                Sight::Lit => frame[place.part].lit |= place.mask(),
                Sight::Dark => frame[place.part].dark |= place.mask(),
                Sight::Unseen => {}
            }
        }
        self.append(moment, &frame)
    }

    /// The display's parts.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How the log was written down.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// How many frames there are.
    pub fn len(&self) -> usize {
        self.moments.len()
    }

    /// Whether there is no frame.
    pub fn is_empty(&self) -> bool {
        self.moments.is_empty()
    }

    /// Each frame as a bit row, such as `0110000 1101101 11 1111001 01?0011`.
    pub fn rows(&self) -> impl Iterator<Item = String> + '_ {
        (0..self.len()).map(|frame| self.row(frame))
    }

    pub(crate) fn row(&self, frame: usize) -> String {
        let observations = self.frame(frame);
        self.layout.grouped(|Place { part, bit }| observations[part].character(1 << bit))
    }

    pub(crate) fn frame(&self, frame: usize) -> &[Observation] {
        let width = self.layout.parts().len();
        &self.observations[frame * width..][..width]
    }

    pub(crate) fn is_video(&self) -> bool {
        self.notation == Notation::Samples && self.scale == Scale::Milliseconds
    }

    /// A log of other `observations`, with the stamps and patterns of these `frames`.
    pub(crate) fn select(
        &self,
        frames: &[usize],
        layout: Layout,
        observations: Vec<Observation>,
    ) -> Self {
        fn picked<T: Copy>(all: &[T], frames: &[usize]) -> Vec<T> {
            frames.iter().filter_map(|&frame| all.get(frame).copied()).collect()
        }
        Self {
            layout,
            observations,
            moments: picked(&self.moments, frames),
            written: picked(&self.written, frames),
            intended: picked(&self.intended, frames),
            patterns: self.patterns.clone(),
            stamps: self.stamps.clone(),
            ..*self
        }
    }

    /// The same frames at other moments, which are then beyond doubt.
    pub(crate) fn with_moments(&self, moments: Vec<u64>, scale: Scale) -> Self {
        Self {
            layout: self.layout.clone(),
            observations: self.observations.clone(),
            moments,
            scale,
            patterns: self.patterns.clone(),
            intended: self.intended.clone(),
            stamps: Vec::new(),
            written: Vec::new(),
            ..*self
        }
    }

    /// The moments if the stamps are read in this way, which they may not allow.
    pub(crate) fn moments_as(&self, stamps: Stamps) -> Option<(Vec<u64>, Scale)> {
        let are_numbers = self.stamps.first().is_some_and(|first| first.is_number());
        let written = self.written.iter();
        let moments = match stamps {
            _ if are_numbers && stamps.is_number() => {
                written.map(|&number| stamps.moment(number)).collect::<Option<_>>()?
            }
            Stamps::Steps if self.scale.is_steps() => self.moments.clone(),
            Stamps::Steps => (0..self.len() as u64).collect(),
            _ if stamps.is_number() || are_numbers || self.scale.is_steps() => return None,
            _ if self.stamps.get(1) == Some(&stamps) => written.map(|&it| it as u64).collect(),
            _ => self.moments.clone(),
        };
        Some((moments, if stamps == Stamps::Steps { Scale::Ticks(1) } else { Scale::Milliseconds }))
    }

    /// The log with its stamps read as the user says.
    pub(crate) fn stamped_as(&self, stamps: Stamps) -> Result<Self> {
        let (moments, scale) = self.moments_as(stamps).ok_or_else(|| {
            Error::invalid(format!("the log has no stamps that can be {}", stamps.words()))
        })?;
        Ok(self.with_moments(moments, scale))
    }

    pub(crate) fn append(&mut self, moment: u64, frame: &[Observation]) -> Result<()> {
        if self.len() == MAX_FRAMES {
            return Err(too_many_frames());
        }
        if moment > LATEST {
            return Err(too_late());
        }
        if self.moments.last().is_some_and(|&last| moment < last) {
            return Err(out_of_order());
        }
        self.moments.push(moment);
        self.observations.extend_from_slice(frame);
        Ok(())
    }
}

pub(crate) fn too_many_frames() -> Error {
    Error::limit(format!("a log may have at most {MAX_FRAMES} frames"))
}
