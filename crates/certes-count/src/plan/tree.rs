//! A plan that can be rearranged, with an estimate of what it will cost.

use super::{Cut, Step, merge};
use crate::network::Network;

/// On scattered Minesweeper boards, ten more cells allow about one more number of mines.
const TOTALS_PER_ITEM: f64 = 0.1;
/// Finding and visiting a term takes about as long as this many multiplications.
const TERM_COST: f64 = 16.0;

#[derive(Clone, Default)]
pub(super) struct Node {
    /// `None` for a leaf.
    pub children: Option<[usize; 2]>,
    pub boundary: Vec<Cut>,
    /// The square root of the estimated number of states.
    pub root_states: f32,
    /// The number of items below.
    pub items: u32,
}

impl Node {
    /// A boundary of over 64 rules has few enough states only if a few groups decide them all, and
    /// the estimate cannot see that.
    pub(super) fn is_too_wide(&self) -> bool {
        self.boundary.len() > 64
    }
}

/// The first nodes are the leaves, in the order of `groups`; the last node is the root.
#[derive(Clone)]
pub(super) struct Tree<'a> {
    pub network: &'a Network,
    pub groups: &'a [u32],
    pub nodes: Vec<Node>,
    /// How much longer each item makes a state's polynomial.
    growth: f64,
}

impl<'a> Tree<'a> {
    pub(super) fn leaves(network: &'a Network, groups: &'a [u32], graded: bool) -> Self {
        let growth = if graded { TOTALS_PER_ITEM } else { 0.0 };
        let mut tree =
            Self { network, groups, nodes: Vec::with_capacity(2 * groups.len()), growth };
        for &group in groups {
            let items = network.sizes[group as usize];
            let boundary: Vec<Cut> = (network.rules_of[group as usize].iter())
                .filter(|&&rule| network.rules[rule as usize].size > items)
                .map(|&rule| Cut { rule, inside: items })
                .collect();
            let root_states = tree.states(&boundary).min((items + 1) as f32).sqrt();
            tree.nodes.push(Node { children: None, boundary, root_states, items });
        }
        tree
    }

    /// The number of states on a boundary, if its rules were independent.
    pub(super) fn states(&self, boundary: &[Cut]) -> f32 {
        let sums = |cut: &Cut| self.network.rules[cut.rule as usize].partial_sums(cut.inside);
        boundary.iter().map(|cut| sums(cut) as f32).product::<f32>().min(1e24)
    }

    /// The boundary of two subtrees together.
    pub(super) fn unite(&self, left: &[Cut], right: &[Cut], boundary: &mut Vec<Cut>) {
        boundary.clear();
        merge(left, right, |cut, shared| {
            if !shared || cut.inside < self.network.rules[cut.rule as usize].size {
                boundary.push(cut);
            }
        });
    }

    /// Makes `node` the join of `children`.
    pub(super) fn join_into(&self, children: [usize; 2], node: &mut Node) {
        let [left, right] = children.map(|child| &self.nodes[child]);
        self.unite(&left.boundary, &right.boundary, &mut node.boundary);
        node.children = Some(children);
        node.root_states =
            self.states(&node.boundary).sqrt().min(left.root_states * right.root_states);
        node.items = left.items + right.items;
    }

    /// Estimated multiplications in one pass over a join. A rule on two of the three boundaries has
    /// one partial sum, so the terms number about the square root of the product of all three.
    pub(super) fn join_cost(&self, left: &Node, right: &Node, both: &Node) -> f64 {
        let terms = f64::from(left.root_states * right.root_states) * f64::from(both.root_states);
        let length = |node: &Node| 1.0 + self.growth * f64::from(node.items);
        terms * (TERM_COST + length(left) * length(right))
    }

    pub(super) fn cost(&self) -> f64 {
        let cost = |node: &Node| {
            node.children
                .map(|[left, right]| self.join_cost(&self.nodes[left], &self.nodes[right], node))
        };
        self.nodes.iter().filter_map(cost).sum()
    }

    /// Whether some boundary is so long that the estimates mean nothing.
    pub(super) fn is_too_wide(&self) -> bool {
        self.nodes.iter().any(Node::is_too_wide)
    }

    /// The tree in post-order, larger subtrees first so that few wait on the stack.
    pub(super) fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.nodes.len());
        let mut stack = vec![self.nodes.len() - 1];
        while let Some(node) = stack.pop() {
            if let Some(mut children) = self.nodes[node].children {
                children.sort_by_key(|&child| std::cmp::Reverse(self.nodes[child].items));
                stack.extend(children);
                steps.push(Step::Join);
            } else {
                steps.push(Step::Group(self.groups[node]));
            }
        }
        steps.reverse();
        steps
    }
}
