//! Recordings from a fixed camera, turned into a [`Log`].
//!
//! The display is found in a sample of the frames and then tracked through all of them. No more
//! frames are held than are in the sample.

use certes_core::{Budget, Error, Outcome, Progress, Result};
use certes_display::{Device, DiagnoseOptions, Layout, Log, Sight, diagnose};
use certes_vision::{Annotation, Frame, Ink, Picture, Point, Video};
use schemars::JsonSchema;
use serde::Serialize;

use crate::fit::{Crop, Plane, Window};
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
    let mut scene = Scene::new(frames.load(middle)?, count, options, budget)?;

    // The first frames are all surveyed, and are kept so as not to be prepared twice.
    let mut kept = Vec::new();
    for index in surveyed(count).take_while(|_| budget.check().is_ok()) {
        let frame = scene.survey(&scene.light(&frames.load(index)?)?);
        if index == kept.len() {
            kept.push(frame);
        }
    }
    let mut kept = kept.into_iter();
    let mut tracker = scene.tracker();
    if let Ok(tracker) = &mut tracker {
        for index in (0..count).take_while(|_| budget.check().is_ok()) {
            budget.report(|| Progress::new("reading frames", index as u64, count as u64));
            tracker.add(&kept.next().map_or_else(|| scene.steadied(&frames.load(index)?), Ok)?);
        }
    }
    scene.finish(tracker, [middle, count], |log, _, sights| log.push(sights))
}

/// Reads a video from a fixed camera, at any frame rate. Its log keeps the time of each frame, and
/// a diagnosis finds the display's steps from its changes.
///
/// The video is played twice: once to find the display, and once to measure it. It is an error if
/// it has over 100,000 frames, or frames of different sizes.
pub fn read_video(video: &Video, options: &FramesOptions, budget: &Budget) -> Result<Recording> {
    // One frame of each `stride`, at a place that varies so as not to keep step with the display.
    let (mut sample, mut stride) = (Vec::<(usize, Picture)>::new(), 1);
    let is_sampled = |index: usize, stride: usize| {
        let block = index / stride;
        index % stride == (block * block * 7 + block * 3) % stride
    };
    let mut times = Vec::new();
    for (index, frame) in video.frames()?.enumerate() {
        let Frame { time, picture, .. } = frame?;
        if index == MAX_PICTURES {
            let error = Error::limit(format!("a video may have at most {MAX_PICTURES} frames"));
            return Err(error.help("diagnose a part of it, or fewer frames a second"));
        }
        times.push(time);
        if is_sampled(index, stride) {
            let grey = picture.grey();
            let levels = (0..grey.height()).flat_map(|y| grey.row(y)).copied().collect();
            sample.push((index, Picture::new(levels, grey.width(), grey.height())?));
        }
        if sample.len() == 2 * SURVEYED {
            let mut nth = 0..;
            sample.retain(|_| nth.next().is_some_and(|nth| nth % 2 == nth / 2 % 2));
            stride *= 2;
        }
        budget.report(|| Progress::new("looking through the video", 0, 0));
        if budget.check().is_err() {
            break;
        }
    }
    let (middle, picture) = sample.get(sample.len() / 2).cloned().ok_or_else(no_frames)?;
    let mut scene = Scene::new(picture, sample.len(), options, budget)?;
    for (_, picture) in sample.into_iter().take_while(|_| budget.check().is_ok()) {
        scene.survey(&scene.light(&picture)?);
    }
    let mut tracker = scene.tracker();
    if let Ok(tracker) = &mut tracker {
        let frames = video.frames()?.take(times.len()).take_while(|_| budget.check().is_ok());
        for (index, frame) in frames.enumerate() {
            budget.report(|| Progress::new("reading frames", index as u64, times.len() as u64));
            tracker.add(&scene.steadied(&frame?.picture)?);
        }
    }
    scene.finish(tracker, [middle, times.len()], |log, index, sights| {
        log.push_at_time(times[index], sights)
    })
}

/// The view of a fixed camera, and the extremes of the frames surveyed so far.
struct Scene<'a> {
    /// The frame that the others are matched to.
    picture: Picture,
    window: Window,
    reference: Reference,
    extremes: Option<Extremes>,
    options: &'a FramesOptions,
    budget: &'a Budget,
}

impl<'a> Scene<'a> {
    fn new(
        picture: Picture,
        frames: usize,
        options: &'a FramesOptions,
        budget: &'a Budget,
    ) -> Result<Self> {
        let window = Window::new(picture.grey(), options.crop);
        let light = window.light(picture.grey())?;
        let extremes = Some(Extremes::new(&light, frames));
        Ok(Self { picture, window, reference: Reference::new(light), extremes, options, budget })
    }

    fn light(&self, picture: &Picture) -> Result<Plane> {
        let size = |picture: &Picture| [picture.grey().width(), picture.grey().height()];
        if size(picture) != size(&self.picture) {
            return Err(Error::invalid("the frames differ in size"));
        }
        self.window.light(picture.grey())
    }

    fn steadied(&self, picture: &Picture) -> Result<Plane> {
        Ok(self.reference.steady(&self.light(picture)?))
    }

    /// Adds a frame to the survey, and gives it steadied.
    fn survey(&mut self, light: &Plane) -> Plane {
        let frame = self.reference.steady(light);
        self.extremes.iter_mut().for_each(|extremes| extremes.add(&frame));
        frame
    }

    /// Ends the survey, and finds the display.
    fn tracker(&mut self) -> Result<Tracker, &'static str> {
        let extremes =
            self.extremes.take().filter(|_| self.budget.check().is_ok()).ok_or(STOPPED)?;
        Tracker::find(extremes, self.options.layout.as_ref())
    }

    /// What `tracker` saw of `count` frames, of which the scene's own is the `middle` one.
    fn finish(
        self,
        tracker: Result<Tracker, &'static str>,
        [middle, count]: [usize; 2],
        mut push: impl FnMut(&mut Log, usize, &[Sight]) -> Result<()>,
    ) -> Result<Recording> {
        let Self { picture, window, reference, options, budget, .. } = self;
        // Print and clutter can pass for digits that lack some segments, though not for whole ones.
        let is_believed = |seen: &Seen| {
            !seen.is_still()
                || options.layout.is_some()
                || (seen.has_lit_colon() || is_whole(seen))
                    && has_digits(reference.light(), seen.row(), seen.has_lit_colon(), budget)
        };
        let believed = |seen| if is_believed(&seen) { Ok(seen) } else { Err(NO_DIGITS) };
        let mut recording = Recording {
            outcome: Outcome::Unfinished,
            reason: None,
            log: None,
            reference: picture,
            marks: Vec::new(),
        };
        match tracker.and_then(Tracker::finish).and_then(believed) {
            Ok(seen) => {
                let mut log = Log::new(seen.layout().clone());
                (0..seen.frames())
                    .try_for_each(|index| push(&mut log, index, &seen.frame(index)))?;
                let ends = seen.sampled().map(|ends| ends.map(|end| window.to_picture(end)));
                recording.marks = ends.zip(seen.frame(middle)).collect();
                recording.outcome =
                    if log.len() == count { Outcome::Solved } else { Outcome::Unfinished };
                recording.log = Some(log);
            }
            Err(_) if budget.check().is_err() => recording.reason = Some(STOPPED.into()),
            Err(reason) => {
                (recording.outcome, recording.reason) = (Outcome::NotFound, Some(reason.into()))
            }
        }
        Ok(recording)
    }
}

/// Whether every digit that was seen is a character. With no change to show where a display is,
/// one that is not is likelier misplaced than broken.
fn is_whole(seen: &Seen) -> bool {
    let mut log = Log::new(seen.layout().clone());
    let options = DiagnoseOptions::new().device(Device::Number).letters_only(true);
    (0..seen.frames()).all(|index| log.push(&seen.frame(index)).is_ok())
        && diagnose(&log, &options, &Budget::new()).is_ok_and(|it| it.min_faults == Some(0))
}

fn no_frames() -> Error {
    Error::invalid("a recording needs at least one frame")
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
            return Err(no_frames());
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
