//! Trying one guess: raising the floors of its parts until they reach the ceiling or are exact.
//!
//! The work of proving a floor grows steeply as it nears the true cost. So rather than solving parts
//! exactly and leaving the last to make up the shortfall, each is first asked for its share of it.

use std::cmp::Reverse;

use certes_core::Stopped;

use crate::bounds::{Cost, Left, NEVER};
use crate::cache::Known;
use crate::pool::{Node, Table};
use crate::scan::{Scan, Want};
use crate::split::{Part, Split, Stage};
use crate::task::Objective;
use crate::weights;
use crate::worker::{Worker, expects_dominance};

/// The first row of a part, and its scan.
type KeptScan = (u32, Scan);

impl Worker<'_> {
    /// As [`Self::solve`], when the guess in `column` is made first.
    pub(crate) fn attempt(
        &mut self,
        node: Node<'_>,
        column: u32,
        ceiling: Cost,
    ) -> Result<Cost, Stopped> {
        let mut floor = 0;
        self.raise(node, column, ceiling, &mut floor)?;
        Ok(floor)
    }

    /// As [`Self::attempt`], but `floor` is a lower bound even if the search is stopped.
    pub(crate) fn raise(
        &mut self,
        node: Node<'_>,
        column: u32,
        ceiling: Cost,
        floor: &mut Cost,
    ) -> Result<(), Stopped> {
        self.spend(2 * node.rows.len())?;
        let mut split = self.splits.pop().unwrap_or_default();
        split.measure(self.rules, node, column);
        let is_wasted = split.is_useless(node) && self.imposed != Some(self.made.len());
        *floor =
            if is_wasted || node.left == Left(0) { NEVER } else { self.cost(self.weight(node)) };
        if self.weights.is_some() {
            split.gather(node);
            for index in 0..split.parts.len() {
                split.parts[index].floor = self.counted_at(split.child(node, split.parts[index]));
                *floor = (*floor + split.parts[index].floor).min(NEVER);
            }
        } else {
            for part in &mut split.parts {
                part.floor = self.counted(node.branching, part.size, node.left.after_guess());
                *floor = (*floor + part.floor).min(NEVER);
            }
        }
        let mut result = Ok(());
        if *floor < ceiling {
            if self.weights.is_none() {
                split.gather(node);
            }
            self.made.push(node.pool.guess(column));
            result =
                self.raise_parts(&mut Trial { node, split: &mut split, total: floor, ceiling });
            self.made.pop();
        }
        self.splits.push(split);
        result
    }

    fn raise_parts(&mut self, trial: &mut Trial<'_>) -> Result<(), Stopped> {
        trial.split.parts.retain(|part| part.size > 2);
        trial.split.parts.sort_unstable_by_key(|part| Reverse(part.size));
        trial.raise_each(|child, part, _| Ok(self.recall(child, part.floor)))?;
        let mut scans = Vec::new();
        if self.objective == Objective::Total {
            trial.raise_each(|child, part, shortfall| match part.stage {
                Stage::Counted => {
                    self.scan_part(child, part.floor, part.floor + shortfall, &mut scans)
                }
                _ => Ok((part.floor, part.stage)),
            })?;
            // Small parts are settled cheaply, and what they give is then not asked of large ones.
            trial.split.parts.reverse();
            self.ask_for_shares(trial, &scans)?;
        } else if trial.node.left > Left(3) && expects_dominance(self.rules) {
            // Where guesses are wasteful, a limit is broken by a small family of secrets that are
            // alike, and that is far cheaper to find than the largest part is to solve.
            trial.split.parts.reverse();
        }
        trial.raise_each(|child, part, shortfall| self.search_part(child, part, shortfall, &scans))
    }

    fn ask_for_shares(&mut self, trial: &mut Trial<'_>, scans: &[KeptScan]) -> Result<(), Stopped> {
        // The gap between a scan and the truth grows about in step with size, from sets of four.
        let weights = self.weights;
        let gap = |child: Node<'_>| {
            let excess = Cost::from(child.size().saturating_sub(3).max(1));
            if weights.is_none() {
                excess
            } else {
                (excess * weights::sum(child, weights)).div_ceil(child.size().into())
            }
        };
        let open = trial.split.parts.iter().filter(|part| part.stage != Stage::Exact);
        let mut gaps: Cost = open.map(|&part| gap(trial.split.child(trial.node, part))).sum();
        if trial.ceiling.saturating_sub(*trial.total) > gaps {
            // Scans are seldom short by a guess for each secret, so every part will have to be solved.
            return Ok(());
        }
        trial.raise_each(|child, part, shortfall| {
            let share = (u128::from(shortfall) * u128::from(gap(child))).div_ceil(gaps.into());
            gaps -= gap(child);
            self.search_part(child, part, share as Cost, scans)
        })
    }

    /// Raises the floor of a part by `rise`, or finds that its cost is less than that.
    fn search_part(
        &mut self,
        node: Node<'_>,
        part: Part,
        rise: Cost,
        scans: &[KeptScan],
    ) -> Result<(Cost, Stage), Stopped> {
        let earlier = scans.iter().find(|(row, _)| *row == node.rows[0]).map(|(_, scan)| scan);
        let floor = self.search(node, earlier, part.floor, part.floor + rise)?;
        Ok((floor, if floor < part.floor + rise { Stage::Exact } else { Stage::Scanned }))
    }

    /// Raises `floor` by what costs no scan: the node's own secrets as guesses, and the cache.
    pub(crate) fn recall(&mut self, node: Node<'_>, mut floor: Cost) -> (Cost, Stage) {
        if let Some(known) = self.close(node) {
            if known.exact {
                return (known.floor, Stage::Exact);
            }
            floor = floor.max(known.floor);
        }
        match self.look_up(node) {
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
        if !self.cuts.closing || size > node.branching.winning + 1 || node.left < Left(2) {
            return None;
        }
        if let Some(weights) = self.weights {
            return Some(close_weighted(node, table, weights));
        }
        let twice = 2 * Cost::from(size);
        let mut allowed = u32::from(node.left > Left(2));
        let mut known = Known { floor: self.cost(twice), exact: false };
        for &column in node.rows {
            let (label_of, mut seen, mut repeats) = (table.column(column), 0_u64, 0);
            if table.labels <= 64 {
                node.rows.iter().for_each(|&row| seen |= 1 << (label_of(row) % 64));
                repeats = size - seen.count_ones();
            } else {
                let mut seen = [false; 256];
                for &row in node.rows {
                    repeats +=
                        u32::from(std::mem::replace(&mut seen[usize::from(label_of(row))], true));
                    if repeats > allowed {
                        break;
                    }
                }
            }
            if repeats == 0 {
                return Some(Known { floor: self.cost(twice - 1), exact: true });
            }
            if repeats <= allowed {
                (allowed, known.exact) = (0, true);
            }
        }
        Some(known)
    }

    /// Raises `floor` by a scan, which is added to `scans` if a search could use it.
    fn scan_part(
        &mut self,
        node: Node<'_>,
        floor: Cost,
        ceiling: Cost,
        scans: &mut Vec<KeptScan>,
    ) -> Result<(Cost, Stage), Stopped> {
        let known = self.with_own_pool(node, |this, own| {
            let (known, scan) = this.look_ahead(own, ceiling, Want::Least)?;
            if scan.is_complete
                && !known.exact
                && known.floor < ceiling
                && std::ptr::eq(own.pool, node.pool)
            {
                scans.push((node.rows[0], scan));
            }
            Ok(known)
        })?;
        let known = Known { floor: floor.max(known.floor), ..known };
        self.remember(node, known, floor);
        Ok((known.floor, if known.exact { Stage::Exact } else { Stage::Scanned }))
    }
}

/// The least bound of the node's own secrets as guesses. Any other guess costs twice the weight.
fn close_weighted(node: Node<'_>, table: &Table, weights: &[Cost]) -> Known {
    let twice = 2 * weights::sum(node, Some(weights));
    let mut known = Known { floor: twice, exact: false };
    for (&column, won) in node.rows.iter().zip(weights::of(node, weights)) {
        if twice - won > known.floor || (twice - won == known.floor && known.exact) {
            break;
        }
        let (floor, exact) = weights::after(node, table, weights, column);
        if (floor, !exact) < (known.floor, !known.exact) {
            known = Known { floor, exact };
        }
    }
    known
}

/// A guess being tried.
struct Trial<'a> {
    node: Node<'a>,
    split: &'a mut Split,
    /// The guess's own cost and the floors of all its parts.
    total: &'a mut Cost,
    ceiling: Cost,
}

impl Trial<'_> {
    /// Asks `raise` for a new floor and stage for each part that is not exact, telling it how far the
    /// total is short of the ceiling, for as long as it is.
    #[inline]
    fn raise_each(
        &mut self,
        mut raise: impl FnMut(Node<'_>, Part, Cost) -> Result<(Cost, Stage), Stopped>,
    ) -> Result<(), Stopped> {
        for index in 0..self.split.parts.len() {
            let part = self.split.parts[index];
            if *self.total >= self.ceiling {
                break;
            }
            if part.stage != Stage::Exact {
                let (floor, stage) =
                    raise(self.split.child(self.node, part), part, self.ceiling - *self.total)?;
                let floor = floor.max(part.floor);
                *self.total = (*self.total - part.floor + floor).min(NEVER);
                self.split.parts[index].floor = floor;
                self.split.parts[index].stage = stage;
            }
        }
        Ok(())
    }
}
