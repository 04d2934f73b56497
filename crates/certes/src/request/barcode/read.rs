//! `barcode/read`.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use crate::barcode::{ReadOptions, Reading, Source, Symbology};
use crate::request::contract::{Extras, Request};
use crate::request::fields::{InField, OrText, With, or_text, parsed, word};
use crate::request::file::{File, Input, base64};
use crate::request::video;
use crate::{Budget, Picture, Result, Video, is_video};

/// The longest side of the copy that the page shows, in pixels.
const PREVIEW: usize = 2000;

/// Find and read the barcodes in a picture, a document or a video.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BarcodeRead {
    /// One line of raw sensor readings.
    pub text: Option<String>,
    /// A picture, a TIFF or PDF document, a video, or sensor readings, in place of `text`.
    pub file: Option<File>,
    /// Frames that are decoded already, in place of both.
    #[serde(skip)]
    pub video: Option<Video>,
    /// Accept only these, of ean13, ean8, upca, upce, isbn, code128, gs1128, code93, code39, code32, codabar, code11, msi, plessey, itf, industrial25, iata25 and matrix25 [default: all].
    #[serde(alias = "symbology", deserialize_with = "names")]
    #[schemars(extend("x-flag" = {"name": "symbology", "value": "LIST"}))]
    pub symbologies: Option<Vec<String>>,
    /// Check characters: auto, 0, 1, 2 or a scheme such as mod1110. Those stated must verify [default: auto].
    #[serde(deserialize_with = "word")]
    #[schemars(with = "Option<OrText<u8>>")]
    pub checks: Option<String>,
    /// The number of characters in the text, which settles where the checks begin.
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub length: Option<usize>,
    /// Pairs in Code 39, such as +A, stand for the rest of ASCII.
    pub full_ascii: bool,
    /// Add to the JSON each symbol's grey levels and fitted bars.
    pub trace: bool,
}

/// `["msi", "itf"]` or `"msi,itf"`.
fn names<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec<String>>, D::Error> {
    or_text(from, |names| names, |text| Ok(vec![text.to_owned()]))
}

impl BarcodeRead {
    fn options(&self) -> Result<ReadOptions> {
        let kinds = |lists: &Vec<String>| -> Result<Vec<Symbology>> {
            lists.iter().flat_map(|list| list.split(',')).map(str::parse).collect()
        };
        let kinds = self.symbologies.as_ref().map(kinds).transpose().in_field("symbologies")?;
        let options = ReadOptions::new()
            .trace(self.trace)
            .full_ascii(self.full_ascii)
            .with(self.length, ReadOptions::length)
            .with(kinds, ReadOptions::symbologies)
            .with(parsed("checks", &self.checks)?, ReadOptions::checks);
        options.validate().in_field("checks").map(|()| options)
    }
}

impl Request for BarcodeRead {
    type Problem = Source;
    type Report = Reading;

    fn check(&self) -> Result<()> {
        self.options().map(drop)
    }

    fn read(&self) -> Result<Source> {
        if let Some(video) = &self.video {
            return Ok(Source::Video(video.clone()));
        }
        Input::of(self.text.as_deref(), self.file.as_ref())?.read(|bytes| match is_video(bytes) {
            true => video::decode(bytes).map(Source::Video),
            false => Source::from_bytes(bytes),
        })
    }

    fn solve(&self, source: &Source, budget: &Budget) -> Result<Reading> {
        source.read(&self.options()?, budget)
    }
}

impl Extras for BarcodeRead {
    fn prepare(&mut self) {
        self.trace = true;
    }

    fn extras(&self, source: &Source, _: &Reading) -> Value {
        let shown = |picture: &Picture| {
            let (width, height) = (picture.grey().width(), picture.grey().height());
            json!({ "png": preview(picture), "width": width, "height": height })
        };
        match source {
            Source::Picture(picture) => shown(picture),
            // The page draws every outline on its one picture.
            Source::Document(document) if document.pages() == 1 => {
                document.page(1).map_or_else(|_| json!({}), |page| shown(&page))
            }
            _ => json!({}),
        }
    }
}

/// The picture as the reader saw it: grey, upright, and in a format that every browser shows.
fn preview(picture: &Picture) -> String {
    let grey = picture.grey();
    let smaller = (grey.width().max(grey.height()) > PREVIEW).then(|| grey.halved()).flatten();
    smaller.map_or_else(|| base64(&picture.to_png()), |smaller| preview(&smaller))
}
