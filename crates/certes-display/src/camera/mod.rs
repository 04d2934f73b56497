//! Recordings from a fixed camera, turned into a [`Log`].
//!
//! Frames are steadied (`steady`). A sample of them shows where the display is (`locate`). Then
//! every frame is measured at the same places (`gauge`), and the measures of the whole recording
//! settle what counts as lit (`levels`). Only one frame is held at a time.

mod gauge;
mod lattice;
mod levels;
mod locate;
mod seen;
mod steady;

use certes_core::{Error, Result};
use certes_vision::{Annotation, Ink, Picture, Point};

pub(crate) use self::seen::Seen;
use self::steady::{Extremes, Reference};
use crate::fit::{Crop, Window};
use crate::layout::Layout;
use crate::log::{Log, Sight};

/// The most pictures in a recording: more than two months of a clock, minute by minute.
pub const MOST_PICTURES: usize = 100_000;
/// How many frames are studied to find the display. Half are consecutive, to catch every value of
/// the fastest digit; the rest are spread out, to catch the slow ones.
const SURVEYED: usize = 24;

/// What is known about a recording. Usually nothing need be said.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CameraOptions {
    crop: Option<Crop>,
    layout: Option<Layout>,
}

impl CameraOptions {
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
#[derive(Clone, Debug)]
pub struct Recording {
    log: Log,
    /// The frame that the others were matched to.
    reference: Picture,
    outline: [Point; 4],
    /// Each segment's ends, and how it looked in that frame.
    marks: Vec<([Point; 2], Sight)>,
}

impl Recording {
    /// The frames as lit, dark and unseen segments, ready to diagnose.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// The middle frame as a PNG file, with a mark where each segment was sampled: green if it
    /// was taken as lit there, blue if dark, and orange if it was left unseen.
    pub fn annotated_png(&self) -> Vec<u8> {
        let mut annotation = Annotation::over(self.reference.grey());
        let thickness = ((self.outline[3] - self.outline[0]).length() / 28.0).max(1.5);
        annotation.polygon(&self.outline, thickness / 3.0, Ink::Blue);
        for &([from, to], sight) in &self.marks {
            let ink = match sight {
                Sight::Lit => Ink::Green,
                Sight::Dark => Ink::Blue,
                Sight::Unseen => Ink::Orange,
            };
            annotation.line(from, to, thickness, ink);
        }
        annotation.to_png()
    }
}

/// Reads the frames of a fixed camera, taken one step of the display apart. Gives `None` if there
/// is no display to be seen in them.
///
/// `load` is given an index into `names`, and may be asked for a frame more than once. An error
/// names the frame that could not be loaded, or that differs in size from the first.
///
/// ```no_run
/// use certes_display::{CameraOptions, read_frames};
/// # use certes_vision::Picture;
///
/// let files = ["1.jpg", "2.jpg", "3.jpg"];
/// let load = |index: usize| Picture::decode(&std::fs::read(files[index])?);
/// if let Some(recording) = read_frames(&files, load, &CameraOptions::new())? {
///     recording.log().rows().for_each(|row| println!("{row}"));
/// }
/// # Ok::<(), certes_core::Error>(())
/// ```
pub fn read_frames(
    names: &[impl AsRef<str>],
    load: impl FnMut(usize) -> Result<Picture>,
    options: &CameraOptions,
) -> Result<Option<Recording>> {
    let mut frames = Frames::open(names.iter().map(AsRef::as_ref).collect(), load)?;
    let (count, middle) = (names.len(), names.len() / 2);
    let picture = frames.load(middle)?;
    let window = Window::new(picture.grey(), options.crop);
    let light = window.light(picture.grey())?;
    let mut extremes = Extremes::new(&light, count);
    let reference = Reference::new(light);
    let mut steadied = |index| Ok(reference.steady(&window.light(frames.load(index)?.grey())?));
    for index in surveyed(count) {
        extremes.add(&steadied(index)?);
    }
    let Some(seen) = Seen::watch(extremes, count, steadied, options.layout.as_ref())? else {
        return Ok(None);
    };
    let mut log = Log::new(seen.layout().clone());
    (0..count).try_for_each(|index| log.push(&seen.frame(index)))?;
    let ends = seen.sampled().map(|ends| ends.map(|end| window.to_picture(end)));
    let outline = seen.row().corners().map(|corner| window.to_picture(corner));
    Ok(Some(Recording {
        log,
        reference: picture,
        outline,
        marks: ends.zip(seen.frame(middle)).collect(),
    }))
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
        if names.len() > MOST_PICTURES {
            return Err(Error::limit(format!(
                "a recording may have at most {MOST_PICTURES} pictures"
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
