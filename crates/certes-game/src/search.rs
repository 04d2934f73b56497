//! Branch and bound over sets of secrets.
//!
//! The question asked of a position is always "what is your least total, if it is under this
//! ceiling?" A guess is tried by splitting the secrets and giving each part a floor. The floors are
//! raised in stages, every part at one stage before any at the next, and the guess is dropped as
//! soon as they add up to the ceiling:
//!
//! 1. count ([`Branching::floor`](super::bounds::Branching::floor));
//! 2. close small parts by trying their own secrets, and look in the cache;
//! 3. look one guess ahead (the scan);
//! 4. search, asking each part for its share of the shortfall and then for all that is left of it.
//!
//! Invariant: every value returned or cached is a lower bound on the least cost, and one under the
//! ceiling is the least cost. Values therefore never depend on order, threads or what was cached.
//!
//! To ask only whether a limit can be met, the same search runs with every possible cost taken as 0.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use certes_core::Stopped;

use crate::bounds::{Cost, Left, NEVER, estimate};
use crate::cache::Known;
use crate::pool::Node;
use crate::rules::Mode;
use crate::scan::{Candidate, Scan, Want};
use crate::split::Stage;
use crate::task::{MAX_TURNS, Objective};
use crate::weights::{self, Mass};
use crate::worker::Worker;

/// The most guesses that are put in the order of their estimates, rather than of their bounds.
const MAX_REFINED: usize = 32;
/// A set has one guess so ordered for every this many secrets, since small sets gain little by it.
const SECRETS_PER_REFINED: usize = 8;
/// Fewer guesses than this are tried sooner than a position's symmetries are found.
const WORTH_SYMMETRY: usize = 8;

impl Worker<'_> {
    /// The least cost of `node` if it is under `ceiling`, and otherwise a floor at or above that.
    pub(crate) fn solve(&mut self, node: Node<'_>, ceiling: Cost) -> Result<Cost, Stopped> {
        let floor = self.counted_at(node);
        if node.size() <= 2 {
            return Ok(floor);
        }
        let (floor, stage) = self.recall(node, floor);
        if stage == Stage::Exact || floor >= ceiling {
            return Ok(floor);
        }
        self.search(node, None, floor, ceiling)
    }

    /// As [`Self::solve`], for three or more secrets whose cost is known to be at least `floor`.
    /// An `earlier` scan of it, under at least this ceiling, saves making another.
    pub(crate) fn search(
        &mut self,
        node: Node<'_>,
        earlier: Option<&Scan>,
        floor: Cost,
        ceiling: Cost,
    ) -> Result<Cost, Stopped> {
        if self.made.len() >= MAX_TURNS as usize {
            return Err(Stopped);
        }
        let cost = match earlier {
            Some(scan) => self.expand(node, scan, floor, ceiling)?,
            None => self.with_own_pool(node, |this, node| {
                let (known, scan) = this.look_ahead(node, ceiling, Want::Every)?;
                if known.exact || known.floor >= ceiling {
                    return Ok(known.floor);
                }
                this.expand(node, &scan, floor.max(known.floor), ceiling)
            })?,
        };
        // Past any cost that a strategy can have, failing means that there is none.
        let is_impossible = cost >= ceiling && ceiling > self.cost(NEVER / 2);
        let cost = if is_impossible { NEVER } else { cost };
        self.remember(node, Known { floor: cost, exact: cost < ceiling }, floor);
        Ok(cost)
    }

    /// The total that a guess's bound must be under, for the guess to cost less than `ceiling`.
    pub(crate) fn bound_ceiling(&self, node: Node<'_>, ceiling: Cost) -> Cost {
        if !self.cuts.look_ahead {
            return NEVER;
        }
        let ceiling =
            if self.objective == Objective::Worst && ceiling > 0 { NEVER } else { ceiling };
        // With two guesses left, only one that separates every secret will do.
        if node.left == Left(2) { ceiling.min(2 * self.weight(node) + 1) } else { ceiling }
    }

    /// What one scan shows about `node`.
    pub(crate) fn look_ahead(
        &mut self,
        node: Node<'_>,
        ceiling: Cost,
        want: Want,
    ) -> Result<(Known, Scan), Stopped> {
        let ceiling = self.bound_ceiling(node, ceiling);
        let mut scan = self.scan(node, ceiling, want)?;
        scan.branching = scan.branching.within(node.branching);
        let total = scan.floor.max(match self.weights {
            Some(_) => self.counted_at(node),
            None => scan.branching.floor(node.size(), node.left),
        });
        // Without weights, a bound of 2n or less comes from a guess that leaves at most one pair.
        let is_attained = match self.weights {
            Some(_) => scan.is_attained,
            None => total <= 2 * Cost::from(node.size()),
        };
        let exact = self.cuts.closing && is_attained && total < ceiling;
        let known = Known { floor: self.cost(total), exact };
        Ok((if self.cuts.look_ahead { known } else { Known::default() }, scan))
    }

    /// Tries the few most promising guesses, and then whichever others still have a chance. Listing
    /// those is a large part of the work, and there are far fewer once the ceiling has come down.
    fn expand(
        &mut self,
        node: Node<'_>,
        scan: &Scan,
        floor: Cost,
        ceiling: Cost,
    ) -> Result<Cost, Stopped> {
        let node = Node { branching: scan.branching, ..node };
        let (candidates, rest) = self.promising(node, scan, self.bound_ceiling(node, ceiling))?;
        let best = self.try_candidates(node, candidates, floor, ceiling)?;
        let end = self.bound_ceiling(node, best);
        if best <= floor || end <= rest || self.width < usize::MAX {
            return Ok(best);
        }
        let mut candidates = scan.candidates(node, rest..end);
        self.drop_symmetric(node, &mut candidates, |candidate| candidate.column)?;
        candidates.sort_by_key(|candidate| candidate.floor);
        self.try_candidates(node, candidates, floor, best)
    }

    /// The guesses to try first, in order, and the bound from which the others begin.
    pub(crate) fn promising(
        &mut self,
        node: Node<'_>,
        scan: &Scan,
        ceiling: Cost,
    ) -> Result<(Vec<Candidate>, Cost), Stopped> {
        let refined = match self.width {
            usize::MAX => (node.rows.len() / SECRETS_PER_REFINED).min(MAX_REFINED),
            width => MAX_REFINED.max(2 * width),
        };
        let mut margin = if scan.has_estimates() { NEVER } else { 1 + self.weight(node) / 32 };
        let (mut candidates, end) = loop {
            let end = ceiling.min(scan.floor + margin);
            let candidates = scan.candidates(node, 0..end);
            if candidates.len() >= refined || end == ceiling {
                break (candidates, end);
            }
            margin *= 2;
        };
        self.drop_symmetric(node, &mut candidates, |candidate| candidate.column)?;
        candidates.sort_by_key(|candidate| (candidate.estimate, candidate.floor));
        let refined = refined.min(candidates.len());
        self.sort_by_estimate(node, &mut candidates[..refined])?;
        candidates.truncate(self.width);
        Ok((candidates, end))
    }

    /// Keeps the first guess of each orbit.
    pub(crate) fn drop_symmetric<T>(
        &mut self,
        node: Node<'_>,
        items: &mut Vec<T>,
        column: impl Fn(&T) -> u32,
    ) -> Result<(), Stopped> {
        if self.cuts.symmetry
            && (items.len() >= WORTH_SYMMETRY || self.cuts.eager)
            && let Some(mut is_first) = self.rules.orbits(&self.made, &node.secrets())
        {
            let mut going = Ok(());
            items.retain(|item| {
                going = going.and_then(|()| self.tick());
                going.is_ok() && is_first(node.pool.guess(column(item)))
            });
            return going;
        }
        Ok(())
    }

    /// Sorts by estimate, keeping the order of equals.
    pub(crate) fn sort_by_estimate(
        &mut self,
        node: Node<'_>,
        candidates: &mut [Candidate],
    ) -> Result<(), Stopped> {
        if candidates.len() < 2 {
            return Ok(());
        }
        let mut split = self.splits.pop().unwrap_or_default();
        for candidate in candidates.iter_mut().filter(|candidate| candidate.estimate == 0) {
            self.tick()?;
            split.measure(self.rules, node, candidate.column);
            candidate.estimate = match self.weights {
                None => split.parts.iter().map(|part| estimate(part.size)).sum(),
                Some(weights) => {
                    split.gather(node);
                    let mass = |&part| {
                        let mut mass = Mass::default();
                        weights::of(split.child(node, part), weights)
                            .for_each(|weight| mass.add(weight));
                        mass
                    };
                    let won = weights::won(node, weights, candidate.column);
                    weights::estimate_of(
                        split.parts.iter().map(mass).chain([Mass { sum: won, heaviest: won }]),
                        won,
                    )
                }
            };
        }
        self.splits.push(split);
        candidates.sort_by_key(|candidate| candidate.estimate);
        Ok(())
    }

    /// Tries guesses in turn. Once that has cost as much as it would to drop the dominated ones,
    /// drops them, and goes on in the smaller pool.
    fn try_candidates(
        &mut self,
        node: Node<'_>,
        mut candidates: Vec<Candidate>,
        floor: Cost,
        ceiling: Cost,
    ) -> Result<Cost, Stopped> {
        let may_drop = self.cuts.dominance && self.mode == Mode::Free && self.width == usize::MAX;
        let Some(table) = node.kernel_table().filter(|_| may_drop) else {
            return self.least_of(node, &candidates, floor, ceiling);
        };
        let patience =
            if self.cuts.eager { 0 } else { self.patience * Self::cost_of_dominance(node) };
        let (start, mut best, mut tried) = (self.work, ceiling, 0);
        // A patient search takes guesses in batches, which other threads can help with.
        while self.work - start < patience && tried < candidates.len() && best > floor {
            let batch = &candidates[tried..candidates.len().min(2 * tried + 8)];
            best = self.least_of(node, batch, floor, best)?;
            tried += batch.len();
        }
        candidates.drain(..tried);
        let end = self.bound_ceiling(node, best);
        candidates.retain(|candidate| candidate.floor < end);
        if best <= floor || candidates.len() <= tried {
            return self.least_of(node, &candidates, floor, best);
        }
        let (pool, moved) = self.undominated(node, table)?;
        let moved = |candidate: &Candidate| {
            Some(Candidate { column: moved[candidate.column as usize]?, ..*candidate })
        };
        let candidates: Vec<Candidate> = candidates.iter().filter_map(moved).collect();
        self.least_of(
            Node { pool: &pool, rows: &pool.all_rows(), ..node },
            &candidates,
            floor,
            best,
        )
    }

    /// The least cost of any of `candidates`, or `ceiling` if that is less. None is under `floor`.
    fn least_of(
        &mut self,
        node: Node<'_>,
        candidates: &[Candidate],
        floor: Cost,
        ceiling: Cost,
    ) -> Result<Cost, Stopped> {
        let best = AtomicU64::new(ceiling);
        self.share(candidates.len(), &|worker, index| {
            let (candidate, ceiling) = (candidates[index], best.load(Relaxed));
            if ceiling <= floor {
                return Ok(Break(()));
            }
            if candidate.floor < worker.bound_ceiling(node, ceiling) {
                best.fetch_min(worker.attempt(node, candidate.column, ceiling)?, Relaxed);
            }
            Ok(Continue(()))
        })?;
        Ok(best.into_inner())
    }
}
