//! Deduces all that can be deduced, cheapest rule first, and weighs the layouts if that opens
//! nothing.

use std::ops::Range;

use certes_core::Budget;

use super::diagram::Diagram;
use super::endgame::{MAX_CELLS, Region};
use super::frontier::Frontier;
use super::odds::{Interior, Odds};
use super::position::{Position, Prior};

/// Work on up to this many spots and nodes takes milliseconds, and goes on after a stop, so that
/// there is still a sound move to offer.
const ALWAYS_FINISHED: usize = 50_000;

/// Whether a pass over so many spots and nodes must be left out.
pub(super) fn is_cut_short(work: usize, budget: &Budget) -> bool {
    work > ALWAYS_FINISHED && budget.check().is_err()
}

pub(super) enum Finding {
    /// This cell is proved safe.
    Safe(usize),
    /// Every cell is open or a known mine.
    Cleared,
    Stuck(Box<Survey>),
    /// The diagram would be too large, or is large and the budget is spent.
    Tangled,
}

/// The layouts of a position in which nothing is certain.
pub(super) struct Survey {
    pub(super) odds: Odds,
    /// The layouts that the clues allow, whatever the total.
    by_clues: Diagram,
    groups: Vec<Range<usize>>,
}

/// Records in `position` whatever it proves on the way.
pub(super) fn survey(position: &mut Position, max_nodes: usize, budget: &Budget) -> Finding {
    loop {
        if let Some(spot) = position.next_safe() {
            return Finding::Safe(spot);
        }
        let unknown = position.unknown_count();
        if unknown == 0 {
            return Finding::Cleared;
        }
        if is_cut_short(position.spots(), budget) {
            return Finding::Tangled;
        }
        let Frontier { cells, groups } = Frontier::of(position);
        let Some(by_clues) = Diagram::of_clues(position, cells, max_nodes) else {
            return Finding::Tangled;
        };
        by_clues.certain().for_each(|(spot, mine)| position.settle(spot, mine));
        if is_cut_short(position.spots() + by_clues.size(), budget) {
            return Finding::Tangled;
        }
        if position.unknown_count() < unknown {
            continue;
        }
        let odds = weigh(position, &by_clues, max_nodes, budget);
        settle_by_total(position, &odds);
        if position.unknown_count() == unknown {
            return Finding::Stuck(Box::new(Survey { odds, by_clues, groups }));
        }
    }
}

fn weigh(position: &Position, by_clues: &Diagram, max_nodes: usize, budget: &Budget) -> Odds {
    let left = match position.prior() {
        Prior::Left(left) => left,
        Prior::Density(density) => {
            return Odds::new(position, by_clues.clone(), Interior::Density(density));
        }
    };
    let interior = position.unknown_count() - by_clues.cells.len();
    match by_clues.by_mines(left.saturating_sub(interior)..left + 1, max_nodes) {
        Some((diagram, used)) => Odds::new(
            position,
            diagram,
            Interior::Left(used.iter().map(|used| left - used).collect()),
        ),
        None => weigh_by_density(position, by_clues, left, budget),
    }
}

/// On a frontier too long to follow every count of its mines, the total acts almost exactly like
/// the density at which that many mines are expected.
fn weigh_by_density(position: &Position, by_clues: &Diagram, left: usize, budget: &Budget) -> Odds {
    let at = |density| Odds::new(position, by_clues.clone(), Interior::Density(density));
    let (mut low, mut high) = (0.0, 1.0);
    // Ten halvings find the density to 0.1%.
    for _ in (0..10).take_while(|_| !is_cut_short(by_clues.size(), budget)) {
        let density = f64::midpoint(low, high);
        let odds = at(density);
        let expected = odds.frontier_mines() + density * odds.interior_size as f64;
        *(if expected < left as f64 { &mut low } else { &mut high }) = density;
    }
    at(f64::midpoint(low, high))
}

fn settle_by_total(position: &mut Position, odds: &Odds) {
    let Interior::Left(left) = &odds.interior else { return };
    odds.diagram.certain().for_each(|(spot, mine)| position.settle(spot, mine));
    if let [mines] = left[..]
        && (mines == 0 || mines == odds.interior_size)
    {
        let interior: Vec<_> = position.unknown().filter(|&spot| odds.in_interior(spot)).collect();
        interior.into_iter().for_each(|spot| position.settle(spot, mines > 0));
    }
}

impl Survey {
    /// All the unknown cells, if the total is known and they have no more than `most` layouts.
    pub(super) fn whole(&self, position: &Position, most: usize) -> Option<Region> {
        let (odds, depth) = (&self.odds, self.odds.depth());
        let Prior::Left(left) = position.prior() else { return None };
        if position.unknown_count() > MAX_CELLS || matches!(odds.interior, Interior::Density(_)) {
            return None;
        }
        let mut layouts = Vec::new();
        for frontier in odds.diagram.paths(0..depth, most)? {
            let inside = left - frontier.count_ones() as usize;
            for interior in subsets(odds.interior_size, inside) {
                if layouts.len() == most {
                    return None;
                }
                layouts.push(frontier | (interior << depth) as u64);
            }
        }
        let interior = position.unknown().filter(|&spot| odds.in_interior(spot));
        Some(Region {
            cells: odds.diagram.cells.iter().copied().chain(interior).collect(),
            layouts,
        })
    }

    /// The groups, of no more than `most` layouts, that nothing outside can ever throw light on: they
    /// touch no other unknown cell, and always hold the same number of mines.
    pub(super) fn pockets(&self, position: &Position, most: usize) -> impl Iterator<Item = Region> {
        self.groups.iter().filter(|group| group.len() <= MAX_CELLS).filter_map(move |group| {
            let cells = &self.by_clues.cells[group.clone()];
            let mut around = cells.iter().flat_map(|&cell| position.unknown_around(cell));
            if !around.all(|spot| group.contains(&self.odds.layer_of(spot))) {
                return None;
            }
            let layouts = self.by_clues.paths(group.clone(), most)?;
            let fixed = layouts.iter().all(|mines| mines.count_ones() == layouts[0].count_ones());
            fixed.then(|| Region { cells: cells.to_vec(), layouts })
        })
    }
}

/// The words that have `ones` of their low `bits` set, in ascending order (Gosper's method).
fn subsets(bits: usize, ones: usize) -> impl Iterator<Item = u128> {
    let next = |&set: &u128| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << ones) - 1), next).take_while(move |set| set >> bits == 0)
}
