//! `mines/explain`.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::boards::{BoardFields, MinesPosition};
use crate::mines::{self, Cell, ExplainOptions, Explanation};
use crate::request::contract::{Extras, Request};
use crate::request::fields::{InField, OrText, With, or_text};
use crate::{Budget, Result};

/// Prove the certain cells step by step, easiest first.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("x-series" = "maybe"))]
#[non_exhaustive]
pub struct MinesExplain {
    /// The boards.
    #[serde(flatten)]
    pub boards: BoardFields,
    /// Give only the steps that this cell needs; rows and columns count from 0.
    #[serde(deserialize_with = "cell")]
    #[schemars(with = "Option<OrText<Cell>>", extend("x-flag" = {"value": "ROW,COLUMN"}))]
    pub cell: Option<Cell>,
    /// Give only the easiest next step.
    pub hint: bool,
}

/// `[4, 11]` or `"4,11"`.
pub(super) fn cell<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Cell>, D::Error> {
    or_text(deserializer, |(row, column)| Cell::new(row, column), str::parse)
}

impl Request for MinesExplain {
    type Problem = MinesPosition;
    type Report = Explanation;

    fn read(&self) -> Result<MinesPosition> {
        self.boards.only()
    }

    fn solve(&self, position: &MinesPosition, budget: &Budget) -> Result<Explanation> {
        let options = ExplainOptions::new()
            .ignore_flags(self.boards.ignore_flags)
            .hint(self.hint)
            .with(self.cell, ExplainOptions::cell);
        let mut found = mines::explain(&position.board, &options, budget).in_field("cell")?;
        (found.board, found.doubtful) = position.as_read();
        found.notes.extend_from_slice(&position.notes);
        Ok(found)
    }

    fn run_all(self, budget: &Budget) -> Result<impl Iterator<Item = Result<Explanation>>> {
        Ok(self.boards.clone().all()?.map(move |position| self.solve(&position?, budget)))
    }
}

impl Extras for MinesExplain {}
