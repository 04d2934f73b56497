//! Which rules clash.

use std::cmp::Reverse;

use certes_core::shrink::irreducible;
use certes_core::{Budget, Stopped};

use crate::problem::{Fact, Problem};
use crate::propagate::{Assignment, Rest};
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
    if uses_total
        && let Ok(nearest) = nearest_totals(&problem.restricted(&all, facts, true), budget)
    {
        all = packed_first(problem, facts, nearest.above.is_some());
    }
    let mut rules = irreducible(all, |rules| problem.clashes(rules, facts, uses_total, budget));
    rules.members.sort_unstable();
    let facts = irreducible(facts.to_vec(), |facts| {
        problem.clashes(&rules.members, facts, uses_total, budget)
    });
    let irreducible = without_total.is_ok() && rules.irreducible && facts.irreducible;
    Conflict { rules: rules.members, facts: facts.members, uses_total, irreducible }
}

/// All the rules, starting with some that share no item and demand many items with `value`.
///
/// If those alone overrun the total, the conflict is a plain sum: short, and quick to test.
fn packed_first(problem: &Problem, facts: &[Fact], value: bool) -> Vec<u32> {
    let mut assignment = Assignment::new(problem);
    facts.iter().for_each(|fact| assignment.set(fact.item, fact.value));
    let demand = |Rest { bounds, open }| if value { bounds.lo } else { open as i32 - bounds.hi };
    let mut rules: Vec<u32> = (0..problem.rules() as u32).collect();
    rules.sort_by_key(|&rule| Reverse(demand(assignment.rest[rule as usize])));
    let mut taken = vec![false; problem.items];
    let (packed, others): (Vec<u32>, Vec<u32>) = rules.into_iter().partition(|&rule| {
        let open = || assignment.open_members(rule as usize);
        let is_free = open().all(|item| !taken[item as usize]);
        open().for_each(|item| taken[item as usize] |= is_free);
        is_free
    });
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
