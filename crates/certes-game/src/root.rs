//! The position from which a proof starts, and its openings.

use certes_core::Stopped;
use rustc_hash::FxHashMap;

use crate::bounds::{Branching, Cost, Left, NEVER};
use crate::pool::{Node, Pool};
use crate::rules::{Mode, Rules};
use crate::scan::Want;
use crate::task::{Objective, Task};
use crate::worker::{Worker, expects_dominance};

/// With fewer openings than this, each reply's own table is quicker than one for the whole game.
const WORTH_A_TABLE: usize = 64;
/// With fewer secrets than this, few replies leave sets large enough to gain from a ranked table.
const WORTH_RANKING: usize = 600;

/// The position from which a proof starts.
pub(crate) struct Root {
    pool: Pool,
    rows: Vec<u32>,
    left: Left,
    branching: Branching,
    /// The column of each of the ledger's openings.
    pub columns: Vec<u32>,
}

impl Root {
    pub(crate) fn node(&self) -> Node<'_> {
        Node { pool: &self.pool, rows: &self.rows, left: self.left, branching: self.branching }
    }

    /// The position of `task`, as yet without a table or openings.
    pub(crate) fn new(rules: &dyn Rules, task: &Task) -> Self {
        let pool = Pool::at(rules, &task.made, task.secrets.clone());
        let (rows, left) = (pool.all_rows(), Left::new(task.limit));
        Self { pool, rows, left, branching: first_branching(rules, task), columns: Vec::new() }
    }

    /// Every legal guess, the possible secrets first.
    pub(crate) fn guesses(&self) -> &[u32] {
        &self.pool.guesses
    }

    /// Makes the openings those of `guesses` that are legal.
    pub(crate) fn open_with(&mut self, guesses: &[u32]) {
        let columns: FxHashMap<u32, u32> = self.pool.guesses.iter().copied().zip(0..).collect();
        self.columns = guesses.iter().filter_map(|guess| columns.get(guess).copied()).collect();
    }

    /// Fills in the branching and columns, and returns a floor for each of those.
    pub(crate) fn list_openings(&mut self, worker: &mut Worker<'_>) -> Result<Vec<Cost>, Stopped> {
        let (room, is_free) = (worker.budget.memory() / 4, worker.rules.mode() == Mode::Free);
        if !worker.made.is_empty() {
            let drops = is_free && worker.cuts.dominance && expects_dominance(worker.rules);
            self.pool.tabulate(worker.rules, room, worker.budget)?;
            if let Some(table) = self.node().kernel_table().filter(|_| drops) {
                self.pool = worker.undominated(self.node(), table)?.0;
            }
        }
        let scan = worker.scan(self.node(), NEVER, Want::Every)?;
        self.branching = scan.branching;
        let candidates =
            worker.in_canonical_order(self.node(), scan.candidates(self.node(), 0..NEVER))?;
        let openings: Vec<u32> = candidates.iter().map(|it| self.pool.guess(it.column)).collect();
        if self.pool.table.is_none() && is_free && candidates.len() >= WORTH_A_TABLE {
            self.pool.tabulate(worker.rules, room, worker.budget)?;
            // Symmetry and dominance keep to one order of the guesses, which sorting would upset.
            if expects_dominance(worker.rules)
                && self.rows.len() >= WORTH_RANKING
                && worker.weights.is_none()
                && self.node().kernel_table().is_some()
                && worker.rules.orbits(&worker.made, &self.node().secrets()).is_none()
            {
                self.pool.rank(worker.rules, worker.budget)?;
            }
        }
        self.open_with(&openings);
        let is_total = worker.objective == Objective::Total && worker.cuts.look_ahead;
        Ok(candidates.iter().map(|candidate| if is_total { candidate.floor } else { 1 }).collect())
    }
}

/// A branching that holds before anything is measured.
pub(crate) fn first_branching(rules: &dyn Rules, task: &Task) -> Branching {
    Branching::at_most(rules.labels().unwrap_or(usize::MAX).min(task.secrets.len()) as u32)
}
