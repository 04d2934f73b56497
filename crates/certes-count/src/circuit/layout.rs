//! Where each rule's partial sum lives in a packed state.
//!
//! A rule keeps one *lane* from its first group to the join that closes it, and two rules share a
//! lane only if no join involves both. States of two subtrees can then be joined by adding them.

use std::ops::Range;

use certes_core::Ticker;

use crate::failure::Failure;
use crate::network::Network;
use crate::plan::{Cut, MAX_BOUNDARY, Step, merge};

/// A rule's lane: which word of the state, and how far up it.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    pub word: u32,
    pub shift: u32,
}

pub(super) struct Layout {
    /// Bits in a lane. The top one is a guard that no legal partial sum reaches.
    pub bits: u32,
    /// Words in a state.
    pub words: usize,
    /// The lane of each rule.
    pub lanes: Vec<Lane>,
    /// For each step, its boundary and the rules whose sums it must check, as ranges of `cuts`.
    nodes: Vec<[Range<usize>; 2]>,
    cuts: Vec<Cut>,
}

/// The most words in a state; 1,024 Minesweeper clues.
pub(super) const MAX_WORDS: usize = MAX_BOUNDARY / 32;

impl Layout {
    /// Too large if a state would need more than [`MAX_WORDS`], or the boundaries more than `room` bytes.
    pub(super) fn new(
        network: &Network,
        steps: &[Step],
        room: usize,
        ticker: &mut Ticker,
    ) -> Result<Self, Failure> {
        let mut layout = Self {
            bits: 0,
            words: 1,
            lanes: vec![Lane::default(); network.rules.len()],
            nodes: Vec::with_capacity(steps.len()),
            cuts: Vec::with_capacity(8 * steps.len()),
        };
        let mut highest = 1;
        let mut stack: Vec<Range<usize>> = Vec::with_capacity(8);
        let (mut boundary, mut checked) = (Vec::with_capacity(16), Vec::with_capacity(16));
        for &step in steps {
            let mut visit = |cut: Cut, check: bool| {
                if check {
                    checked.push(cut);
                }
                if !check || cut.inside < network.rules[cut.rule as usize].size {
                    boundary.push(cut);
                }
            };
            if let Step::Group(group) = step {
                for &rule in &network.rules_of[group as usize] {
                    highest = highest.max(network.rules[rule as usize].bounds.hi);
                    visit(Cut { rule, inside: network.sizes[group as usize] }, true);
                }
            } else {
                let (right, left) =
                    stack.pop().zip(stack.pop()).expect("a join follows its children");
                merge(&layout.cuts[left], &layout.cuts[right], visit);
            }
            ticker.spend(boundary.len() as u64 >> 3)?;
            if boundary.len() > MAX_BOUNDARY || layout.cuts.len() * size_of::<Cut>() > room {
                return Err(Failure::TooLarge);
            }
            let node = [&mut boundary, &mut checked].map(|cuts| {
                let start = layout.cuts.len();
                layout.cuts.append(cuts);
                start..layout.cuts.len()
            });
            stack.push(node[0].clone());
            layout.nodes.push(node);
        }
        layout.bits = highest.ilog2() + 2;
        layout.assign(network, steps, ticker)?;
        Ok(layout)
    }

    /// From the root down, gives each rule the first lane that is free where it closes.
    fn assign(
        &mut self,
        network: &Network,
        steps: &[Step],
        ticker: &mut Ticker,
    ) -> Result<(), Failure> {
        let lane_mask = (1 << self.bits) - 1;
        let mut taken = [0u64; MAX_WORDS];
        for (step, [boundary, checked]) in steps.iter().zip(&self.nodes).rev() {
            let mut closing = self.cuts[checked.clone()]
                .iter()
                .filter(|cut| cut.inside == network.rules[cut.rule as usize].size)
                .peekable();
            if matches!(step, Step::Group(_)) || closing.peek().is_none() {
                continue;
            }
            ticker.spend(boundary.len() as u64 >> 3)?;
            taken[..self.words].fill(0);
            for cut in &self.cuts[boundary.clone()] {
                let lane = self.lanes[cut.rule as usize];
                taken[lane.word as usize] |= lane_mask << lane.shift;
            }
            let mut word = 0;
            for cut in closing {
                while taken.get(word).ok_or(Failure::TooLarge)?.trailing_ones() + self.bits
                    > u64::BITS
                {
                    word += 1;
                }
                let shift = taken[word].trailing_ones();
                taken[word] |= lane_mask << shift;
                self.lanes[cut.rule as usize] = Lane { word: word as u32, shift };
            }
            self.words = self.words.max(word + 1);
        }
        Ok(())
    }

    /// Whether the subtree that ends at `step` is one or more whole components.
    pub(super) fn is_closed(&self, step: usize) -> bool {
        self.nodes[step][0].is_empty()
    }

    /// The rules of a group, or those that both sides of a join see.
    pub(super) fn checked(&self, step: usize) -> &[Cut] {
        &self.cuts[self.nodes[step][1].clone()]
    }
}
