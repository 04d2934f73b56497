//! A fact with the rules that force it, and how to spare the rules and facts that it does not need.

use certes_core::shrink::irreducible;
use certes_core::{Budget, Stopped};

use crate::problem::{Fact, Problem};
use crate::propagate::Assignment;

/// A fact, and rules that force it given all that is known, of which none can be spared.
pub(super) struct Proof {
    pub fact: Fact,
    pub rules: Vec<u32>,
    pub uses_total: bool,
}

impl Proof {
    /// Whether `rules` and `facts` leave no room for the opposite of the fact.
    pub(super) fn holds_with(
        &self,
        problem: &Problem,
        rules: &[u32],
        facts: &[Fact],
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let supposed = [facts, &[self.fact.opposite()]].concat();
        problem.clashes(rules, &supposed, self.uses_total, budget)
    }

    /// Drops the rules that can be spared, the last first.
    pub(super) fn shrunk(self, known: &Assignment, budget: &Budget) -> Result<Self, Stopped> {
        let facts = if self.uses_total { known.facts() } else { known.facts_under(&self.rules) };
        let rules = irreducible(self.rules.clone(), |rules| {
            self.holds_with(known.problem, rules, &facts, budget)
        });
        if rules.irreducible { Ok(Self { rules: rules.members, ..self }) } else { Err(Stopped) }
    }

    /// The known facts that the proof relies on.
    pub(super) fn given(&self, known: &Assignment, budget: &Budget) -> Result<Vec<Fact>, Stopped> {
        let mut near = known.facts_under(&self.rules);
        if self.rules.len() == 1 && !self.uses_total {
            near.retain(|fact| fact.value != self.fact.value);
            return Ok(near);
        }
        let holds = |near: &[Fact], far: &[Fact]| {
            self.holds_with(known.problem, &self.rules, &[near, far].concat(), budget)
        };
        // Facts outside the rules matter only to the total, and only by how many have each value.
        let mut far = if self.uses_total { known.facts() } else { Vec::new() };
        far.retain(|fact| near.binary_search(fact).is_err());
        for value in [false, true] {
            let others: Vec<Fact> =
                far.iter().copied().filter(|fact| fact.value != value).collect();
            if others.len() < far.len() && holds(&near, &others)? {
                far = others;
            }
        }
        far.extend(irreducible(near, |near| holds(near, &far)).members);
        far.sort_unstable();
        Ok(far)
    }
}
