//! `guess/solve`.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::GameFields;
use crate::guess::{self, Game, Objective, Solution, SolveOptions, Strategy};
use crate::request::contract::{Extras, Request};
use crate::request::fields::With;
use crate::{Budget, Result};

/// Find the best strategy for a whole game, and prove it the best.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["game"]))]
#[non_exhaustive]
pub struct GuessSolve {
    /// What to make least.
    pub objective: Objective,
    /// Always win within N guesses; Wordle as published allows 6 [default: no limit].
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub limit: Option<NonZeroU32>,
    /// Open with this guess.
    #[schemars(extend("x-flag" = {"value": "GUESS"}))]
    pub first: Option<String>,
    /// The game.
    #[serde(flatten)]
    pub rules: GameFields,
    /// How a long proof is divided, saved and resumed. The fields above are set on top of these.
    #[serde(skip)]
    pub checkpointing: SolveOptions,
}

impl Request for GuessSolve {
    /// The game, and what was assumed in choosing it.
    type Problem = (Game, Vec<String>);
    type Report = Solution;

    fn read(&self) -> Result<Self::Problem> {
        self.rules.build()
    }

    fn solve(&self, (game, _): &Self::Problem, budget: &Budget) -> Result<Solution> {
        let options = (self.checkpointing.clone())
            .objective(self.objective)
            .with(self.limit.map(u32::from), SolveOptions::limit)
            .with(&self.first, SolveOptions::first);
        guess::solve(game, &options, budget)
    }
}

impl Extras for GuessSolve {
    fn extras(&self, _: &Self::Problem, solution: &Solution) -> Value {
        json!({ "strategy": solution.strategy.as_ref().map(Strategy::to_json) })
    }
}
