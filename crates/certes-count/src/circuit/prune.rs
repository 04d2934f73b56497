//! Drops the states and terms that lead to no solution, and numbers the rest in one row.

use std::ops::Range;

use certes_core::{Stopped, Ticker};

use super::{Circuit, Part, Pick, Term};

#[derive(Clone, Copy)]
pub(super) enum Gate {
    Group,
    /// The two children, which are earlier nodes.
    Join([usize; 2]),
}

pub(super) struct Node {
    pub gate: Gate,
    pub states: usize,
    /// A leaf's range of [`Unpruned::picks`], or a join's range of [`Unpruned::terms`].
    pub parts: Range<usize>,
    /// Whether its boundary is empty.
    pub closed: bool,
}

/// A circuit as it is compiled: each node numbers its own states, and some are dead ends.
pub(super) struct Unpruned {
    /// In post-order, so the root is last.
    pub nodes: Vec<Node>,
    pub terms: Vec<Term>,
    pub picks: Vec<Pick>,
}

impl Unpruned {
    pub(super) fn prune(self, ticker: &mut Ticker) -> Result<Circuit, Stopped> {
        let (firsts, mut marks) = self.live_states(ticker)?;
        let Self { nodes, mut terms, picks: all_picks } = self;
        let mut picks = Vec::with_capacity(all_picks.len());
        let mut components = Vec::with_capacity(8);
        let (mut states, mut kept) = (0, 0);
        let mut part = Part { states: 0..0, picks: 0..0, terms: 0..0 };
        for (node, &first) in nodes.iter().zip(&firsts) {
            ticker.spend(node.parts.len() as u64 >> 6)?;
            // A live state's mark becomes one more than its new number.
            for mark in &mut marks[first..first + node.states] {
                states += *mark;
                *mark *= states;
            }
            match node.gate {
                Gate::Group => {
                    picks.extend(all_picks[node.parts.clone()].iter().filter_map(|&pick| {
                        Some(Pick {
                            state: marks[first + pick.state as usize].checked_sub(1)?,
                            ..pick
                        })
                    }))
                }
                Gate::Join([left, right]) => {
                    let renumber =
                        |first: usize, state: u32| marks[first + state as usize].wrapping_sub(1);
                    for index in node.parts.clone() {
                        let term = terms[index];
                        let out = renumber(first, term.out);
                        terms[kept] = Term {
                            left: renumber(firsts[left], term.left),
                            right: renumber(firsts[right], term.right),
                            out,
                        };
                        kept += usize::from(out != u32::MAX);
                    }
                }
            }
            if node.closed {
                part = Part {
                    states: part.states.end..states as usize,
                    picks: part.picks.end..picks.len(),
                    terms: part.terms.end..kept,
                };
                // A part without picks is only a join of whole components.
                components.extend((!part.picks.is_empty()).then(|| part.clone()));
            }
        }
        terms.truncate(kept);
        // Giving back room is worth the time only in a large circuit.
        terms.shrink_to(1 << 16);
        Ok(Circuit { states: states as usize, picks, terms, components })
    }

    /// Where each node's states start in a row of all, and in that row 1 for each that the root uses.
    fn live_states(&self, ticker: &mut Ticker) -> Result<(Vec<usize>, Vec<u32>), Stopped> {
        let mut total = 0;
        let start = |node: &Node| {
            total += node.states;
            total - node.states
        };
        let firsts: Vec<usize> = self.nodes.iter().map(start).collect();
        let mut marks = vec![0; total];
        if let Some(root) = marks.last_mut() {
            *root = 1;
        }
        for (node, &first) in self.nodes.iter().zip(&firsts).rev() {
            let Gate::Join([left, right]) = node.gate else { continue };
            ticker.spend(node.parts.len() as u64 >> 6)?;
            for term in &self.terms[node.parts.clone()] {
                let live = marks[first + term.out as usize];
                marks[firsts[left] + term.left as usize] |= live;
                marks[firsts[right] + term.right as usize] |= live;
            }
        }
        Ok((firsts, marks))
    }
}
