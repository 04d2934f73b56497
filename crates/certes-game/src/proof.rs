//! Going through the openings.
//!
//! For the least total, each opening is searched against the best total so far. Those that tie with
//! the winner are then asked for the same total in fewer guesses. For the least worst case, the
//! limit rises until some opening meets it. Either way the strategy reported is the first, in a
//! fixed order, among the best, so a finished proof does not depend on how it was run.
//!
//! While no opening has been solved, the proof takes turns with ever wider inexact searches, so that
//! a game too large to prove still gets a good strategy.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use certes_core::{Budget, Progress, Stopped};

use crate::bounds::{Cost, Left, NEVER};
use crate::cache::{Cache, Known, lock};
use crate::consistent::Consistent;
use crate::greedy;
use crate::ledger::{Ledger, Opening, Origin, Record, Verdict};
use crate::pool::Node;
use crate::root::{Root, first_branching};
use crate::rules::Rules;
use crate::task::{Cuts, MAX_TURNS, Objective, Task};
use crate::tree::Tree;
use crate::weights;
use crate::worker::{Setting, SpareThreads, Worker, expects_dominance};

/// The proof's first turn. Most proofs that will ever finish solve an opening within it.
const FIRST_TURN: Duration = Duration::from_secs(5);
/// The widths of the inexact searches. The last is within a few guesses of every known optimum.
const WIDTHS: [usize; 7] = [1, 2, 3, 5, 8, 14, 24];
/// So many of the widths are first tried with possible secrets as the only guesses.
const CONSISTENT_WIDTHS: usize = 3;
/// A shard may hold no good opening, so it first finds a ceiling with this many of the widths.
const WIDTHS_FOR_A_SHARD: usize = 3;
/// For more secrets than this, a greedy strategy takes as long to save as to find again.
const MAX_RECORDED_GREEDY: usize = 1 << 16;

/// A proof of the best strategy, which can be stopped, recorded, resumed and merged.
pub struct Proof<'a> {
    rules: &'a dyn Rules,
    task: Task,
    cache: Cache,
    ledger: Mutex<Ledger>,
}

impl<'a> Proof<'a> {
    /// A proof that has not begun, and will keep to the memory of `budget`.
    pub fn new(rules: &'a dyn Rules, task: Task, budget: &Budget) -> Self {
        let ledger = Mutex::new(Ledger::new(task.objective, task.limit));
        Self { rules, task, cache: Cache::new(budget.memory() / 2), ledger }
    }

    /// Takes in a record of the same task, whose strategy must be sound. Fails if its openings differ.
    #[must_use]
    pub fn absorb(&self, record: &Record) -> bool {
        let mut ledger = self.ledger();
        if !ledger.merge(&record.openings) {
            return false;
        }
        if let Some(tree) = &record.best {
            ledger.offer(tree.clone(), Origin::Unproved, self.rules.weights());
        }
        for fact in &record.facts {
            self.cache.put(
                &fact.key,
                Left(fact.left),
                Known { floor: fact.floor, exact: fact.exact },
            );
        }
        true
    }

    /// The state so far, with about `room` bytes of facts. Another thread may be running the proof.
    pub fn record(&self, room: usize) -> Record {
        let facts = if room == 0 { Vec::new() } else { self.cache.largest(room) };
        let ledger = self.ledger();
        let is_small = self.task.secrets.len() <= MAX_RECORDED_GREEDY;
        let best = ledger.best.as_ref().filter(|best| is_small || best.origin > Origin::Greedy);
        let best = best.map(|best| best.tree.clone());
        Record { best, openings: ledger.openings.clone(), facts }
    }

    /// What has been proved so far.
    pub fn verdict(&self) -> Verdict {
        let (size, branching) =
            (self.task.secrets.len() as u32, first_branching(self.rules, &self.task));
        let counted = match self.task.objective {
            Objective::Total => match (self.rules.weights(), Left::new(self.task.limit)) {
                (Some(weights), left) => weights::floor(
                    self.task.secrets.iter().map(|&secret| weights[secret as usize]),
                    branching,
                    left,
                ),
                (None, left) => branching.floor(size, left),
            },
            Objective::Worst => (1..u8::MAX)
                .find(|&left| branching.floor(size, Left(left)) < NEVER)
                .map_or(1, Cost::from),
        };
        self.ledger().verdict(counted)
    }

    /// Works until the task's openings are settled or the budget is spent.
    pub fn run(&self, budget: &Budget) -> Result<(), Stopped> {
        if self.ledger().best.is_none()
            && let Some(tree) =
                greedy::strategy(self.rules, &self.task.secrets, self.task.first, budget)
        {
            self.offer(tree, Origin::Greedy);
        }
        if self.is_finished() {
            return Ok(());
        }
        budget.check()?;
        self.run_from(&self.root(budget)?, budget)
    }

    /// Whether the task's openings are settled.
    pub fn is_finished(&self) -> bool {
        let is_listed = !self.ledger().openings.is_empty();
        is_listed && self.unsettled().is_empty()
    }

    pub(crate) fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }

    fn offer(&self, tree: Tree, origin: Origin) {
        self.ledger().offer(tree.into(), origin, self.rules.weights());
    }

    /// Calls `work` with a worker for the exact search.
    pub(crate) fn work<T>(&self, budget: &Budget, work: impl FnOnce(&mut Worker<'_>) -> T) -> T {
        self.work_at_width(usize::MAX, &self.cache, budget, work)
    }

    fn work_at_width<T>(
        &self,
        width: usize,
        cache: &Cache,
        budget: &Budget,
        work: impl FnOnce(&mut Worker<'_>) -> T,
    ) -> T {
        let Task { objective, cuts, first, ref made, .. } = self.task;
        let imposed = first.map(|_| made.len());
        let weights = self.rules.weights().filter(|_| objective == Objective::Total);
        let cuts = Cuts { symmetry: cuts.symmetry && self.rules.weights().is_none(), ..cuts };
        let spare = &SpareThreads::new(budget.thread_count());
        let setting = Setting {
            rules: self.rules,
            objective,
            weights,
            cuts,
            width,
            imposed,
            cache,
            spare,
            budget,
        };
        work(&mut Worker::new(setting, made))
    }

    /// Sets up the starting position and enters its openings in the ledger.
    pub(crate) fn root(&self, budget: &Budget) -> Result<Root, Stopped> {
        let mut root = Root::new(self.rules, &self.task);
        let floors = match self.task.first {
            Some(first) => {
                root.open_with(&[first]);
                vec![1]
            }
            None => self.work(budget, |worker| root.list_openings(worker))?,
        };
        let opening = |(&column, floor)| Opening {
            guess: root.guesses()[column as usize],
            floor,
            settled: false,
        };
        let openings: Vec<Opening> = root.columns.iter().zip(floors).map(opening).collect();
        let mut ledger = self.ledger();
        if !ledger.merge(&openings) {
            // The record was made by a version that orders openings otherwise. Its facts still hold.
            ledger.openings = openings;
        }
        Ok(root)
    }

    pub(crate) fn run_from(&self, root: &Root, budget: &Budget) -> Result<(), Stopped> {
        let mut widths =
            WIDTHS.iter().map(|&width| (width, Cache::new(budget.memory() / 8))).peekable();
        if self.task.shard.1 > 1 {
            for (width, cache) in widths.by_ref().take(WIDTHS_FOR_A_SHARD) {
                self.improve(root, width, &cache, budget)?;
            }
        }
        let mut turn = budget.time_left().map_or(FIRST_TURN, |left| FIRST_TURN.min(left / 5));
        let is_solved =
            || self.ledger().best.as_ref().is_some_and(|best| best.origin == Origin::Exact);
        while widths.peek().is_some() {
            let own_turn = budget.clone().time_limit(turn);
            let proved = self.prove(root, &own_turn);
            if proved.is_ok() || own_turn.check().is_ok() {
                return proved;
            }
            budget.check()?;
            if is_solved() {
                break;
            }
            // Whoever sets a deadline wants a good strategy by then; others mostly want the proof.
            let other_turn = budget.clone().time_limit(if budget.time_left().is_some() {
                turn
            } else {
                turn / 4
            });
            while let Some((width, cache)) = widths.peek() {
                // The greedy strategy caches nothing, so it is never interrupted.
                if self
                    .improve(root, *width, cache, if *width == 1 { budget } else { &other_turn })
                    .is_err()
                {
                    break;
                }
                widths.next();
            }
            turn = turn.saturating_mul(2).max(Duration::from_millis(1));
        }
        self.prove(root, budget)
    }

    /// Only looks for good strategies that begin with the root's openings, ever more widely.
    pub(crate) fn sketch(&self, root: &Root, budget: &Budget) -> Result<(), Stopped> {
        let widen = |proof: &Proof<'_>, widths: &[usize]| {
            budget.check()?;
            widths.iter().try_for_each(|&width| {
                proof.improve(root, width, &Cache::new(budget.memory() / 8), budget)
            })
        };
        if !expects_dominance(self.rules) {
            let rules = Consistent(self.rules);
            let proof = Proof::new(&rules, self.task.clone(), budget);
            let finished = widen(&proof, &WIDTHS[..CONSISTENT_WIDTHS]);
            if let Some(best) = proof.ledger().best.take() {
                self.ledger().offer(best.tree, Origin::Unproved, self.rules.weights());
            }
            finished?;
        }
        widen(self, &WIDTHS)
    }

    /// Looks for a better strategy among those that use only the `width` best-looking guesses.
    fn improve(
        &self,
        root: &Root,
        width: usize,
        cache: &Cache,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        self.work_at_width(width, cache, budget, |worker| {
            for (done, &column) in (0..).zip(root.columns.iter().take(width)) {
                self.report(budget, "openings sketched", done, width.min(root.columns.len()));
                let value = self.ledger().value();
                let (node, ceiling) = match self.task.objective {
                    Objective::Total => (root.node(), value),
                    Objective::Worst => (
                        Node {
                            left: root.node().left.min(Left::new(u32::try_from(value - 1).ok())),
                            ..root.node()
                        },
                        1,
                    ),
                };
                if width == 1 || worker.attempt(node, column, ceiling)? < ceiling {
                    let tree = worker.extract(node, column)?;
                    self.offer(tree, Origin::Unproved);
                }
            }
            Ok(())
        })
    }

    /// The places in the ledger of this shard's openings that are not yet settled.
    fn unsettled(&self) -> Vec<usize> {
        let ((index, count), ledger) = (self.task.shard, self.ledger());
        (index..ledger.openings.len())
            .step_by(count)
            .filter(|&at| !ledger.openings[at].settled)
            .collect()
    }

    fn report(&self, budget: &Budget, what: &str, done: usize, count: usize) {
        budget.report(|| {
            let stage = match self.ledger().value() {
                NEVER => what.to_owned(),
                value => format!("{what}, best {value}"),
            };
            Progress::new(stage, done as u64, count as u64)
        });
    }

    fn prove(&self, root: &Root, budget: &Budget) -> Result<(), Stopped> {
        let places = self.unsettled();
        self.work(budget, |worker| match self.task.objective {
            Objective::Total => {
                self.least_total(worker, root, &places)?;
                self.break_ties(worker, root, &places)
            }
            Objective::Worst => self.least_worst(worker, root, &places),
        })?;
        let mut ledger = self.ledger();
        places.iter().for_each(|&place| ledger.openings[place].settled = true);
        Ok(())
    }

    /// Raises the floor of each opening at `places` to the best total, improving that on the way.
    fn least_total(
        &self,
        worker: &mut Worker<'_>,
        root: &Root,
        places: &[usize],
    ) -> Result<(), Stopped> {
        worker.share(places.len(), &|worker, done| {
            let (place, best) = (places[done], self.ledger().value());
            if self.ledger().openings[place].floor >= best {
                return Ok(Continue(()));
            }
            self.report(worker.budget, "openings examined", done, places.len());
            // One above the best, so that ties are known when they come to be broken.
            let (column, mut floor) = (root.columns[place], 0);
            let finished = worker.raise(root.node(), column, (best + 1).min(NEVER), &mut floor);
            self.ledger().raise(place, floor);
            finished?;
            if floor < self.ledger().value() {
                let tree = worker.extract(root.node(), column)?;
                self.offer(tree, Origin::Exact);
            }
            Ok(Continue(()))
        })
    }

    /// Finds the shortest worst case among the strategies with the best total.
    fn break_ties(
        &self,
        worker: &mut Worker<'_>,
        root: &Root,
        places: &[usize],
    ) -> Result<(), Stopped> {
        let Some(best) = self.ledger().best.clone() else { return Ok(()) };
        let mut node = root.node();
        for &place in places {
            let (opening, column) = (self.ledger().openings[place], root.columns[place]);
            if opening.floor > best.total {
                continue;
            }
            if best.origin == Origin::Exact
                && opening.guess == best.tree.guess
                && node.left == root.node().left
            {
                node.left = Left::new(Some(best.worst - 1));
            }
            while worker.attempt(node, column, best.total + 1)? <= best.total {
                let tree = worker.extract(node, column)?;
                node.left = Left::new(Some(tree.worst() - 1));
                self.offer(tree, Origin::Exact);
            }
        }
        Ok(())
    }

    /// Raises the limit until an opening at `places` meets it, or it passes the best strategy's.
    fn least_worst(
        &self,
        worker: &mut Worker<'_>,
        root: &Root,
        places: &[usize],
    ) -> Result<(), Stopped> {
        let last = self
            .task
            .limit
            .unwrap_or(u32::MAX)
            .min(self.ledger().value().try_into().unwrap_or(u32::MAX));
        for limit in 1..=last {
            if limit > MAX_TURNS {
                return Err(Stopped);
            }
            let node = Node { left: Left::new(Some(limit)), ..root.node() };
            let first = AtomicUsize::new(usize::MAX);
            worker.share(places.len(), &|worker, done| {
                let place = places[done];
                if self.ledger().openings[place].floor > limit.into() {
                    return Ok(Continue(()));
                }
                self.report(
                    worker.budget,
                    &format!("openings tried within {limit}"),
                    done,
                    places.len(),
                );
                if worker.attempt(node, root.columns[place], 1)? == 0 {
                    first.fetch_min(place, Relaxed);
                    return Ok(Break(()));
                }
                self.ledger().raise(place, Cost::from(limit) + 1);
                Ok(Continue(()))
            })?;
            if let Some(&column) = root.columns.get(first.into_inner()) {
                let tree = worker.extract(node, column)?;
                self.offer(tree, Origin::Exact);
                break;
            }
        }
        Ok(())
    }
}
