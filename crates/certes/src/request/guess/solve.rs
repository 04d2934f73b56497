//! `guess/solve`.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::{GameFields, SecretPrior};
use crate::guess::{self, Game, Objective, Solution, SolveOptions, Strategy};
use crate::request::contract::{Export, Extras, Request};
use crate::request::fields::{InField, With};
use crate::{Budget, Outcome, Result};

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
    /// Give a certificate of the strategy and its lower bound, for `guess/check`.
    #[schemars(extend("x-flag" = {"absent": true}))]
    pub certificate: bool,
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
        let (game, notes) = self.rules.build(SecretPrior::Equal)?;
        if self.certificate {
            game.check_certifiable().in_field("certificate")?;
        }
        Ok((game, notes))
    }

    fn solve(&self, (game, notes): &Self::Problem, budget: &Budget) -> Result<Solution> {
        let options = (self.checkpointing.clone())
            .objective(self.objective)
            .with(self.limit.map(u32::from), SolveOptions::limit)
            .with(&self.first, SolveOptions::first);
        let mut solution = guess::solve(game, &options, budget)?;
        solution.notes.clone_from(notes);
        if self.certificate {
            // A proof that has no certificate is still worth having.
            match guess::certify(&solution, budget) {
                Ok(None) => solution.notes.push("time ran out, so there is no certificate".into()),
                Ok(certificate) => solution.certificate = certificate,
                Err(error) => solution.notes.push(error.message().to_owned()),
            }
            if solution.certificate.is_none() {
                solution.outcome = Outcome::Unfinished;
            }
        }
        Ok(solution)
    }
}

impl Extras for GuessSolve {
    const EXPORTS: &[Export<Self>] = &[("strategy", |_, solution| {
        Ok(solution.strategy.as_ref().map(|strategy| strategy.to_json().into()))
    })];

    fn extras(&self, _: &Self::Problem, solution: &Solution) -> Value {
        json!({ "strategy": solution.strategy.as_ref().map(Strategy::to_json) })
    }
}
