//! What [`solve`](super::solve) is asked.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use certes_core::{Error, Result};

use super::checkpoint::Checkpoint;
use super::problem::{Objective, Problem};
use crate::game::Game;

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

    pub(super) fn problem(&self, game: &Game) -> Result<Problem> {
        Problem::new(game, self.objective, self.limit, self.first.as_deref())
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
