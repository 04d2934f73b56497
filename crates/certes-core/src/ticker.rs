//! Polling a budget from a hot loop.

use crate::{Budget, Stopped};

/// With units of 10 ns to 10 µs, the clock costs under 0.3% and a stop is seen within 10 ms.
const UNITS_PER_CHECK: u64 = 1024;

/// Counts one thread's work and checks the budget after every thousand or so units.
#[derive(Debug)]
pub struct Ticker<'a> {
    budget: &'a Budget,
    period: u64,
    left: u64,
}

impl Budget {
    /// A counter for one thread's hot loop, which looks at the budget only now and then.
    pub fn ticker(&self) -> Ticker<'_> {
        Ticker {
            budget: self,
            period: if self.counts_steps() { 0 } else { UNITS_PER_CHECK },
            left: 0,
        }
    }
}

impl Ticker<'_> {
    /// Counts one unit of work.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.spend(1)
    }

    /// Counts `units` of work. After a failure every later call fails too.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), Stopped> {
        if self.left > units {
            self.left -= units;
            return Ok(());
        }
        self.left = 0;
        self.budget.check()?;
        self.left = self.period;
        Ok(())
    }
}
