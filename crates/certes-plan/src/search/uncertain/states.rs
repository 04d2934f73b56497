//! The states of an uncertain table, for the exact search.
//!
//! A plan is a prefix code for the groups of names that no overlap joins, so Huffman's code bounds
//! it as it does a certain table's. `pairs` adds what it costs to tell any two rows apart.

use std::hash::BuildHasher;
use std::rc::Rc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::model::{LARGE_STATE, Model, Parts, State, rows};
use super::pairs::Pairs;
use super::step::{Branch, Plan, Step};
use crate::search::amount::{Amount, Rounding};
use crate::search::bounds;
use crate::search::graph::{Graph, Id, MOVE_WORK, Move, Node, Pruning, ROOT, Space, Span, Test};
use crate::search::meter::{Halt, Meter};

/// A state of several names that has been met.
struct Entry {
    hash: u32,
    /// In `States::store`.
    state: Span,
    /// None where a plan may stop.
    node: Option<Id>,
}

impl Entry {
    /// The table uses both ends of a hash.
    fn spread(hash: u32) -> u64 {
        u64::from(hash) << 32 | u64::from(hash)
    }
}

pub(super) struct States<'a, A> {
    model: &'a Model<'a, A>,
    /// All the states, end to end, so that millions are freed at once.
    store: Vec<u16>,
    /// The state of each node.
    states: Vec<Span>,
    index: HashTable<Entry>,
    pairs: Pairs,
    /// The open tests of the node being expanded, and their numbers of outcomes in falling order.
    open: Vec<Test>,
    arities: Vec<usize>,
    parts: Parts,
    weights: Vec<A>,
    merged: Vec<A>,
    leaders: Vec<usize>,
}

impl<'a, A: Amount> States<'a, A> {
    /// The states below `root`.
    pub(super) fn new(model: &'a Model<'a, A>, root: &State) -> Self {
        Self {
            model,
            store: root.to_vec(),
            states: vec![Span::new(0, root.len())],
            index: HashTable::new(),
            pairs: Pairs::new(model),
            open: Vec::new(),
            arities: Vec::new(),
            parts: Parts::default(),
            weights: Vec::new(),
            merged: Vec::new(),
            leaders: Vec::new(),
        }
    }

    fn state(&self, id: Id) -> &State {
        &self.store[self.states[id as usize].range()]
    }

    /// The node of a state that has been met, or else its hash.
    fn find(&self, state: &State) -> Result<Option<Id>, u32> {
        let hash = FxBuildHasher.hash_one(state) as u32;
        let is_it = |entry: &Entry| entry.hash == hash && self.store[entry.state.range()] == *state;
        self.index.find(Entry::spread(hash), is_it).map(|entry| entry.node).ok_or(hash)
    }

    fn find_open(&mut self, state: &State, tests: impl Iterator<Item = Test>) {
        self.open.clear();
        self.open.extend(tests.filter(|&test| self.model.is_open(state, test)));
        self.arities.clear();
        self.arities.extend(self.open.iter().map(|&test| self.model.column(test).arity));
        self.arities.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// The node for a state whose open tests are among `self.open` and among `moves`.
    fn node(&mut self, state: &State, moves: Span) -> Node<A> {
        let (model, weights) = (self.model, &mut self.weights);
        weights.clear();
        weights.extend(rows(state).iter().map(|&row| model.row_weight(state, row, Rounding::Down)));
        let weight = weights.iter().fold(A::ZERO, |sum, &weight| sum + weight);
        let (mut depth, mut height) = (weight, 1);
        if let Some(overlaps) = &model.overlaps {
            overlaps.merge(&model.problem.names, rows(state), weights, &mut self.leaders);
            if weights.len() > 2 {
                weights.sort_unstable_by(|a, b| b.cmp(a));
                depth = bounds::huffman(weights, self.arities[0], &mut self.merged);
                height = bounds::least_height(weights.len(), &self.arities);
            }
        }
        let open = self.open.iter().filter(|&&test| model.is_open(state, test));
        let (floor, worst_floor) =
            bounds::priced(weight, depth, height, open.map(|&test| model.cost(test)));
        Node { weight, floor, worst_floor, size: state[0], moves, ..Node::BLANK }
    }

    fn intern(
        &mut self,
        graph: &mut Graph<A>,
        state: &State,
        moves: Span,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Halt> {
        if self.model.has_one_name(state) {
            return Ok(None);
        }
        let hash = match self.find(state) {
            Ok(known) => return Ok(known),
            Err(hash) => hash,
        };
        let node = (!self.model.may_stop(state, meter)?).then_some(graph.nodes.len() as Id);
        let span = Span::new(self.store.len(), self.store.len() + state.len());
        self.store.extend(state);
        if node.is_some() {
            graph.nodes.push(self.node(state, moves));
            self.states.push(span);
        }
        meter.count(MOVE_WORK + 10 * state.len());
        let entry = Entry { hash, state: span, node };
        self.index.insert_unique(Entry::spread(hash), entry, |entry| Entry::spread(entry.hash));
        Ok(node)
    }

    fn spell_out(
        &mut self,
        graph: &Graph<A>,
        state: Rc<State>,
        tree: Id,
        done: &mut FxHashMap<Id, Plan<A>>,
    ) -> Plan<A> {
        if let Some(plan) = done.get(&tree) {
            return plan.clone();
        }
        let (test, mut subtrees) = (graph.found(tree).first.test, graph.subtrees_of(tree).iter());
        self.model.split(&state, test, &mut self.parts);
        let mut branches = Vec::new();
        for part in self.parts.iter().map(Rc::from).collect::<Vec<Rc<State>>>() {
            let plan = if matches!(self.find(&part), Ok(Some(_))) {
                self.spell_out(graph, part, *subtrees.next().expect("one for each part"), done)
            } else {
                Step::leaf(part, true)
            };
            branches.push(Branch { plan, divisors: Vec::new() });
        }
        done.entry(tree).or_insert(Step::ask(self.model, state, test, branches)).clone()
    }
}

impl<A: Amount> Space<A> for States<'_, A> {
    type Plan = Plan<A>;

    fn start(&mut self) -> Graph<A> {
        let (root, tests) = (self.state(ROOT).to_vec(), &self.model.tests);
        let mut graph = Graph::new(tests);
        self.find_open(&root, tests.iter().copied());
        graph.nodes.push(self.node(&root, Span::new(0, tests.len())));
        graph
    }

    fn cost(&self, test: Test) -> A {
        self.model.cost(test)
    }

    /// Under a confidence one more answer can make a plan go on where it would have stopped, so
    /// no test is sure to help.
    fn pruning(&self) -> Pruning {
        let helps = self.model.problem.confidence.is_none();
        Pruning { subset_bounds: helps, dominated_tests: helps, free_tests: helps, ..Pruning::ALL }
    }

    fn expand(&mut self, graph: &mut Graph<A>, id: Id, meter: &mut Meter) -> Result<Span, Halt> {
        let (state, inherited) = (self.state(id).to_vec(), graph.node(id).moves);
        let (first_move, first_node) = (graph.moves.len(), graph.nodes.len());
        self.find_open(&state, graph.tests_of(inherited));
        let mut parts = std::mem::take(&mut self.parts);
        for index in 0..self.open.len() {
            if state.len() >= LARGE_STATE {
                meter.check()?;
            }
            let (test, start) = (self.open[index], graph.parts.len());
            meter.count(MOVE_WORK + self.model.split(&state, test, &mut parts));
            for part in parts.iter() {
                let id = self.intern(graph, part, inherited, meter)?;
                graph.parts.extend(id);
            }
            graph.moves.push(Move { test, parts: Span::new(start, graph.parts.len()) });
            if start == graph.parts.len() && self.pruning().dominated_tests {
                break;
            }
        }
        self.parts = parts;
        let moves = Span::new(first_move, graph.moves.len());
        graph.nodes[first_node..].iter_mut().for_each(|node| node.moves = moves);
        Ok(moves)
    }

    fn tighten(&mut self, graph: &mut Graph<A>, id: Id) -> usize {
        let (state, node) = (&self.store[self.states[id as usize].range()], graph.node(id));
        let (expected, worst, work) =
            self.pairs.bounds(self.model, state, graph.tests_of(node.moves));
        graph.node_mut(id).raise(expected, worst);
        work
    }

    fn tighten_worst(&mut self, graph: &mut Graph<A>, id: Id, _: A) -> usize {
        let done = std::mem::replace(&mut graph.node_mut(id).tightened, true);
        if done { 0 } else { self.tighten(graph, id) }
    }

    fn plan(&mut self, graph: &Graph<A>, tree: Id) -> Plan<A> {
        self.spell_out(graph, self.state(ROOT).into(), tree, &mut FxHashMap::default())
    }

    fn bytes(&self) -> usize {
        // The index is at least 7/16 full.
        size_of_val(&self.store[..])
            + size_of_val(&self.states[..])
            + self.index.len() * 2 * size_of::<Entry>()
    }
}
