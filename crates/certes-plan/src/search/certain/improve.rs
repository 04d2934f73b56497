//! Improves a tree that is too large to prove.
//!
//! Each round works down from the root. At each node it tries the most promising tests, finishes
//! each greedily, and goes on with the one that came out best (a rollout). Small subtrees are
//! solved exactly instead. Each round tries more tests and solves larger subtrees than the last.
//! The tree is complete at every moment, and a subtree is only ever replaced by a better one.
//!
//! Trials and branches are independent, so an idle thread takes one, and the result does not depend on which.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::thread::ScopedJoinHandle;

use super::greedy::Greedy;
use super::matrix::{Matrix, Tree};
use super::sets::Bits;
use super::subsets::Subsets;
use crate::options::Objective;
use crate::search::amount::Amount;
use crate::search::graph::{Costed, Row};
use crate::search::meter::{Halt, Meter};
use crate::search::proof::Proof;
use crate::search::turns::MAX_IMPROVED_DEPTH;

/// The work granted to the proof of a subtree in the first round, for each of its hypotheses.
const PROOF_WORK: u64 = 10_000;
/// A smaller set is improved sooner than a thread is started for it.
const MIN_SHARED_ROWS: usize = 24;

#[derive(Clone)]
pub(super) struct Improver<'a, A> {
    matrix: &'a Matrix<'a, A>,
    greedy: Greedy<'a, A>,
    objective: Objective,
    memory: usize,
    round: u32,
    /// The number of tests above the subtree in hand.
    depth: usize,
    /// How many more threads may run.
    idle: &'a AtomicIsize,
}

impl<'a, A: Amount> Improver<'a, A> {
    pub(super) fn new(
        matrix: &'a Matrix<'a, A>,
        objective: Objective,
        memory: usize,
        idle: &'a AtomicIsize,
    ) -> Self {
        Self {
            matrix,
            greedy: Greedy::new(matrix, objective),
            objective,
            memory,
            round: 0,
            depth: 0,
            idle,
        }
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
        if tree.proved || self.depth == MAX_IMPROVED_DEPTH {
            return Ok(());
        }
        self.depth += 1;
        let result = self.roll_out(tree, rows, meter);
        self.depth -= 1;
        result
    }

    fn roll_out(
        &mut self,
        tree: &mut Tree<A>,
        rows: &[Row],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let tests = &self.matrix.tests;
        let firsts = self.greedy.best_tests(rows, tests, 2 << self.round, meter);
        let jobs = firsts.into_iter().map(|test| (rows.len(), test)).collect();
        let trials = self.share(jobs, meter, |improver, test, meter| {
            meter.check().map(|()| improver.greedy.tree_from(test, rows, tests, meter))
        });
        let trials = trials.into_iter().collect::<Result<Vec<_>, Halt>>()?;
        let rival = trials.into_iter().min_by_key(|trial| trial.rank(self.objective));
        let Some(mut rival) = rival.filter(|rival| rival.test != tree.test) else {
            return self.improve_branches(tree, rows, meter);
        };
        let result = self.improve_branches(&mut rival, rows, meter);
        tree.keep_better(rival, self.objective);
        result
    }

    /// The results of `jobs`, each given with its number of rows, in order. The last stays on this thread.
    fn share<J: Send, R: Send>(
        &mut self,
        jobs: Vec<(usize, J)>,
        meter: &mut Meter,
        run: impl Fn(&mut Self, J, &mut Meter) -> R + Sync,
    ) -> Vec<R> {
        let (idle, run, count) = (self.idle, &run, jobs.len());
        let claim =
            || idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then(|| idle - 1)).is_ok();
        std::thread::scope(|scope| {
            let mut results = Vec::new();
            for (size, job) in jobs {
                if results.len() + 1 < count && size >= MIN_SHARED_ROWS && claim() {
                    let (mut helper, mut meter) = (self.clone(), Meter::new(meter.budget));
                    results.push(Err(scope.spawn(move || {
                        let result = run(&mut helper, job, &mut meter);
                        idle.fetch_add(1, Relaxed);
                        (result, meter.done())
                    })));
                } else {
                    results.push(Ok(run(self, job, meter)));
                }
            }
            let mut wait = |helper: ScopedJoinHandle<(R, u64)>| {
                // While this thread waits, another may run.
                idle.fetch_add(1, Relaxed);
                let (result, work) = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
                idle.fetch_sub(1, Relaxed);
                meter.count(work as usize);
                result
            };
            results.into_iter().map(|result| result.unwrap_or_else(&mut wait)).collect()
        })
    }

    fn improve_branches(
        &mut self,
        tree: &mut Tree<A>,
        rows: &[Row],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Some(test) = tree.test else { return Ok(()) };
        let parts = self.matrix.split(rows, test);
        let branches = tree.branches.iter_mut().zip(parts).filter(|(branch, _)| !branch.proved);
        let mut jobs: Vec<_> =
            branches.map(|(branch, part)| (part.len(), (branch, part))).collect();
        jobs.sort_by_key(|&(size, _)| size);
        let results = self.share(jobs, meter, |improver, (branch, part), meter| {
            meter.check().and_then(|()| improver.improve(branch, &part, meter))
        });
        tree.recount(self.matrix);
        results.into_iter().collect()
    }
}
