//! `barcode/read`.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use crate::barcode::{ReadOptions, Reading, Source, Symbology};
use crate::request::contract::{Extras, Request};
use crate::request::fields::{InField, OrText, With, or_text, parsed, word};
use crate::request::file::{File, Input, base64};
use crate::{Budget, Picture, Result};

/// The longest side of the copy that the page shows, in pixels.
const PREVIEW: usize = 2000;

/// Find and read the barcodes in a picture.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BarcodeRead {
    /// One line of raw sensor readings.
    pub text: Option<String>,
    /// A picture or sensor readings, in place of `text`.
    pub file: Option<File>,
    /// Accept only these, of code11, msi, code39, codabar and itf [default: all].
    #[serde(alias = "symbology", deserialize_with = "names")]
    #[schemars(extend("x-flag" = {"name": "symbology", "value": "LIST"}))]
    pub symbologies: Option<Vec<String>>,
    /// Check characters: auto, 0, 1, 2 or a scheme such as mod1110. Those stated must verify [default: auto].
    #[serde(deserialize_with = "word")]
    #[schemars(with = "Option<OrText<u8>>")]
    pub checks: Option<String>,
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
        Input::of(self.text.as_deref(), self.file.as_ref())?.read(Source::from_bytes)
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
        let Source::Picture(picture) = source else { return json!({}) };
        let (width, height) = (picture.grey().width(), picture.grey().height());
        json!({ "png": preview(picture), "width": width, "height": height })
    }
}

/// The picture as the reader saw it: grey, upright, and in a format that every browser shows.
fn preview(picture: &Picture) -> String {
    let grey = picture.grey();
    let smaller = (grey.width().max(grey.height()) > PREVIEW).then(|| grey.halved()).flatten();
    smaller.map_or_else(|| base64(&picture.to_png()), |smaller| preview(&smaller))
}
