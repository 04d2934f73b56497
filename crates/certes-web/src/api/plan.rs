//! `/plan/solve`.

use certes::Budget;
use certes::plan::{self, Objective, Report, SolveOptions, Table};
use serde::Deserialize;
use serde_json::json;

use super::upload::Upload;
use super::{Answer, WithExtras};
use crate::refusal::Blame;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SolveRequest {
    #[serde(default)]
    text: String,
    /// Takes the place of `text`, and may be a workbook.
    file: Option<Upload>,
    #[serde(default)]
    objective: Objective,
    /// Tests already done, each with its outcome.
    #[serde(default)]
    given: Vec<(String, String)>,
    /// Tests that cannot be done.
    #[serde(default)]
    without: Vec<String>,
    #[serde(default)]
    extras: bool,
}

pub(super) fn solve(request: SolveRequest, budget: &Budget) -> Answer<WithExtras<Report>> {
    let table = match &request.file {
        Some(file) => file.read("file", Table::from_bytes)?,
        None => Table::parse(&request.text).blame("text")?,
    };
    let options = SolveOptions::new().objective(request.objective);
    let options = request.given.into_iter().fold(options, |o, (test, seen)| o.given(test, seen));
    let options = request.without.into_iter().fold(options, SolveOptions::without);
    let report = plan::solve(&table, &options, budget)?;
    Ok(WithExtras::new(report, request.extras, |report| {
        let tree = report.tree.as_ref();
        json!({
            "verdict": report.verdict(),
            "findings": report.findings(),
            "standing": report.standing(),
            "key": tree.map(plan::Node::to_key),
            "graphviz": tree.map(plan::Node::to_graphviz),
            "mermaid": tree.map(plan::Node::to_mermaid),
        })
    }))
}
