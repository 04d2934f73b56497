//! `barcode/encode`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::barcode::{self, BatchOptions, EncodeOptions, Label, Sheet};
use crate::request::contract::{Export, Extras, Request};
use crate::request::fields::{InField, OrText, With, exclusive, parsed, requires, word};
use crate::request::file::{File, base64};
use crate::{Budget, Error, Result};

/// Make a barcode, or a sheet of them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BarcodeEncode {
    /// The message, without check characters.
    #[schemars(extend("x-flag" = {"place": 1, "hyphen": true}))]
    pub text: Option<String>,
    /// ean13, ean8, upca, upce, isbn, code128, gs1128, code93, code39, code32, codabar, code11, msi, plessey, itf, industrial25, iata25 or matrix25 [default: code11].
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub symbology: Option<String>,
    /// Check characters: 0, 1, 2 or a scheme such as mod1110; auto is 2 for code11, 1 for msi, else 0 [default: auto].
    #[serde(deserialize_with = "word")]
    #[schemars(with = "Option<OrText<u8>>")]
    pub checks: Option<String>,
    /// How many times as wide a wide bar is [default: 2; 3 for 2 of 5 and plessey].
    pub ratio: Option<f64>,
    /// The width of a narrow bar, in pixels [default: 2].
    #[schemars(extend("x-flag" = {"value": "PIXELS"}))]
    pub module: Option<u32>,
    /// The height of the bars, in narrow widths. EAN, UPC and a long Code 128 or 93 get more unless it is given [default: 40].
    #[schemars(extend("x-flag" = {"value": "MODULES"}))]
    pub height: Option<u32>,
    /// The blank at each end, in narrow widths [default: 12].
    #[schemars(extend("x-flag" = {"value": "MODULES"}))]
    pub quiet_zone: Option<u32>,
    /// Print no characters beneath the bars.
    pub no_caption: bool,
    /// Pairs in Code 39, such as +A, stand for the rest of ASCII.
    pub full_ascii: bool,
    /// Code 11 has a third width, in 0, 9 and -.
    pub three_widths: bool,
    /// The width of a narrow bar, in millimetres [default in a PDF: 0.33].
    #[schemars(extend("x-flag" = {"value": "MM", "heading": "Print"}))]
    pub module_mm: Option<f64>,
    /// The height of the bars, in millimetres.
    #[schemars(extend("x-flag" = {"value": "MM", "heading": "Print"}))]
    pub height_mm: Option<f64>,
    /// The printer's dots to an inch. A narrow bar becomes a whole number of them.
    #[schemars(extend("x-flag" = {"heading": "Print"}))]
    pub dpi: Option<u32>,
    /// Make a PDF sheet of the texts in this file, one a line or a column of CSV.
    #[schemars(extend("x-flag" = {"value": "FILE", "heading": "Sheets"}))]
    pub batch: Option<File>,
    /// The column of the texts: its heading, its number from 1, or 0 for whole lines [default: 1 in a table].
    #[serde(deserialize_with = "word")]
    #[schemars(with = "Option<OrText<u32>>", extend("x-flag" = {"heading": "Sheets"}))]
    pub column: Option<String>,
    /// Whether the first row holds headings [default: a guess, with a note].
    #[schemars(extend("enum" = ["yes", "no"], "x-flag" = {"heading": "Sheets"}))]
    pub header: Option<String>,
    /// a4, letter, or WIDTHxHEIGHT in millimetres [default: a4].
    #[schemars(extend("x-flag" = {"value": "SIZE", "heading": "Sheets"}))]
    pub paper: Option<String>,
    /// The blank at each edge of a page, in millimetres [default: 10].
    #[schemars(extend("x-flag" = {"value": "MM", "heading": "Sheets"}))]
    pub margin_mm: Option<f64>,
    /// The labels across and down a page, such as 3x8 [default: as many as fit].
    #[schemars(extend("x-flag" = {"value": "COLUMNSxROWS", "heading": "Sheets"}))]
    pub grid: Option<String>,
}

/// What [`BarcodeEncode`] makes.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Encoded {
    /// The barcode of `text`.
    Label(Box<Label>),
    /// The pages of a `batch`.
    Sheet(Sheet),
}

impl Encoded {
    fn label(&self) -> Option<&Label> {
        if let Self::Label(label) = self { Some(label) } else { None }
    }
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
            .with(self.module_mm, EncodeOptions::module_mm)
            .with(self.height_mm, EncodeOptions::height_mm)
            .with(self.dpi, EncodeOptions::dpi)
            .full_ascii(self.full_ascii)
            .three_widths(self.three_widths)
            .caption(!self.no_caption);
        options.validate().map(|()| options)
    }

    fn batch_options(&self) -> Result<BatchOptions> {
        let header =
            |word: &str| match word {
                "yes" | "no" => Ok(word == "yes"),
                _ => Err(Error::invalid(format!("expected yes or no, found `{word}`"))
                    .in_field("header")),
            };
        let grid = |text: &str| {
            let counts =
                text.split_once(['x', 'X']).and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
            counts.ok_or_else(|| {
                Error::invalid(format!("expected a grid such as 3x8, found `{text}`"))
                    .in_field("grid")
            })
        };
        Ok(BatchOptions::new()
            .with(self.column.as_deref(), BatchOptions::column)
            .with(self.header.as_deref().map(header).transpose()?, BatchOptions::header)
            .with(parsed("paper", &self.paper)?, BatchOptions::paper)
            .with(self.margin_mm, BatchOptions::margin_mm)
            .with(self.grid.as_deref().map(grid).transpose()?, |it, (columns, rows)| {
                it.grid(columns, rows)
            }))
    }
}

impl Request for BarcodeEncode {
    /// The message, or the contents of the batch.
    type Problem = String;
    type Report = Encoded;

    fn check(&self) -> Result<()> {
        exclusive(&[("module", self.module.is_some()), ("module_mm", self.module_mm.is_some())])?;
        exclusive(&[("height", self.height.is_some()), ("height_mm", self.height_mm.is_some())])?;
        for field in [
            ("column", self.column.is_some()),
            ("header", self.header.is_some()),
            ("paper", self.paper.is_some()),
            ("margin_mm", self.margin_mm.is_some()),
            ("grid", self.grid.is_some()),
        ] {
            requires(field, ("batch", self.batch.is_some()))?;
        }
        Ok(())
    }

    fn read(&self) -> Result<String> {
        match (&self.text, &self.batch) {
            (Some(text), None) => Ok(text.clone()),
            (None, Some(batch)) => batch.read_text("batch", |text| Ok(text.to_owned())),
            (None, None) => Err(Error::malformed("the request has no `text` and no `batch`")),
            _ => Err(Error::invalid("a message cannot be used with --batch").in_field("batch")),
        }
    }

    fn solve(&self, text: &String, _: &Budget) -> Result<Encoded> {
        let options = self.options()?;
        let Some(batch) = &self.batch else {
            return barcode::encode(text, &options)
                .map(|it| Encoded::Label(it.into()))
                .in_field("text");
        };
        let sheet = barcode::encode_batch(text, &options, &self.batch_options()?);
        sheet.map(Encoded::Sheet).map_err(|error| error.in_field("batch").in_file(batch.name()))
    }
}

impl Extras for BarcodeEncode {
    const EXPORTS: &[Export<Self>] = &[
        ("svg", |_, encoded| Ok(encoded.label().map(|label| label.to_svg().into()))),
        ("png", |_, encoded| encoded.label().map(Label::to_png).transpose()),
        ("pdf", |_, encoded| match encoded {
            Encoded::Label(label) => Ok(Some(label.to_pdf())),
            Encoded::Sheet(sheet) => Ok(Some(sheet.pdf().into())),
        }),
    ];

    fn extras(&self, _: &String, encoded: &Encoded) -> Value {
        match encoded {
            Encoded::Label(label) => {
                json!({ "svg": label.to_svg(), "png": label.to_png().ok().map(|png| base64(&png)) })
            }
            Encoded::Sheet(sheet) => json!({ "pdf": base64(sheet.pdf()) }),
        }
    }
}
