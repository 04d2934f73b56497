//! How the effort is divided.
//!
//! A greedy plan comes first. Then two searches take turns, each with twice the work of its last
//! turn: the exact one raises the lower bound, and an inexact one lowers the cost of the plan.
//! Small tables end in the first turn. Turns are measured in counted work, not time, so a run that
//! finishes always returns the same plan.

use certes_core::{Budget, Progress};
use ethnum::U256;

use super::amount::Amount;
use super::graph::{Costed, Space};
use super::meter::{Halt, Meter};
use super::proof::Proof;
use crate::options::Objective;

/// The work of the exact search's first turn: enough for most tables of a hundred rows.
const FIRST_TURN: u64 = 50_000_000;
/// After this many turns each, the exact search goes on alone.
const TURNS: u32 = 12;
/// Improvement goes no further down a plan than this, which fits in the stack of any thread.
pub(super) const MAX_IMPROVED_DEPTH: usize = 300;
/// The least work granted to breaking ties. It also gets as much as the proof took.
const TIE_WORK: u64 = 20_000_000;
/// The most bytes that a graph may hold, whatever the budget: its indices have 32 bits.
const MAX_GRAPH_BYTES: usize = u32::MAX as usize;

/// The best tree found. It is optimal when its cost under the objective equals `lower_bound`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution<P> {
    /// The tree.
    pub plan: P,
    /// The sum over the rows of weight times the cost of the tests done.
    pub expected: U256,
    /// The cost of its dearest path.
    pub worst: U256,
    /// No tree costs less under the objective.
    pub lower_bound: U256,
    /// The tree is optimal, and no optimal tree is better under the other objective.
    pub tie_broken: bool,
}

/// The bytes for the proof, and for a subtree's. The rest is room for arrays to grow.
pub(super) fn memory_shares(budget: &Budget) -> (usize, usize) {
    let memory = budget.memory().min(MAX_GRAPH_BYTES);
    (memory / 2, memory / 8)
}

/// Proves `plan` optimal or makes it so, calling `improve` between the turns of the proof.
///
/// `bound` is another lower bound, which is asked for if the first turn is not enough. While the proof
/// is behind that bound, its turns stay short.
pub(super) fn take_turns<A: Amount, S: Space<A>>(
    space: S,
    mut plan: S::Plan,
    mut improve: impl FnMut(&mut S::Plan, &mut Meter) -> Result<(), Halt>,
    bound: impl Fn() -> A,
    objective: Objective,
    meter: &mut Meter,
) -> Solution<S::Plan> {
    let mut proof = Proof::new(space, objective, memory_shares(meter.budget).0);
    let mut floor = A::ZERO;
    for turn in 0..=TURNS {
        meter.budget.report(|| progress(floor.max(proof.floor()), plan.rank(objective).0));
        meter.grant(match turn {
            TURNS => u64::MAX,
            _ if proof.floor() < floor => FIRST_TURN / 16,
            _ => FIRST_TURN << turn,
        });
        match proof.advance(&mut plan, meter) {
            Err(Halt::Spent | Halt::Full) if turn < TURNS => {}
            _ => break,
        }
        if turn == 0 {
            floor = bound();
        }
        if floor >= plan.rank(objective).0 || improve(&mut plan, meter).is_err() {
            break;
        }
    }
    meter.grant(TIE_WORK.max(meter.done()));
    let optimal = proof.floor() >= plan.rank(objective).0;
    let tie_broken = optimal && proof.break_tie(&mut plan, meter).is_ok();
    Solution::new(plan, floor.max(proof.floor()), tie_broken)
}

impl<P> Solution<P> {
    pub(super) fn new<A: Amount>(plan: P, floor: A, tie_broken: bool) -> Self
    where
        P: Costed<A>,
    {
        let (expected, worst) = plan.costs();
        let (expected, worst, lower_bound) = (expected.widen(), worst.widen(), floor.widen());
        Self { plan, expected, worst, lower_bound, tie_broken }
    }

    pub(crate) fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Solution<Q> {
        let Self { plan, expected, worst, lower_bound, tie_broken } = self;
        Solution { plan: convert(plan), expected, worst, lower_bound, tie_broken }
    }
}

fn progress<A: Amount>(floor: A, cost: A) -> Progress {
    let gap = 100.0 * (cost - floor.min(cost)).approximate() / cost.approximate().max(1.0);
    Progress::new(format!("improving a plan that is within {gap:.1}% of the best"), 0, 0)
}
