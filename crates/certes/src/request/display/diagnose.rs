//! `display/diagnose`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::setup::DisplayFields;
use crate::display::{self, Diagnosis, FramesOptions, Log, Reading, Recording, is_picture};
use crate::request::contract::{Export, Extras, Request};
use crate::request::fields::{InField, With, parsed};
use crate::request::file::{File, Input, base64};
use crate::request::video;
use crate::{Budget, Outcome, Picture, Result, Video, decode_text, is_video};

/// Find which segments work, what the display really meant, and what to check next.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DisplayDiagnose {
    /// A log of bit rows, hex bytes or 2016 drawings.
    pub text: Option<String>,
    /// A log, a video or one picture, in place of `text`.
    pub file: Option<File>,
    /// Camera frames in order of time, in place of `text` and `file`.
    pub pictures: Vec<File>,
    /// Letters of plain output: proofs, or by the fewest faults [default: fewest; 2016: strict].
    #[schemars(extend("enum" = ["fewest", "strict"]))]
    pub reading: Option<String>,
    /// What is known about the display.
    #[serde(flatten)]
    pub display: DisplayFields,
    /// Look for the display only here, in pixels from the top left.
    #[schemars(extend("x-flag" = {"value": "X,Y,WIDTH,HEIGHT", "heading": "Pictures"}))]
    pub crop: Option<String>,
    /// The display with every segment lit, such as 88:88 or 888.8 [default: as it looks].
    #[schemars(extend("x-flag" = {"heading": "Pictures"}))]
    pub layout: Option<String>,
    /// Work out only the letters and the number of starts, which is quicker.
    #[serde(skip)]
    pub letters_only: bool,
}

/// What a diagnosis is made from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Evidence {
    /// A log.
    Log(Box<Log>),
    /// Camera frames, which are read under the search's budget.
    Frames(Vec<File>),
    /// A video, which is read likewise.
    Video(Video),
}

/// A diagnosis, or why frames gave none.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Diagnosed {
    /// There was a log to diagnose.
    #[non_exhaustive]
    Done {
        /// What it proves. If frames were left unread this is `unfinished`.
        #[serde(flatten)]
        diagnosis: Box<Diagnosis>,
        /// Which letters plain output gives.
        #[serde(skip)]
        reading: Reading,
        /// The frames as they were read, if the log came from frames.
        #[serde(skip)]
        recording: Option<Box<Recording>>,
    },
    /// No log could be made from the frames.
    Unread(Box<Recording>),
}

impl Diagnosed {
    /// The frames as they were read, if the evidence was frames.
    pub fn recording(&self) -> Option<&Recording> {
        match self {
            Self::Done { recording, .. } => recording.as_deref(),
            Self::Unread(recording) => Some(recording),
        }
    }
}

impl DisplayDiagnose {
    fn framing(&self) -> Result<FramesOptions> {
        Ok(FramesOptions::new()
            .with(parsed("crop", &self.crop)?, FramesOptions::crop)
            .with(parsed("layout", &self.layout)?, FramesOptions::layout))
    }

    fn diagnose(&self, log: &Log, budget: &Budget) -> Result<(Box<Diagnosis>, Reading)> {
        let options = self.display.options()?.letters_only(self.letters_only);
        let diagnosis = display::diagnose(log, &options, budget).in_field("options")?;
        let reading = parsed("reading", &self.reading)?.unwrap_or(diagnosis.usual_reading());
        Ok((Box::new(diagnosis), reading))
    }

    fn watch(&self, frames: &[File], budget: &Budget) -> Result<Diagnosed> {
        let names: Vec<&str> = frames.iter().map(File::name).collect();
        let load = |index: usize| Picture::from_bytes(&frames[index].bytes()?);
        let recording = display::read_frames(&names, load, &self.framing()?, budget);
        self.diagnose_recording(recording.in_field("pictures")?, budget)
    }

    fn diagnose_recording(&self, recording: Recording, budget: &Budget) -> Result<Diagnosed> {
        let recording = Box::new(recording);
        let Some(log) = recording.log() else { return Ok(Diagnosed::Unread(recording)) };
        let (mut diagnosis, reading) = self.diagnose(log, budget)?;
        // The rest of a recording that was cut short might have proved more.
        if recording.outcome != Outcome::Solved && diagnosis.outcome == Outcome::Solved {
            diagnosis.outcome = Outcome::Unfinished;
        }
        Ok(Diagnosed::Done { diagnosis, reading, recording: Some(recording) })
    }
}

impl Request for DisplayDiagnose {
    type Problem = Evidence;
    type Report = Diagnosed;

    fn check(&self) -> Result<()> {
        self.display.options().and(self.framing()).map(drop)
    }

    fn read(&self) -> Result<Evidence> {
        if !self.pictures.is_empty() {
            return Ok(Evidence::Frames(self.pictures.clone()));
        }
        if let Some(video) = self.file.as_ref().and_then(File::video) {
            return Ok(Evidence::Video(video));
        }
        Input::of(self.text.as_deref(), self.file.as_ref())?.read(|bytes| match &self.file {
            Some(file) if is_picture(bytes) => Ok(Evidence::Frames(vec![file.clone()])),
            Some(_) if is_video(bytes) => video::decode(bytes).map(Evidence::Video),
            _ => Ok(Evidence::Log(Box::new(Log::parse(&decode_text(bytes)?)?))),
        })
    }

    fn solve(&self, evidence: &Evidence, budget: &Budget) -> Result<Diagnosed> {
        match evidence {
            Evidence::Frames(frames) => self.watch(frames, budget),
            Evidence::Video(video) => {
                let recording = display::read_video(video, &self.framing()?, budget);
                self.diagnose_recording(recording.in_field("file")?, budget)
            }
            Evidence::Log(log) => {
                let (diagnosis, reading) = self.diagnose(log, budget)?;
                Ok(Diagnosed::Done { diagnosis, reading, recording: None })
            }
        }
    }
}

impl Extras for DisplayDiagnose {
    const EXPORTS: &[Export<Self>] = &[
        ("svg", |_, diagnosed| match diagnosed {
            Diagnosed::Done { diagnosis, .. } => Ok(Some(diagnosis.to_svg().into())),
            Diagnosed::Unread(_) => Ok(None),
        }),
        ("png", |_, diagnosed| Ok(diagnosed.recording().map(Recording::to_png))),
    ];

    fn extras(&self, _: &Evidence, diagnosed: &Diagnosed) -> Value {
        let Diagnosed::Done { diagnosis, recording, .. } = diagnosed else { return json!({}) };
        let annotated = recording.as_ref().map(|recording| base64(&recording.to_png()));
        json!({ "svg": diagnosis.to_svg(), "annotated": annotated, "clashes": diagnosis.clashes() })
    }
}
