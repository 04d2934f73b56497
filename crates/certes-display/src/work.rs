//! How much a search for repairs or causes may do.
//!
//! Those searches are open-ended, so each gets an allowance counted in work and not in time: the
//! answer is then the same on any machine. Running out of it only shortens a list of suggestions.

use certes_core::{Budget, Stopped};

use crate::engine::{Model, Solution, Tally};
use crate::log::Log;

/// In units of one part of one frame: six passes over a million frames of a clock.
const ALLOWANCE: u64 = 30_000_000;
/// Solving takes about as long as tallying this many frames.
const FRAMES_PER_SOLVE: usize = 200;

pub(crate) struct WorkLimit<'a> {
    budget: &'a Budget,
    left: u64,
    /// Whether the budget, as against an allowance, has stopped anything.
    pub(crate) stopped: bool,
}

impl<'a> WorkLimit<'a> {
    /// Limited only by `budget`, until [`Self::renew`].
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, left: u64::MAX, stopped: false }
    }

    /// Starts a search with a whole allowance, or with room to pass twice over `log`.
    pub(crate) fn renew(&mut self, log: &Log) {
        self.left = ALLOWANCE.max(3 * log.observations.len() as u64);
    }

    /// Pays for tallying so many frames and then solving.
    pub(crate) fn spend(&mut self, model: &Model, frames: usize) -> Result<(), Stopped> {
        self.budget.check().inspect_err(|_| self.stopped = true)?;
        let amount = (frames + FRAMES_PER_SOLVE) * model.expectations.len();
        self.left = self.left.checked_sub(amount as u64).ok_or(Stopped)?;
        Ok(())
    }

    /// Every explanation of `log` under `model`, by the value at its first frame.
    pub(crate) fn solve(&mut self, model: &Model, log: &Log) -> Result<Option<Solution>, Stopped> {
        self.spend(model, log.len())?;
        Ok(Solution::find(model, &mut Tally::of(model, log, log.moments[0] as i64)))
    }
}
