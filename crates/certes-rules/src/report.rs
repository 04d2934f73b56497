//! What a puzzle implies, as plain data.

use certes_core::Outcome;
use schemars::JsonSchema;
use serde::Serialize;

/// Everything that [`solve`](crate::solve) found. When it is unfinished, what is here is still right.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// `solved`, `contradiction`, `unfinished`, or `not_found` if the item to explain is not certain.
    pub outcome: Outcome,
    /// The findings in a sentence or two.
    pub summary: String,
    /// The items that are true in every solution.
    #[serde(rename = "true")]
    pub certainly_true: Vec<String>,
    /// The items that are false in every solution.
    #[serde(rename = "false")]
    pub certainly_false: Vec<String>,
    /// The number of solutions, in decimal.
    #[schemars(extend("format" = "integer"))]
    pub solutions: Option<String>,
    /// Every item, in the puzzle's order.
    pub items: Vec<Item>,
    /// What the probabilities assume.
    pub prior: Option<String>,
    /// Why the certain items are certain, the easiest first, if that was asked for.
    pub steps: Vec<Step>,
    /// Where the puzzle's text could be read in two ways: how it was read, and how to settle that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Why there is no solution, on a contradiction.
    #[serde(flatten)]
    pub conflict: Option<Conflict>,
}

/// What is known of one item.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Item {
    /// Its name.
    pub name: String,
    /// Its value, if that is proved.
    pub is: Option<bool>,
    /// The chance that it is true: 0 or 1 only if that is proved.
    pub probability: Option<f64>,
    /// The same as `a/b` in lowest terms, `0` or `1`, if fractions were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("format" = "fraction"))]
    pub fraction: Option<String>,
}

/// A rule of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Rule {
    /// Its line, counted from 1.
    pub line: usize,
    /// The text before its colon.
    pub label: Option<String>,
    /// The rule as it was written.
    pub text: String,
}

/// One deduction. What it lists is enough to prove it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// The item that it settles.
    pub item: String,
    /// That item's value.
    pub is: bool,
    /// The lines of the rules that it needs. Without any one of them it fails.
    pub rules: Vec<usize>,
    /// The items from earlier steps that it relies on.
    pub given: Vec<String>,
    /// The reasoning.
    pub sentence: String,
}

/// Rules that cannot all hold.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Conflict {
    /// The rules that clash. Without any one of them, the rest can be satisfied.
    #[serde(rename = "conflict")]
    pub rules: Vec<Rule>,
    /// False if the budget ran out: these still clash, but fewer might.
    #[serde(rename = "conflict_irreducible")]
    pub irreducible: bool,
    /// Single changes, each of which gives the whole puzzle a solution.
    pub repairs: Vec<Repair>,
}

/// One change to a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Repair {
    /// Take a rule away.
    #[non_exhaustive]
    Drop {
        /// Its line, counted from 1.
        line: usize,
    },
}
