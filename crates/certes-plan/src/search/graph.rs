//! The AND/OR graph of the states met so far, with all that is known of each.
//!
//! A node is a state at which a plan may not stop. A move is a test on it, and leads to the nodes of
//! its parts. States are compared whole, never by hash alone. Expanding a node is the only step
//! that reads the table, so a search can be repeated with a higher ceiling at little cost.
//!
//! Invariants, which hold whenever a search halts:
//! - `floor` and `worst_floor` are true lower bounds;
//! - every `Found` is a complete tree with its exact costs, and never changes;
//! - the tests of a node's moves suffice for an optimal tree of it and of all its subsets. A test
//!   is dropped only if another, which costs no more, tells at least as much.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::amount::Amount;
use super::meter::{Halt, Meter};
use crate::options::Objective;

pub(crate) type Row = u16;
pub(crate) type Test = u16;
pub(super) type Id = u32;
pub(super) const ROOT: Id = 0;

/// The work of making one move, in the units of `Meter`; from a profile.
pub(super) const MOVE_WORK: usize = 100;

/// The shortcuts of the exact search. Tests switch each off in turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pruning {
    pub code_bounds: bool,
    pub layers: bool,
    pub scheduling: bool,
    pub adversary: bool,
    pub subset_bounds: bool,
    pub dominated_tests: bool,
    pub free_tests: bool,
}

impl Pruning {
    pub(super) const ALL: Self = Self {
        code_bounds: true,
        layers: true,
        scheduling: true,
        adversary: true,
        subset_bounds: true,
        dominated_tests: true,
        free_tests: true,
    };
}

/// A complete plan.
pub(super) trait Costed<A: Amount>: Sized {
    /// The weighted and the worst cost.
    fn costs(&self) -> (A, A);

    /// The cost to be minimised, then the cost that breaks ties.
    fn rank(&self, objective: Objective) -> (A, A) {
        let (expected, worst) = self.costs();
        match objective {
            Objective::Expected => (expected, worst),
            Objective::Worst => (worst, expected),
        }
    }

    fn keep_better(&mut self, rival: Self, objective: Objective) {
        if rival.rank(objective) < self.rank(objective) {
            *self = rival;
        }
    }
}

/// The states behind the nodes of a graph.
pub(super) trait Space<A: Amount> {
    type Plan: Costed<A>;

    /// A graph of the root alone, with its first bounds.
    fn start(&mut self) -> Graph<A>;

    fn cost(&self, test: Test) -> A;

    fn pruning(&self) -> Pruning;

    /// Appends a node's moves, cheapest first, and the nodes that they lead to. A halt may leave
    /// some of them behind, but no node without its weight.
    fn expand(&mut self, graph: &mut Graph<A>, id: Id, meter: &mut Meter) -> Result<Span, Halt>;

    /// Raises a node's floors by bounds too dear to give every node. Returns the work that it took.
    fn tighten(&mut self, graph: &mut Graph<A>, id: Id) -> usize;

    /// Tries to raise the worst floor of a node that is not expanded above `allowance`. Returns the
    /// work that it took.
    fn tighten_worst(&mut self, graph: &mut Graph<A>, id: Id, allowance: A) -> usize;

    /// Spells out a tree that was found for the root.
    fn plan(&mut self, graph: &Graph<A>, tree: Id) -> Self::Plan;

    /// The bytes that the states take.
    fn bytes(&self) -> usize;
}

/// A stretch of one of the graph's arrays.
#[derive(Clone, Copy, Default)]
pub(super) struct Span(u32, u32);

impl Span {
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self(start as u32, end as u32)
    }

    pub(super) fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

pub(super) struct Node<A> {
    pub weight: A,
    /// No tree for the state has a lower expected cost.
    pub floor: A,
    /// No tree for the state has a lower worst cost.
    pub worst_floor: A,
    /// The trees found with the least expected and the least worst cost.
    pub cheapest: Option<Id>,
    pub shallowest: Option<Id>,
    pub size: u16,
    pub expanded: bool,
    /// Whether the floors include the bounds of `Space::tighten`.
    pub tightened: bool,
    /// Cheapest test first. Until the node is expanded these are a superset's moves.
    pub moves: Span,
    /// The last move made whose first part is this node.
    pub last_led_by: Option<Id>,
}

impl<A: Amount> Node<A> {
    pub(super) const BLANK: Self = Self {
        weight: A::ZERO,
        floor: A::ZERO,
        worst_floor: A::ZERO,
        cheapest: None,
        shallowest: None,
        size: 0,
        expanded: false,
        tightened: false,
        moves: Span(0, 0),
        last_led_by: None,
    };

    pub(super) fn raise(&mut self, floor: A, worst_floor: A) {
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

impl<A: Amount> Costed<A> for Found<A> {
    fn costs(&self) -> (A, A) {
        (self.expected, self.worst)
    }
}

/// What is known of a set's expected cost when no path may cost more than `allowance`.
#[derive(Clone, Copy)]
pub(super) struct Limited<A> {
    pub allowance: A,
    pub floor: A,
    pub cheapest: Option<Id>,
}

pub(super) struct Graph<A> {
    pub nodes: Vec<Node<A>>,
    pub moves: Vec<Move>,
    pub parts: Vec<Id>,
    found: Vec<Found<A>>,
    limited: FxHashMap<Id, Vec<Limited<A>>>,
    subtrees: Vec<Id>,
}

impl<A: Amount> Graph<A> {
    /// A graph without nodes, whose first moves list `tests` for the root to inherit.
    pub(super) fn new(tests: &[Test]) -> Self {
        Self {
            nodes: Vec::new(),
            moves: tests.iter().map(|&test| Move { test, parts: Span::default() }).collect(),
            parts: Vec::new(),
            found: Vec::new(),
            limited: FxHashMap::default(),
            subtrees: Vec::new(),
        }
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

    pub(super) fn tests_of(&self, moves: Span) -> impl ExactSizeIterator<Item = Test> + Clone {
        self.moves[moves.range()].iter().map(|step| step.test)
    }

    /// The trees for the parts of a tree's first move.
    pub(super) fn subtrees_of(&self, tree: Id) -> &[Id] {
        let found = self.found(tree);
        &self.subtrees[found.subtrees as usize..][..found.first.parts.range().len()]
    }

    /// Stores the tree for node `id` that begins with `first`, which costs `cost`, and goes on
    /// with `subtree(part)`.
    pub(super) fn record(
        &mut self,
        id: Id,
        first: Move,
        cost: A,
        subtree: impl Fn(&Self, Id) -> Option<Id>,
    ) -> Id {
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

    pub(super) fn cost_of(&self, tree: Option<Id>) -> A {
        tree.map_or(A::ENDLESS, |tree| self.found(tree).expected)
    }

    /// The highest floor and the cheapest tree known for a set within `allowance`.
    pub(super) fn known(&self, id: Id, allowance: A) -> Limited<A> {
        let node = self.node(id);
        if allowance == A::ENDLESS {
            return Limited { allowance, floor: node.floor, cheapest: node.cheapest };
        }
        if node.worst_floor > allowance {
            return Limited { allowance, floor: A::ENDLESS, cheapest: None };
        }
        let limits = self.limited.get(&id).into_iter().flatten();
        let looser = limits.clone().filter(|other| other.allowance >= allowance);
        let floor = looser.fold(node.floor, |floor, other| floor.max(other.floor));
        let trees =
            [node.cheapest, node.shallowest].into_iter().chain(limits.map(|other| other.cheapest));
        let fitting = trees.flatten().filter(|&tree| self.found(tree).worst <= allowance);
        Limited {
            allowance,
            floor,
            cheapest: fitting.min_by_key(|&tree| self.found(tree).expected),
        }
    }

    pub(super) fn learn(&mut self, id: Id, fact: Limited<A>) {
        if fact.allowance == A::ENDLESS {
            let node = self.node_mut(id);
            node.floor = node.floor.max(fact.floor);
            return;
        }
        let limits = self.limited.entry(id).or_default();
        match limits.iter_mut().find(|old| old.allowance == fact.allowance) {
            Some(old) => {
                (old.floor, old.cheapest) =
                    (old.floor.max(fact.floor), fact.cheapest.or(old.cheapest))
            }
            None => limits.push(fact),
        }
    }

    fn bytes(&self) -> usize {
        // An entry of `limited` has a few limits.
        size_of_val(&self.nodes[..])
            + self.limited.len() * (64 + 8 * size_of::<Limited<A>>())
            + size_of_val(&self.moves[..])
            + size_of_val(&self.found[..])
            + size_of::<Id>() * (self.parts.len() + self.subtrees.len())
    }
}

/// A graph that grows as it is searched.
pub(super) struct Search<A, S> {
    pub graph: Graph<A>,
    pub space: S,
    memory_limit: usize,
}

impl<A: Amount, S: Space<A>> Search<A, S> {
    pub(super) fn new(mut space: S, memory_limit: usize) -> Self {
        let mut search = Self { graph: space.start(), space, memory_limit };
        search.tighten(ROOT);
        search
    }

    /// The moves worth trying at a node, as indices into `Graph::moves`, made on first use.
    pub(super) fn moves_of(&mut self, id: Id, meter: &mut Meter) -> Result<Range<usize>, Halt> {
        if self.graph.bytes() + self.space.bytes() > self.memory_limit {
            return Err(Halt::Full);
        }
        if !self.graph.node(id).expanded {
            let moves = self.space.expand(&mut self.graph, id, meter)?;
            let node = self.graph.node_mut(id);
            (node.moves, node.expanded) = (moves, true);
        }
        let moves = self.graph.node(id).moves.range();
        meter.charge(moves.len() * MOVE_WORK / 8)?;
        // A test that is free can only help, so it is taken without looking further.
        let free = self.space.cost(self.graph.moves[moves.start].test) == A::ZERO;
        Ok(if free && self.space.pruning().free_tests {
            moves.start..moves.start + 1
        } else {
            moves
        })
    }

    /// Calls `Space::tighten` once for each node. Returns the work that it took.
    pub(super) fn tighten(&mut self, id: Id) -> usize {
        let done = std::mem::replace(&mut self.graph.node_mut(id).tightened, true);
        if done { 0 } else { self.space.tighten(&mut self.graph, id) }
    }
}
