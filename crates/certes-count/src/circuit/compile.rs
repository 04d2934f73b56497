//! Follows a plan and records which states combine into which.
//!
//! A state is the partial sums of a boundary, packed into lanes. Lanes off the boundary are zero, so
//! joining two states is an addition, and every bound is checked at once through the guard bits.

use std::array::from_fn;

use certes_core::Ticker;
use rustc_hash::FxHashMap;

use super::layout::{Lane, Layout};
use super::prune::{Gate, Node, Unpruned};
use super::{Pick, Term};
use crate::failure::Failure;
use crate::network::Network;
use crate::plan::{Cut, Step};
use crate::problem::Bounds;

type State<const N: usize> = [u64; N];

/// Up to this many pairs of states, trying them all is faster than hashing.
const FEW_PAIRS: usize = 96;

/// What one join demands of the sum of two states.
struct Checks<const N: usize> {
    /// The guard bit of each lane that is checked.
    guards: State<N>,
    /// Added to a sum, sets the guard of each lane that is too high.
    over: State<N>,
    /// Added to a sum, sets the guard of each lane that is high enough.
    enough: State<N>,
    /// The lanes of the rules that close here.
    closing: State<N>,
    /// Those of them that ask for an exact number, and those numbers.
    exact: State<N>,
    targets: State<N>,
    /// Lanes in which every sum within the bounds is as good as the lowest.
    settled: Vec<(Lane, Bounds)>,
    lane_mask: u64,
}

impl<const N: usize> Checks<N> {
    fn new(network: &Network, cuts: &[Cut], layout: &Layout) -> Self {
        let Layout { bits, lanes, .. } = layout;
        let (guard, lane_mask) = (1 << (bits - 1), (1 << bits) - 1);
        let [guards, over, enough, closing, exact, targets] = [[0; N]; 6];
        let mut checks =
            Self { guards, over, enough, closing, exact, targets, settled: Vec::new(), lane_mask };
        for cut in cuts {
            let (rule, lane) = (network.rules[cut.rule as usize], lanes[cut.rule as usize]);
            let put =
                |state: &mut State<N>, value: u64| state[lane.word as usize] |= value << lane.shift;
            let Bounds { lo, hi } = rule.partial(cut.inside);
            put(&mut checks.guards, guard);
            put(&mut checks.over, guard - 1 - hi as u64);
            put(&mut checks.enough, guard - lo as u64);
            let settled = rule.settled(cut.inside);
            if cut.inside == rule.size {
                put(&mut checks.closing, lane_mask);
                if lo == hi {
                    put(&mut checks.exact, lane_mask);
                    put(&mut checks.targets, lo as u64);
                }
            } else if settled.lo < settled.hi {
                checks.settled.push((lane, settled));
            }
        }
        checks
    }

    /// The state that `left` and `right` make together, unless they break a rule.
    #[inline]
    fn join(&self, left: &State<N>, right: &State<N>) -> Option<State<N>> {
        let sum: State<N> = from_fn(|i| left[i] + right[i]);
        let broken = |i: usize| {
            ((sum[i] + self.over[i]) | !sum[i].wrapping_add(self.enough[i])) & self.guards[i]
        };
        if (0..N).fold(0, |any, i| any | broken(i)) != 0 {
            return None;
        }
        let mut state: State<N> = from_fn(|i| sum[i] & !self.closing[i]);
        for &(lane, bounds) in &self.settled {
            let word = &mut state[lane.word as usize];
            let value = (*word >> lane.shift & self.lane_mask) as i32;
            *word -= ((value - bounds.standing_for(value)) as u64) << lane.shift;
        }
        Some(state)
    }
}

pub(super) struct Compiler<'a, 'b, const N: usize> {
    pub network: &'a Network,
    pub layout: &'a Layout,
    /// The most bytes that terms and states may take, and the most pairs that one join may try.
    pub room: usize,
    pub ticker: &'a mut Ticker<'b>,
}

impl<const N: usize> Compiler<'_, '_, N> {
    pub(super) fn run(mut self, steps: &[Step]) -> Result<Unpruned, Failure> {
        let mut circuit = Unpruned {
            nodes: Vec::with_capacity(steps.len()),
            terms: Vec::with_capacity(4 * steps.len()),
            picks: Vec::with_capacity(2 * steps.len()),
        };
        // The nodes that wait to be joined, and their states end to end.
        let mut waiting: Vec<usize> = Vec::with_capacity(8);
        let mut states: Vec<State<N>> = Vec::with_capacity(64);
        let mut made = Vec::with_capacity(32);
        for (index, &step) in steps.iter().enumerate() {
            self.ticker.tick()?;
            let cuts = self.layout.checked(index);
            let (gate, parts) = if let Step::Group(group) = step {
                let start = circuit.picks.len();
                self.leaf(group, cuts, &mut circuit.picks, &mut made);
                (Gate::Group, start..circuit.picks.len())
            } else {
                let children = [waiting[waiting.len() - 2], waiting[waiting.len() - 1]];
                waiting.truncate(waiting.len() - 2);
                let [left, right] = children.map(|child| circuit.nodes[child].states);
                let base = states.len() - left - right;
                let (left, right) = states[base..].split_at(left);
                let checks = Checks::new(self.network, cuts, self.layout);
                let start = circuit.terms.len();
                if left.len() * right.len() <= FEW_PAIRS {
                    join_few(&checks, left, right, &mut circuit.terms, &mut made);
                } else {
                    self.join_many(&checks, left, right, &mut circuit.terms, &mut made)?;
                }
                states.truncate(base);
                (Gate::Join(children), start..circuit.terms.len())
            };
            if made.is_empty() {
                return Err(Failure::Clash);
            }
            circuit.nodes.push(Node {
                gate,
                states: made.len(),
                parts,
                closed: self.layout.is_closed(index),
            });
            waiting.push(index);
            states.append(&mut made);
        }
        Ok(circuit)
    }

    /// One pick for each number of true items that the rules allow. Picks that no rule tells apart
    /// share a state.
    fn leaf(&self, group: u32, cuts: &[Cut], picks: &mut Vec<Pick>, made: &mut Vec<State<N>>) {
        let rule = |cut: &Cut| self.network.rules[cut.rule as usize];
        let allowed = cuts.iter().map(|cut| rule(cut).partial(cut.inside));
        let (lo, hi) =
            allowed.fold((0, i32::MAX), |(lo, hi), bounds| (lo.max(bounds.lo), hi.min(bounds.hi)));
        for count in lo..=hi {
            let mut state = [0; N];
            for cut in cuts.iter().filter(|cut| cut.inside < rule(cut).size) {
                let lane = self.layout.lanes[cut.rule as usize];
                let sum = rule(cut).settled(cut.inside).standing_for(count);
                state[lane.word as usize] |= (sum as u64) << lane.shift;
            }
            if made.last() != Some(&state) {
                made.push(state);
            }
            picks.push(Pick { state: made.len() as u32 - 1, group, count: count as u32 });
        }
    }

    /// Pairs only the states that agree on the exact rules that close here.
    fn join_many(
        &mut self,
        checks: &Checks<N>,
        left: &[State<N>],
        right: &[State<N>],
        terms: &mut Vec<Term>,
        made: &mut Vec<State<N>>,
    ) -> Result<(), Failure> {
        const END: u32 = u32::MAX;
        let swapped = left.len() < right.len();
        let (many, few) = if swapped { (right, left) } else { (left, right) };
        let mut first = FxHashMap::with_capacity_and_hasher(few.len(), Default::default());
        let mut next = Vec::with_capacity(few.len());
        for (j, state) in few.iter().enumerate() {
            self.ticker.tick()?;
            let wanted: State<N> = from_fn(|i| checks.targets[i] - (state[i] & checks.exact[i]));
            next.push(first.insert(Hashed(wanted), j as u32).unwrap_or(END));
        }
        let mut index = FxHashMap::with_capacity_and_hasher(many.len(), Default::default());
        let mut tried = 0;
        for (i, state) in many.iter().enumerate() {
            let offered: State<N> = from_fn(|i| state[i] & checks.exact[i]);
            let before = tried;
            let mut j = first.get(&Hashed(offered)).copied().unwrap_or(END);
            while j != END {
                tried += 1;
                if let Some(both) = checks.join(state, &few[j as usize]) {
                    let out = *index.entry(Hashed(both)).or_insert_with(|| {
                        made.push(both);
                        made.len() as u32 - 1
                    });
                    let (left, right) = if swapped { (j, i as u32) } else { (i as u32, j) };
                    terms.push(Term { left, right, out });
                }
                j = next[j as usize];
            }
            self.ticker.spend(1 + (tried - before) as u64)?;
            // A state is held in a list and, with its number, in a table that may be half empty.
            let held = (many.len() + few.len() + made.len()) * (3 * size_of::<State<N>>() + 16);
            if (terms.len() * size_of::<Term>() + held).max(tried) > self.room {
                return Err(Failure::TooLarge);
            }
        }
        Ok(())
    }
}

fn join_few<const N: usize>(
    checks: &Checks<N>,
    left: &[State<N>],
    right: &[State<N>],
    terms: &mut Vec<Term>,
    made: &mut Vec<State<N>>,
) {
    for (i, a) in left.iter().enumerate() {
        for (j, b) in right.iter().enumerate() {
            let Some(both) = checks.join(a, b) else { continue };
            let out = made.iter().position(|state| *state == both).unwrap_or_else(|| {
                made.push(both);
                made.len() - 1
            });
            terms.push(Term { left: i as u32, right: j as u32, out: out as u32 });
        }
    }
}

/// A state that hashes word by word, which is faster than as the bytes of a slice.
#[derive(PartialEq, Eq)]
struct Hashed<const N: usize>(State<N>);

impl<const N: usize> std::hash::Hash for Hashed<N> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word ^ word >> 29));
    }
}
