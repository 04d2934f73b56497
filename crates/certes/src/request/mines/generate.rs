//! `mines/generate`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::explain::cell;
use super::play::{Preset, size};
use crate::mines::{self, Cell, GenerateOptions, Generated, Grade, Size};
use crate::request::contract::{Extras, Request};
use crate::request::fields::{OrText, With};
use crate::{Budget, Error, Outcome, Result};

/// The most boards in one series.
const MAX_COUNT: u64 = 1_000_000;

/// Make seeded boards that logic alone clears from the first cell.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("x-series" = "always"))]
#[non_exhaustive]
pub struct MinesGenerate {
    /// A standard size [default: expert].
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub preset: Option<Preset>,
    /// Columns, rows and mines, such as 30x16x99.
    #[schemars(extend("x-flag" = {"value": "WxHxM"}))]
    pub size: Option<String>,
    /// How many boards to make.
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub count: u64,
    /// Chooses the boards; the same seed gives the same ones.
    #[schemars(extend("x-flag" = {"value": "S"}))]
    pub seed: u64,
    /// The hardest kind of deduction that each board must need [default: any].
    pub grade: Option<Grade>,
    /// The cell to open first; rows and columns count from 0 [default: the middle].
    #[serde(deserialize_with = "cell")]
    #[schemars(with = "Option<OrText<Cell>>", extend("x-flag" = {"value": "ROW,COLUMN"}))]
    pub first: Option<Cell>,
}

impl Default for MinesGenerate {
    fn default() -> Self {
        Self { preset: None, size: None, count: 1, seed: 0, grade: None, first: None }
    }
}

impl MinesGenerate {
    fn make(&self, size: Size, number: u64, budget: &Budget) -> Result<Generated> {
        let options = GenerateOptions::new()
            .seed(self.seed)
            .with(self.grade, GenerateOptions::grade)
            .with(self.first, GenerateOptions::first);
        mines::generate(size, number, &options, budget)
    }
}

impl Request for MinesGenerate {
    type Problem = Size;
    type Report = Generated;

    fn check(&self) -> Result<()> {
        match self.count {
            0 => Err(Error::invalid("a series needs at least one board").in_field("count")),
            1..=MAX_COUNT => self.read().map(drop),
            _ => Err(Error::limit(format!("a series may have at most {MAX_COUNT} boards"))
                .in_field("count")),
        }
    }

    fn read(&self) -> Result<Size> {
        size(self.preset, &self.size)
    }

    /// The first board of the series.
    fn solve(&self, size: &Size, budget: &Budget) -> Result<Generated> {
        self.make(*size, 0, budget)
    }

    /// The series ends with the first board that could not be made.
    fn run_all(self, budget: &Budget) -> Result<impl Iterator<Item = Result<Generated>>> {
        self.check()?;
        let (size, mut goes_on) = (self.read()?, true);
        Ok((0..self.count).map_while(move |number| {
            let made = goes_on.then(|| self.make(size, number, budget))?;
            goes_on = made.as_ref().is_ok_and(|made| made.outcome == Outcome::Solved);
            Some(made)
        }))
    }
}

impl Extras for MinesGenerate {}
