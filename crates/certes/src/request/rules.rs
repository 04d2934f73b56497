//! `rules/solve`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::contract::{Extras, Request};
use super::fields::{OrText, With, chance, exclusive};
use super::file::{File, Input};
use crate::rules::{self, Puzzle, Report, SolveOptions};
use crate::{Budget, Result};

/// Find what is certain, count the solutions and give each item's probability.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RulesSolve {
    /// The puzzle.
    pub text: Option<String>,
    /// The puzzle, in place of `text`.
    pub file: Option<File>,
    /// Prove each certain item step by step, easiest first.
    pub explain: bool,
    /// Give only the steps that this item needs.
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub item: Option<String>,
    /// Give probabilities as exact fractions.
    pub exact: bool,
    /// Assume that, before any rule, each item is true with this chance, such as 0.02 or 2%.
    #[serde(deserialize_with = "chance")]
    #[schemars(with = "Option<OrText<f64>>", extend("x-flag" = {"value": "CHANCE"}))]
    pub density: Option<f64>,
    /// Find the certain items only, not the count or probabilities.
    pub certain_only: bool,
}

impl Request for RulesSolve {
    type Problem = Puzzle;
    type Report = Report;

    fn check(&self) -> Result<()> {
        exclusive(&[
            ("exact", self.exact),
            ("density", self.density.is_some()),
            ("certain_only", self.certain_only),
        ])
    }

    fn read(&self) -> Result<Puzzle> {
        Input::of(self.text.as_deref(), self.file.as_ref())?.read_text(Puzzle::parse)
    }

    fn solve(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Report> {
        let options = SolveOptions::new()
            .explain(self.explain)
            .exact(self.exact)
            .certain_only(self.certain_only)
            .with(self.density, SolveOptions::density)
            .with(&self.item, SolveOptions::explain_item);
        rules::solve(puzzle, &options, budget)
    }
}

impl Extras for RulesSolve {}
