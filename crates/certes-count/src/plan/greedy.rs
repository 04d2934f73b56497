//! A first plan, by eliminating rules greedily.
//!
//! To eliminate a rule is to join all the subtrees that it sees. The next rule is always the one
//! that leaves the fewest states, with a discount for the states that it does away with.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use certes_core::{Stopped, Ticker};
use rustc_hash::FxHashMap;

use super::MAX_BOUNDARY;
use super::tree::{Node, Tree};
use crate::failure::Failure;

/// A rule that sees more subtrees than this is scored again only when its turn comes, since it
/// borders on almost every join.
const HUB: usize = 32;

struct Forest<'a> {
    tree: Tree<'a>,
    /// For each rule not yet eliminated, the subtrees that it sees.
    seen_by: FxHashMap<u32, Vec<usize>>,
}

/// Completes a tree that has only its leaves.
pub(super) fn build<'a>(tree: Tree<'a>, ticker: &mut Ticker) -> Result<Tree<'a>, Failure> {
    let mut forest = Forest { tree, seen_by: FxHashMap::default() };
    for (index, leaf) in forest.tree.nodes.iter().enumerate() {
        for cut in &leaf.boundary {
            forest.seen_by.entry(cut.rule).or_default().push(index);
        }
    }
    let mut queue = BinaryHeap::with_capacity(forest.seen_by.len());
    for &rule in forest.seen_by.keys() {
        ticker.tick()?;
        queue.push(Reverse((forest.score(rule, ticker)?, rule)));
    }
    while let Some(Reverse((score, rule))) = queue.pop() {
        ticker.tick()?;
        let Some(seen) = forest.seen_by.get(&rule) else { continue };
        if !seen.iter().any(|&subtree| forest.tree.nodes[subtree].is_too_wide()) {
            let now = forest.score(rule, ticker)?;
            if now > score {
                queue.push(Reverse((now, rule)));
                continue;
            }
        }
        let joined = forest.eliminate(rule, ticker)?;
        let joined = &forest.tree.nodes[joined];
        ticker.spend(joined.boundary.len() as u64)?;
        for cut in joined.boundary.iter().filter(|_| !joined.is_too_wide()) {
            if forest.seen_by[&cut.rule].len() <= HUB {
                queue.push(Reverse((forest.score(cut.rule, ticker)?, cut.rule)));
            }
        }
    }
    Ok(forest.tree)
}

impl Forest<'_> {
    /// What eliminating `rule` would cost, as bits that sort like the number.
    fn score(&self, rule: u32, ticker: &mut Ticker) -> Result<u32, Stopped> {
        let (mut boundary, mut next) = (Vec::with_capacity(32), Vec::with_capacity(32));
        let mut before = 0.0;
        for &subtree in &self.seen_by[&rule] {
            self.tree.unite(&boundary, &self.tree.nodes[subtree].boundary, &mut next);
            std::mem::swap(&mut boundary, &mut next);
            ticker.spend(1 + (boundary.len() as u64 >> 6))?;
            before += self.tree.nodes[subtree].root_states.powi(2);
        }
        Ok((self.tree.states(&boundary) / before.sqrt()).to_bits())
    }

    /// Joins the subtrees that `rule` sees, smallest first, and returns the result.
    fn eliminate(&mut self, rule: u32, ticker: &mut Ticker) -> Result<usize, Failure> {
        let mut parts = self.seen_by[&rule].clone();
        parts.sort_by_key(|&part| self.tree.nodes[part].root_states.to_bits());
        for &part in &parts {
            for cut in &self.tree.nodes[part].boundary {
                if let Some(seen) = self.seen_by.get_mut(&cut.rule) {
                    ticker.spend(seen.len() as u64 >> 6)?;
                    seen.retain(|&subtree| subtree != part);
                    if seen.is_empty() {
                        self.seen_by.remove(&cut.rule);
                    }
                }
            }
        }
        let mut joined = parts[0];
        for &part in &parts[1..] {
            ticker.tick()?;
            let mut node = Node::default();
            self.tree.join_into([joined, part], &mut node);
            if node.boundary.len() > MAX_BOUNDARY {
                return Err(Failure::TooLarge);
            }
            joined = self.tree.nodes.len();
            self.tree.nodes.push(node);
        }
        for cut in &self.tree.nodes[joined].boundary {
            self.seen_by.entry(cut.rule).or_default().push(joined);
        }
        Ok(joined)
    }
}
