//! Least expected cost, by branch and bound against a ceiling.
//!
//! `settle` asks whether a set can be solved for less than a ceiling. A move is refuted once the
//! floors of its parts add up to the ceiling. The slack is shared among the parts by weight,
//! because raising every floor a little is far cheaper than raising one a lot.
//!
//! A tree for a set also serves each of its subsets at no greater cost, so the floors of the
//! parts of *any* move add up to a floor for the set. After a cheap test that is nearly tight.
//!
//! Ties are broken by the same search with an *allowance* that no path may exceed. What is known
//! without one remains a lower bound; an allowance of `A::ENDLESS` means none.

use super::amount::Amount;
use super::graph::{Id, Limited, Move, Search, Space};
use super::meter::{Halt, Meter};

impl<A: Amount, S: Space<A>> Search<A, S> {
    /// Either proves a tree optimal within `allowance`, or raises the floor to `ceiling`.
    pub(super) fn settle(
        &mut self,
        id: Id,
        allowance: A,
        ceiling: A,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if self.graph.node(id).floor < ceiling {
            meter.count(self.tighten(id));
        }
        let known = self.graph.known(id, allowance);
        let mut ceiling = ceiling.min(self.graph.cost_of(known.cheapest));
        if known.floor >= ceiling {
            return Ok(());
        }
        let moves = self.moves_of(id, meter)?;
        let mut order: Vec<_> = moves
            .map(|index| (self.estimate(id, self.graph.moves[index], allowance), index))
            .collect();
        order.sort_unstable();

        let mut least = A::ENDLESS;
        for (estimate, index) in order {
            if self.graph.node(id).floor >= ceiling {
                return Ok(());
            }
            if estimate >= ceiling {
                least = least.min(estimate);
                break;
            }
            let step = self.graph.moves[index];
            let total = if allowance == A::ENDLESS {
                self.settle_parts(id, step, allowance, ceiling, meter)?
            } else {
                self.settle_limited_parts(id, step, allowance, ceiling, meter)?
            };
            least = least.min(total);
            if total < ceiling {
                self.adopt(id, step, allowance);
                ceiling = total;
            }
        }
        self.graph.learn(id, Limited { allowance, floor: least, cheapest: None });
        Ok(())
    }

    /// Like `settle` with no ceiling, for a set that is known to fit, but improves its tree from
    /// the leaves up so that a search that is cut short has still gained something.
    pub(super) fn improve_within(
        &mut self,
        id: Id,
        allowance: A,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let known = self.graph.known(id, allowance);
        if let Some(tree) =
            known.cheapest.filter(|&tree| known.floor < self.graph.found(tree).expected)
        {
            let step = self.graph.found(tree).first;
            let rest = self.allowance_after(step, allowance);
            let below = step
                .parts
                .range()
                .try_for_each(|index| self.improve_within(self.graph.parts[index], rest, meter));
            self.adopt(id, step, allowance);
            below?;
        }
        self.settle(id, allowance, A::ENDLESS, meter)
    }

    /// The exact cost of a move if it is below `ceiling`; otherwise a lower bound that is not.
    fn settle_parts(
        &mut self,
        id: Id,
        step: Move,
        allowance: A,
        ceiling: A,
        meter: &mut Meter,
    ) -> Result<A, Halt> {
        let rest = self.allowance_after(step, allowance);
        let mut total = self.estimate(id, step, allowance);
        // Each pass refutes the move or solves at least the last of its open parts.
        while total < ceiling {
            let open = |part: &&Id| self.open_floor(**part, rest).is_some();
            let (mut count, mut weight) = (self.graph.parts_of(step).iter().filter(open))
                .fold((0, A::ZERO), |(count, sum), &part| {
                    (count + 1, sum + self.graph.node(part).weight)
                });
            if count == 0 {
                break;
            }
            for index in step.parts.range() {
                let part = self.graph.parts[index];
                let Some(floor) = self.open_floor(part, rest) else { continue };
                let (slack, own) = (ceiling - total, self.graph.node(part).weight);
                let share = if count == 1 || own == weight {
                    slack
                } else {
                    slack.portion(own.approximate() / weight.approximate()).max(A::ONE)
                };
                self.settle(part, rest, floor + share, meter)?;
                (count, weight) = (count - 1, weight - own);
                total = total.plus(self.graph.known(part, rest).floor - floor);
                if total >= ceiling {
                    break;
                }
            }
        }
        Ok(self.estimate(id, step, allowance))
    }

    /// `settle_parts` under an allowance, after two cheaper ways to refute the move.
    fn settle_limited_parts(
        &mut self,
        id: Id,
        step: Move,
        allowance: A,
        ceiling: A,
        meter: &mut Meter,
    ) -> Result<A, Halt> {
        if !self.parts_fit(step, self.allowance_after(step, allowance), meter)? {
            return Ok(A::ENDLESS);
        }
        self.settle_parts(id, step, A::ENDLESS, ceiling, meter)?;
        self.settle_parts(id, step, allowance, ceiling, meter)
    }

    /// A lower bound on the cost of a move at node `id`. Passes its parts' floors up to the node.
    fn estimate(&mut self, id: Id, step: Move, allowance: A) -> A {
        let cost = self.space.cost(step.test);
        let parts = self.graph.parts_of(step).iter();
        let unlimited = parts.clone().fold(A::ZERO, |sum, &part| sum + self.graph.node(part).floor);
        let below = if allowance == A::ENDLESS {
            unlimited
        } else if cost > allowance {
            A::ENDLESS
        } else {
            parts.fold(A::ZERO, |sum, &part| {
                sum.plus(self.graph.known(part, allowance - cost).floor)
            })
        };
        if self.space.pruning().subset_bounds {
            let node = self.graph.node_mut(id);
            node.floor = node.floor.max(unlimited);
        }
        below.plus(cost * self.graph.node(id).weight)
    }

    fn allowance_after(&self, step: Move, allowance: A) -> A {
        if allowance == A::ENDLESS { allowance } else { allowance - self.space.cost(step.test) }
    }

    /// The floor of a set that is not solved yet.
    fn open_floor(&self, id: Id, allowance: A) -> Option<A> {
        let known = self.graph.known(id, allowance);
        (known.floor < self.graph.cost_of(known.cheapest)).then_some(known.floor)
    }

    /// Records the tree made of `step` and the cheapest trees known for its parts.
    fn adopt(&mut self, id: Id, step: Move, allowance: A) {
        let rest = self.allowance_after(step, allowance);
        let tree = self.graph.record(id, step, self.space.cost(step.test), |graph, part| {
            graph.known(part, rest).cheapest
        });
        self.graph.learn(id, Limited { allowance, floor: A::ZERO, cheapest: Some(tree) });
    }
}
