//! What [`solve`](crate::solve) returns.

use std::collections::BTreeMap;

use certes_core::Outcome;
use certes_core::export::{Outline, Step};
use schemars::JsonSchema;
use serde::Serialize;

use crate::fraction::Fraction;
use crate::names::shown;
use crate::options::{Objective, Observation};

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
    /// The plan's mean cost, under the priors of the hypotheses that remain.
    pub expected: Option<Fraction>,
    /// The cost of the plan's dearest path.
    pub worst: Option<Fraction>,
    /// No plan costs less than this under the objective.
    pub lower_bound: Option<Fraction>,
    /// Whether no plan is better under the objective.
    pub proved: bool,
    /// Whether, among the optimal plans, none is better by the other cost.
    pub tie_broken: bool,
    /// The hypotheses that fit the outcomes given, in the table's order.
    pub candidates: Vec<String>,
    /// The test to do now, unless none is left that would tell anything.
    pub next: Option<Question>,
    /// The groups of hypotheses that no available test separates.
    pub inseparable: Vec<Vec<String>>,
    /// The available tests that this plan never does.
    pub unused_tests: Vec<String>,
    /// The tests that no plan needs, whatever the priors. All can be dropped together.
    pub redundant_tests: Vec<RedundantTest>,
    /// After a contradiction: outcomes that cannot all be true, none of which can be spared.
    pub conflict: Vec<Observation>,
    /// After a contradiction: the smallest changes that would make some hypothesis fit.
    pub repairs: Vec<Repair>,
    /// What was assumed in reading the table and in planning.
    pub notes: Vec<String>,
    /// The plan.
    pub tree: Option<Node>,
}

/// One step of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Node {
    /// Do a test.
    #[non_exhaustive]
    Ask {
        /// The test's name.
        test: String,
        /// Its cost.
        cost: Fraction,
        /// What follows each outcome that can occur here.
        branches: BTreeMap<String, Node>,
    },
    /// Stop.
    #[non_exhaustive]
    Found {
        /// The hypothesis that is left, or several that no test separates.
        hypotheses: Vec<String>,
    },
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

impl Node {
    /// The plan as a numbered key for printing.
    pub fn to_key(&self) -> String {
        self.outline().key()
    }

    /// The plan in Graphviz's DOT language.
    pub fn to_graphviz(&self) -> String {
        self.outline().graphviz()
    }

    /// The plan as a Mermaid flowchart.
    pub fn to_mermaid(&self) -> String {
        self.outline().mermaid()
    }

    fn outline(&self) -> Outline {
        let priced = self.any_cost_but_one();
        Outline::new(self, |node| match node {
            Self::Found { hypotheses } => Step::End(hypotheses.clone()),
            Self::Ask { test, cost, branches } => Step::Ask(
                if priced { format!("{test} (cost {})", cost.rounded()) } else { test.clone() },
                branches.iter().map(|(outcome, next)| (shown(outcome).to_owned(), next)).collect(),
            ),
        })
    }

    fn any_cost_but_one(&self) -> bool {
        matches!(self, Self::Ask { cost, branches, .. }
            if *cost != Fraction::ONE || branches.values().any(Self::any_cost_but_one))
    }
}
