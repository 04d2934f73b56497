//! Reads back a diagnosis that was saved as JSON.

use certes_core::{Error, Result};
use serde::Deserialize;

use crate::font::Font;
use crate::layout::Layout;
use crate::options::Device;
use crate::report::{Condition, Diagnosis, VERSION};

/// What a saved diagnosis says of its display: enough to read it through its faults.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedDiagnosis {
    layout: Layout,
    font: Font,
    pub(crate) device: Device,
    conditions: Vec<Option<Condition>>,
}

/// Only the version, so that a later format is refused for that and not for its shape.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Deserialize)]
struct Fields {
    display: Display,
    fewest: Option<String>,
}

#[derive(Deserialize)]
struct Display {
    layout: String,
    font: String,
    device: String,
}

impl SavedDiagnosis {
    /// Reads the JSON of a [`Diagnosis`]. One that found its log impossible is refused.
    pub fn parse(text: &str) -> Result<Self> {
        let Header { version } = serde_json::from_str(text).map_err(not_a_diagnosis)?;
        if version != VERSION {
            let message =
                format!("the diagnosis has version {version}, and only {VERSION} is known");
            return Err(
                Error::invalid(message).help("diagnose the display again, or update Certes")
            );
        }
        let Fields { display, fewest } = serde_json::from_str(text).map_err(not_a_diagnosis)?;
        Self::new(
            display.layout.parse()?,
            display.font.parse()?,
            display.device.parse()?,
            fewest.as_deref(),
        )
    }

    fn new(layout: Layout, font: Font, device: Device, letters: Option<&str>) -> Result<Self> {
        let letters = letters.ok_or_else(|| {
            Error::invalid("the diagnosis found its log impossible, so it knows of no faults")
        })?;
        let shape = letters.replace(['W', 'B', 'I'], "?");
        if shape != layout.grouped(|_| '?') {
            return Err(Error::invalid(format!("the letters `{letters}` do not fit {layout}")));
        }
        let letters = letters.chars().filter(|&letter| letter != ' ');
        Ok(Self { layout, font, device, conditions: letters.map(Condition::of_letter).collect() })
    }

    /// The display's parts.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The shapes of its digits.
    pub fn font(&self) -> Font {
        self.font
    }

    /// The condition of each segment, proved or presumed; `None` where it is unknown.
    pub fn conditions(&self) -> &[Option<Condition>] {
        &self.conditions
    }
}

impl TryFrom<&Diagnosis> for SavedDiagnosis {
    type Error = Error;

    fn try_from(diagnosis: &Diagnosis) -> Result<Self> {
        let display = &diagnosis.display;
        Self::new(display.layout.clone(), display.font, display.device, diagnosis.fewest.as_deref())
    }
}

fn not_a_diagnosis(error: serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Error::invalid(format!("this is not a saved diagnosis: {cause}"))
        .at(error.line().max(1), error.column().max(1))
        .help("save one with `certes display diagnose --json -o FILE`")
}
