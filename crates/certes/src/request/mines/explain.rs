//! `mines/explain`.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::boards::BoardFields;
use crate::mines::{self, Board, Cell, ExplainOptions, Explanation};
use crate::request::contract::{Extras, Request};
use crate::request::fields::{InField, OrText, With, or_text};
use crate::{Budget, Result};

/// Prove the certain cells step by step, easiest first.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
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
fn cell<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Cell>, D::Error> {
    or_text(deserializer, |(row, column)| Cell::new(row, column), str::parse)
}

impl Request for MinesExplain {
    type Problem = Board;
    type Report = Explanation;

    fn read(&self) -> Result<Board> {
        self.boards.only()
    }

    fn solve(&self, board: &Board, budget: &Budget) -> Result<Explanation> {
        let options = ExplainOptions::new()
            .ignore_flags(self.boards.ignore_flags)
            .hint(self.hint)
            .with(self.cell, ExplainOptions::cell);
        mines::explain(board, &options, budget).in_field("cell")
    }

    fn run_all(self, budget: &Budget) -> Result<impl Iterator<Item = Result<Explanation>>> {
        Ok(self.boards.clone().all()?.map(move |board| self.solve(&board?, budget)))
    }
}

impl Extras for MinesExplain {}
