//! A value for every item, and the rules that those values break.

use certes_core::{Stopped, Ticker};

use super::clauses::Literal;
use crate::propagate::Assignment;

/// How many of the most recently broken rules a decision chooses from.
const FOCUS: usize = 16;

pub(super) struct Draft {
    values: Vec<bool>,
    /// The number of true members of each rule.
    sums: Vec<i32>,
    /// Every broken rule, the latest last, and perhaps some that have been mended since.
    suspects: Vec<u32>,
    is_suspect: Vec<bool>,
    /// The items that have changed since [`Self::keep`], and the value that each had then.
    changed: Vec<u32>,
    kept: Vec<Option<bool>>,
}

impl Draft {
    /// Open items start false.
    pub(super) fn new(assignment: &Assignment) -> Self {
        let problem = assignment.problem;
        let sums = std::iter::zip(&problem.bounds, &assignment.rest)
            .map(|(all, rest)| all.hi - rest.bounds.hi);
        Self {
            values: assignment.values.iter().map(|&value| value == Some(true)).collect(),
            sums: sums.collect(),
            suspects: (0..problem.rules() as u32).rev().collect(),
            is_suspect: vec![true; problem.rules()],
            changed: Vec::new(),
            kept: vec![None; problem.items],
        }
    }

    pub(super) fn value(&self, item: u32) -> bool {
        self.values[item as usize]
    }

    pub(super) fn set(&mut self, assignment: &Assignment, item: u32, value: bool) {
        if std::mem::replace(&mut self.values[item as usize], value) == value {
            return;
        }
        self.kept[item as usize].get_or_insert_with(|| {
            self.changed.push(item);
            !value
        });
        for &rule in &assignment.rules_of[item as usize] {
            self.sums[rule as usize] += if value { 1 } else { -1 };
            if !std::mem::replace(&mut self.is_suspect[rule as usize], true) {
                self.suspects.push(rule);
            }
        }
    }

    /// Makes this the draft to come back to, and shows `visit` the items that may have changed.
    pub(super) fn keep(&mut self, mut visit: impl FnMut(u32, bool)) {
        for item in self.changed.drain(..) {
            self.kept[item as usize] = None;
            visit(item, self.values[item as usize]);
        }
    }

    /// Returns to the draft last kept, except for items that are assigned.
    pub(super) fn restore(&mut self, assignment: &Assignment) {
        for index in 0..self.changed.len() {
            let item = self.changed[index];
            if let Some(value) = assignment.values[item as usize].or(self.kept[item as usize]) {
                self.set(assignment, item, value);
            }
        }
        self.keep(|_, _| {});
    }

    /// A change to an open item that helps a broken rule, or `None` if no rule is broken.
    ///
    /// It prefers an item from recent conflicts, and then one that upsets few other rules.
    pub(super) fn repair(
        &mut self,
        assignment: &Assignment,
        activity: &[f32],
        ticker: &mut Ticker,
    ) -> Result<Option<Literal>, Stopped> {
        let mut best = None;
        let mut broken = 0;
        for index in (0..self.suspects.len()).rev() {
            let rule = self.suspects[index] as usize;
            let Some(value) = self.lacks(assignment, rule) else {
                self.is_suspect[rule] = false;
                self.suspects.remove(index);
                continue;
            };
            let mut visited = assignment.problem.members(rule).len();
            for item in assignment.open_members(rule).filter(|&item| self.value(item) != value) {
                visited += assignment.rules_of[item as usize].len();
                let helps = |&rule: &u32| {
                    if self.lacks(assignment, rule as usize) == Some(value) { 1 } else { -1 }
                };
                let gain: i32 = assignment.rules_of[item as usize].iter().map(helps).sum();
                let merit = (activity[item as usize], gain);
                if best.is_none_or(|(most, _)| merit > most) {
                    best = Some((merit, Literal::new(item, value)));
                }
            }
            ticker.spend(visited as u64 >> 6)?;
            broken += 1;
            if broken == FOCUS {
                break;
            }
        }
        Ok(best.map(|(_, literal)| literal))
    }

    /// The value of which `rule` has too few, if it is broken.
    fn lacks(&self, assignment: &Assignment, rule: usize) -> Option<bool> {
        let (sum, bounds) = (self.sums[rule], assignment.problem.bounds[rule]);
        (sum < bounds.lo || sum > bounds.hi).then_some(sum < bounds.lo)
    }
}
