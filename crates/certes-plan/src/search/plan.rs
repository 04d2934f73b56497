//! A finished plan, in which equal parts are stored once.

use rustc_hash::FxHashMap;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// Do a test. Each outcome that can occur, in rising order, leads to an earlier step.
    Ask { test: usize, branches: Vec<(u16, usize)> },
    /// Stop, with these names in rising order.
    Found(Vec<u16>),
    /// Tests remain that would tell these names apart, but the plan was cut short.
    Unfinished(Vec<u16>),
}

/// Steps, the first of the plan last.
#[derive(Debug, Default)]
pub(crate) struct Steps {
    pub steps: Vec<Step>,
    index: FxHashMap<Step, usize>,
}

impl Steps {
    /// The index of `step`, which is added if it is new.
    pub(crate) fn add(&mut self, step: Step) -> usize {
        *self.index.entry(step).or_insert_with_key(|step| {
            self.steps.push(step.clone());
            self.steps.len() - 1
        })
    }
}
