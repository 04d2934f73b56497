//! The exact search of one set of hypotheses, which can be paused and taken up again.
//!
//! It closes the gap from below: each probe asks for a tree a little dearer than the floor, and
//! the stride doubles after each failure. So a paused proof has a useful lower bound, and little
//! work is spent on trees dearer than the optimum.

use super::Objective;
use super::amount::Amount;
use super::graph::{Graph, ROOT};
use super::matrix::{Matrix, Row, Tree};
use super::meter::{Halt, Meter};
use super::sets::Sets;

/// The first stride, as a share of the gap between the first floor and the tree in hand.
const FIRST_STRIDE: f64 = 1.0 / 8.0;

pub(super) struct Proof<'a, A, S: Sets<'a, A>> {
    graph: Graph<'a, A, S>,
    rows: &'a [Row],
    objective: Objective,
    /// The value being probed for, and the stride that led to it.
    probe: (A, A),
}

impl<'a, A: Amount, S: Sets<'a, A>> Proof<'a, A, S> {
    pub(super) fn new(
        matrix: &'a Matrix<'a, A>,
        rows: &'a [Row],
        objective: Objective,
        memory: usize,
    ) -> Self {
        Self { graph: Graph::new(matrix, rows, memory), rows, objective, probe: (A::ZERO, A::ZERO) }
    }

    /// No tree is better than this.
    pub(super) fn floor(&self) -> A {
        match self.objective {
            Objective::Expected => self.graph.node(ROOT).floor,
            Objective::Worst => self.graph.node(ROOT).worst_floor,
        }
    }

    /// Replaces `tree` with any better one found, until it is proved optimal.
    pub(super) fn advance(&mut self, tree: &mut Tree<A>, meter: &mut Meter) -> Result<(), Halt> {
        while self.floor() < tree.rank(self.objective).0 {
            let ceiling = self.next_ceiling(tree.rank(self.objective).0);
            let result = match self.objective {
                Objective::Expected => self.graph.settle(ROOT, A::ENDLESS, ceiling, meter),
                Objective::Worst => self.graph.fits(ROOT, ceiling - A::ONE, meter).map(drop),
            };
            self.offer(A::ENDLESS, tree);
            result?;
        }
        tree.proved = true;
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
    pub(super) fn break_tie(&mut self, tree: &mut Tree<A>, meter: &mut Meter) -> Result<(), Halt> {
        if self.objective == Objective::Worst {
            let allowance = tree.worst;
            self.graph.fits(ROOT, allowance, meter)?;
            let result = self.graph.polish(ROOT, allowance, meter);
            self.offer(allowance, tree);
            return result;
        }
        while tree.worst > A::ZERO {
            let allowance = tree.worst - A::ONE;
            self.graph.settle(ROOT, allowance, tree.expected + A::ONE, meter)?;
            self.offer(allowance, tree);
            if tree.worst > allowance {
                break;
            }
        }
        Ok(())
    }

    /// Replaces `tree` if the graph holds a better one.
    fn offer(&self, allowance: A, tree: &mut Tree<A>) {
        let found = [self.graph.known(ROOT, allowance).cheapest, self.graph.node(ROOT).shallowest];
        for id in found.into_iter().flatten() {
            tree.keep_better(self.graph.tree(id, self.rows), self.objective);
        }
    }
}
