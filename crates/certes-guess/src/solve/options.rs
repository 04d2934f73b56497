//! What [`solve`](super::solve) is asked.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use certes_core::text::plural;
use certes_core::{Error, Result};
use certes_game::{self as engine, Task};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Arena, Checkpoint};
use crate::Game;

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

type Saver = Arc<dyn Fn(&Checkpoint) + Send + Sync>;

/// The objective and its conditions, and how a long proof is divided, saved and resumed.
#[derive(Clone, Default)]
pub struct SolveOptions {
    objective: Objective,
    limit: Option<u32>,
    first: Option<String>,
    pub(super) shard: Option<(usize, usize)>,
    pub(super) resume: Option<Checkpoint>,
    pub(super) saver: Option<(Duration, Saver)>,
}

impl SolveOptions {
    /// The least total, with any opening and no limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes `objective` least.
    #[must_use]
    pub fn objective(mut self, objective: Objective) -> Self {
        self.objective = objective;
        self
    }

    /// Considers only strategies that always win within `guesses`.
    #[must_use]
    pub fn limit(mut self, guesses: u32) -> Self {
        self.limit = Some(guesses);
        self
    }

    /// Considers only strategies that open with `guess`.
    #[must_use]
    pub fn first(mut self, guess: impl Into<String>) -> Self {
        self.first = Some(guess.into());
        self
    }

    /// Examines only the `number`th of `count` shares of the openings, counting from 1. The shards'
    /// last checkpoints are joined by [`Checkpoint::merge`].
    #[must_use]
    pub fn shard(mut self, number: usize, count: usize) -> Self {
        self.shard = Some((number, count));
        self
    }

    /// Starts from what `checkpoint` holds. It must be of the same game, objective, limit and
    /// opening, but may come from any shard.
    #[must_use]
    pub fn resume(mut self, checkpoint: Checkpoint) -> Self {
        self.resume = Some(checkpoint);
        self
    }

    /// Calls `save` at least every `interval` from another thread, and once more at the end.
    #[must_use]
    pub fn checkpoints(
        mut self,
        interval: Duration,
        save: impl Fn(&Checkpoint) + Send + Sync + 'static,
    ) -> Self {
        self.saver = Some((interval, Arc::new(save)));
        self
    }

    /// The shard, counting from 0.
    pub(super) fn checked_shard(&self) -> Result<(usize, usize)> {
        match self.shard.unwrap_or((1, 1)) {
            (number, count) if (1..=count).contains(&number) => Ok((number - 1, count)),
            (number, count) => {
                Err(Error::invalid(format!("there is no shard {number} of {count}"))
                    .help("shards are numbered from 1"))
            }
        }
    }
}

impl fmt::Debug for SolveOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolveOptions")
            .field("objective", &self.objective)
            .field("limit", &self.limit)
            .field("first", &self.first)
            .field("shard", &self.shard)
            .field("resume", &self.resume)
            .finish_non_exhaustive()
    }
}

/// All that the answer depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Problem {
    pub game: Game,
    pub objective: Objective,
    pub limit: Option<u32>,
    pub first: Option<u32>,
}

impl Problem {
    pub(super) fn new(game: &Game, options: &SolveOptions) -> Result<Self> {
        let first = options.first.as_deref().map(|first| opening(game, first)).transpose()?;
        Ok(Self { game: game.clone(), objective: options.objective, limit: options.limit, first })
    }

    pub(super) fn task(&self, arena: &Arena<'_>) -> Task {
        let objective = match self.objective {
            Objective::Total => engine::Objective::Total,
            Objective::Worst => engine::Objective::Worst,
        };
        Task { objective, limit: self.limit, first: self.first, ..Task::new(arena) }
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
