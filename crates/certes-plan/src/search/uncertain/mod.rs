//! Plans for rows whose cells may allow several outcomes, and which may share a name.
//!
//! A specimen is a row with one allowed outcome for each test. Specimens are never listed: `model`
//! describes all that fit some answers by the rows that fit them, and says when a plan may stop.
//! `planner` makes and improves quick plans, and `states` gives the exact search its moves and bounds.

mod model;
mod overlap;
mod pairs;
mod planner;
mod problem;
mod states;
mod step;
#[cfg(test)]
mod tests;

use certes_core::Budget;
use ethnum::U256;

use super::amount::Amount;
use super::graph::Costed;
use super::meter::Meter;
use super::plan::Steps;
use super::proof::Proof;
use super::turns::{Solution, memory_shares, take_turns};
use crate::options::Objective;
use model::Model;
use planner::Planner;
pub(crate) use problem::Problem;
use states::States;

/// The work spent on the bound of a plan that had to be cut short: about a quarter of a second.
const BOUND_WORK: u64 = 200_000_000;

pub(crate) struct Planned {
    pub solution: Solution<Steps>,
    /// The factor by which every weight was multiplied, so that chances divide it.
    pub scale: U256,
    /// Whether the weighted cost is exact. If not, it was rounded up.
    pub exact: bool,
}

/// Finds the plan of least cost, or the best that the budget allows.
pub(crate) fn solve(problem: &Problem, objective: Objective, budget: &Budget) -> Planned {
    let (scale, reach) = problem.scale();
    if reach < u64::ENDLESS.widen() {
        solve_in::<u64>(problem, scale, objective, budget)
    } else {
        solve_in::<U256>(problem, scale, objective, budget)
    }
}

fn solve_in<A: Amount>(
    problem: &Problem,
    scale: U256,
    objective: Objective,
    budget: &Budget,
) -> Planned {
    let model = Model::<A>::new(problem, scale, budget);
    let (meter, memory) = (&mut Meter::new(budget), memory_shares(budget));
    let mut planner = Planner::new(&model, objective, memory.1);
    let mut plan = planner.first_plan(meter);
    let states = States::new(&model, &model.root());
    let mut solution = if plan.test.is_none() {
        let complete = plan.complete;
        Solution::new(plan, A::ZERO, complete)
    } else if plan.complete {
        let improve = |plan: &mut _, meter: &mut Meter| planner.next_round(plan, meter);
        take_turns(states, plan, improve, || A::ZERO, objective, meter)
    } else {
        let mut proof = Proof::new(states, objective, memory.0);
        meter.grant(BOUND_WORK);
        // No whole plan is in hand, so it does not matter how the proof ends.
        _ = proof.advance(&mut plan, meter);
        Solution::new(plan, proof.floor(), false)
    };
    let (steps, rounded_up) = step::flatten(&model, &solution.plan);
    let exact = rounded_up == solution.plan.costs().0;
    solution.expected = rounded_up.widen();
    solution.tie_broken &= exact;
    Planned { solution: solution.map(|_| steps), scale, exact }
}
