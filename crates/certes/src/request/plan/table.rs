//! A table and how to read it, which the requests for plans share.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Result;
use crate::plan::{ReadOptions, Table};
use crate::request::fields::With;
use crate::request::file::{File, Input};

/// A table that is not proved by then seldom ever is, and its plan has stopped improving much.
pub(super) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// A table, and how to read it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TableFields {
    /// The table, as CSV, TSV, NEXUS or ARFF.
    pub text: Option<String>,
    /// The table, in place of `text`. It may be a workbook.
    pub file: Option<File>,
    /// The sheet of a workbook to read [default: the active one, or the first with a table].
    #[schemars(extend("x-flag" = {"value": "NAME", "heading": "Reading the table"}))]
    pub sheet: Option<String>,
    /// The rows are tests and the columns are hypotheses.
    #[schemars(extend("x-flag" = {"heading": "Reading the table"}))]
    pub transpose: bool,
    /// The first row is a hypothesis, and the tests have no names.
    #[schemars(extend("x-flag" = {"heading": "Reading the table"}))]
    pub no_header: bool,
    /// The column of names [default: the first, unless it is plainly something else].
    #[schemars(extend("x-flag" = {"value": "COLUMN", "heading": "Reading the table"}))]
    pub name: Option<String>,
    /// The column of priors [default: one called `prior`, `probability` or the like].
    #[schemars(extend("x-flag" = {"value": "COLUMN", "heading": "Reading the table"}))]
    pub prior: Option<String>,
    /// The row of costs [default: one called `cost` or the like].
    #[schemars(extend("x-flag" = {"value": "ROW", "heading": "Reading the table"}))]
    pub cost: Option<String>,
    /// Leave out a column or row; `*` at either end stands for any text; may be repeated.
    #[schemars(extend("x-flag" = {"value": "LABEL", "heading": "Reading the table"}))]
    pub ignore: Vec<String>,
    /// Read a column as a test, or a row as a hypothesis, whatever it looks like; may be repeated.
    #[schemars(extend("x-flag" = {"value": "LABEL", "heading": "Reading the table"}))]
    pub keep: Vec<String>,
    /// Read `?`, `unknown`, `variable`, `v` and `a|b` as plain text.
    #[schemars(extend("x-flag" = {"heading": "Reading the table"}))]
    pub literal: bool,
    /// A cell with this text, which may be empty, allows every outcome; may be repeated.
    #[schemars(extend("x-flag" = {"value": "TEXT", "hyphen": true, "heading": "Reading the table"}))]
    pub unknown: Vec<String>,
    /// This separates the outcomes that a cell allows, as `|` does; may be repeated.
    #[schemars(extend("x-flag" = {"value": "SEPARATOR", "hyphen": true, "heading": "Reading the table"}))]
    pub either: Vec<String>,
    /// Read `54-60` as a range of measurements.
    #[schemars(extend("x-flag" = {"heading": "Reading the table"}))]
    pub ranges: bool,
    /// Read `98%` as the chance of the outcome `+`.
    #[schemars(extend("x-flag" = {"heading": "Reading the table"}))]
    pub chances: bool,
}

impl TableFields {
    /// `chances` reads percentages so even if the field does not say to.
    pub(super) fn read(&self, chances: bool) -> Result<Table> {
        let options = ReadOptions::new()
            .with(&self.sheet, ReadOptions::sheet)
            .transpose(self.transpose)
            .no_header(self.no_header)
            .with(&self.name, ReadOptions::name)
            .with(&self.prior, ReadOptions::prior)
            .with(&self.cost, ReadOptions::cost)
            .with(&self.ignore, ReadOptions::ignore)
            .with(&self.keep, ReadOptions::keep)
            .literal(self.literal)
            .with(&self.unknown, ReadOptions::unknown)
            .with(&self.either, ReadOptions::either)
            .ranges(self.ranges)
            .chances(self.chances || chances);
        Input::of(self.text.as_deref(), self.file.as_ref())?
            .read(|bytes| Table::read(bytes, &options))
    }
}
