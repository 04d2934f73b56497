//! Branch and bound over sets of secrets.
//!
//! The question asked of a position is always "what is your least total, if it is under this
//! ceiling?" A guess is tried by splitting the secrets and giving each part a floor. The floors are
//! raised in stages, every part at one stage before any at the next, and the guess is dropped as
//! soon as they add up to the ceiling:
//!
//! 1. count ([`Spread::floor`](super::bounds::Spread::floor));
//! 2. close small parts by trying their own secrets, and look in the cache;
//! 3. look one guess ahead (the scan);
//! 4. search, giving each part only the slack that the others leave.
//!
//! Invariant: every value returned or cached is a lower bound on the least cost, and one under the
//! ceiling is the least cost. Values therefore never depend on order, threads or what was cached.
//!
//! To ask only whether a limit can be met, the same search runs with every possible cost taken as 0.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use certes_core::{Budget, Stopped, Ticker};
use rustc_hash::FxHashSet;

use super::bounds::{Left, NEVER, Spread, estimate};
use super::cache::{Cache, Known, spell};
use super::crew::Crew;
use super::pool::{Node, Pool};
use super::scan::{Pick, Scratch};
use super::split::{Split, Stage};
use super::{Cuts, LONGEST_GAME, Mode, Objective, Rules};

/// How many of the guesses with the best bounds are put in the order of their estimates.
const REFINED: usize = 32;
/// Fewer guesses than this are tried sooner than a position's symmetries are found.
const WORTH_SYMMETRY: usize = 6;
/// A scan of fewer blocks than this is quicker than a visit to the cache.
const WORTH_CACHING: usize = 400;
/// Units of work, of a nanosecond or two each, in one tick of the budget.
const WORK_PER_TICK: u64 = 256;

/// What all the threads of one search share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub rules: &'a dyn Rules,
    pub objective: Objective,
    pub cuts: Cuts,
    /// Try only so many guesses at each position. Values are then merely those of good strategies.
    pub width: usize,
    pub cache: &'a Cache,
    pub crew: &'a Crew,
    pub budget: &'a Budget,
}

/// One thread of a search.
pub(super) struct Worker<'a> {
    setting: Setting<'a>,
    mode: Mode,
    /// The guesses that lead to the position in hand.
    pub made: Vec<u32>,
    pub work: u64,
    pub scratch: Scratch,
    ticker: Ticker<'a>,
    splits: Vec<Split>,
    key: Vec<u8>,
}

impl<'a> std::ops::Deref for Worker<'a> {
    type Target = Setting<'a>;

    fn deref(&self) -> &Setting<'a> {
        &self.setting
    }
}

impl<'a> Worker<'a> {
    pub(super) fn new(setting: Setting<'a>, made: &[u32]) -> Self {
        Self {
            setting,
            mode: setting.rules.mode(),
            made: made.to_vec(),
            work: 0,
            scratch: Scratch::default(),
            ticker: setting.budget.ticker(),
            splits: Vec::new(),
            key: Vec::new(),
        }
    }

    /// A worker for another thread, at the same position.
    pub(super) fn twin(&self) -> Self {
        Self::new(self.setting, &self.made)
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.work += work as u64;
        self.ticker.spend(work as u64 / WORK_PER_TICK + 1)
    }

    /// What a total counts for under the objective.
    #[inline]
    pub(super) fn cost(&self, total: u32) -> u32 {
        if total >= NEVER {
            NEVER
        } else if self.objective == Objective::Total {
            total
        } else {
            0
        }
    }

    /// The counting bound for `size` secrets.
    #[inline]
    fn counted(&self, spread: Spread, size: u32, left: Left) -> u32 {
        let spread = if self.cuts.counting { spread } else { Spread::at_most(size) };
        self.cost(spread.floor(size, left))
    }

    /// The least cost of `node` if it is under `ceiling`, and otherwise a floor at or above that.
    pub(super) fn solve(&mut self, node: Node<'_>, ceiling: u32) -> Result<u32, Stopped> {
        let floor = self.counted(node.spread, node.size(), node.left);
        if node.size() <= 2 {
            return Ok(floor);
        }
        let (floor, stage) = self.recall(node, floor);
        if stage == Stage::Exact || floor >= ceiling {
            return Ok(floor);
        }
        self.search(node, floor, ceiling)
    }

    /// As [`Self::solve`], for three or more secrets whose cost is known to be at least `floor`.
    fn search(&mut self, node: Node<'_>, floor: u32, ceiling: u32) -> Result<u32, Stopped> {
        if self.made.len() >= LONGEST_GAME as usize {
            return Err(Stopped);
        }
        let cost = self.with_own_pool(node, |this, node| {
            let mut picks = Vec::new();
            let (known, spread) = this.look_ahead(node, ceiling, Some(&mut picks))?;
            if known.exact || known.floor >= ceiling {
                return Ok(known.floor);
            }
            let node = Node { spread, ..node };
            this.order(node, &mut picks);
            this.try_picks(node, picks, floor.max(known.floor), ceiling)
        })?;
        // Past any cost that a strategy can have, failing means that there is none.
        let is_impossible = cost >= ceiling && ceiling > self.cost(NEVER / 2);
        let cost = if is_impossible { NEVER } else { cost };
        self.remember(node, Known { floor: cost, exact: cost < ceiling });
        Ok(cost)
    }

    /// Calls `work` on `node`, moved to a new pool if its guesses differ or its pool has no table.
    pub(super) fn with_own_pool<T>(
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
        let mut pool = match self.mode {
            Mode::Free => Pool::new(node.secrets(), &node.pool.guesses),
            _ => Pool::at(self.rules, &self.made, node.secrets()),
        };
        pool.tabulate(self.rules, self.budget.memory() / 8 / self.budget.thread_count());
        self.spend(
            pool.guesses.len() + pool.table.as_ref().map_or(0, |table| 8 * table.blocks.len()),
        )?;
        work(self, Node { pool: &pool, rows: &pool.all_rows(), ..node })
    }

    /// What one scan shows about `node`, and its spread.
    pub(super) fn look_ahead(
        &mut self,
        node: Node<'_>,
        ceiling: u32,
        picks: Option<&mut Vec<Pick>>,
    ) -> Result<(Known, Spread), Stopped> {
        let size = node.size();
        let mut ceiling = if self.objective == Objective::Total { ceiling } else { NEVER };
        if node.left == Left(2) {
            // Only a guess that separates every secret will do.
            ceiling = ceiling.min(2 * size + 1);
        }
        if !self.cuts.look_ahead {
            if let Some(picks) = picks {
                self.scan(node, NEVER, Some(picks))?;
                picks.iter_mut().for_each(|pick| pick.floor = 0);
            }
            return Ok((Known::default(), node.spread));
        }
        let scan = self.scan(node, ceiling, picks)?;
        let spread = scan.spread.within(node.spread);
        let total = scan.floor.max(spread.floor(size, node.left));
        // A bound of 2n or less comes from a guess that leaves at most one pair.
        let exact = self.cuts.closing && total <= 2 * size && total < ceiling;
        Ok((Known { floor: self.cost(total), exact }, spread))
    }

    /// Keeps one guess of each orbit, and puts the most promising first.
    pub(super) fn order(&mut self, node: Node<'_>, picks: &mut Vec<Pick>) {
        self.drop_symmetric(node, picks);
        picks.sort_by_key(|pick| (pick.estimate, pick.floor));
        let refined = picks.len().min(REFINED.max(self.width.min(REFINED) * 4));
        self.sort_by_estimate(node, &mut picks[..refined]);
        picks.truncate(self.width);
    }

    /// Keeps the first guess of each orbit.
    pub(super) fn drop_symmetric(&mut self, node: Node<'_>, picks: &mut Vec<Pick>) {
        if self.cuts.symmetry
            && (picks.len() >= WORTH_SYMMETRY || self.cuts.eager)
            && let Some(orbit) = self.rules.orbits(&self.made, &node.secrets())
        {
            let mut seen = FxHashSet::default();
            picks.retain(|pick| seen.insert(orbit(node.pool.guess(pick.column))));
        }
    }

    /// Sorts by estimate, keeping the order of equals.
    pub(super) fn sort_by_estimate(&mut self, node: Node<'_>, picks: &mut [Pick]) {
        let mut split = self.splits.pop().unwrap_or_default();
        for pick in picks.iter_mut().filter(|pick| pick.estimate == 0) {
            split.measure(self.rules, node, pick.column);
            pick.estimate = split.parts.iter().map(|part| estimate(part.size)).sum();
        }
        self.splits.push(split);
        picks.sort_by_key(|pick| pick.estimate);
    }

    /// Tries guesses in turn. Once that has cost as much as it would to drop the dominated ones,
    /// drops them, and goes on in the smaller pool.
    fn try_picks(
        &mut self,
        node: Node<'_>,
        mut picks: Vec<Pick>,
        floor: u32,
        ceiling: u32,
    ) -> Result<u32, Stopped> {
        let may_drop = self.cuts.dominance && self.mode == Mode::Free && self.width == usize::MAX;
        let Some(table) = node.pool.table.as_ref().filter(|_| may_drop) else {
            return self.least_of(node, &picks, floor, ceiling);
        };
        let patience = if self.cuts.eager { 0 } else { Self::cost_of_dominance(node) };
        let (start, mut best, mut tried) = (self.work, ceiling, 0);
        while self.work - start < patience {
            if tried == picks.len() || best <= floor {
                return Ok(best);
            }
            if self.cost(picks[tried].floor) < best {
                best = best.min(self.attempt(node, picks[tried].column, best)?);
            }
            tried += 1;
        }
        picks.drain(..tried);
        picks.retain(|pick| self.cost(pick.floor) < best);
        if best <= floor || picks.len() < tried {
            return self.least_of(node, &picks, floor, best);
        }
        let (pool, moved) = self.undominated(node, table)?;
        let moved = |pick: &Pick| Some(Pick { column: moved[pick.column as usize]?, ..*pick });
        let picks: Vec<Pick> = picks.iter().filter_map(moved).collect();
        self.least_of(Node { pool: &pool, rows: &pool.all_rows(), ..node }, &picks, floor, best)
    }

    /// The least cost of any of `picks`, or `ceiling` if that is less. None is under `floor`.
    fn least_of(
        &mut self,
        node: Node<'_>,
        picks: &[Pick],
        floor: u32,
        ceiling: u32,
    ) -> Result<u32, Stopped> {
        let best = AtomicU32::new(ceiling);
        self.share(picks.len(), &|worker, index| {
            let (pick, ceiling) = (picks[index], best.load(Relaxed));
            if ceiling <= floor {
                return Ok(Break(()));
            }
            if worker.cost(pick.floor) < ceiling {
                best.fetch_min(worker.attempt(node, pick.column, ceiling)?, Relaxed);
            }
            Ok(Continue(()))
        })?;
        Ok(best.into_inner())
    }

    /// As [`Self::solve`], when the guess in `column` is made first.
    pub(super) fn attempt(
        &mut self,
        node: Node<'_>,
        column: u32,
        ceiling: u32,
    ) -> Result<u32, Stopped> {
        let mut floor = 0;
        self.raise(node, column, ceiling, &mut floor)?;
        Ok(floor)
    }

    /// As [`Self::attempt`], but `floor` is a lower bound even if the search is stopped.
    pub(super) fn raise(
        &mut self,
        node: Node<'_>,
        column: u32,
        ceiling: u32,
        floor: &mut u32,
    ) -> Result<(), Stopped> {
        self.spend(2 * node.rows.len())?;
        let mut split = self.splits.pop().unwrap_or_default();
        split.measure(self.rules, node, column);
        *floor = if split.is_useless(node) || node.left == Left(0) {
            NEVER
        } else {
            self.cost(node.size())
        };
        for part in &mut split.parts {
            part.floor = self.counted(node.spread, part.size, node.left.after_guess());
            *floor = (*floor + part.floor).min(NEVER);
        }
        let mut result = Ok(());
        if *floor < ceiling {
            split.gather(node);
            self.made.push(node.pool.guess(column));
            result = self.raise_parts(node, &mut split, ceiling, floor);
            self.made.pop();
        }
        self.splits.push(split);
        result
    }

    fn raise_parts(
        &mut self,
        node: Node<'_>,
        split: &mut Split,
        ceiling: u32,
        total: &mut u32,
    ) -> Result<(), Stopped> {
        split.parts.retain(|part| part.size > 2);
        split.parts.sort_unstable_by_key(|part| std::cmp::Reverse(part.size));
        let count = split.parts.len();
        for step in [Step::Recall, Step::Scan, Step::Search] {
            for index in 0..count {
                let smallest_first = step == Step::Search && self.objective == Objective::Total;
                let index = if smallest_first { count - 1 - index } else { index };
                let part = split.parts[index];
                let (child, slack) = (split.child(node, part), ceiling - *total + part.floor);
                let (floor, stage) = match (step, part.stage) {
                    (Step::Recall, _) => self.recall(child, part.floor),
                    (Step::Scan, Stage::Counted) if self.objective == Objective::Total => {
                        self.scan_part(child, part.floor, slack)?
                    }
                    (Step::Scan, _) | (_, Stage::Exact) => continue,
                    (Step::Search, _) => (self.search(child, part.floor, slack)?, Stage::Exact),
                };
                let floor = floor.max(part.floor);
                *total = (*total - part.floor + floor).min(NEVER);
                if *total >= ceiling {
                    return Ok(());
                }
                (split.parts[index].floor, split.parts[index].stage) = (floor, stage);
            }
        }
        Ok(())
    }

    /// Raises `floor` by what costs no scan: the node's own secrets as guesses, and the cache.
    fn recall(&mut self, node: Node<'_>, mut floor: u32) -> (u32, Stage) {
        if let Some(known) = self.close(node) {
            if known.exact {
                return (known.floor, Stage::Exact);
            }
            floor = floor.max(known.floor);
        }
        match self.spell_key(node).and_then(|left| self.cache.get(&self.key, left)) {
            Some(known) if known.exact => (known.floor, Stage::Exact),
            Some(known) => (floor.max(known.floor), Stage::Scanned),
            None => (floor, Stage::Counted),
        }
    }

    /// A secret that separates all n costs 2n - 1. Failing that nothing costs under 2n, which is
    /// what a secret that leaves one pair costs.
    fn close(&mut self, node: Node<'_>) -> Option<Known> {
        let size = node.size();
        let table = node.pool.table.as_ref()?;
        if !self.cuts.closing || size > node.spread.winning + 1 || node.left < Left(2) {
            return None;
        }
        let mut allowed = u32::from(node.left > Left(2));
        let mut known = Known { floor: self.cost(2 * size), exact: false };
        for &column in node.rows {
            let (mut seen, mut repeats) = ([0_u64; 4], 0);
            for &row in node.rows {
                let label = table.label(row, column);
                let word = &mut seen[usize::from(label / 64)];
                repeats += (*word >> (label % 64) & 1) as u32;
                *word |= 1 << (label % 64);
            }
            if repeats == 0 {
                return Some(Known { floor: self.cost(2 * size - 1), exact: true });
            }
            if repeats <= allowed {
                (allowed, known.exact) = (0, true);
            }
        }
        Some(known)
    }

    fn scan_part(
        &mut self,
        node: Node<'_>,
        floor: u32,
        ceiling: u32,
    ) -> Result<(u32, Stage), Stopped> {
        let (known, _) =
            self.with_own_pool(node, |this, node| this.look_ahead(node, ceiling, None))?;
        let known = Known { floor: floor.max(known.floor), ..known };
        self.remember(node, known);
        Ok((known.floor, if known.exact { Stage::Exact } else { Stage::Scanned }))
    }

    fn remember(&mut self, node: Node<'_>, known: Known) {
        if let Some(left) = self.spell_key(node) {
            self.cache.put(&self.key, left, known);
        }
    }

    /// Puts the key of `node` in `self.key`, unless it is not to be cached.
    fn spell_key(&mut self, node: Node<'_>) -> Option<Left> {
        let scan =
            node.rows.len() * node.pool.table.as_ref().map_or(WORTH_CACHING, |table| table.width);
        let is_cheap =
            scan < WORTH_CACHING && node.size() <= node.spread.most() && self.mode == Mode::Free;
        if !self.cuts.cache || (is_cheap && !self.cuts.eager) {
            return None;
        }
        spell(node, &mut self.key);
        if self.mode == Mode::Hard {
            self.setting.rules.demands(&self.made, node.pool.guess(node.rows[0]), &mut self.key);
        }
        Some(node.left.for_size(node.size()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Recall,
    Scan,
    Search,
}
