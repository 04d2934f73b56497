//! Finds 50/50s, both those that are there and those that may form.
//!
//! A *swap* is a set of cells, half on one side and half on the other, such that moving the mines
//! from one side to the other changes no number that has been seen. If every other cell that would
//! notice is a mine (its *fence*), the two layouts are twins: nothing can tell them apart, and no
//! player wins both. So dying on one twin costs nothing, and dying on the fence costs only half.

use std::cell::OnceCell;

use certes_core::Budget;
use tinyvec::ArrayVec;

use super::odds::Odds;
use super::position::{Position, State};
use super::survey::is_cut_short;

/// The most cells in a swap. Longer chains are too rare to matter.
const MAX_CELLS: usize = 8;

/// The most unknown cells in a fence. Four are all mines about once in 600 times.
const MAX_FENCE: usize = 3;

/// Twins that look rarer than this, taking the cells to be independent, are not weighed.
const MIN_CHANCE: f64 = 0.001;

/// A rough chance that a clue beside a swap is balanced by further cells.
const CHAIN_CHANCE: f64 = 0.2;

/// Weighing twins may take a pass over the whole diagram. On a huge board the search ends when
/// that could add up to this many nodes, a few tenths of a second.
const MAX_WORK: usize = 100_000_000;

/// Two chances are taken to be the same when rounding alone could part them.
const ROUNDING: f64 = 1e-9;

type Swap = ArrayVec<[(usize, bool); MAX_CELLS]>;
type Fence = ArrayVec<[usize; MAX_FENCE]>;

pub(super) struct Twins {
    /// The cells of the swap, each with whether it is a mine in the first twin.
    pub(super) cells: Swap,
    pub(super) fence: Fence,
    /// The chance that the real layout is a first twin. That of a second twin is the same.
    pub(super) chance: f64,
    /// Whether no clue touches the swap or its fence. The edges of a board are lined with such twins.
    pub(super) in_interior: bool,
}

impl Twins {
    /// The cells of the swap and of its fence.
    pub(super) fn involved(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().map(|&(spot, _)| spot).chain(self.fence.iter().copied())
    }

    /// The cells that are never a mine except in these twins.
    pub(super) fn free_cells(&self, odds: &Odds) -> impl Iterator<Item = usize> {
        let cells = self.cells.iter().map(|&(spot, _)| spot);
        cells.filter(|&spot| odds.risk(spot) * (1.0 - ROUNDING) <= self.chance)
    }
}

/// The twins that start from a pair of cells or a square of four.
pub(super) fn find(position: &Position, odds: &Odds, budget: &Budget) -> Vec<Twins> {
    let mut search = Search {
        position,
        odds,
        found: Vec::with_capacity(128),
        cells: Swap::new(),
        in_interior: Default::default(),
    };
    let unknown = |spot| position.state(spot) == State::Unknown;
    let holds: Vec<f64> = (0..position.spots())
        .map(|spot| match position.state(spot) {
            State::Unknown => odds.risk(spot),
            State::Mine | State::Wall => 1.0,
            State::Open | State::Safe => CHAIN_CHANCE,
        })
        .collect();
    let likely =
        |outer: &[usize]| outer.iter().map(|&s| holds[s]).product::<f64>() > 2.0 * MIN_CHANCE;
    let down = position.stride();
    let work = position.spots() + odds.diagram.size();
    for a in position.unknown() {
        if search.found.len() * odds.diagram.size() > MAX_WORK || is_cut_short(work, budget) {
            break;
        }
        for (along, across) in [(1, down), (down, 1)] {
            let (before, b, after) = (a - along, a + along, a + 2 * along);
            let outer =
                [before - across, before, before + across, after - across, after, after + across];
            if !(unknown(b) && likely(&outer)) {
                continue;
            } else if odds.in_interior(a) && odds.in_interior(b) {
                // No clue would notice, so the fence is whatever is unknown beyond each end.
                search.cells = Swap::from_iter([(a, true), (b, false)]);
                let twins = search.weigh(outer.into_iter().filter(|&spot| unknown(spot)));
                search.found.extend(twins);
            } else {
                search.start(&[(a, true), (b, false)]);
            }
        }
        let (b, c, d) = (a + 1, a + down, a + down + 1);
        if [b, c, d].into_iter().all(unknown)
            && likely(&[a - down - 1, b - down + 1, c + down - 1, d + down + 1, b, c])
        {
            search.start(&[(a, true), (b, false), (c, false), (d, true)]);
        }
    }
    search.found
}

struct Search<'a> {
    position: &'a Position,
    odds: &'a Odds,
    found: Vec<Twins>,
    cells: Swap,
    /// By the size of its fence, the chance of a pair that is all in the interior, once it is known.
    in_interior: [OnceCell<f64>; MAX_FENCE + 1],
}

impl Search<'_> {
    fn start(&mut self, cells: &[(usize, bool)]) {
        self.cells.clear();
        self.cells.extend_from_slice(cells);
        self.extend(cells.len() == 2);
    }

    fn contains(&self, spot: usize) -> bool {
        self.cells.iter().any(|&(cell, _)| cell == spot)
    }

    /// How much larger the number at `spot` is in the first twin than in the second.
    fn excess(&self, spot: usize) -> i32 {
        let near = self.cells.iter().filter(|&&(cell, _)| self.position.near(cell, spot));
        near.map(|&(_, mine)| if mine { 1 } else { -1 }).sum()
    }

    /// Those of the cells' neighbours that would notice the swap, some of them more than once.
    fn witnesses<I: Iterator<Item = usize>>(
        &self,
        around: impl Fn(usize) -> I,
    ) -> impl Iterator<Item = usize> {
        let around = self.cells.iter().flat_map(move |&(spot, _)| around(spot));
        around.filter(|&spot| self.excess(spot) != 0 && !self.contains(spot))
    }

    /// Adds cells until no clue would notice. A chain passes through clues that have two unknown
    /// cells, and if `may_branch`, through one that has more.
    fn extend(&mut self, may_branch: bool) {
        let position = self.position;
        let tightest = self
            .witnesses(|spot| position.open_around(spot))
            .min_by_key(|&c| position.unknown_count_around(c));
        let Some(clue) = tightest else {
            let twins = self.weigh(self.witnesses(|spot| position.unknown_around(spot)));
            return self.found.extend(twins);
        };
        let branches = position.unknown_count_around(clue) > 2;
        if self.cells.len() == MAX_CELLS || (branches && !may_branch) {
            return;
        }
        let mine = self.excess(clue) < 0;
        for spot in position.unknown_around(clue) {
            if !self.contains(spot) {
                self.cells.push((spot, mine));
                self.extend(may_branch && !branches);
                self.cells.pop();
            }
        }
    }

    /// The twins that the cells make, if they are new and likely enough. `witnesses` are their fence.
    fn weigh(&self, witnesses: impl Iterator<Item = usize>) -> Option<Twins> {
        let (cells, odds) = (self.cells, self.odds);
        if 2 * cells.iter().filter(|&&(_, mine)| mine).count() != cells.len() {
            return None;
        }
        let mut chance = cells.iter().map(|c| odds.risk(c.0)).fold(1.0, f64::min);
        let mut fence = Fence::new();
        for spot in witnesses {
            if !fence.contains(&spot) {
                chance *= odds.risk(spot);
                if fence.len() == MAX_FENCE || chance < MIN_CHANCE {
                    return None;
                }
                fence.push(spot);
            }
        }
        // The same chain is met from each of its pairs, all of which are near in reading order.
        let same = |twins: &Twins| {
            twins.cells.len() == cells.len() && twins.cells.iter().all(|c| self.contains(c.0))
        };
        if cells.len() > 2 && self.found.iter().rev().take(256).any(same) {
            return None;
        }
        let all = || cells.into_iter().chain(fence.into_iter().map(|spot| (spot, true)));
        let in_interior = all().all(|(spot, _)| odds.in_interior(spot));
        let chance = match in_interior && cells.len() == 2 {
            true => *self.in_interior[fence.len()].get_or_init(|| odds.chance_of(all())),
            false => odds.chance_of(all()),
        };
        (chance > 0.0).then_some(Twins { cells, fence, chance, in_interior })
    }
}
