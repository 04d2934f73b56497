//! Where a proof stands: the best strategy so far, and a floor under every opening.
//!
//! Each entry is true on its own, whoever proved it and under whatever ceiling. Records of one task
//! are therefore merged by taking the better strategy and the higher floors, which is all there is
//! to resuming a proof or joining its shards.

use std::sync::Arc;

use crate::bounds::{Cost, NEVER};
use crate::cache::Fact;
use crate::task::Objective;
use crate::tree::Tree;

/// A first guess, standing for all that are symmetric to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The guess.
    pub guess: u32,
    /// A lower bound on the objective for strategies that begin with it, or [`NEVER`].
    pub floor: Cost,
    /// Whether it has been shown not to improve on the best strategy, even in a tie.
    pub settled: bool,
}

/// The state of a proof, as plain data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The best strategy found.
    pub best: Option<Arc<Tree>>,
    /// Every opening, the most promising first; empty until they have been listed.
    pub openings: Vec<Opening>,
    /// What is known about the larger positions.
    pub facts: Vec<Fact>,
}

/// What has been proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The best strategy found that keeps to the limit.
    pub best: Option<Arc<Tree>>,
    /// A lower bound on the objective; [`NEVER`] if no strategy keeps to the limit.
    pub floor: Cost,
    /// How many openings there are, up to symmetry; 0 until they have been listed.
    pub openings: usize,
    /// How many of them might still do better by the objective.
    pub open: usize,
}

/// Where a strategy came from, from the least to the most trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Greedy,
    /// A narrow search, or a record.
    Unproved,
    /// The exact search of its opening.
    Exact,
}

#[derive(Clone)]
pub(crate) struct Best {
    pub tree: Arc<Tree>,
    pub total: Cost,
    pub worst: u32,
    pub origin: Origin,
}

pub(crate) struct Ledger {
    objective: Objective,
    limit: u32,
    pub best: Option<Best>,
    pub openings: Vec<Opening>,
}

impl Ledger {
    pub(crate) fn new(objective: Objective, limit: Option<u32>) -> Self {
        Self { objective, limit: limit.unwrap_or(u32::MAX), best: None, openings: Vec::new() }
    }

    /// The objective's value for the best strategy, or [`NEVER`].
    pub(crate) fn value(&self) -> Cost {
        self.best.as_ref().map_or(NEVER, |best| self.merit(best).0)
    }

    /// Lower is better.
    fn merit(&self, best: &Best) -> (Cost, u32) {
        match self.objective {
            Objective::Total => (best.total, best.worst),
            Objective::Worst => (best.worst.into(), 0),
        }
    }

    /// Keeps `tree` if it keeps to the limit and is no worse than the best. Among equals, the more
    /// trusted wins, and then the earlier opening.
    pub(crate) fn offer(&mut self, tree: Arc<Tree>, origin: Origin, weights: Option<&[Cost]>) {
        let new = Best { total: tree.total(weights), worst: tree.worst(), tree, origin };
        let rank = |best: &Best| {
            let place = self.openings.iter().position(|opening| opening.guess == best.tree.guess);
            (self.merit(best), std::cmp::Reverse(best.origin), place.unwrap_or(usize::MAX))
        };
        if new.worst <= self.limit && self.best.as_ref().is_none_or(|best| rank(&new) <= rank(best))
        {
            self.best = Some(new);
        }
    }

    /// Takes in other floors. Fails, changing nothing, if they are for other openings.
    pub(crate) fn merge(&mut self, openings: &[Opening]) -> bool {
        let guess = |opening: &Opening| opening.guess;
        if self.openings.is_empty() {
            self.openings = openings.to_vec();
        } else if !openings.is_empty()
            && !openings.iter().map(guess).eq(self.openings.iter().map(guess))
        {
            return false;
        }
        for (ours, theirs) in self.openings.iter_mut().zip(openings) {
            ours.floor = ours.floor.max(theirs.floor);
            ours.settled |= theirs.settled;
        }
        true
    }

    pub(crate) fn raise(&mut self, place: usize, floor: Cost) {
        self.openings[place].floor = self.openings[place].floor.max(floor);
    }

    /// What has been proved, given that `counted` is a floor too.
    pub(crate) fn verdict(&self, counted: Cost) -> Verdict {
        let least = self.openings.iter().map(|opening| opening.floor).min();
        let floor = least.unwrap_or(0).max(counted);
        let within_limit = |floor| {
            if self.objective == Objective::Worst && floor > self.limit.into() {
                NEVER
            } else {
                floor
            }
        };
        let is_open = |opening: &&Opening| within_limit(opening.floor.max(counted)) < self.value();
        Verdict {
            best: self.best.as_ref().map(|best| best.tree.clone()),
            floor: within_limit(floor).min(self.value()),
            openings: self.openings.len(),
            open: self.openings.iter().filter(is_open).count(),
        }
    }
}
