//! `barcode/read`.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use crate::barcode::{ReadOptions, Reading, Source, Symbology};
use crate::request::contract::{Export, Extras, Request};
use crate::request::fields::{InField, OrText, With, or_text, parsed, word};
use crate::request::file::{File, Input, base64};
use crate::request::video;
use crate::{Budget, Picture, Result, is_video};

/// The longest side of the copy that the page shows, in pixels.
const PREVIEW: usize = 2000;
/// The most pages of a document that it shows.
const PREVIEW_PAGES: usize = 12;

/// Find and read the barcodes in a picture, a document or a video.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BarcodeRead {
    /// One line of raw sensor readings.
    pub text: Option<String>,
    /// A picture, a TIFF or PDF document, a video, or sensor readings, in place of `text`.
    pub file: Option<File>,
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
    /// The options, for [`barcode::read`](crate::barcode::read) of pixels that are decoded already.
    pub fn options(&self) -> Result<ReadOptions> {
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
        if let Some(video) = self.file.as_ref().and_then(File::video) {
            return Ok(Source::Video(video));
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
    const EXPORTS: &[Export<Self>] = &[("png", |request, reading| {
        Ok(match request.read()? {
            Source::Picture(picture) => Some(reading.annotate(picture.grey())),
            Source::Document(document) => {
                let page = reading.symbols.first().map_or(1, |symbol| symbol.page);
                Some(reading.annotate_page(document.page(page)?.grey(), page))
            }
            _ => None,
        })
    })];

    fn prepare(&mut self) {
        self.trace = true;
    }

    fn extras(&self, source: &Source, reading: &Reading) -> Value {
        let shown = |page: usize, picture: &Picture| {
            let (width, height) = (picture.grey().width(), picture.grey().height());
            json!({ "page": page, "png": preview(picture), "width": width, "height": height })
        };
        let pages: Vec<Value> = match source {
            Source::Picture(picture) => vec![shown(1, picture)],
            Source::Document(document) => {
                let found = reading.symbols.iter().map(|it| it.page);
                let found = found.chain(reading.candidates.iter().map(|it| it.page));
                let pages = BTreeSet::from_iter(found.chain([1])).into_iter().take(PREVIEW_PAGES);
                pages.filter_map(|page| Some(shown(page, &document.page(page).ok()?))).collect()
            }
            _ => Vec::new(),
        };
        json!({ "pages": pages })
    }
}

/// The picture as the reader saw it: grey, upright, and in a format that every browser shows.
fn preview(picture: &Picture) -> String {
    let grey = picture.grey();
    let smaller = (grey.width().max(grey.height()) > PREVIEW).then(|| grey.halved()).flatten();
    smaller.map_or_else(|| base64(&picture.to_png()), |smaller| preview(&smaller))
}
