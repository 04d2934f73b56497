//! The question that a proof answers.

use std::fmt;

use certes_core::text::plural;
use certes_core::{Error, Result};
use certes_game::{self as engine, Task};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fast::FastRules;
use crate::game::Game;

/// What a strategy should make least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Objective {
    /// The guesses summed over all secrets. Ties go to the shorter worst case.
    #[default]
    Total,
    /// The length of the longest game, whatever the total.
    Worst,
}

/// All that the answer depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub game: Game,
    pub objective: Objective,
    pub limit: Option<u32>,
    pub first: Option<u32>,
}

impl Problem {
    pub(crate) fn new(
        game: &Game,
        objective: Objective,
        limit: Option<u32>,
        first: Option<&str>,
    ) -> Result<Self> {
        let first = first.map(|first| opening(game, first)).transpose()?;
        Ok(Self { game: game.clone(), objective, limit, first })
    }

    pub(crate) fn task(&self, rules: &FastRules<'_>) -> Task {
        let objective = match self.objective {
            Objective::Total => engine::Objective::Total,
            Objective::Worst => engine::Objective::Worst,
        };
        Task { objective, limit: self.limit, first: self.first, ..Task::new(rules) }
    }
}

fn opening(game: &Game, name: &str) -> Result<u32> {
    let guess = game.find(name)?;
    if !game.allows(&[], guess) {
        return Err(Error::invalid(format!(
            "`{name}` cannot be the secret, so it may not be guessed"
        )));
    }
    Ok(guess)
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objective = if self.objective == Objective::Total { "total" } else { "worst case" };
        write!(f, "{}: least {objective}", self.game)?;
        if let Some(limit) = self.limit {
            write!(f, " within {}", plural(limit, "guess"))?;
        }
        self.first
            .iter()
            .try_for_each(|&first| write!(f, ", opening with {}", self.game.name(first)))
    }
}
