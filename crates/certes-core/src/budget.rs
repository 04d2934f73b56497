//! What a search may spend.
//!
//! A budget is polled, never enforced from outside: a search asks at points where what it holds is
//! true, so stopping can only make an answer less complete. Once spent, a budget stays spent.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use crate::Progress;

/// Leaves room for the input and the report inside the 2 GiB that the program promises.
const DEFAULT_MEMORY: usize = 1536 << 20;
/// More threads than any one machine has cores; beyond it their stacks alone exhaust memory.
const MAX_THREADS: usize = 256;

type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// The time, threads and memory that a search may use, and the means to watch or stop it.
///
/// Clones share the deadline and the cancellation.
#[derive(Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    threads: Option<NonZeroUsize>,
    memory: usize,
    cancel: Option<Cancel>,
    steps: Option<Arc<AtomicU64>>,
    listener: Option<Listener>,
    poll: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Budget {
    /// No time limit, every core, and 1.5 GiB of working memory.
    pub fn new() -> Self {
        Self {
            deadline: None,
            threads: None,
            memory: DEFAULT_MEMORY,
            cancel: None,
            steps: None,
            listener: None,
            poll: None,
        }
    }

    /// Stops the search `limit` from now, or at an earlier deadline if one is already set.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        self
    }

    /// Uses at most `threads` threads; 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZeroUsize::new(threads.min(MAX_THREADS));
        self
    }

    /// Keeps the search's tables and caches to about `bytes`.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Stops the search when `cancel` is cancelled.
    #[must_use]
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.cancel = Some(cancel.clone());
        self
    }

    /// Calls `listener` now and then, from any of the search's threads.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Calls `poll` whenever a search asks whether to stop, which may be every few microseconds and
    /// on any of its threads. A caller with no thread to spare can throw a [`Cancel`] from there.
    #[must_use]
    pub fn on_check(mut self, poll: impl Fn() + Send + Sync + 'static) -> Self {
        self.poll = Some(Arc::new(poll));
        self
    }
}

/// The side of a budget that searches and their tests use.
impl Budget {
    /// Stops the search after `steps` checks or ticks: a cancellation that a test can repeat.
    #[must_use]
    pub fn step_limit(mut self, steps: u64) -> Self {
        self.steps = Some(Arc::new(AtomicU64::new(steps)));
        self
    }

    /// Fails once the search must stop. It reads the clock, so hot loops use [`Self::ticker`].
    pub fn check(&self) -> Result<(), Stopped> {
        if let Some(poll) = &self.poll {
            poll();
        }
        let spent = self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            || self.steps.as_ref().is_some_and(|steps| {
                steps.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err()
            })
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if spent { Err(Stopped) } else { Ok(()) }
    }

    /// Whether there is a step limit, for which every tick must be counted.
    pub(crate) fn counts_steps(&self) -> bool {
        self.steps.is_some()
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// How many threads to use; at least one.
    pub fn thread_count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(|| *CORES.get_or_init(cores), NonZeroUsize::get)
    }

    /// The bytes that tables and caches may take.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Tells the listener, if any; `progress` is not evaluated otherwise.
    pub fn report(&self, progress: impl FnOnce() -> Progress) {
        if let Some(listener) = &self.listener {
            listener(&progress());
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_left", &self.time_left())
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// A switch that stops searches from another thread. Clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this switch to return what it has.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The budget ran out. Searches pass it upwards with `?` and turn it into an unfinished report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;
