//! What the user knows about a display.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Result;
use crate::display::DiagnoseOptions;
use crate::request::fields::{InField, word};

pub(super) const ORDERS: [&str; 5] = ["tm1637", "max7219", "ht16k33", "gfedcba", "abcdefg"];
const STAMPS: [&str; 10] = [
    "steps",
    "seconds",
    "milliseconds",
    "microseconds",
    "minutes",
    "days",
    "12-hour",
    "24-hour",
    "month-first",
    "day-first",
];
const HEADING: &str = "The display";

/// What is known about a display. Each field goes to [`DiagnoseOptions::set`] under its own name.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct DisplayFields {
    /// What it shows; a number may be any value [default: a clock if it has a colon, else a counter].
    #[schemars(extend("enum" = ["clock", "timer", "counter", "number", "pattern"], "x-flag" = {"heading": HEADING}))]
    pub device: Option<String>,
    /// It is a counter, or with a colon a timer, that runs this way.
    #[schemars(extend("enum" = ["up", "down"], "x-flag" = {"value": "WAY", "heading": HEADING}))]
    pub counter: Option<String>,
    /// The hours of a clock [default: 24].
    #[serde(deserialize_with = "word")]
    #[schemars(extend("enum" = ["24", "12"], "x-flag" = {"heading": HEADING}))]
    pub hours: Option<String>,
    /// Whether leading zeros are shown [default: yes; 2016: no; pictures: either].
    #[schemars(extend("enum" = ["yes", "no"], "x-flag" = {"value": "SHOWN", "heading": HEADING}))]
    pub leading_zero: Option<String>,
    /// How its colon behaves [default: steady].
    #[schemars(extend("enum" = ["steady", "blinking"], "x-flag" = {"heading": HEADING}))]
    pub colon: Option<String>,
    /// Other shapes of digits: any of tailless-6,hooked-7,tailless-9.
    #[schemars(extend("x-flag" = {"value": "LIST", "heading": HEADING}))]
    pub font: Option<String>,
    /// The digits, from 0, whose decimal points should be lit, or `none`.
    #[serde(deserialize_with = "word")]
    #[schemars(extend("x-flag" = {"value": "LIST", "heading": HEADING}))]
    pub points: Option<String>,
    /// The order of the bits [default for bytes: the one that fits].
    #[schemars(extend("enum" = ORDERS, "x-flag" = {"heading": HEADING}))]
    pub order: Option<String>,
    /// The level that lights a segment [default for bytes: the one that fits].
    #[schemars(extend("enum" = ["high", "low"], "x-flag" = {"value": "LEVEL", "heading": HEADING}))]
    pub active: Option<String>,
    /// Which digit of the log shows each digit of the value, such as 2,1,0,5,4,3.
    #[schemars(extend("x-flag" = {"value": "LIST", "heading": HEADING}))]
    pub digit_order: Option<String>,
    /// What the time stamps are; `steps` also says that each frame is one step [default: what fits].
    #[schemars(extend("enum" = STAMPS, "x-flag" = {"value": "KIND", "heading": HEADING}))]
    pub stamps: Option<String>,
    /// The faults that a segment can have [default: any].
    #[schemars(extend("enum" = ["any", "dead"], "x-flag" = {"heading": HEADING}))]
    pub faults: Option<String>,
    /// The test patterns that the frames were meant to show, such as 88:88,12:34.
    #[schemars(extend("x-flag" = {"value": "LIST", "hyphen": true, "heading": HEADING}))]
    pub pattern: Option<String>,
    /// Any of the fields above, by the names of their flags. A field that is set prevails.
    #[schemars(extend("x-flag" = {"absent": true}))]
    pub options: BTreeMap<String, String>,
}

impl DisplayFields {
    pub(super) fn options(&self) -> Result<DiagnoseOptions> {
        let fields = [
            ("device", &self.device),
            ("counter", &self.counter),
            ("hours", &self.hours),
            ("leading_zero", &self.leading_zero),
            ("colon", &self.colon),
            ("font", &self.font),
            ("points", &self.points),
            ("order", &self.order),
            ("active", &self.active),
            ("digit_order", &self.digit_order),
            ("stamps", &self.stamps),
            ("faults", &self.faults),
            ("pattern", &self.pattern),
        ];
        let mut options = DiagnoseOptions::new();
        for (name, value) in &self.options {
            options = options.set(name, value).in_field("options")?;
        }
        fields.into_iter().try_fold(options, |options, (name, value)| {
            options.set(name, value.as_deref().unwrap_or("")).in_field(name)
        })
    }
}
