//! Least worst-case cost, as a series of questions: does the set fit within this allowance?
//!
//! A set fits if, after some test, every part fits in what is left. The part most likely to fail
//! is tried first. A failure raises the set's floor to the least that any move could still cost,
//! and a set costs at least as much as any of its subsets.

use super::amount::Amount;
use super::graph::{Id, Move, Search, Space};
use super::meter::{Halt, Meter};

impl<A: Amount, S: Space<A>> Search<A, S> {
    /// Either finds a tree whose worst cost is at most `allowance`, or raises the floor above it.
    pub(super) fn fits(&mut self, id: Id, allowance: A, meter: &mut Meter) -> Result<bool, Halt> {
        if self.graph.node(id).worst_floor <= allowance && !self.graph.node(id).expanded {
            meter.count(self.space.tighten_worst(&mut self.graph, id, allowance));
        }
        if self.graph.node(id).worst_floor > allowance {
            return Ok(false);
        }
        if self
            .graph
            .node(id)
            .shallowest
            .is_some_and(|tree| self.graph.found(tree).worst <= allowance)
        {
            return Ok(true);
        }
        let moves = self.moves_of(id, meter)?;
        let mut order: Vec<_> =
            moves.map(|index| (self.worst_after(id, self.graph.moves[index]), index)).collect();
        order.sort_unstable();

        let mut least = A::ENDLESS;
        for ((estimate, _), index) in order {
            let step = self.graph.moves[index];
            if self.graph.node(id).worst_floor > allowance {
                return Ok(false);
            }
            if estimate > allowance {
                least = least.min(estimate);
                break;
            }
            if self.parts_fit(step, allowance - self.space.cost(step.test), meter)? {
                self.graph.record(id, step, self.space.cost(step.test), |graph, part| {
                    graph.node(part).shallowest
                });
                return Ok(true);
            }
            least = least.min(self.worst_after(id, step).0);
        }
        let node = self.graph.node_mut(id);
        node.worst_floor = node.worst_floor.max(least);
        Ok(false)
    }

    pub(super) fn parts_fit(
        &mut self,
        step: Move,
        allowance: A,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let Some(hardest) = self.hardest_part(step) else { return Ok(true) };
        if !self.fits(hardest, allowance, meter)? {
            return Ok(false);
        }
        for index in step.parts.range() {
            if !self.fits(self.graph.parts[index], allowance, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn hardest_part(&self, step: Move) -> Option<Id> {
        let hardness = |&part: &Id| (self.graph.node(part).worst_floor, self.graph.node(part).size);
        self.graph.parts_of(step).iter().copied().max_by_key(hardness)
    }

    /// A lower bound on the worst cost of a move at node `id`, and the size of its hardest part.
    /// Passes that part's floor up to the node.
    fn worst_after(&mut self, id: Id, step: Move) -> (A, u16) {
        let hardest = self.hardest_part(step).map(|part| self.graph.node(part));
        let (floor, size) = hardest.map_or((A::ZERO, 1), |part| (part.worst_floor, part.size));
        if self.space.pruning().subset_bounds {
            let node = self.graph.node_mut(id);
            node.worst_floor = node.worst_floor.max(floor);
        }
        (self.space.cost(step.test) + floor, size)
    }
}
