//! Counts work, so that the search divides its effort the same way on every run and machine.

use certes_core::Budget;

/// The work for which a first plan is still made with care after the budget has run out: about a
/// tenth of a second. There must be a plan to return, and a careless one can be far worse.
const GRACE: u64 = 60_000_000;

/// Why a piece of search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// It used the work that it was granted. It may be given more.
    Spent,
    /// Its memory is full.
    Full,
    /// The caller's budget ran out, which ends everything.
    Stopped,
}

/// A unit of work is one cell of the table looked at: a nanosecond or two.
pub(super) struct Meter<'a> {
    pub budget: &'a Budget,
    done: u64,
    limit: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { budget, done: 0, limit: u64::MAX }
    }

    pub(super) fn done(&self) -> u64 {
        self.done
    }

    /// Lets `charge` succeed for this much more work.
    pub(super) fn grant(&mut self, work: u64) {
        self.limit = self.done.saturating_add(work);
    }

    /// Counts work that cannot be interrupted.
    pub(super) fn count(&mut self, work: usize) {
        self.done += work as u64;
    }

    pub(super) fn charge(&mut self, work: usize) -> Result<(), Halt> {
        self.count(work);
        if self.done > self.limit { Err(Halt::Spent) } else { self.check() }
    }

    /// Whether the budget has run out and the grace has too.
    pub(super) fn must_hurry(&self) -> bool {
        self.done > GRACE && self.check().is_err()
    }

    pub(super) fn check(&self) -> Result<(), Halt> {
        self.budget.check().map_err(|_| Halt::Stopped)
    }
}
