//! `display/patterns`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::setup::ORDERS;
use crate::display::{self, Font, Layout, PatternOptions, TestPatterns};
use crate::request::contract::{Extras, Request};
use crate::request::fields::{InField, With, exclusive, parsed, requires};
use crate::{Budget, Error, Result};

const CLOCK: &str = "88:88";

/// List the fewest test patterns that expose every stuck segment and every bridge.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DisplayPatterns {
    /// The display with every segment lit, such as 88:88 or 888.8 [default: 88:88].
    #[serde(alias = "text")]
    #[schemars(extend("x-flag" = {"place": 1}))]
    pub layout: Option<String>,
    /// The digits share their lines, so only segments of one digit can be bridged.
    pub multiplexed: bool,
    /// The display can show only the numerals 0 to 9.
    pub numerals: bool,
    /// The shapes of those numerals: any of tailless-6,hooked-7,tailless-9.
    #[schemars(extend("x-flag" = {"value": "LIST"}))]
    pub font: Option<String>,
    /// Give bytes in this order instead of bit rows.
    #[schemars(extend("enum" = ORDERS))]
    pub order: Option<String>,
    /// The level that lights a segment in those bytes [default: high].
    #[schemars(extend("enum" = ["high", "low"], "x-flag" = {"value": "LEVEL"}))]
    pub active: Option<String>,
}

impl Request for DisplayPatterns {
    type Problem = Layout;
    type Report = TestPatterns;

    fn check(&self) -> Result<()> {
        let (numerals, order) = (("numerals", self.numerals), ("order", self.order.is_some()));
        exclusive(&[numerals, order])?;
        requires(("font", self.font.is_some()), numerals)?;
        requires(("active", self.active.is_some()), order)
    }

    fn read(&self) -> Result<Layout> {
        let layout = match (self.layout.as_deref().unwrap_or(CLOCK), self.order.as_deref()) {
            // That chip's clock board has a point on every digit, and so a row of its own for the colon.
            (CLOCK, Some("ht16k33")) => "8.8.:8.8.",
            (layout, _) => layout,
        };
        layout.parse().in_field("layout")
    }

    fn solve(&self, layout: &Layout, _: &Budget) -> Result<TestPatterns> {
        let active_low = match self.active.as_deref() {
            None | Some("high") => false,
            Some("low") => true,
            Some(other) => {
                let message = format!("expected high or low, found `{other}`");
                return Err(Error::invalid(message).in_field("active"));
            }
        };
        let font = parsed("font", &self.font)?.unwrap_or(Font::STANDARD);
        let options = PatternOptions::new()
            .multiplexed(self.multiplexed)
            .active_low(active_low)
            .with(self.numerals.then_some(font), PatternOptions::numerals)
            .with(parsed("order", &self.order)?, PatternOptions::order);
        Ok(display::test_patterns(layout, &options))
    }
}

impl Extras for DisplayPatterns {}
