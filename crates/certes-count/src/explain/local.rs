//! Steps that need one rule or two.
//!
//! Invariant: a rule that forces something is among the singles, and of two rules that force
//! something together, one is among the pairs.

use std::collections::BTreeSet;

use certes_core::{Stopped, Ticker};

use super::proof::Proof;
use crate::problem::{Fact, Problem};
use crate::propagate::Assignment;

/// The rules that are still to be looked at. The first goes first, so a chain reads down the page.
pub(super) struct Local {
    singles: BTreeSet<u32>,
    pairs: BTreeSet<u32>,
}

impl Local {
    pub(super) fn new(problem: &Problem) -> Self {
        let all: BTreeSet<u32> = (0..problem.rules() as u32).collect();
        Self { singles: all.clone(), pairs: all }
    }

    /// Notes that a member of `rule` has become known.
    pub(super) fn touch(&mut self, rule: u32) {
        self.singles.insert(rule);
        self.pairs.insert(rule);
    }

    pub(super) fn easiest(
        &mut self,
        known: &Assignment,
        ticker: &mut Ticker,
    ) -> Result<Option<Proof>, Stopped> {
        while let Some(rule) = self.singles.pop_first() {
            if let Ok(Some(value)) = known.rest[rule as usize].forces() {
                let proof = |item| Proof {
                    fact: Fact { item, value },
                    rules: vec![rule],
                    uses_total: false,
                };
                return Ok(known.open_members(rule as usize).next().map(proof));
            }
        }
        while let Some(&rule) = self.pairs.first() {
            if let Some(proof) = with_a_neighbour(known, rule, ticker)? {
                return Ok(Some(proof));
            }
            self.pairs.pop_first();
        }
        Ok(None)
    }
}

/// Something that `rule` and one other force together.
fn with_a_neighbour(
    known: &Assignment,
    rule: u32,
    ticker: &mut Ticker,
) -> Result<Option<Proof>, Stopped> {
    let mut others: Vec<u32> =
        known.open_members(rule as usize).flat_map(|item| known.binding(item)).collect();
    others.sort_unstable();
    ticker.spend(1 + (others.len() as u64 >> 4))?;
    for run in others.chunk_by(u32::eq).filter(|run| run[0] != rule) {
        let (other, shared) = (run[0], run.len() as i32);
        let fact =
            forced_in(known, rule, other, shared).or_else(|| forced_in(known, other, rule, shared));
        if let Some(fact) = fact {
            return Ok(Some(Proof { fact, rules: vec![rule, other], uses_total: false }));
        }
    }
    Ok(None)
}

/// A member of `rule` alone that is forced by what `other` allows in their `shared` open members.
///
/// The shared members themselves cannot be forced unless one rule does it alone.
fn forced_in(known: &Assignment, rule: u32, other: u32, shared: i32) -> Option<Fact> {
    let (ours, theirs) = (known.rest[rule as usize], known.rest[other as usize]);
    let fewest = theirs.bounds.lo - (theirs.open as i32 - shared);
    let most = theirs.bounds.hi.min(shared);
    let value = ours.bounds.lo - most == ours.open as i32 - shared;
    if !value && ours.bounds.hi != fewest {
        return None;
    }
    if ours.open as i32 == shared {
        return None;
    }
    let mut alone = known
        .open_members(rule as usize)
        .filter(|&item| known.rules_of[item as usize].binary_search(&other).is_err());
    alone.next().map(|item| Fact { item, value })
}
