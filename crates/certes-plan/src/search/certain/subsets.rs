//! The states of a certain table: sets of two or more hypotheses.

use rustc_hash::FxHashMap;

use super::adversary::Adversary;
use super::layers::Layers;
use super::matrix::{Matrix, Tree};
use super::scheduling::Scheduling;
use super::sets::Sets;
use crate::search::amount::Amount;
use crate::search::bounds;
use crate::search::graph::{Graph, Id, MOVE_WORK, Move, Node, Pruning, Row, Space, Span, Test};
use crate::search::meter::{Halt, Meter};

/// The work of the bounds by layers, for each member of a set.
const LAYER_WORK: usize = 50;
/// A set of this many bytes takes long enough to split that the budget is checked for each test.
const LARGE_SET: usize = 4_096;

pub(super) struct Subsets<'a, A, S: Sets<'a, A>> {
    matrix: &'a Matrix<'a, A>,
    rows: &'a [Row],
    space: S,
    /// The set of each node.
    sets: Vec<S::Set>,
    index: FxHashMap<S::Set, Id>,
    heap_bytes: usize,
    adversary: Adversary<A>,
    layers: Layers<A, S::Set>,
    scheduling: Scheduling<A>,
    scratch: Scratch<A, S::Set>,
}

struct Scratch<A, Set> {
    parts: Vec<Set>,
    weights: Vec<A>,
    merged: Vec<A>,
    /// The numbers of outcomes of the moves being made, in falling order.
    arities: Vec<usize>,
}

impl<'a, A: Amount, S: Sets<'a, A>> Subsets<'a, A, S> {
    /// The subsets of `rows`, which has at least two members.
    pub(super) fn new(matrix: &'a Matrix<'a, A>, rows: &'a [Row]) -> Self {
        let (space, all) = S::new(matrix, rows);
        Self {
            matrix,
            rows,
            space,
            heap_bytes: S::bulk(&all),
            sets: vec![all],
            index: FxHashMap::default(),
            adversary: Adversary::new(),
            layers: Layers::new(),
            scheduling: Scheduling::new(),
            scratch: Scratch {
                parts: Vec::new(),
                weights: Vec::new(),
                merged: Vec::new(),
                arities: matrix.tests.iter().map(|&test| matrix.arity(test)).collect(),
            },
        }
    }

    /// Adds a move to the parts in `scratch`, unless one since `first_move` has the same.
    fn add_move(&mut self, graph: &mut Graph<A>, test: Test, first_move: usize) -> bool {
        let start = graph.parts.len();
        for part in self.scratch.parts.drain(..) {
            let id = *self.index.entry(part).or_insert_with_key(|set| {
                self.heap_bytes += S::bulk(set);
                self.sets.push(set.clone());
                graph.nodes.push(Node::BLANK);
                graph.nodes.len() as Id - 1
            });
            graph.parts.push(id);
        }
        if let Some(&leader) = graph.parts.get(start) {
            let twin = graph.node(leader).last_led_by.filter(|&twin| twin as usize >= first_move);
            let same =
                |twin: Id| graph.parts_of(graph.moves[twin as usize]) == &graph.parts[start..];
            if self.matrix.pruning.dominated_tests && twin.is_some_and(same) {
                graph.parts.truncate(start);
                return false;
            }
            graph.node_mut(leader).last_led_by = Some(graph.moves.len() as Id);
        }
        graph.moves.push(Move { test, parts: Span::new(start, graph.parts.len()) });
        true
    }

    /// Weighs and bounds the nodes from `first_node` on, which are parts of `moves`.
    fn bound(&mut self, graph: &mut Graph<A>, first_node: usize, moves: Span) {
        let Scratch { weights, merged, arities, .. } = &mut self.scratch;
        arities.sort_unstable_by(|a, b| b.cmp(a));
        for (node, set) in graph.nodes[first_node..].iter_mut().zip(&self.sets[first_node..]) {
            weights.clear();
            weights.extend(self.space.members(set).map(|row| self.matrix.weight(row)));
            node.weight = weights.iter().fold(A::ZERO, |sum, &weight| sum + weight);
            node.size = weights.len() as u16;
            node.moves = moves;
            if self.matrix.pruning.code_bounds {
                let depth = bounds::huffman(weights, arities[0], merged);
                let height = bounds::least_height(weights.len(), arities);
                let costs = graph.moves[moves.range()]
                    .iter()
                    .filter(|step| self.space.splits(set, step.test))
                    .map(|step| self.matrix.cost(step.test));
                (node.floor, node.worst_floor) = bounds::priced(node.weight, depth, height, costs);
            }
        }
    }

    fn tree(&self, graph: &Graph<A>, id: Id, rows: &[Row]) -> Tree<A> {
        let (test, mut subtrees) = (graph.found(id).first.test, graph.subtrees_of(id).iter());
        let mut branches = Vec::new();
        for part in self.matrix.split(rows, test) {
            branches.push(match part[..] {
                [row] => Tree::leaf(self.matrix, row),
                _ => self.tree(graph, *subtrees.next().expect("one for each part"), &part),
            });
        }
        Tree::ask(self.matrix, test, branches)
    }
}

impl<'a, A: Amount, S: Sets<'a, A>> Space<A> for Subsets<'a, A, S> {
    type Plan = Tree<A>;

    fn start(&mut self) -> Graph<A> {
        let mut graph = Graph::new(&self.matrix.tests);
        graph.nodes.push(Node::BLANK);
        self.bound(&mut graph, 0, Span::new(0, self.matrix.tests.len()));
        graph
    }

    fn cost(&self, test: Test) -> A {
        self.matrix.cost(test)
    }

    fn pruning(&self) -> Pruning {
        self.matrix.pruning
    }

    fn expand(&mut self, graph: &mut Graph<A>, id: Id, meter: &mut Meter) -> Result<Span, Halt> {
        let (set, inherited) = (self.sets[id as usize].clone(), graph.node(id).moves);
        let (first_move, first_node) = (graph.moves.len(), graph.nodes.len());
        meter.count(inherited.range().len() * (MOVE_WORK + 4 * S::bulk(&set)));
        self.scratch.arities.clear();
        for index in inherited.range() {
            if S::bulk(&set) >= LARGE_SET && meter.check().is_err() {
                // Nothing leads to the new nodes yet, so they can be forgotten.
                self.sets.drain(first_node..).for_each(|set| _ = self.index.remove(&set));
                graph.nodes.truncate(first_node);
                return Err(Halt::Stopped);
            }
            let test = graph.moves[index].test;
            if !self.space.splits(&set, test) {
                continue;
            }
            let arity = self.space.split(&set, test, &mut self.scratch.parts);
            let separates_all = self.scratch.parts.is_empty();
            if self.add_move(graph, test, first_move) {
                self.scratch.arities.push(arity);
            }
            if separates_all && self.matrix.pruning.dominated_tests {
                break;
            }
        }
        let moves = Span::new(first_move, graph.moves.len());
        self.bound(graph, first_node, moves);
        Ok(moves)
    }

    fn tighten(&mut self, graph: &mut Graph<A>, id: Id) -> usize {
        let node = &mut graph.nodes[id as usize];
        let (set, mut work) = (&self.sets[id as usize], 0);
        let tests = graph.moves[node.moves.range()].iter().map(|step| step.test);
        if self.matrix.pruning.layers {
            let (expected, worst) =
                self.layers.bounds(self.matrix, &self.space, set, tests.clone(), |_| A::ZERO);
            node.raise(expected, worst);
            work += usize::from(node.size) * LAYER_WORK;
        }
        if self.matrix.pruning.scheduling && self.scheduling.is_worth_a_try() {
            self.scheduling.rows.clear();
            self.scheduling.rows.extend(self.space.members(set));
            let useful = tests.filter(|&test| self.space.splits(set, test));
            let (expected, worst, spent) = self.scheduling.bounds(self.matrix, useful);
            if expected > node.floor {
                self.scheduling.helped();
            }
            node.raise(expected, worst);
            work += spent;
        }
        work
    }

    fn tighten_worst(&mut self, graph: &mut Graph<A>, id: Id, allowance: A) -> usize {
        let tests = graph.tests_of(graph.node(id).moves);
        if tests.len() > Adversary::<A>::MAX_TESTS || !self.matrix.pruning.adversary {
            return 0;
        }
        self.adversary.rows.clear();
        self.adversary.rows.extend(self.space.members(&self.sets[id as usize]));
        let (bound, work) = self.adversary.bound(self.matrix, tests, allowance);
        graph.node_mut(id).raise(A::ZERO, bound);
        work
    }

    fn plan(&mut self, graph: &Graph<A>, tree: Id) -> Tree<A> {
        self.tree(graph, tree, self.rows)
    }

    fn bytes(&self) -> usize {
        // The index is at least 7/16 full.
        self.sets.len() * (size_of::<S::Set>() + 2 * size_of::<(S::Set, Id)>()) + self.heap_bytes
    }
}
