//! The AND/OR graph of the sets of hypotheses met so far, with all that is known of each.
//!
//! A node is a set with at least two members. A move is a test on it, and leads to the nodes of
//! its parts. Sets are compared whole, never by hash alone. Expanding a node is the only step
//! that reads the table, so a search can be repeated with a higher ceiling at little cost.
//!
//! Invariants, which hold whenever a search halts:
//! - `floor` and `worst_floor` are true lower bounds;
//! - every `Found` is a complete tree with its exact costs, and never changes;
//! - the tests of a node's moves suffice for an optimal tree of it and of all its subsets. A test
//!   is dropped only if another, which costs no more, tells at least as much.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::adversary::Adversary;
use super::amount::Amount;
use super::bounds;
use super::layers::Layers;
use super::matrix::{Matrix, Row, Test, Tree};
use super::meter::{Halt, Meter};
use super::sets::Sets;
use super::trunk::Trunk;

pub(super) type Id = u32;
pub(super) const ROOT: Id = 0;

/// The work of making one move, in the units of `Meter`; from a profile.
const MOVE_WORK: usize = 100;
/// The work of the bounds by layers, for each member of a set.
const LAYER_WORK: usize = 50;

/// A stretch of one of the graph's arrays.
#[derive(Clone, Copy, Default)]
pub(super) struct Span(u32, u32);

impl Span {
    fn new(start: usize, end: usize) -> Self {
        Self(start as u32, end as u32)
    }

    pub(super) fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

pub(super) struct Node<A> {
    pub weight: A,
    /// No tree for the set has a lower expected cost.
    pub floor: A,
    /// No tree for the set has a lower worst cost.
    pub worst_floor: A,
    /// The trees found with the least expected and the least worst cost.
    pub cheapest: Option<Id>,
    pub shallowest: Option<Id>,
    pub size: u16,
    expanded: bool,
    /// Whether the floors include the bounds by layers and by the trunk.
    layered: bool,
    /// Cheapest test first. Until the node is expanded these are a superset's moves.
    moves: Span,
    /// The last move made whose first part is this node.
    last_led_by: Option<Id>,
}

impl<A: Amount> Node<A> {
    fn raise(&mut self, floor: A, worst_floor: A) {
        (self.floor, self.worst_floor) = (self.floor.max(floor), self.worst_floor.max(worst_floor));
    }
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub test: Test,
    /// In `Graph::parts`.
    pub parts: Span,
}

pub(super) struct Found<A> {
    pub first: Move,
    pub expected: A,
    pub worst: A,
    /// Where the trees for the move's parts begin in `Graph::subtrees`.
    subtrees: u32,
}

/// What is known of a set's expected cost when no path may cost more than `allowance`.
#[derive(Clone, Copy)]
pub(super) struct Limited<A> {
    pub allowance: A,
    pub floor: A,
    pub cheapest: Option<Id>,
}

pub(super) struct Graph<'a, A, S: Sets<'a, A>> {
    pub matrix: &'a Matrix<'a, A>,
    pub nodes: Vec<Node<A>>,
    pub moves: Vec<Move>,
    pub parts: Vec<Id>,
    pub found: Vec<Found<A>>,
    pub limited: FxHashMap<Id, Vec<Limited<A>>>,
    subtrees: Vec<Id>,
    space: S,
    sets: Vec<S::Set>,
    index: FxHashMap<S::Set, Id>,
    heap_bytes: usize,
    memory_limit: usize,
    adversary: Adversary<A>,
    layers: Layers<A, S::Set>,
    trunk: Trunk<A>,
    scratch: Scratch<A, S::Set>,
}

struct Scratch<A, Set> {
    parts: Vec<Set>,
    weights: Vec<A>,
    merged: Vec<A>,
    /// The numbers of outcomes of the moves being made, in falling order.
    arities: Vec<usize>,
}

impl<'a, A: Amount, S: Sets<'a, A>> Graph<'a, A, S> {
    /// A graph whose root is `rows`, which has at least two members.
    pub(super) fn new(matrix: &'a Matrix<'a, A>, rows: &[Row], memory_limit: usize) -> Self {
        let (space, all) = S::new(matrix, rows);
        let unmade = |&test| Move { test, parts: Span::default() };
        let mut graph = Self {
            matrix,
            nodes: Vec::new(),
            moves: matrix.tests.iter().map(unmade).collect(),
            parts: Vec::new(),
            found: Vec::new(),
            limited: FxHashMap::default(),
            subtrees: Vec::new(),
            space,
            sets: Vec::new(),
            index: FxHashMap::default(),
            heap_bytes: 0,
            memory_limit,
            adversary: Adversary::new(),
            layers: Layers::new(),
            trunk: Trunk::new(),
            scratch: Scratch {
                parts: Vec::new(),
                weights: Vec::new(),
                merged: Vec::new(),
                arities: matrix.tests.iter().map(|&test| matrix.arity(test)).collect(),
            },
        };
        graph.intern(all);
        graph.appraise(ROOT as usize, Span::new(0, matrix.tests.len()));
        graph.layer(ROOT);
        graph
    }

    pub(super) fn node(&self, id: Id) -> &Node<A> {
        &self.nodes[id as usize]
    }

    pub(super) fn node_mut(&mut self, id: Id) -> &mut Node<A> {
        &mut self.nodes[id as usize]
    }

    pub(super) fn found(&self, id: Id) -> &Found<A> {
        &self.found[id as usize]
    }

    pub(super) fn parts_of(&self, step: Move) -> &[Id] {
        &self.parts[step.parts.range()]
    }

    /// The moves worth trying at a node, as indices into `moves`, made on first use.
    pub(super) fn moves_of(&mut self, id: Id, meter: &mut Meter) -> Result<Range<usize>, Halt> {
        if self.bytes() > self.memory_limit {
            return Err(Halt::Full);
        }
        if !self.node(id).expanded {
            let tests = self.node(id).moves.range().len();
            meter.count(tests * (MOVE_WORK + 4 * S::bulk(&self.sets[id as usize])));
            self.expand(id);
        }
        let moves = self.node(id).moves.range();
        meter.charge(moves.len() * MOVE_WORK / 8)?;
        // A test that is free can only help, so it is taken without looking further.
        let free = self.matrix.cost(self.moves[moves.start].test) == A::ZERO;
        Ok(if free && self.matrix.cuts.free_tests { moves.start..moves.start + 1 } else { moves })
    }

    /// Tries to raise a node's worst floor above `allowance`, which costs less than expanding it.
    pub(super) fn oppose(&mut self, id: Id, allowance: A, meter: &mut Meter) {
        let node = &mut self.nodes[id as usize];
        let moves = &self.moves[node.moves.range()];
        if node.expanded || moves.len() > Adversary::<A>::MOST_TESTS || !self.matrix.cuts.adversary
        {
            return;
        }
        self.adversary.rows.clear();
        self.adversary.rows.extend(self.space.members(&self.sets[id as usize]));
        let tests = moves.iter().map(|step| step.test);
        let (bound, work) = self.adversary.bound(self.matrix, tests, allowance);
        node.worst_floor = node.worst_floor.max(bound);
        meter.count(work);
    }

    /// Raises a node's floors to the bounds by layers and by the trunk, which costs less than
    /// expanding it. Returns the work that it took.
    pub(super) fn layer(&mut self, id: Id) -> usize {
        let node = &mut self.nodes[id as usize];
        if std::mem::replace(&mut node.layered, true) {
            return 0;
        }
        let (set, mut work) = (&self.sets[id as usize], 0);
        let tests = self.moves[node.moves.range()].iter().map(|step| step.test);
        if self.matrix.cuts.layers {
            let (expected, worst) =
                self.layers.bounds(self.matrix, &self.space, set, tests.clone());
            node.raise(expected, worst);
            work += usize::from(node.size) * LAYER_WORK;
        }
        if self.matrix.cuts.trunk && self.trunk.is_worth_a_try() {
            self.trunk.rows.clear();
            self.trunk.rows.extend(self.space.members(set));
            let useful = tests.filter(|&test| self.space.splits(set, test));
            let (expected, worst, spent) = self.trunk.bounds(self.matrix, useful);
            if expected > node.floor {
                self.trunk.helped();
            }
            node.raise(expected, worst);
            work += spent;
        }
        work
    }

    fn expand(&mut self, id: Id) {
        let set = self.sets[id as usize].clone();
        let (first_move, first_node) = (self.moves.len(), self.nodes.len());
        let mut parts = std::mem::take(&mut self.scratch.parts);
        self.scratch.arities.clear();
        for inherited in self.node(id).moves.range() {
            let test = self.moves[inherited].test;
            if !self.space.splits(&set, test) {
                continue;
            }
            let arity = self.space.split(&set, test, &mut parts);
            let separates_all = parts.is_empty();
            if self.add_move(test, &mut parts, first_move) {
                self.scratch.arities.push(arity);
            }
            if separates_all && self.matrix.cuts.dominated_tests {
                break;
            }
        }
        self.scratch.parts = parts;
        let moves = Span::new(first_move, self.moves.len());
        let node = self.node_mut(id);
        (node.moves, node.expanded) = (moves, true);
        self.appraise(first_node, moves);
    }

    /// Adds a move unless one since `first_move` has the same parts. Empties `parts`.
    fn add_move(&mut self, test: Test, parts: &mut Vec<S::Set>, first_move: usize) -> bool {
        let start = self.parts.len();
        for part in parts.drain(..) {
            let id = self.intern(part);
            self.parts.push(id);
        }
        if let Some(&leader) = self.parts.get(start) {
            let twin = self.node(leader).last_led_by.filter(|&twin| twin as usize >= first_move);
            let same = |twin: Id| self.parts_of(self.moves[twin as usize]) == &self.parts[start..];
            if self.matrix.cuts.dominated_tests && twin.is_some_and(same) {
                self.parts.truncate(start);
                return false;
            }
            self.node_mut(leader).last_led_by = Some(self.moves.len() as Id);
        }
        self.moves.push(Move { test, parts: Span::new(start, self.parts.len()) });
        true
    }

    fn intern(&mut self, set: S::Set) -> Id {
        *self.index.entry(set).or_insert_with_key(|set| {
            self.heap_bytes += S::bulk(set);
            self.sets.push(set.clone());
            self.nodes.push(Node {
                weight: A::ZERO,
                floor: A::ZERO,
                worst_floor: A::ZERO,
                cheapest: None,
                shallowest: None,
                size: 0,
                expanded: false,
                layered: false,
                moves: Span::default(),
                last_led_by: None,
            });
            self.nodes.len() as Id - 1
        })
    }

    /// Weighs and bounds the nodes from `first_node` on, which are parts of `moves`.
    fn appraise(&mut self, first_node: usize, moves: Span) {
        let Scratch { weights, merged, arities, .. } = &mut self.scratch;
        arities.sort_unstable_by(|a, b| b.cmp(a));
        for (node, set) in self.nodes[first_node..].iter_mut().zip(&self.sets[first_node..]) {
            weights.clear();
            weights.extend(self.space.members(set).map(|row| self.matrix.weight(row)));
            node.weight = weights.iter().fold(A::ZERO, |sum, &weight| sum + weight);
            node.size = weights.len() as u16;
            node.moves = moves;
            if self.matrix.cuts.code_bounds {
                let depth = bounds::huffman(weights, arities[0], merged);
                let height = bounds::least_height(weights.len(), arities);
                let costs = self.moves[moves.range()]
                    .iter()
                    .filter(|step| self.space.splits(set, step.test))
                    .map(|step| self.matrix.cost(step.test));
                (node.floor, node.worst_floor) = bounds::priced(node.weight, depth, height, costs);
            }
        }
    }

    /// Stores the tree for node `id` that begins with `first` and goes on with `subtree(part)`.
    pub(super) fn record(
        &mut self,
        id: Id,
        first: Move,
        subtree: impl Fn(&Self, Id) -> Option<Id>,
    ) -> Id {
        let cost = self.matrix.cost(first.test);
        let (mut expected, mut worst) = (cost * self.node(id).weight, cost);
        let subtrees = self.subtrees.len() as u32;
        for index in first.parts.range() {
            let below = subtree(self, self.parts[index]).expect("every part has been solved");
            self.subtrees.push(below);
            expected = expected + self.found(below).expected;
            worst = worst.max(cost + self.found(below).worst);
        }
        let new = self.found.len() as Id;
        self.found.push(Found { first, expected, worst, subtrees });

        let costs = |tree: Id| (self.found(tree).expected, self.found(tree).worst);
        let cheaper = self.node(id).cheapest.is_none_or(|old| (expected, worst) < costs(old));
        let shallower =
            self.node(id).shallowest.map(costs).is_none_or(|(e, w)| (worst, expected) < (w, e));
        if cheaper {
            self.node_mut(id).cheapest = Some(new);
        }
        if shallower {
            self.node_mut(id).shallowest = Some(new);
        }
        new
    }

    /// Spells out a tree that was found for `rows`.
    pub(super) fn tree(&self, id: Id, rows: &[Row]) -> Tree<A> {
        let found = self.found(id);
        let mut next = found.subtrees as usize;
        let mut branches = Vec::new();
        for part in self.matrix.split(rows, found.first.test) {
            if let [row] = part[..] {
                branches.push(Tree::leaf(self.matrix, row));
            } else {
                branches.push(self.tree(self.subtrees[next], &part));
                next += 1;
            }
        }
        Tree::ask(self.matrix, found.first.test, branches)
    }

    fn bytes(&self) -> usize {
        // The index is at least 7/16 full; an entry of `limited` has a few limits.
        let per_node = size_of::<Node<A>>() + size_of::<S::Set>() + 2 * size_of::<(S::Set, Id)>();
        self.nodes.len() * per_node
            + self.limited.len() * (64 + 8 * size_of::<Limited<A>>())
            + size_of_val(&self.moves[..])
            + size_of_val(&self.found[..])
            + size_of::<Id>() * (self.parts.len() + self.subtrees.len())
            + self.heap_bytes
    }
}
