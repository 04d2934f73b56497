//! `/barcode/read` and `/barcode/encode`.

use certes::barcode::{
    self, Checks, EncodeOptions, Label, ReadOptions, Reading, Source, Symbology,
};
use certes::{Budget, Picture};
use serde::Deserialize;
use serde_json::json;

use super::upload::{Upload, base64};
use super::{Answer, WithExtras};
use crate::refusal::Blame;

/// The longest side of the copy that the page shows, in pixels.
const PREVIEW: usize = 2000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadRequest {
    file: Upload,
    symbologies: Option<Vec<String>>,
    checks: Option<String>,
    #[serde(default)]
    extras: bool,
}

pub(super) fn read(request: ReadRequest, budget: &Budget) -> Answer<WithExtras<Reading>> {
    let mut options = ReadOptions::new().trace(request.extras).checks(checks(request.checks)?);
    if let Some(names) = request.symbologies {
        let kinds: certes::Result<Vec<Symbology>> = names.iter().map(|name| name.parse()).collect();
        options = options.symbologies(kinds.blame("symbologies")?);
    }
    let source = request.file.read("file", Source::from_bytes)?;
    let reading = source.read(&options, budget).blame("checks")?;
    Ok(WithExtras::new(reading, request.extras, |_| match &source {
        Source::Picture(picture) => {
            let (width, height) = (picture.grey().width(), picture.grey().height());
            json!({ "png": preview(picture), "width": width, "height": height })
        }
        _ => json!({}),
    }))
}

/// The picture as the reader saw it: grey, upright, and in a format that every browser shows.
fn preview(picture: &Picture) -> String {
    let grey = picture.grey();
    let smaller = (grey.width().max(grey.height()) > PREVIEW).then(|| grey.halved()).flatten();
    smaller.map_or_else(|| base64(&picture.to_png()), |smaller| preview(&smaller))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EncodeRequest {
    text: String,
    symbology: Option<String>,
    checks: Option<String>,
    #[serde(default)]
    extras: bool,
}

pub(super) fn encode(request: EncodeRequest, _: &Budget) -> Answer<WithExtras<Label>> {
    let mut options = EncodeOptions::new().checks(checks(request.checks)?);
    if let Some(name) = request.symbology {
        options = options.symbology(name.parse().blame("symbology")?);
    }
    options.validate().blame("checks")?;
    let label = barcode::encode(&request.text, &options).blame("text")?;
    Ok(WithExtras::new(label, request.extras, |label| {
        let png = label.to_picture().ok().map(|picture| base64(&picture.to_png()));
        json!({ "svg": label.to_svg(), "png": png })
    }))
}

fn checks(word: Option<String>) -> Answer<Checks> {
    word.map_or(Ok(Checks::Auto), |word| word.parse().blame("checks"))
}
