//! Which rules clash.

use certes_core::shrink::irreducible;
use certes_core::{Budget, Stopped};

use crate::packing::Packing;
use crate::problem::{Fact, Problem};
use crate::propagate::Assignment;
use crate::solve::{is_possible, nearest_totals};

/// Rules and facts that cannot all hold.
#[derive(Clone, Debug)]
pub struct Conflict {
    /// In ascending order. None can be spared, even with the help of every fact.
    pub rules: Vec<u32>,
    /// The facts that those rules need in order to clash.
    pub facts: Vec<Fact>,
    /// Whether the total takes part. If so, nothing clashes without it.
    pub uses_total: bool,
    /// False if the budget ran out: all this still clashes, but less might.
    pub irreducible: bool,
}

/// Narrows down why `problem` has no solution in which the `facts` hold.
pub fn conflict(problem: &Problem, facts: &[Fact], budget: &Budget) -> Conflict {
    let mut all: Vec<u32> = (0..problem.rules() as u32).collect();
    let without_total = problem.clashes(&all, facts, false, budget);
    let uses_total = problem.total.is_some() && without_total != Ok(true);
    if uses_total && budget.check().is_ok() {
        all = against_total(problem, all, facts, budget);
    }
    let mut rules = irreducible(all, |rules| problem.clashes(rules, facts, uses_total, budget));
    rules.members.sort_unstable();
    let facts = irreducible(facts.to_vec(), |facts| {
        problem.clashes(&rules.members, facts, uses_total, budget)
    });
    let irreducible = without_total.is_ok() && rules.irreducible && facts.irreducible;
    Conflict { rules: rules.members, facts: facts.members, uses_total, irreducible }
}

/// Rules that clash with the total, in the order in which they are best kept.
fn against_total(problem: &Problem, all: Vec<u32>, facts: &[Fact], budget: &Budget) -> Vec<u32> {
    let mut assignment = Assignment::new(problem);
    facts.iter().for_each(|fact| assignment.set(fact.item, fact.value));
    if let Some(packing) = Packing::overrunning(&assignment) {
        return packing.packed;
    }
    let nearest = |()| nearest_totals(&problem.restricted(&all, facts, true), budget);
    let Ok(nearest) = budget.check().and_then(nearest) else { return all };
    let Packing { packed, others, .. } = Packing::new(&assignment, nearest.above.is_some());
    [packed, others].concat()
}

impl Problem {
    /// Whether these rules and facts, and the total if `with_total`, have no solution.
    pub fn clashes(
        &self,
        rules: &[u32],
        facts: &[Fact],
        with_total: bool,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        budget.check()?;
        Ok(!is_possible(&self.restricted(rules, facts, with_total), budget)?)
    }
}
