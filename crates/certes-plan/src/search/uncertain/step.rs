//! Plans while they are being searched for. A part that several paths reach is shared.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::model::{Model, Parts, State};
use crate::search::amount::{Amount, Rounding};
use crate::search::graph::{Costed, Test};
use crate::search::plan::{self, Steps};

pub(super) type Plan<A> = Rc<Step<A>>;

pub(super) struct Step<A> {
    pub state: Rc<State>,
    /// `None` at a leaf.
    pub test: Option<Test>,
    /// One for each outcome, in the order of `Model::split`.
    pub branches: Vec<Branch<A>>,
    /// Whether every path goes on until it may stop.
    pub complete: bool,
    expected: A,
    worst: A,
}

#[derive(Clone)]
pub(super) struct Branch<A> {
    pub plan: Plan<A>,
    /// The plan is for weights that are greater by these factors: see `Model::rescale`.
    pub divisors: Vec<u32>,
}

impl<A: Amount> Branch<A> {
    /// What this branch adds to the weighted cost, if its plan costs `cost`.
    fn share(&self, cost: A, rounding: Rounding) -> A {
        self.divisors.iter().fold(cost, |cost, &divisor| cost.scaled(1, divisor, rounding))
    }
}

impl<A: Amount> Step<A> {
    pub(super) fn leaf(state: Rc<State>, complete: bool) -> Plan<A> {
        let (expected, worst) = (A::ZERO, A::ZERO);
        Rc::new(Self { state, test: None, branches: Vec::new(), complete, expected, worst })
    }

    pub(super) fn ask(
        model: &Model<A>,
        state: Rc<State>,
        test: Test,
        branches: Vec<Branch<A>>,
    ) -> Plan<A> {
        let cost = model.cost(test);
        let own = cost * model.weight(&state, Rounding::Down);
        Rc::new(Self {
            state,
            test: Some(test),
            complete: branches.iter().all(|branch| branch.plan.complete),
            expected: branches
                .iter()
                .fold(own, |sum, branch| sum + branch.share(branch.plan.expected, Rounding::Down)),
            worst: cost + branches.iter().fold(A::ZERO, |most, branch| most.max(branch.plan.worst)),
            branches,
        })
    }
}

impl<A: Amount> Costed<A> for Plan<A> {
    fn costs(&self) -> (A, A) {
        (self.expected, self.worst)
    }
}

/// The plan as a list of steps, and its weighted cost with every weight rounded up.
pub(super) fn flatten<A: Amount>(model: &Model<A>, root: &Plan<A>) -> (Steps, A) {
    let (mut steps, mut parts) = (Steps::default(), Parts::default());
    let mut done: FxHashMap<*const Step<A>, (usize, A)> = FxHashMap::default();
    let mut waiting = vec![(root, false)];
    while let Some((step, is_ready)) = waiting.pop() {
        if done.contains_key(&Rc::as_ptr(step)) {
            continue;
        }
        let (flat, cost) = match step.test {
            None if step.complete => (plan::Step::Found(model.names(&step.state)), A::ZERO),
            None => {
                let names = model.classes(&step.state).map(|class| model.name(class[0]));
                (plan::Step::Unfinished(names.collect()), A::ZERO)
            }
            Some(_) if !is_ready => {
                waiting.push((step, true));
                waiting.extend(step.branches.iter().rev().map(|branch| (&branch.plan, false)));
                continue;
            }
            Some(test) => {
                model.split(&step.state, test, &mut parts);
                let below = step.branches.iter().map(|branch| {
                    let (index, cost) = done[&Rc::as_ptr(&branch.plan)];
                    (index, branch.share(cost, Rounding::Up))
                });
                let own = model.cost(test) * model.weight(&step.state, Rounding::Up);
                let cost = below.clone().fold(own, |sum, (_, cost)| sum.plus(cost));
                let branches =
                    parts.outcomes.iter().copied().zip(below.map(|(index, _)| index)).collect();
                (plan::Step::Ask { test: test.into(), branches }, cost)
            }
        };
        done.insert(Rc::as_ptr(step), (steps.add(flat), cost));
    }
    (steps, done[&Rc::as_ptr(root)].1)
}
