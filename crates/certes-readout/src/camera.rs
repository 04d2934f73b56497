//! Recordings from a fixed camera, turned into a [`Log`].
//!
//! The display is found in a sample of the frames and then tracked through all of them. No more
//! frames are held than are in the sample.

use certes_core::{Budget, Error, Outcome, Progress, Result};
use certes_display::{Layout, Log, Sight};
use certes_vision::{Annotation, Ink, Picture, Point};
use schemars::JsonSchema;
use serde::Serialize;

use crate::fit::{Crop, Window};
use crate::photo::has_digits;
use crate::track::{Extremes, Reference, STOPPED, Seen, Tracker};

/// The most pictures in a recording: more than two months of a clock, minute by minute.
const MAX_PICTURES: usize = 100_000;
/// How many frames are studied to find the display. Half are consecutive, to catch every value of
/// the fastest digit; the rest are spread out, to catch the slow ones.
const SURVEYED: usize = 24;

const NO_DIGITS: &str = "no seven-segment display was found: nothing changes, and no digits are clear; \
                         if there is one, give its layout";

/// What is known about a recording. Usually nothing need be said.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FramesOptions {
    crop: Option<Crop>,
    layout: Option<Layout>,
}

impl FramesOptions {
    /// Nothing said.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks for the display only within this part of each frame.
    #[must_use]
    pub fn crop(self, crop: Crop) -> Self {
        Self { crop: Some(crop), ..self }
    }

    /// The display's digits, points and colons. By default `88:88`, `88:88:88` and plain rows of
    /// digits are told apart by their look.
    #[must_use]
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }
}

/// What a camera saw of a display.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Recording {
    /// `solved` if every frame was read, `not_found` if there is no display to be seen, or
    /// `unfinished` if the budget ran out, in which case the log may hold the first frames.
    pub outcome: Outcome,
    /// Why there is no log.
    pub reason: Option<String>,
    #[serde(skip)]
    log: Option<Log>,
    /// The frame that the others were matched to.
    #[serde(skip)]
    reference: Picture,
    /// Each segment's ends, and how it looked in that frame.
    #[serde(skip)]
    marks: Vec<([Point; 2], Sight)>,
}

impl Recording {
    /// The frames as lit, dark and unseen segments, ready to diagnose.
    pub fn log(&self) -> Option<&Log> {
        self.log.as_ref()
    }

    /// The middle frame as a PNG file, with a mark where each segment was sampled: green if it
    /// was taken as lit there, blue if dark, and orange if it was left unseen.
    pub fn to_png(&self) -> Vec<u8> {
        let mut annotation = Annotation::over(self.reference.grey());
        let longest =
            self.marks.iter().map(|&([from, to], _)| (to - from).length()).fold(0.0, f32::max);
        for &([from, to], sight) in &self.marks {
            let ink = match sight {
                Sight::Lit => Ink::Green,
                Sight::Dark => Ink::Blue,
                Sight::Unseen => Ink::Orange,
            };
            annotation.line(from, to, (longest / 6.0).max(1.5), ink);
        }
        annotation.to_png()
    }
}

/// Reads the frames of a fixed camera, taken one step of the display apart.
///
/// `load` is given an index into `names`, and may be asked for a frame more than once. An error
/// names the frame that could not be loaded, or that differs in size from the first.
///
/// ```no_run
/// use certes_readout::{FramesOptions, read_frames};
/// # use certes_core::Budget;
/// # use certes_vision::Picture;
///
/// let files = ["1.jpg", "2.jpg", "3.jpg"];
/// let load = |index: usize| Picture::from_bytes(&std::fs::read(files[index])?);
/// let recording = read_frames(&files, load, &FramesOptions::new(), &Budget::new())?;
/// for row in recording.log().iter().flat_map(|log| log.rows()) {
///     println!("{row}");
/// }
/// # Ok::<(), certes_core::Error>(())
/// ```
pub fn read_frames(
    names: &[impl AsRef<str>],
    load: impl FnMut(usize) -> Result<Picture>,
    options: &FramesOptions,
    budget: &Budget,
) -> Result<Recording> {
    let mut frames = Frames::open(names.iter().map(AsRef::as_ref).collect(), load)?;
    let (count, middle) = (names.len(), names.len() / 2);
    let picture = frames.load(middle)?;
    let window = Window::new(picture.grey(), options.crop);
    let light = window.light(picture.grey())?;
    let mut extremes = Extremes::new(&light, count);
    let reference = Reference::new(light);
    let mut steadied =
        |index| -> Result<_> { Ok(reference.steady(&window.light(frames.load(index)?.grey())?)) };
    let has_time = |_: &usize| budget.check().is_ok();
    let unread = |outcome, reason: &str| Recording {
        outcome,
        reason: Some(reason.into()),
        log: None,
        reference: picture.clone(),
        marks: Vec::new(),
    };

    // The first frames are all surveyed, and are kept so as not to be prepared twice.
    let mut kept = Vec::new();
    for index in surveyed(count).take_while(has_time) {
        let frame = steadied(index)?;
        extremes.add(&frame);
        if index == kept.len() {
            kept.push(frame);
        }
    }
    let mut kept = kept.into_iter();
    let mut tracker =
        if has_time(&0) { Tracker::find(extremes, options.layout.as_ref()) } else { Err(STOPPED) };
    if let Ok(tracker) = &mut tracker {
        for index in (0..count).take_while(has_time) {
            budget.report(|| Progress::new("reading frames", index as u64, count as u64));
            tracker.add(&kept.next().map_or_else(|| steadied(index), Ok)?);
        }
    }
    // Print and clutter can pass for digits that lack some segments, though not for whole ones.
    let is_believed = |seen: &Seen| {
        !seen.is_still()
            || options.layout.is_some()
            || has_digits(reference.light(), seen.row(), seen.has_lit_colon(), budget)
    };
    let believed = |seen| if is_believed(&seen) { Ok(seen) } else { Err(NO_DIGITS) };
    let seen = match tracker.and_then(Tracker::finish).and_then(believed) {
        Ok(seen) => seen,
        Err(_) if !has_time(&0) => return Ok(unread(Outcome::Unfinished, STOPPED)),
        Err(reason) => return Ok(unread(Outcome::NotFound, reason)),
    };
    let mut log = Log::new(seen.layout().clone());
    (0..seen.frames()).try_for_each(|index| log.push(&seen.frame(index)))?;
    let ends = seen.sampled().map(|ends| ends.map(|end| window.to_picture(end)));
    Ok(Recording {
        outcome: if log.len() == count { Outcome::Solved } else { Outcome::Unfinished },
        reason: None,
        log: Some(log),
        marks: ends.zip(seen.frame(middle)).collect(),
        reference: picture,
    })
}

fn surveyed(count: usize) -> impl Iterator<Item = usize> {
    let half = SURVEYED / 2;
    let spread = move |nth: usize| half - 1 + (nth + 1 - half) * (count - half) / half;
    (0..count.min(SURVEYED))
        .map(move |nth| if nth < half || count <= SURVEYED { nth } else { spread(nth) })
}

/// The pictures of a recording, checked to be alike in size.
struct Frames<'a, F> {
    names: Vec<&'a str>,
    load: F,
    size: Option<[usize; 2]>,
}

impl<'a, F: FnMut(usize) -> Result<Picture>> Frames<'a, F> {
    fn open(names: Vec<&'a str>, load: F) -> Result<Self> {
        if names.is_empty() {
            return Err(Error::invalid("a recording needs at least one frame"));
        }
        if names.len() > MAX_PICTURES {
            return Err(Error::limit(format!(
                "a recording may have at most {MAX_PICTURES} pictures"
            )));
        }
        let mut frames = Self { names, load, size: None };
        frames.load(0)?;
        Ok(frames)
    }

    fn load(&mut self, index: usize) -> Result<Picture> {
        let name = self.names[index];
        let picture = (self.load)(index).map_err(|error| error.about(name))?;
        let [width, height] = [picture.grey().width(), picture.grey().height()];
        let [first_width, first_height] = *self.size.get_or_insert([width, height]);
        if [width, height] != [first_width, first_height] {
            let first = self.names[0];
            let error = Error::invalid(format!(
                "{name} is {width}x{height} pixels, but {first} is {first_width}x{first_height}"
            ));
            return Err(error.help("all the frames must come from one fixed camera"));
        }
        Ok(picture)
    }
}
