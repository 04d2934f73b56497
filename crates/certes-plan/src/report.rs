//! What [`solve`](crate::solve) returns.

use certes_core::Outcome;
use schemars::JsonSchema;
use serde::Serialize;

use crate::fraction::Fraction;
use crate::options::{Objective, Observation};
use crate::table::{Reading, Table};
use crate::tree::Node;

/// A plan, what it costs, and what the table can and cannot tell apart.
///
/// The plan and its costs are absent only after a contradiction.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// `solved` if the plan is proved optimal, `unfinished` if it is only the best found, and
    /// `contradiction` if no hypothesis fits the outcomes given.
    pub outcome: Outcome,
    /// The cost that was made least.
    pub objective: Objective,
    /// The chance at which the plan accepts a name. If there is one, the plan gives no certainty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
    /// The plan's mean cost, under the priors of the hypotheses that remain.
    pub expected: Option<Fraction>,
    /// The cost of the plan's dearest path.
    pub worst: Option<Fraction>,
    /// No plan costs less than this under the objective.
    pub lower_bound: Option<Fraction>,
    /// Whether no plan is better under the objective.
    pub proved: bool,
    /// Whether every path goes on until it may stop. If not, the costs are those of the part shown.
    pub complete: bool,
    /// Whether, among the optimal plans, none is better by the other cost.
    pub tie_broken: bool,
    /// The hypotheses that fit the outcomes given, in the table's order.
    pub candidates: Vec<String>,
    /// When a mistake is allowed for: the candidates that fit only if an answer was mistaken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub if_mistaken: Vec<String>,
    /// Under a confidence: the chance of each candidate, the likeliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chances: Vec<Chance>,
    /// The test to do now, unless none is left that would tell anything.
    pub next: Option<Question>,
    /// The groups of hypotheses that no available test separates, for some specimen at least.
    pub inseparable: Vec<Vec<String>>,
    /// The available tests that this plan never does.
    pub unused_tests: Vec<String>,
    /// The tests that no plan needs, whatever the priors. All can be dropped together.
    pub redundant_tests: Vec<RedundantTest>,
    /// After a contradiction: outcomes that cannot all be true, none of which can be spared.
    pub conflict: Vec<Observation>,
    /// After a contradiction: the smallest changes that would make some hypothesis fit.
    pub repairs: Vec<Repair>,
    /// How the table was understood.
    pub reading: Reading,
    /// What was assumed in reading the table and in planning.
    pub notes: Vec<String>,
    /// The plan.
    pub tree: Option<Node>,
}

/// How likely a hypothesis is.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Chance {
    /// The hypothesis.
    pub hypothesis: String,
    /// Its probability under the priors, after the outcomes given.
    pub probability: Fraction,
}

/// The first test of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Question {
    /// The test's name.
    pub test: String,
    /// Its cost.
    pub cost: Fraction,
    /// The outcomes that can occur, in the table's order.
    pub choices: Vec<Choice>,
}

/// One possible outcome of the next test.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    /// The outcome, as the table writes it.
    pub outcome: String,
    /// Its probability under the priors.
    pub probability: Fraction,
    /// How many hypotheses it would leave.
    pub remaining: usize,
}

/// A hypothesis that would fit if a few outcomes had been different.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Repair {
    /// The hypothesis.
    pub hypothesis: String,
    /// What those tests would have had to show.
    pub changes: Vec<Observation>,
}

/// A test that is never needed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RedundantTest {
    /// The test's name.
    pub test: String,
    /// A test that tells at least as much and costs no more; absent if this one tells nothing.
    pub covered_by: Option<String>,
}

impl Report {
    /// A report with no plan in it.
    pub(crate) fn contradiction(
        table: &Table,
        objective: Objective,
        confidence: Option<f64>,
    ) -> Self {
        Self {
            outcome: Outcome::Contradiction,
            objective,
            confidence,
            expected: None,
            worst: None,
            lower_bound: None,
            proved: false,
            complete: false,
            tie_broken: false,
            candidates: Vec::new(),
            if_mistaken: Vec::new(),
            chances: Vec::new(),
            next: None,
            inseparable: Vec::new(),
            unused_tests: Vec::new(),
            redundant_tests: Vec::new(),
            conflict: Vec::new(),
            repairs: Vec::new(),
            reading: table.reading.clone(),
            notes: table.notes.clone(),
            tree: None,
        }
    }
}
