//! One thread's state in a search, and what all its threads share.
//!
//! Threads share only the cache, whose facts are true whoever proved them. Invariant: a key holds all
//! that a position's cost depends on: its secrets and, in hard mode, the demands on its guesses.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use certes_core::{Budget, Stopped, Ticker};

use crate::bounds::{Branching, Cost, Left, NEVER};
use crate::cache::{Cache, Known, spell};
use crate::evidence::{Claim, Evidence};
use crate::pool::{Node, Pool, Table};
use crate::rules::{Block, Mode, Rules};
use crate::split::Split;
use crate::task::{Cuts, Objective};
use crate::{kernels, weights};

/// Sizes of parts are counted once a set is this many times its branching. Below that, good guesses
/// leave no part beyond the first knee.
pub(crate) const CROWDED: u32 = 3;
/// A scan of fewer blocks than this is quicker than a visit to the cache.
const WORTH_CACHING: usize = 400;
/// Units of work, of a nanosecond or two each, in one tick of the budget.
const WORK_PER_TICK: u64 = 256;

/// The patience with which a search begins where dominated guesses are not common.
const SCEPTICAL: u64 = 64;

/// Whether to expect many dominated guesses. Wordle has them, and games with few replies hardly do.
pub(crate) fn expects_dominance(rules: &dyn Rules) -> bool {
    rules.labels().is_none_or(|labels| labels > kernels::FEW_LABELS)
}

/// How many more threads may run. It is briefly negative while a waiting thread resumes.
pub(crate) struct SpareThreads(AtomicIsize);

impl SpareThreads {
    pub(crate) fn new(threads: usize) -> Self {
        Self(AtomicIsize::new(threads as isize - 1))
    }

    pub(crate) fn try_acquire(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |spare| (spare > 0).then(|| spare - 1)).is_ok()
    }

    pub(crate) fn acquire(&self) {
        self.0.fetch_sub(1, Relaxed);
    }

    pub(crate) fn release(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}

/// Buffers that scans reuse.
#[derive(Default)]
pub(crate) struct Scratch {
    pub sizes: Vec<Block>,
    pub saved: Vec<u8>,
}

/// What all the threads of one search share.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub rules: &'a dyn Rules,
    pub objective: Objective,
    /// The secrets' weights, if they have any and the objective heeds them.
    pub weights: Option<&'a [Cost]>,
    pub cuts: Cuts,
    /// Try only so many guesses at each position. Values are then merely those of good strategies.
    pub width: usize,
    /// The number of guesses made before one that is imposed, and so may tell nothing.
    pub imposed: Option<usize>,
    pub cache: &'a Cache,
    pub spare: &'a SpareThreads,
    pub budget: &'a Budget,
}

/// One thread of a search.
pub(crate) struct Worker<'a> {
    setting: Setting<'a>,
    pub mode: Mode,
    /// The guesses that lead to the position in hand.
    pub made: Vec<u32>,
    pub work: u64,
    /// How many times its cost a search must have spent before it drops dominated guesses.
    pub patience: u64,
    pub scratch: Scratch,
    ticker: Ticker<'a>,
    pub splits: Vec<Split>,
    /// If it is wanted, every floor that a checker could not find for itself.
    pub evidence: Option<Evidence>,
    key: Vec<u8>,
    /// If mirror images share their cache entries, the last secret.
    mirror: Option<u32>,
}

impl<'a> std::ops::Deref for Worker<'a> {
    type Target = Setting<'a>;

    fn deref(&self) -> &Setting<'a> {
        &self.setting
    }
}

impl<'a> Worker<'a> {
    pub(crate) fn new(setting: Setting<'a>, made: &[u32]) -> Self {
        Self {
            setting,
            mode: setting.rules.mode(),
            made: made.to_vec(),
            work: 0,
            patience: if expects_dominance(setting.rules) { 1 } else { SCEPTICAL },
            scratch: Scratch::default(),
            ticker: setting.budget.ticker(),
            splits: Vec::new(),
            evidence: None,
            key: Vec::new(),
            mirror: (setting.rules.is_mirrored() && setting.cuts.symmetry)
                .then(|| setting.rules.secret_count() as u32 - 1),
        }
    }

    /// A worker for another thread, at the same position.
    pub(crate) fn fork(&self) -> Self {
        Self { patience: self.patience, ..Self::new(self.setting, &self.made) }
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.work += work as u64;
        self.ticker.spend(work as u64 / WORK_PER_TICK + 1)
    }

    /// Looks at the budget now and then, for work that is no part of the search proper.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Stopped> {
        self.ticker.tick()
    }

    /// What a total counts for under the objective.
    #[inline]
    pub(crate) fn cost(&self, total: Cost) -> Cost {
        if total >= NEVER {
            NEVER
        } else if self.objective == Objective::Total {
            total
        } else {
            0
        }
    }

    /// The weight of the secrets of `node`.
    #[inline]
    pub(crate) fn weight(&self, node: Node<'_>) -> Cost {
        weights::sum(node, self.weights)
    }

    /// The counting bound for `node`.
    #[inline]
    pub(crate) fn counted_at(&self, node: Node<'_>) -> Cost {
        match self.weights {
            Some(weights) => weights::floor(weights::of(node, weights), node.branching, node.left),
            None => self.counted(node.branching, node.size(), node.left),
        }
    }

    /// The counting bound for `size` secrets without weights.
    #[inline]
    pub(crate) fn counted(&self, branching: Branching, size: u32, left: Left) -> Cost {
        let branching = if self.cuts.counting { branching } else { Branching::at_most(size) };
        self.cost(branching.floor(size, left))
    }

    /// Calls `work` on `node`, moved to a new pool if its guesses differ or its pool has no table.
    pub(crate) fn with_own_pool<T>(
        &mut self,
        node: Node<'_>,
        work: impl FnOnce(&mut Self, Node<'_>) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let same_guesses = match self.mode {
            Mode::Free => true,
            Mode::Consistent => node.rows.len() == node.pool.guesses.len(),
            Mode::Hard => {
                self.key.clear();
                self.setting.rules.demands(
                    &self.made,
                    node.pool.guess(node.rows[0]),
                    &mut self.key,
                );
                self.key == node.pool.demands
            }
        };
        if same_guesses && node.pool.table.is_some() {
            return work(self, node);
        }
        let mut pool = Pool::at(self.rules, &self.made, node.secrets());
        pool.tabulate(
            self.rules,
            self.budget.memory() / 8 / self.budget.thread_count(),
            self.budget,
        )?;
        self.spend(
            pool.guesses.len() + pool.table.as_ref().map_or(0, |table| 8 * table.blocks.len()),
        )?;
        work(self, Node { pool: &pool, rows: &pool.all_rows(), ..node })
    }

    /// What the cache knows about `node`.
    pub(crate) fn look_up(&mut self, node: Node<'_>) -> Option<Known> {
        self.spell_key(node).and_then(|left| self.cache.get(&self.key, left))
    }

    /// Caches what a search of `node` found, having begun from the floor `given`.
    pub(crate) fn remember(&mut self, node: Node<'_>, mut known: Known, given: Cost) {
        let Some(left) = self.spell_key(node) else { return };
        if let Some(evidence) = &mut self.evidence {
            // Every cached floor must be claimed, or be one of the 2n or less that a checker finds
            // unaided. One that was merely given may rest on this parent's branching.
            if known.floor <= given && !known.exact {
                known.floor = 0;
            }
            let cached = self.setting.cache.get(&self.key, left).map_or(0, |known| known.floor);
            if known.floor > cached.max(2 * Cost::from(node.size())) {
                let secret = node.pool.guess(node.rows[0]);
                evidence.push(
                    &self.key,
                    left,
                    Claim { made: &self.made, secret, floor: known.floor },
                );
            }
        }
        self.cache.put(&self.key, left, known);
    }

    /// Puts the key of `node` in `self.key`, unless it is not to be cached.
    fn spell_key(&mut self, node: Node<'_>) -> Option<Left> {
        let is_cheap = |table: &Table| {
            node.rows.len() * table.width < WORTH_CACHING
                && node.size() < CROWDED * node.branching.most()
        };
        let is_cheap = self.mode == Mode::Free && node.pool.table.as_ref().is_some_and(is_cheap);
        if !self.cuts.cache || (is_cheap && !self.cuts.eager && self.evidence.is_none()) {
            return None;
        }
        let secrets = node.rows.iter().map(|&row| node.pool.guess(row));
        // Of a position and its mirror image, spell the one whose two ends are lower.
        let ends = node.pool.guess(node.rows[0]) + node.pool.guess(node.rows[node.rows.len() - 1]);
        match self.mirror.filter(|&last| ends > last) {
            Some(last) => spell(secrets.rev().map(|secret| last - secret), &mut self.key),
            None => spell(secrets, &mut self.key),
        }
        if self.mode == Mode::Hard {
            self.setting.rules.demands(&self.made, node.pool.guess(node.rows[0]), &mut self.key);
        }
        Some(node.left.for_size(node.size()))
    }
}
