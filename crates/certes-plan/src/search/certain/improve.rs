//! Improves a tree that is too large to prove.
//!
//! Each round works down from the root. At each node it tries the most promising tests, finishes
//! each greedily, and goes on with the one that came out best (a rollout). Small subtrees are
//! solved exactly instead. Each round tries more tests and solves larger subtrees than the last.
//! The tree is complete at every moment, and a subtree is only ever replaced by a better one.
//!
//! Branches are independent, so an idle thread takes one, and the result does not depend on which.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::greedy::Greedy;
use super::matrix::{Matrix, Tree};
use super::sets::Bits;
use super::subsets::Subsets;
use crate::options::Objective;
use crate::search::amount::Amount;
use crate::search::graph::{Costed, Row};
use crate::search::meter::{Halt, Meter};
use crate::search::proof::Proof;

/// The work granted to the proof of a subtree in the first round, for each of its hypotheses.
const PROOF_WORK: u64 = 10_000;
/// A smaller branch is improved sooner than a thread is started for it.
const MIN_SHARED_ROWS: usize = 24;

#[derive(Clone)]
pub(super) struct Improver<'a, A> {
    matrix: &'a Matrix<'a, A>,
    greedy: Greedy<'a, A>,
    objective: Objective,
    memory: usize,
    round: u32,
    /// How many more threads may run.
    idle: &'a AtomicUsize,
}

impl<'a, A: Amount> Improver<'a, A> {
    pub(super) fn new(
        matrix: &'a Matrix<'a, A>,
        objective: Objective,
        memory: usize,
        idle: &'a AtomicUsize,
    ) -> Self {
        Self { matrix, greedy: Greedy::new(matrix, objective), objective, memory, round: 0, idle }
    }

    pub(super) fn first_tree(&mut self, meter: &mut Meter) -> Tree<A> {
        self.greedy.tree(&self.matrix.rows, &self.matrix.tests, meter)
    }

    pub(super) fn next_round(&mut self, tree: &mut Tree<A>, meter: &mut Meter) -> Result<(), Halt> {
        let result = self.roll_out(tree, &self.matrix.rows, meter);
        self.round += 1;
        result
    }

    fn improve(&mut self, tree: &mut Tree<A>, rows: &[Row], meter: &mut Meter) -> Result<(), Halt> {
        if !tree.proved && rows.len() <= (8 << self.round).min(Bits::CAPACITY) {
            meter.count(4 * rows.len() * self.matrix.tests.len());
            meter.grant((PROOF_WORK << self.round) * rows.len() as u64);
            let subsets = Subsets::<A, Bits>::new(self.matrix, rows);
            match Proof::new(subsets, self.objective, self.memory).advance(tree, meter) {
                Ok(()) => tree.proved = true,
                Err(Halt::Stopped) => return Err(Halt::Stopped),
                Err(Halt::Spent | Halt::Full) => {}
            }
        }
        if tree.proved { Ok(()) } else { self.roll_out(tree, rows, meter) }
    }

    fn roll_out(
        &mut self,
        tree: &mut Tree<A>,
        rows: &[Row],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let tests = &self.matrix.tests;
        let mut rival: Option<Tree<A>> = None;
        for test in self.greedy.best_tests(rows, tests, 2 << self.round, meter) {
            meter.check()?;
            let trial = self.greedy.tree_from(test, rows, tests, meter);
            match &mut rival {
                Some(rival) => rival.keep_better(trial, self.objective),
                None => rival = Some(trial),
            }
        }
        let Some(mut rival) = rival.filter(|rival| rival.test != tree.test) else {
            return self.improve_branches(tree, rows, meter);
        };
        let result = self.improve_branches(&mut rival, rows, meter);
        tree.keep_better(rival, self.objective);
        result
    }

    fn claim_thread(&self) -> bool {
        self.idle.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).is_ok()
    }

    fn improve_branches(
        &mut self,
        tree: &mut Tree<A>,
        rows: &[Row],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Some(test) = tree.test else { return Ok(()) };
        let parts = self.matrix.split(rows, test);
        let mut branches: Vec<_> = tree.branches.iter_mut().zip(parts).collect();
        // The largest stays on this thread, which meets the others' threads only when it is done.
        branches.sort_by_key(|(_, part)| part.len());
        let largest = branches.len() - 1;
        let result = std::thread::scope(|scope| {
            let (mut result, mut helpers) = (Ok(()), Vec::new());
            for (at, (branch, part)) in branches.into_iter().enumerate() {
                if at < largest && part.len() >= MIN_SHARED_ROWS && self.claim_thread() {
                    let (mut helper, mut meter) = (self.clone(), Meter::new(meter.budget));
                    helpers.push(scope.spawn(move || {
                        let result = helper.improve(branch, &part, &mut meter);
                        helper.idle.fetch_add(1, Relaxed);
                        (result, meter.done())
                    }));
                } else {
                    result = result.and_then(|()| self.improve(branch, &part, meter));
                }
            }
            for helper in helpers {
                let (theirs, work) =
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                meter.count(work as usize);
                result = result.and(theirs);
            }
            result
        });
        tree.recount(self.matrix);
        result
    }
}
