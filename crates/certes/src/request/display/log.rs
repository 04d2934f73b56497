//! `display/log`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::display::{self, RowLayout, Sample, SeriesOptions, is_picture};
use crate::request::contract::{Extras, Request};
use crate::request::fields::{With, parsed};
use crate::request::file::{File, Input};
use crate::request::video;
use crate::{Budget, Error, Frame, Picture, Result, Video};

/// Turn a recording of a display into a time series.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("x-series" = "always"))]
#[non_exhaustive]
pub struct DisplayLog {
    /// A video, or one picture.
    pub file: Option<File>,
    /// Pictures in order of time, in place of `file`.
    pub pictures: Vec<File>,
    /// The time between samples of a video [default: each frame], or between pictures [default: 1].
    #[schemars(extend("x-flag" = {"value": "SECONDS"}))]
    pub every: Option<f64>,
    /// Look for the display only here, in pixels from the top left.
    #[schemars(extend("x-flag" = {"value": "X,Y,WIDTH,HEIGHT"}))]
    pub crop: Option<String>,
    /// Read the first row of a layout saved by `display read --layout`.
    pub layout: Option<File>,
}

impl DisplayLog {
    fn every(&self) -> Result<Option<Duration>> {
        let interval = |seconds: f64| match seconds {
            0.001..=1e9 => Ok(Duration::from_secs_f64(seconds)),
            _ => Err(Error::invalid("expected from 0.001 to a billion seconds").in_field("every")),
        };
        self.every.map(interval).transpose()
    }

    fn options(&self) -> Result<SeriesOptions> {
        let read = |file: &File| file.read_text("layout", RowLayout::parse);
        // Each picture is a sample.
        let every = self.every()?.filter(|_| self.pictures.is_empty());
        Ok(SeriesOptions::new()
            .with(every, SeriesOptions::every)
            .with(parsed("crop", &self.crop)?, SeriesOptions::crop)
            .with(self.layout.as_ref().map(read).transpose()?, SeriesOptions::layout))
    }

    fn slides(&self, pictures: Vec<File>) -> Result<Video> {
        let gap = self.every()?.unwrap_or(Duration::from_secs(1));
        let frame = move |(index, file): (u32, File)| {
            Ok(Frame::new(gap * index, file.read("pictures", Picture::from_bytes)?))
        };
        Ok(Video::new(move || Ok((0..).zip(pictures.clone()).map(frame))))
    }
}

impl Request for DisplayLog {
    type Problem = Video;
    type Report = Sample;

    fn check(&self) -> Result<()> {
        self.options().map(drop)
    }

    fn read(&self) -> Result<Video> {
        match self.file.as_ref().and_then(File::video) {
            _ if !self.pictures.is_empty() => self.slides(self.pictures.clone()),
            Some(video) => Ok(video),
            None => Input::file(self.file.as_ref())?.read(|bytes| match is_picture(bytes) {
                true => self.slides(self.file.iter().cloned().collect()),
                false => video::decode(bytes),
            }),
        }
    }

    /// The first sample. [`Request::run_all`] gives them all.
    fn solve(&self, video: &Video, budget: &Budget) -> Result<Sample> {
        let first = display::read_series(video.frames()?, &self.options()?, budget).next();
        first.unwrap_or_else(|| Err(Error::invalid("the recording has no frames")))
    }

    fn run_all(self, budget: &Budget) -> Result<impl Iterator<Item = Result<Sample>>> {
        let options = self.options()?;
        Ok(display::read_series(self.read()?.frames()?, &options, budget))
    }
}

impl Extras for DisplayLog {}
