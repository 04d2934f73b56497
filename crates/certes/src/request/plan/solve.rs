//! `plan/solve`.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::table::{DEFAULT_TIME_LIMIT, TableFields};
use crate::plan::{self, Node, Objective, Report, SolveOptions, Table};
use crate::request::contract::{Export, Extras, Request, or_within};
use crate::request::fields::{InField, OrText, Pair, With, chance};
use crate::{Budget, Result};

/// Find the order of tests with the least expected or worst-case cost.
///
/// With no time limit, the search stops after 60 seconds.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlanSolve {
    /// The cost to make least.
    pub objective: Objective,
    /// Start from an outcome already seen, or a choice such as `red or white`; may be repeated.
    #[schemars(extend("x-flag" = {"value": "TEST=OUTCOME"}))]
    pub given: Vec<Pair>,
    /// Plan without a test that cannot be done; may be repeated.
    #[schemars(extend("x-flag" = {"value": "TEST"}))]
    pub without: Vec<String>,
    /// Stop once a name is this likely, such as 0.99 or 99%, and read percentages as chances
    /// [default: stop only when certain, or at 95% with --chances].
    #[serde(deserialize_with = "chance")]
    #[schemars(with = "Option<OrText<f64>>", extend("x-flag" = {"value": "CHANCE"}))]
    pub confidence: Option<f64>,
    /// Keep every name that would fit if one answer were mistaken.
    pub allow_mistake: bool,
    /// The table.
    #[serde(flatten)]
    pub table: TableFields,
}

impl Request for PlanSolve {
    type Problem = Table;
    type Report = Report;

    fn read(&self) -> Result<Table> {
        self.table.read(self.confidence.is_some())
    }

    fn solve(&self, table: &Table, budget: &Budget) -> Result<Report> {
        let mut options = SolveOptions::new()
            .objective(self.objective)
            .allow_mistake(self.allow_mistake)
            .with(self.confidence, SolveOptions::confidence)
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

fn exported(report: &Report, write: impl Fn(&Node) -> String) -> Result<Option<Vec<u8>>> {
    Ok(report.tree.as_ref().map(|tree| write(tree).into()))
}

impl Extras for PlanSolve {
    const EXPORTS: &[Export<Self>] = &[
        ("svg", |_, report| exported(report, Node::to_svg)),
        ("text", |_, report| exported(report, Node::to_key)),
        ("dichotomous", |_, report| exported(report, Node::to_dichotomous_key)),
        ("html", |_, report| exported(report, |tree| tree.to_html("Key", &report.verdict()))),
        ("graphviz", |_, report| exported(report, Node::to_graphviz)),
        ("mermaid", |_, report| exported(report, Node::to_mermaid)),
    ];

    fn extras(&self, _: &Table, report: &Report) -> Value {
        let tree = report.tree.as_ref();
        json!({
            "reading": report.reading.sentences(),
            "verdict": report.verdict(),
            "findings": report.findings(),
            "standing": report.standing(),
            "key": tree.map(Node::to_key),
            "dichotomous": tree.map(Node::to_dichotomous_key),
            "graphviz": tree.map(Node::to_graphviz),
            "mermaid": tree.map(Node::to_mermaid),
            "mermaid_warning": tree.and_then(Node::mermaid_warning),
        })
    }
}
