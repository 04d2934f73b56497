//! Sharing a loop with threads that have nothing to do.
//!
//! There is no fixed level at which work is divided. Any loop over guesses that has run for a while
//! takes on a helper if one is spare, and a thread that waits for its helper counts as spare. Work
//! thus moves to wherever the search is deepest, be there ten thousand openings or one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use certes_core::Stopped;

use crate::worker::Worker;

/// About twice what it takes to start a thread. Four times as much left a core idle 5% longer.
const WORTH_SHARING: u64 = 50_000;

/// One turn of a shared loop, given its index. A break ends the loop for every thread.
pub(crate) type Turn<'t> =
    dyn Fn(&mut Worker<'_>, usize) -> Result<ControlFlow<()>, Stopped> + Sync + 't;

impl Worker<'_> {
    /// Takes turns `0..count`, starting them in order, on as many threads as are spare.
    pub(crate) fn share(&mut self, count: usize, turn: &Turn<'_>) -> Result<(), Stopped> {
        self.take_turns(&AtomicUsize::new(0), count, turn)
    }

    fn take_turns(
        &mut self,
        next: &AtomicUsize,
        count: usize,
        turn: &Turn<'_>,
    ) -> Result<(), Stopped> {
        let start = self.work;
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= count {
                return Ok(());
            }
            if turn(self, index)?.is_break() {
                next.fetch_max(count, Relaxed);
            }
            let is_long = self.work - start >= WORTH_SHARING || self.cuts.eager;
            if is_long && next.load(Relaxed) + 1 < count && self.spare.try_acquire() {
                return self.take_turns_with_helper(next, count, turn);
            }
        }
    }

    fn take_turns_with_helper(
        &mut self,
        next: &AtomicUsize,
        count: usize,
        turn: &Turn<'_>,
    ) -> Result<(), Stopped> {
        let (mut helper, spare) = (self.fork(), self.spare);
        std::thread::scope(|scope| {
            let help = move || {
                let result = helper.take_turns(next, count, turn);
                spare.release();
                result.map(|()| helper.work)
            };
            let Ok(helper) = std::thread::Builder::new().spawn_scoped(scope, help) else {
                // The system has no thread to give, so the one just acquired is never given back.
                return self.take_turns(next, count, turn);
            };
            let own = self.take_turns(next, count, turn);
            spare.release();
            let helped = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            spare.acquire();
            self.work += helped?;
            own
        })
    }
}
