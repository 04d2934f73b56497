//! Proving a known lower bound again, in steps that a checker can follow.
//!
//! The search runs against the bound itself, with an empty cache, and writes down each floor that it
//! proves. It leaves out dominance, which a checker does not know, and keeps to one thread, so that
//! the evidence is the same every time.

use certes_core::{Budget, Progress, Stopped};

use crate::bounds::{Cost, NEVER};
use crate::evidence::Evidence;
use crate::proof::Proof;
use crate::rules::Rules;
use crate::task::{Cuts, Objective, Task};

/// Evidence that no strategy for `task` does better than `bound`, which may be [`NEVER`]. There is
/// none if one does, or if it takes more than `max_claims`. The secrets must have no weights.
pub fn certify(
    rules: &dyn Rules,
    task: &Task,
    bound: Cost,
    max_claims: usize,
    budget: &Budget,
) -> Result<Option<Evidence>, Stopped> {
    // A bound on the worst case says that one guess fewer is impossible.
    let (objective, limit, ceiling) = match task.objective {
        _ if bound == NEVER => (Objective::Worst, task.limit, 1),
        Objective::Worst => (Objective::Worst, Some(bound as u32 - 1), 1),
        Objective::Total => (Objective::Total, task.limit, bound),
    };
    let cuts = Cuts { dominance: false, ..task.cuts };
    let (proof, budget) = (
        Proof::new(rules, Task { objective, limit, cuts, ..task.clone() }, budget),
        budget.clone().threads(1),
    );
    let root = proof.root(&budget)?;
    let node = root.node();
    proof.work(&budget, |worker| {
        worker.evidence = Some(Evidence::default());
        for (done, &column) in (0..).zip(&root.columns) {
            budget.report(|| Progress::new("openings certified", done, root.columns.len() as u64));
            let holds = worker.attempt(node, column, ceiling)? >= ceiling;
            if !holds
                || worker.evidence.as_ref().is_some_and(|evidence| evidence.len() > max_claims)
            {
                return Ok(None);
            }
        }
        Ok(worker.evidence.take())
    })
}
