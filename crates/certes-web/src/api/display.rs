//! `/display/diagnose`.

use std::collections::BTreeMap;

use certes::display::{self, DiagnoseOptions, Diagnosis, FramesOptions, Log, Recording};
use certes::{Budget, Picture};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::upload::{Upload, base64};
use super::{Answer, WithExtras};
use crate::refusal::Blame;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DiagnoseRequest {
    #[serde(default)]
    text: String,
    /// Camera frames in order of time, which take the place of `text`.
    #[serde(default)]
    pictures: Vec<Upload>,
    /// The program's flags, without their dashes.
    #[serde(default)]
    options: BTreeMap<String, String>,
    crop: Option<String>,
    layout: Option<String>,
    #[serde(default)]
    extras: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Report {
    Diagnosed(Box<WithExtras<Diagnosis>>),
    /// Frames from which no log could be made.
    Unread(Box<Recording>),
}

pub(super) fn diagnose(request: DiagnoseRequest, budget: &Budget) -> Answer<Report> {
    let DiagnoseRequest { text, pictures, options, crop, layout, extras } = request;
    let set =
        |options: DiagnoseOptions, (name, value): (&String, &String)| options.set(name, value);
    let options = options.iter().try_fold(DiagnoseOptions::new(), set).blame("options")?;
    let diagnose = |log: &Log, recording: Option<&Recording>| {
        let diagnosis = display::diagnose(log, &options, budget).blame("options")?;
        Ok(Report::Diagnosed(Box::new(WithExtras::new(diagnosis, extras, |diagnosis| {
            let annotated = recording.map(|recording| base64(&recording.to_png()));
            json!({ "svg": diagnosis.to_svg(), "annotated": annotated, "clashes": diagnosis.clashes() })
        }))))
    };
    if pictures.is_empty() {
        return diagnose(&Log::parse(&text).blame("text")?, None);
    }
    let names: Vec<&str> = pictures.iter().map(|picture| picture.name.as_str()).collect();
    let load = |index: usize| Picture::from_bytes(&pictures[index].bytes()?);
    let mut framing = FramesOptions::new();
    if let Some(crop) = crop {
        framing = framing.crop(crop.parse().blame("crop")?);
    }
    if let Some(layout) = layout {
        framing = framing.layout(layout.parse().blame("layout")?);
    }
    let recording = display::read_frames(&names, load, &framing, budget).blame("pictures")?;
    match recording.log() {
        Some(log) => diagnose(log, Some(&recording)),
        None => Ok(Report::Unread(Box::new(recording))),
    }
}
