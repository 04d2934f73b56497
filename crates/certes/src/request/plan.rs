//! `plan/solve`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::contract::{Extras, Request, or_within};
use super::fields::{InField, Pair, With};
use super::file::{File, Input};
use crate::plan::{self, Node, Objective, Report, SolveOptions, Table};
use crate::{Budget, Result};

/// A table that is not proved by then seldom ever is, and its plan has stopped improving much.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// Find the order of tests with the least expected or worst-case cost.
///
/// With no time limit, the search stops after 60 seconds.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlanSolve {
    /// The table, as CSV or TSV.
    pub text: Option<String>,
    /// The table, in place of `text`. It may be a workbook.
    pub file: Option<File>,
    /// The sheet of a workbook to read [default: the first with a table].
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub sheet: Option<String>,
    /// The cost to make least.
    pub objective: Objective,
    /// Start from an outcome already seen; may be repeated.
    #[schemars(extend("x-flag" = {"value": "TEST=OUTCOME"}))]
    pub given: Vec<Pair>,
    /// Plan without a test that cannot be done; may be repeated.
    #[schemars(extend("x-flag" = {"value": "TEST"}))]
    pub without: Vec<String>,
}

impl Request for PlanSolve {
    type Problem = Table;
    type Report = Report;

    fn read(&self) -> Result<Table> {
        Input::of(self.text.as_deref(), self.file.as_ref())?.read(|bytes| match &self.sheet {
            Some(sheet) => Table::from_sheet(bytes, sheet),
            None => Table::from_bytes(bytes),
        })
    }

    fn solve(&self, table: &Table, budget: &Budget) -> Result<Report> {
        let mut options = SolveOptions::new()
            .objective(self.objective)
            .with(&self.without, SolveOptions::without);
        for given in &self.given {
            options = match given {
                Pair::Apart(test, outcome) => options.given(test, outcome),
                Pair::Joined(text) => {
                    let seen = table.observation(text).in_field("given")?;
                    options.given(seen.test, seen.outcome)
                }
            };
        }
        plan::solve(table, &options, &or_within(budget, DEFAULT_TIME_LIMIT))
    }
}

impl Extras for PlanSolve {
    fn extras(&self, _: &Table, report: &Report) -> Value {
        let tree = report.tree.as_ref();
        json!({
            "verdict": report.verdict(),
            "findings": report.findings(),
            "standing": report.standing(),
            "key": tree.map(Node::to_key),
            "graphviz": tree.map(Node::to_graphviz),
            "mermaid": tree.map(Node::to_mermaid),
        })
    }
}
