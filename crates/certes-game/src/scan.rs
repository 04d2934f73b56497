//! Looking one guess ahead: a counting bound for every guess at a position.
//!
//! A guess that splits n secrets into k parts costs at least 3n - k, one less if it may win, plus
//! the secrets by which each part passes the knees of the counting bound. A scan gives the least of
//! these bounds, the position's branching, and on request the guesses whose bound is under a ceiling.
//! With weights the bound is that of `weighing`, and the branching is not measured.

use std::ops::Range;

use certes_core::Stopped;

use crate::bounds::{Branching, Cost, Left, NEVER};
use crate::kernels::{self, FEW_LABELS, Lanes, MAX_COUNTED};
use crate::pool::{Node, Table};
use crate::sizes::estimate_of;
use crate::weighing::{self, Repeated};
use crate::weights;
use crate::worker::{CROWDED, Scratch, Worker};

/// From this size, sorting guesses into orbits is quicker than scanning them all.
const WORTH_ORBITS_FIRST: u32 = 600;

/// A guess that may be worth trying.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub column: u32,
    /// A lower bound on the total if this guess is made.
    pub floor: Cost,
    /// About what that total is, if the scan came by it; otherwise 0.
    pub estimate: u64,
}

/// What a scan learns about a position.
pub(crate) struct Scan {
    /// A lower bound on the total. If it is under the ceiling, it is some guess's bound.
    pub floor: Cost,
    pub branching: Branching,
    /// Whether [`Self::candidates`] can list every guess under the ceiling.
    pub is_complete: bool,
    /// With weights: whether some guess is known to cost just the floor.
    pub is_attained: bool,
    floors: Floors,
}

/// The bounds of the guesses under the ceiling, if they were asked for.
enum Floors {
    Listed(Vec<Candidate>),
    /// A bound is `base` plus the column's penalty, less one if the guess may win.
    Packed {
        base: Cost,
        penalties: Vec<Lanes>,
    },
    /// A bound is `base` plus so many of `unit` as are repeated, less the guess's weight if it may win.
    Weighed {
        base: Cost,
        unit: Cost,
        repeated: Vec<Repeated>,
        weights: Vec<Cost>,
    },
}

/// How much a scan must find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Want {
    Least,
    Every,
}

impl Scan {
    /// Whether candidates come with estimates, which order them better than their floors do.
    pub(crate) fn has_estimates(&self) -> bool {
        matches!(self.floors, Floors::Listed(_))
    }

    /// The guesses whose bounds lie in `range`, within the ceiling, in the order of their columns.
    pub(crate) fn candidates(&self, node: Node<'_>, range: Range<Cost>) -> Vec<Candidate> {
        let (base, penalties) = match &self.floors {
            Floors::Listed(candidates) => {
                return candidates
                    .iter()
                    .copied()
                    .filter(|candidate| range.contains(&candidate.floor))
                    .collect();
            }
            Floors::Packed { base, penalties } => (*base, penalties),
            Floors::Weighed { base, unit, repeated, weights } => {
                let mut winning = node.rows.iter().zip(weights).peekable();
                let candidate = |(column, &repeated)| {
                    let won =
                        winning.next_if(|&(&row, _)| row == column).map_or(0, |(_, &won)| won);
                    let floor = base + unit * Cost::from(repeated) - won;
                    range.contains(&floor).then_some(Candidate { column, floor, estimate: 0 })
                };
                return (0..node.pool.guesses.len() as u32)
                    .zip(repeated.as_flattened())
                    .filter_map(candidate)
                    .collect();
            }
        };
        let mut candidates = Vec::new();
        let mut winning = node.rows.iter().copied().peekable();
        let most = range.end.saturating_sub(base).min(u8::MAX.into()) as u8;
        kernels::for_each_up_to(penalties, most, |column, penalty| {
            while winning.next_if(|&row| row < column).is_some() {}
            let floor = base + Cost::from(penalty) - Cost::from(winning.peek() == Some(&column));
            if range.contains(&floor) && (column as usize) < node.pool.guesses.len() {
                candidates.push(Candidate { column, floor, estimate: 0 });
            }
        });
        candidates
    }
}

impl Worker<'_> {
    /// Scans `node`. Bounds at or above `ceiling` may be lower than they could be.
    pub(crate) fn scan(
        &mut self,
        node: Node<'_>,
        ceiling: Cost,
        want: Want,
    ) -> Result<Scan, Stopped> {
        if let Some(weights) = self.weights {
            return match node.kernel_table().filter(|_| self.cuts.vectors) {
                Some(table) => {
                    self.spend(2 * node.rows.len() * table.width)?;
                    Ok(scan_units(node, table, weights, ceiling, want))
                }
                None => self.scan_masses(node, weights, ceiling),
            };
        }
        match node.kernel_table() {
            Some(table)
                if self.cuts.vectors
                    && (table.labels > FEW_LABELS || node.rows.len() <= MAX_COUNTED) =>
            {
                self.spend(node.rows.len() * table.width)?;
                Ok(self.scratch.scan_bytes(node, table, ceiling, want))
            }
            _ => self.scan_sizes(node, ceiling, want),
        }
    }

    /// The general scan, from the sizes of each guess's parts.
    fn scan_sizes(&mut self, node: Node<'_>, ceiling: Cost, want: Want) -> Result<Scan, Stopped> {
        let (mut least, mut branching, mut candidates) = (NEVER, Branching::default(), Vec::new());
        let [second, third] = node.branching.knees();
        let mut columns: Vec<u32> = (0..node.pool.guesses.len() as u32).collect();
        if node.size() >= WORTH_ORBITS_FIRST || self.cuts.eager {
            self.drop_symmetric(node, &mut columns, |&column| column)?;
        }
        let guesses: Vec<u32> = columns.iter().map(|&column| node.pool.guess(column)).collect();
        self.for_each_sizes(&node.secrets(), &guesses, |index, sizes| {
            let column = columns[index];
            let may_win = node.may_win(column);
            let (mut parts, mut beyond) = (0, 0);
            for &size in sizes {
                parts += size.min(1);
                beyond += size.saturating_sub(second) + size.saturating_sub(third);
            }
            let floor = Cost::from(3 * node.size() - parts - u32::from(may_win) + beyond);
            least = least.min(floor);
            branching.admit(parts, may_win);
            if want == Want::Every && floor < ceiling {
                candidates.push(Candidate { column, floor, estimate: estimate_of(sizes, may_win) });
            }
        })?;
        Ok(Scan {
            floor: least,
            branching,
            is_complete: want == Want::Every,
            is_attained: false,
            floors: Floors::Listed(candidates),
        })
    }

    /// The general scan with weights.
    fn scan_masses(
        &mut self,
        node: Node<'_>,
        weights: &[Cost],
        ceiling: Cost,
    ) -> Result<Scan, Stopped> {
        let (thrice, mut least, mut candidates) = (3 * self.weight(node), NEVER, Vec::new());
        self.for_each_masses(&node.secrets(), weights, &node.pool.guesses, |column, parts| {
            let (column, won) = (column as u32, weights::won(node, weights, column as u32));
            let floor = thrice - parts.iter().map(|part| part.heaviest).sum::<Cost>() - won;
            least = least.min(floor);
            if floor < ceiling {
                candidates.push(Candidate {
                    column,
                    floor,
                    estimate: weights::estimate_of(parts.iter().copied(), won),
                });
            }
        })?;
        let floors = Floors::Listed(candidates);
        Ok(Scan {
            floor: least,
            branching: node.branching,
            is_complete: true,
            is_attained: false,
            floors,
        })
    }
}

/// The fast scan with weights, in which they are rounded down to 16 bits.
fn scan_units(
    node: Node<'_>,
    table: &Table,
    all_weights: &[Cost],
    ceiling: Cost,
    want: Want,
) -> Scan {
    let weights: Vec<Cost> = weights::of(node, all_weights).collect();
    let sum: Cost = weights.iter().sum();
    let (base, unit) = (2 * sum, sum.div_ceil(u16::MAX.into()));
    let units: Vec<u16> = weights.iter().map(|weight| (weight / unit) as u16).collect();
    let hopeless = ceiling.saturating_sub(base).div_ceil(unit).min(u16::MAX.into()) as u16;
    let repeated = weighing::weigh(table, node.rows, &units, hopeless, want == Want::Least);
    let (column, least) = weighing::least_of(&repeated);
    let winning = node.rows.iter().zip(&weights).map(|(&row, won)| {
        (base + unit * Cost::from(repeated.as_flattened()[row as usize]) - won, row)
    });
    let (floor, best) = winning.fold((base + unit * Cost::from(least), column), Ord::min);
    Scan {
        floor,
        branching: node.branching,
        is_complete: want == Want::Every,
        is_attained: weights::after(node, table, all_weights, best) == (floor, true),
        floors: Floors::Weighed { base, unit, repeated, weights },
    }
}

impl Scratch {
    /// The fast scan, in which every figure for a guess is a byte.
    fn scan_bytes(&mut self, node: Node<'_>, table: &Table, ceiling: Cost, want: Want) -> Scan {
        let (size, rows) = (node.size(), node.rows);
        let crowded = table.labels <= FEW_LABELS && size >= CROWDED * node.branching.most();
        let mut parts = Vec::new();
        if crowded {
            kernels::count_sizes(table, rows, 0..table.width, &mut self.sizes);
            kernels::parts_from_sizes(&self.sizes, table.labels, &mut parts);
        } else {
            // The repeats at which even a guess that may win cannot get under the ceiling, or in time.
            let hopeless = if node.left == Left(2) {
                1
            } else {
                (ceiling + 1).saturating_sub(2 * Cost::from(size)).clamp(1, u32::MAX.into()) as u32
            };
            kernels::count_parts(table, rows, hopeless, want == Want::Least, &mut parts);
        }
        let branching = self.branching(node, &mut parts);
        let knees = branching.knees().map(|knee| knee.min(u32::from(u8::MAX)) as u8);
        // A knee is passed by a good guess's largest part only if the set is several times as large.
        let knees = &knees
            [..if crowded { 1 + usize::from(size >= CROWDED * u32::from(knees[1])) } else { 0 }];
        let least = kernels::penalise(&mut parts, branching.most() as u8, &self.sizes, knees);
        let least_winning =
            rows.iter().map(|&row| parts.as_flattened()[row as usize]).min().unwrap_or(0);
        let base = Cost::from(3 * size - branching.most());
        let floor = (base + Cost::from(least)).min(base + Cost::from(least_winning) - 1);
        let is_complete = want == Want::Every || table.labels <= kernels::GROUP || crowded;
        Scan {
            floor,
            branching,
            is_complete,
            is_attained: false,
            floors: Floors::Packed { base, penalties: parts },
        }
    }

    /// The branching, given each column's number of parts.
    fn branching(&mut self, node: Node<'_>, parts: &mut [Lanes]) -> Branching {
        let bytes = parts.as_flattened_mut();
        bytes[node.pool.guesses.len()..].fill(0);
        self.saved.clear();
        self.saved.extend(node.rows.iter().map(|&row| std::mem::take(&mut bytes[row as usize])));
        let other = kernels::largest(parts);
        for (&row, &count) in node.rows.iter().zip(&self.saved) {
            parts.as_flattened_mut()[row as usize] = count;
        }
        let winning = self.saved.iter().copied().max().unwrap_or(0);
        Branching { winning: winning.into(), other: other.into() }
    }
}
