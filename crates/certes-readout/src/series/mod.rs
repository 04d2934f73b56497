//! A recording of a display, turned into a time series.
//!
//! `follow` keeps hold of one row and reads it in each frame. `vote` then settles each sample from
//! the frames around it, and from what the whole recording has shown of the display's `format`.
//! Only readings are kept, and only for a moment, so memory does not grow with length.

mod chart;
mod contrast;
mod follow;
mod format;
mod look;
mod vote;

use std::collections::VecDeque;
use std::iter::Peekable;
use std::ops::Range;
use std::time::Duration;

use certes_core::{Budget, Error, Outcome, Progress, Result};
use certes_vision::Frame;
use schemars::JsonSchema;
use serde::Serialize;

pub use chart::Chart;

use self::follow::Follower;
use self::format::Format;
use self::look::Look;
use self::vote::WINDOW;
use crate::fit::Crop;
use crate::photo::RowLayout;
use crate::track::STOPPED;

/// Frames at most this far apart see each value several times, and may catch it changing.
const FAST: Duration = Duration::from_millis(110);
/// A sample takes the next frame if it comes this soon, and otherwise the one before.
const SOON: Duration = Duration::from_millis(50);
/// Containers keep times to this precision, and samples are no closer.
const PRECISION: Duration = Duration::from_millis(1);
/// The first samples wait this long, to learn from the frames after them.
const WARM_UP: Duration = Duration::from_secs(3);
/// The most readings kept, however fast the frames come.
const MAX_KEPT: usize = 512;

/// What is known about a recording, and how to sample it. Usually nothing need be said.
#[derive(Clone, Debug, Default)]
pub struct SeriesOptions {
    every: Option<Duration>,
    crop: Option<Crop>,
    layout: Option<RowLayout>,
}

impl SeriesOptions {
    /// A sample for each frame, of the most prominent row.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a sample at time 0 and then at this interval, which is at least a millisecond.
    #[must_use]
    pub fn every(self, interval: Duration) -> Self {
        Self { every: Some(interval.max(PRECISION)), ..self }
    }

    /// Looks for the display only within this part of each frame.
    #[must_use]
    pub fn crop(self, crop: Crop) -> Self {
        Self { crop: Some(crop), ..self }
    }

    /// Reads the first row of this layout, and looks for no other.
    #[must_use]
    pub fn layout(self, layout: RowLayout) -> Self {
        Self { layout: Some(layout), ..self }
    }
}

/// What a display said at one time.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sample {
    /// `solved` if there is a text, else `not_found`. A series that was stopped ends with one
    /// `unfinished` sample, for the first frame that was not read.
    pub outcome: Outcome,
    /// The frame, counted from 0.
    pub frame: u64,
    /// In seconds from the first frame.
    pub time: f64,
    /// The digits with their sign, points and colons, unless they are in doubt.
    pub text: Option<String>,
    /// Why there is no text.
    pub reason: Option<String>,
}

impl Sample {
    fn new(frame: u64, time: Duration, verdict: Result<String, String>) -> Self {
        Self {
            outcome: if verdict.is_ok() { Outcome::Solved } else { Outcome::NotFound },
            frame,
            time: time.as_micros() as f64 / 1e6,
            text: verdict.clone().ok(),
            reason: verdict.err(),
        }
    }
}

/// Reads one row of a display through `frames`, which come in order of time.
///
/// A frame that is an error gives that error, and the rest follow. A crop or a layout that does not
/// fit the frames ends the series. A reading is evidence, never a proof.
///
/// ```no_run
/// use std::time::Duration;
///
/// use certes_readout::{SeriesOptions, read_series};
/// # use certes_core::Budget;
/// # use certes_vision::{Frame, Picture};
///
/// let frames = (0..60).map(|minute| {
///     let picture = Picture::from_bytes(&std::fs::read(format!("{minute}.jpg"))?)?;
///     Ok(Frame::new(Duration::from_mins(minute), picture))
/// });
/// for sample in read_series(frames, &SeriesOptions::new(), &Budget::new()) {
///     println!("{}", sample?.text.unwrap_or_default());
/// }
/// # Ok::<(), certes_core::Error>(())
/// ```
pub fn read_series<'a, I: Iterator<Item = Result<Frame>>>(
    frames: I,
    options: &SeriesOptions,
    budget: &'a Budget,
) -> impl Iterator<Item = Result<Sample>> + use<'a, I> {
    Series {
        frames: Some(frames.peekable()),
        budget,
        every: options.every,
        follower: Follower::new(options.crop, options.layout.clone()),
        format: Format::default(),
        looks: VecDeque::new(),
        due: VecDeque::new(),
        dropped: 0,
        count: 0,
        samples: 0,
        now: Duration::ZERO,
    }
}

/// Something to give out, once the frames after it have been read.
enum Due {
    Samples { frame: u64, look: usize, numbers: Range<u64> },
    Ready(Result<Sample>),
}

struct Series<'a, I: Iterator> {
    /// `None` once they have ended.
    frames: Option<Peekable<I>>,
    budget: &'a Budget,
    every: Option<Duration>,
    follower: Follower,
    format: Format,
    /// The readings that a sample may still need, which follow `dropped` others.
    looks: VecDeque<Look>,
    due: VecDeque<Due>,
    dropped: usize,
    /// The frames and the samples so far.
    count: u64,
    samples: u64,
    /// The time of the last frame.
    now: Duration,
}

impl<I: Iterator<Item = Result<Frame>>> Series<'_, I> {
    /// Reads one more frame, if it is near a sample.
    fn advance(&mut self) {
        let Some(frames) = &mut self.frames else { return };
        let Some(frame) = frames.next() else {
            self.frames = None;
            return;
        };
        let number = self.count;
        self.count += 1;
        let Frame { time, picture, .. } = match frame {
            Ok(frame) => frame,
            Err(error) => return self.due.push_back(Due::Ready(Err(error))),
        };
        let time = time.max(self.now);
        let next = frames.peek().and_then(|next| Some(next.as_ref().ok()?.time));
        let gap = next.map_or(time - self.now, |next| next.saturating_sub(time));
        let is_fast = gap <= FAST && (number > 0 || next.is_some());
        self.now = time;

        let (mut numbers, mut is_wanted) = (number..number + 1, true);
        if let Some(every) = self.every.map(|every| every.as_nanos()) {
            let until = (time + PRECISION).max((time + gap).saturating_sub(SOON));
            numbers = self.samples..(until.as_nanos().div_ceil(every) as u64).max(self.samples);
            self.samples = numbers.end;
            let past = time.as_nanos() % every;
            is_wanted = !numbers.is_empty() || past.min(every - past) <= (WINDOW + SOON).as_nanos();
        }
        self.budget.report(|| Progress::new(format!("frame {number}"), 0, 0));
        let read = match self.budget.check() {
            Ok(()) if !is_wanted => return,
            Ok(()) => self.follower.read(picture.rgb(), time, is_fast, self.budget),
            Err(stopped) => Ok(Err(stopped)),
        };
        let last = match read {
            Ok(Ok(look)) => {
                self.format.learn(&look);
                let samples =
                    Due::Samples { frame: number, look: self.dropped + self.looks.len(), numbers };
                self.looks.push_back(look);
                return self.due.push_back(samples);
            }
            Ok(Err(_)) => Ok(Sample {
                outcome: Outcome::Unfinished,
                ..Sample::new(number, time, Err(STOPPED.into()))
            }),
            Err(error) => Err::<_, Error>(error),
        };
        self.due.push_back(Due::Ready(last));
        self.frames = None;
    }
}

impl<I: Iterator<Item = Result<Frame>>> Iterator for Series<'_, I> {
    type Item = Result<Sample>;

    fn next(&mut self) -> Option<Result<Sample>> {
        loop {
            let is_over = self.frames.is_none();
            match self.due.front_mut() {
                None if is_over => return None,
                Some(Due::Ready(_)) => {
                    let Some(Due::Ready(item)) = self.due.pop_front() else {
                        unreachable!("just seen")
                    };
                    return Some(item);
                }
                Some(Due::Samples { frame, look, numbers }) => {
                    let (at, frame) = (*look - self.dropped, *frame);
                    let time = self.looks[at].time;
                    let has_waited = self.now > time + WINDOW && self.now >= WARM_UP;
                    if !is_over && !has_waited && self.looks.len() - at < MAX_KEPT / 2 {
                        self.advance();
                    } else if let Some(number) = numbers.next() {
                        let verdict = vote::settle(self.looks.make_contiguous(), at, &self.format);
                        let nominal = |every: Duration| {
                            Duration::from_nanos_u128(every.as_nanos() * u128::from(number))
                        };
                        return Some(Ok(Sample::new(
                            frame,
                            self.every.map_or(time, nominal),
                            verdict,
                        )));
                    } else {
                        self.due.pop_front();
                        let is_stale = |look: &&Look| look.time + WINDOW < time;
                        let stale = self.looks.iter().take_while(is_stale).count();
                        let stale = stale.max(at.saturating_sub(MAX_KEPT / 2));
                        self.looks.drain(..stale);
                        self.dropped += stale;
                    }
                }
                None => self.advance(),
            }
        }
    }
}
