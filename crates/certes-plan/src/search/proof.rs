//! The exact search of one state, which can be paused and taken up again.
//!
//! It closes the gap from below: each probe asks for a tree a little dearer than the floor, and
//! the stride doubles after each failure. So a paused proof has a useful lower bound, and little
//! work is spent on trees dearer than the optimum.

use super::amount::Amount;
use super::graph::{Costed, ROOT, Search, Space};
use super::meter::{Halt, Meter};
use crate::options::Objective;

/// The first stride, as a share of the gap between the first floor and the tree in hand.
const FIRST_STRIDE: f64 = 1.0 / 8.0;

pub(super) struct Proof<A, S> {
    search: Search<A, S>,
    objective: Objective,
    /// The value being probed for, and the stride that led to it.
    probe: (A, A),
}

impl<A: Amount, S: Space<A>> Proof<A, S> {
    pub(super) fn new(space: S, objective: Objective, memory: usize) -> Self {
        Self { search: Search::new(space, memory), objective, probe: (A::ZERO, A::ZERO) }
    }

    /// No tree is better than this.
    pub(super) fn floor(&self) -> A {
        match self.objective {
            Objective::Expected => self.search.graph.node(ROOT).floor,
            Objective::Worst => self.search.graph.node(ROOT).worst_floor,
        }
    }

    /// Replaces `tree` with any better one found, until it is proved optimal.
    pub(super) fn advance(&mut self, tree: &mut S::Plan, meter: &mut Meter) -> Result<(), Halt> {
        while self.floor() < tree.rank(self.objective).0 {
            let ceiling = self.next_ceiling(tree.rank(self.objective).0);
            let result = match self.objective {
                Objective::Expected => self.search.settle(ROOT, A::ENDLESS, ceiling, meter),
                Objective::Worst => self.search.fits(ROOT, ceiling - A::ONE, meter).map(drop),
            };
            self.offer(A::ENDLESS, tree);
            result?;
        }
        Ok(())
    }

    fn next_ceiling(&mut self, upper: A) -> A {
        let (floor, (ceiling, stride)) = (self.floor(), self.probe);
        if ceiling <= floor {
            let gap = upper - floor;
            let stride = (stride + stride).max(gap.portion(FIRST_STRIDE)).clamp(A::ONE, gap);
            self.probe = (floor + stride, stride);
        }
        self.probe.0.min(upper)
    }

    /// Among the trees as good as `tree`, which is optimal, finds the best by the other objective.
    pub(super) fn break_tie(&mut self, tree: &mut S::Plan, meter: &mut Meter) -> Result<(), Halt> {
        if self.objective == Objective::Worst {
            let allowance = tree.costs().1;
            self.search.fits(ROOT, allowance, meter)?;
            let result = self.search.improve_within(ROOT, allowance, meter);
            self.offer(allowance, tree);
            return result;
        }
        while tree.costs().1 > A::ZERO {
            let allowance = tree.costs().1 - A::ONE;
            self.search.settle(ROOT, allowance, tree.costs().0 + A::ONE, meter)?;
            self.offer(allowance, tree);
            if tree.costs().1 > allowance {
                break;
            }
        }
        Ok(())
    }

    /// Replaces `tree` if the graph holds a better one.
    fn offer(&mut self, allowance: A, tree: &mut S::Plan) {
        let Search { graph, space, .. } = &mut self.search;
        let found = [graph.known(ROOT, allowance).cheapest, graph.node(ROOT).shallowest];
        for id in found.into_iter().flatten() {
            if graph.found(id).rank(self.objective) < tree.rank(self.objective) {
                *tree = space.plan(graph, id);
            }
        }
    }
}
