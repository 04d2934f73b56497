//! What single rules force: a rule that has all its true items makes the rest false, and a rule
//! that needs all its open items makes them true.

use crate::lists::Lists;
use crate::problem::{Bounds, Fact, Problem};

/// The rules cannot all hold.
#[derive(Debug)]
pub(crate) struct Clash;

/// What is left of a rule.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    /// How many more members must be true. The ends may lie outside `0..=open`.
    pub bounds: Bounds,
    /// How many members have no value yet.
    pub open: u32,
}

impl Rest {
    /// The value that the rule forces on its open members, if there is one.
    pub(crate) fn forces(self) -> Result<Option<bool>, Clash> {
        let bounds = self.bounds.within(self.open);
        if bounds.is_empty() {
            return Err(Clash);
        }
        let forced = self.open > 0 && (bounds.hi == 0 || bounds.lo == self.open as i32);
        Ok(forced.then_some(bounds.hi > 0))
    }

    /// Whether some values of the open members would break the rule.
    pub(crate) fn binds(self) -> bool {
        self.bounds.lo > 0 || self.bounds.hi < self.open as i32
    }
}

/// Values for some items, and the rules as those values leave them.
pub(crate) struct Assignment<'a> {
    pub problem: &'a Problem,
    /// The rules that count each item.
    pub rules_of: Lists,
    pub values: Vec<Option<bool>>,
    pub rest: Vec<Rest>,
}

impl<'a> Assignment<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let rest = std::iter::zip(&problem.bounds, problem.members.iter())
            .map(|(&bounds, members)| Rest { bounds, open: members.len() as u32 })
            .collect();
        let rules_of = problem.members.transposed(problem.items);
        Self { problem, rules_of, values: vec![None; problem.items], rest }
    }

    /// Gives a value to an item that has none.
    pub(crate) fn set(&mut self, item: u32, value: bool) {
        self.values[item as usize] = Some(value);
        for &rule in &self.rules_of[item as usize] {
            let rest = &mut self.rest[rule as usize];
            *rest = Rest { bounds: rest.bounds.less(value.into()), open: rest.open - 1 };
        }
    }

    /// Takes back [`Self::set`].
    pub(crate) fn unset(&mut self, item: u32) {
        let count = i32::from(self.values[item as usize].take() == Some(true));
        for &rule in &self.rules_of[item as usize] {
            let Rest { bounds, open } = &mut self.rest[rule as usize];
            (bounds.lo, bounds.hi, *open) = (bounds.lo + count, bounds.hi + count, *open + 1);
        }
    }

    pub(crate) fn open_members(&self, rule: usize) -> impl Iterator<Item = u32> {
        let members = self.problem.members[rule].iter().copied();
        members.filter(|&item| self.values[item as usize].is_none())
    }

    /// The binding rules that see `item`.
    pub(crate) fn binding(&self, item: u32) -> impl Iterator<Item = u32> {
        self.rules_of[item as usize]
            .iter()
            .copied()
            .filter(|&rule| self.rest[rule as usize].binds())
    }

    fn fact(&self, item: u32) -> Option<Fact> {
        self.values[item as usize].map(|value| Fact { item, value })
    }

    /// Everything assigned, in ascending order.
    pub(crate) fn facts(&self) -> Vec<Fact> {
        (0..self.values.len() as u32).filter_map(|item| self.fact(item)).collect()
    }

    /// What is assigned among the members of `rules`, in ascending order.
    pub(crate) fn facts_under(&self, rules: &[u32]) -> Vec<Fact> {
        let members = rules.iter().flat_map(|&rule| self.problem.members(rule as usize));
        let mut facts: Vec<Fact> = members.filter_map(|&item| self.fact(item)).collect();
        facts.sort_unstable();
        facts.dedup();
        facts
    }

    /// How many more items the total needs.
    pub(crate) fn total_left(&self) -> Option<i64> {
        let found = || self.values.iter().filter(|&&value| value == Some(true)).count();
        self.problem.total.map(|total| total.saturating_sub(found() as i64))
    }

    /// Sets everything that single rules force.
    pub(crate) fn propagate(&mut self) -> Result<(), Clash> {
        // Rules from `next` on are still to be seen, so only earlier ones need a second look.
        let mut again = Vec::with_capacity(64);
        for next in 0..self.rest.len() as u32 {
            self.apply(next, next, &mut again)?;
            while let Some(rule) = again.pop() {
                self.apply(rule, next, &mut again)?;
            }
        }
        Ok(())
    }

    fn apply(&mut self, rule: u32, next: u32, again: &mut Vec<u32>) -> Result<(), Clash> {
        let Some(value) = self.rest[rule as usize].forces()? else { return Ok(()) };
        for &item in &self.problem.members[rule as usize] {
            if self.values[item as usize].is_none() {
                self.set(item, value);
                let seen = self.rules_of[item as usize].iter().take_while(|&&other| other <= next);
                again.extend(seen.filter(|&&other| other != rule));
            }
        }
        Ok(())
    }
}
