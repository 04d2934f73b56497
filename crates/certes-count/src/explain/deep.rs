//! Steps that need several rules, but not the total.
//!
//! Each item that the rules force is a *target*. Its proof is sought among the nearest few rules,
//! then among twice as many, and so on, but only while no shorter proof of another target is in
//! hand. A proof is kept until one of the rules that it was chosen from changes.

use std::collections::BTreeSet;

use certes_core::{Budget, Outcome, Stopped};
use rustc_hash::{FxHashMap, FxHashSet};

use super::proof::Proof;
use crate::problem::Fact;
use crate::propagate::Assignment;
use crate::solve::{Goal, solve};

/// The rules among which a proof is first sought.
const FIRST_REACH: usize = 8;

enum Progress {
    /// A proof is to be sought among this many rules.
    Reach(usize),
    Proved(Proof),
}

impl Progress {
    /// The fewest rules that the proof is likely to have. At a tie, a proof in hand goes first.
    fn rank(&self) -> (usize, bool) {
        match self {
            Self::Reach(FIRST_REACH) => (0, true),
            Self::Reach(reach) => (2 + reach / 16, true),
            Self::Proved(proof) => (proof.rules.len(), false),
        }
    }
}

#[derive(Default)]
pub(super) struct Deep {
    /// Once targets have been sought, whether all were found.
    complete: Option<bool>,
    targets: FxHashMap<Fact, Progress>,
    queue: BTreeSet<((usize, bool), Fact)>,
    /// For each rule, the targets whose progress depends on it.
    watchers: FxHashMap<u32, Vec<Fact>>,
}

impl Deep {
    /// Notes that a member of `rule` has become known.
    pub(super) fn touch(&mut self, rule: u32) {
        for fact in self.watchers.remove(&rule).unwrap_or_default() {
            if let Some(progress) = self.targets.remove(&fact) {
                self.queue.remove(&(progress.rank(), fact));
                self.put(fact, Progress::Reach(FIRST_REACH));
            }
        }
    }

    /// A short proof, or `None` if the rules force nothing more.
    pub(super) fn easiest(
        &mut self,
        known: &Assignment,
        budget: &Budget,
    ) -> Result<Option<Proof>, Stopped> {
        if self.complete.is_none() {
            budget.check()?;
            self.find_targets(known, budget);
        }
        while let Some((_, fact)) = self.queue.pop_first() {
            match self.targets.remove(&fact) {
                _ if known.values[fact.item as usize].is_some() => {}
                Some(Progress::Proved(proof)) => return Ok(Some(proof)),
                Some(Progress::Reach(reach)) => self.seek(known, fact, reach, budget)?,
                None => {}
            }
        }
        if self.complete == Some(true) { Ok(None) } else { Err(Stopped) }
    }

    fn find_targets(&mut self, known: &Assignment, budget: &Budget) {
        let mut problem = known.problem.clone();
        problem.set_total(None);
        for Fact { item, value } in known.facts() {
            problem.add_rule([item], value.into()..=value.into());
        }
        let solution = solve(&problem, Goal::Certainties, budget);
        self.complete = Some(solution.outcome == Outcome::Solved);
        for (item, (value, known)) in (0..).zip(solution.values.into_iter().zip(&known.values)) {
            if let (Some(value), None) = (value, known) {
                self.put(Fact { item, value }, Progress::Reach(FIRST_REACH));
            }
        }
    }

    fn seek(
        &mut self,
        known: &Assignment,
        fact: Fact,
        reach: usize,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let rules = around(known, fact.item, reach);
        rules.iter().for_each(|&rule| self.watchers.entry(rule).or_default().push(fact));
        let exhausted = rules.len() < reach;
        let proof = Proof { fact, rules, uses_total: false };
        if proof.holds_with(
            known.problem,
            &proof.rules,
            &known.facts_under(&proof.rules),
            budget,
        )? {
            self.put(fact, Progress::Proved(proof.shrunk(known, budget)?));
        } else if !exhausted {
            self.put(fact, Progress::Reach(2 * reach));
        }
        Ok(())
    }

    fn put(&mut self, fact: Fact, progress: Progress) {
        self.queue.insert((progress.rank(), fact));
        self.targets.insert(fact, progress);
    }
}

/// Up to `most` binding rules linked to `item` through open items, the nearest first.
pub(super) fn around(known: &Assignment, item: u32, most: usize) -> Vec<u32> {
    let mut rules: Vec<u32> = known.binding(item).collect();
    let mut seen: FxHashSet<u32> = rules.iter().copied().collect();
    let mut visited = FxHashSet::default();
    let mut next = 0;
    while next < rules.len() && rules.len() < most {
        let linked = known
            .open_members(rules[next] as usize)
            .filter(|&item| visited.insert(item))
            .flat_map(|item| known.binding(item));
        rules.extend(linked.filter(|&rule| seen.insert(rule)));
        next += 1;
    }
    rules.truncate(most);
    rules
}
