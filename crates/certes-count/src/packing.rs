//! A cheap bound on the total: rules that share no item add up.
//!
//! It exposes a far-fetched total even where counting is out of reach, and a conflict made of such
//! rules is a plain sum, which a person can check.

use std::cmp::Reverse;

use crate::propagate::{Assignment, Rest};

pub(crate) struct Packing {
    /// Rules that share no open item, the most demanding first.
    pub packed: Vec<u32>,
    /// All the others.
    pub others: Vec<u32>,
    /// Whether the packed rules alone rule out the total.
    pub overruns: bool,
}

impl Packing {
    /// Packs, greedily, rules that demand many items with `value`.
    pub(crate) fn new(assignment: &Assignment, value: bool) -> Self {
        let demand = |rule: u32| {
            let Rest { bounds, open } = assignment.rest[rule as usize];
            i64::from(if value { bounds.lo } else { open as i32 - bounds.hi }).max(0)
        };
        let mut rules: Vec<u32> = (0..assignment.rest.len() as u32).collect();
        rules.sort_by_key(|&rule| Reverse(demand(rule)));
        let mut taken = vec![false; assignment.values.len()];
        let (packed, others): (Vec<u32>, Vec<u32>) = rules.into_iter().partition(|&rule| {
            let open = || assignment.open_members(rule as usize);
            let is_free = open().all(|item| !taken[item as usize]);
            open().for_each(|item| taken[item as usize] |= is_free);
            is_free
        });
        let open = assignment.values.iter().filter(|value| value.is_none()).count();
        let overruns = assignment.total_left().is_some_and(|left| {
            let falses = ((open + assignment.problem.spare) as i64).saturating_sub(left);
            packed.iter().map(|&rule| demand(rule)).sum::<i64>() > if value { left } else { falses }
        });
        Self { packed, others, overruns }
    }

    /// A packing that rules out the total, if either kind does.
    pub(crate) fn overrunning(assignment: &Assignment) -> Option<Self> {
        [true, false]
            .into_iter()
            .map(|value| Self::new(assignment, value))
            .find(|packing| packing.overruns)
    }
}
