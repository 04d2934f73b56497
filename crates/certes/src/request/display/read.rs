//! `display/read`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::display::{self, PhotoOptions, Readout, RowLayout, SavedDiagnosis};
use crate::request::contract::{Export, Extras, Request};
use crate::request::fields::{With, parsed};
use crate::request::file::{File, Input};
use crate::{Budget, Picture, Result};

/// Read the rows of digits in a photograph.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["file"]))]
#[non_exhaustive]
pub struct DisplayRead {
    /// The photograph.
    pub file: Option<File>,
    /// Read through the faults in a diagnosis saved by `display diagnose --json`.
    pub diagnosis: Option<File>,
    /// Look for the display only here, in pixels from the top left.
    #[schemars(extend("x-flag" = {"value": "X,Y,WIDTH,HEIGHT"}))]
    pub crop: Option<String>,
    /// Read only the rows of this saved layout, in its order.
    #[schemars(extend("x-flag" = {"absent": true}))]
    pub layout: Option<File>,
}

impl DisplayRead {
    fn options(&self) -> Result<PhotoOptions> {
        let read = |file: &File| file.read_text("diagnosis", SavedDiagnosis::parse);
        let layout = |file: &File| file.read_text("layout", RowLayout::parse);
        Ok(PhotoOptions::new()
            .with(self.layout.as_ref().map(layout).transpose()?, PhotoOptions::layout)
            .with(self.diagnosis.as_ref().map(read).transpose()?, PhotoOptions::diagnosis)
            .with(parsed("crop", &self.crop)?, PhotoOptions::crop))
    }
}

impl Request for DisplayRead {
    type Problem = Picture;
    type Report = Readout;

    fn check(&self) -> Result<()> {
        self.options().map(drop)
    }

    fn read(&self) -> Result<Picture> {
        Input::file(self.file.as_ref())?.read(Picture::from_bytes)
    }

    fn solve(&self, picture: &Picture, budget: &Budget) -> Result<Readout> {
        display::read_rows(picture.rgb(), &self.options()?, budget)
    }
}

impl Extras for DisplayRead {
    const EXPORTS: &[Export<Self>] = &[
        ("png", |request, readout| Ok(Some(readout.to_png(request.read()?.rgb())))),
        ("layout", |_, readout| Ok(readout.layout().map(|layout| layout.to_json().into()))),
    ];
}
