//! `barcode/encode`.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::barcode::{self, EncodeOptions, Label};
use crate::request::contract::{Extras, Request};
use crate::request::fields::{InField, OrText, With, parsed, word};
use crate::request::file::base64;
use crate::{Budget, Error, Result};

/// Make a barcode.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["text"]))]
#[non_exhaustive]
pub struct BarcodeEncode {
    /// The message, without check characters.
    #[schemars(extend("x-flag" = {"place": 1, "hyphen": true}))]
    pub text: Option<String>,
    /// code11, msi, code39, codabar or itf [default: code11].
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub symbology: Option<String>,
    /// Check characters: 0, 1, 2 or a scheme such as mod1110; auto is 2 for code11, 1 for msi, else 0 [default: auto].
    #[serde(deserialize_with = "word")]
    #[schemars(with = "Option<OrText<u8>>")]
    pub checks: Option<String>,
    /// How many times as wide a wide bar is [default: 2; 3 for itf].
    pub ratio: Option<f64>,
    /// The width of a narrow bar, in pixels [default: 2].
    #[schemars(extend("x-flag" = {"value": "PIXELS"}))]
    pub module: Option<u32>,
    /// The height of the bars, in narrow widths [default: 40].
    #[schemars(extend("x-flag" = {"value": "MODULES"}))]
    pub height: Option<u32>,
    /// The blank at each end, in narrow widths [default: 12].
    #[schemars(extend("x-flag" = {"value": "MODULES"}))]
    pub quiet_zone: Option<u32>,
    /// Print no characters beneath the bars.
    pub no_caption: bool,
}

impl BarcodeEncode {
    fn options(&self) -> Result<EncodeOptions> {
        let options = EncodeOptions::new()
            .with(parsed("symbology", &self.symbology)?, EncodeOptions::symbology)
            .with(parsed("checks", &self.checks)?, EncodeOptions::checks);
        options.validate().in_field("checks")?;
        let options = options
            .with(self.ratio, EncodeOptions::ratio)
            .with(self.module, EncodeOptions::module)
            .with(self.height, EncodeOptions::height)
            .with(self.quiet_zone, EncodeOptions::quiet_zone)
            .caption(!self.no_caption);
        options.validate().map(|()| options)
    }
}

impl Request for BarcodeEncode {
    type Problem = String;
    type Report = Label;

    fn read(&self) -> Result<String> {
        self.text.clone().ok_or_else(|| Error::malformed("the request has no `text`"))
    }

    fn solve(&self, text: &String, _: &Budget) -> Result<Label> {
        barcode::encode(text, &self.options()?).in_field("text")
    }
}

impl Extras for BarcodeEncode {
    fn extras(&self, _: &String, label: &Label) -> Value {
        let png = label.to_picture().ok().map(|picture| base64(&picture.to_png()));
        json!({ "svg": label.to_svg(), "png": png })
    }
}
