//! Quick plans, and rounds that improve them.
//!
//! The greedy plan takes the test that tells most about the name for its cost. Where rows overlap
//! widely, even the smallest plan is too large to write down. So the first plan grows in passes,
//! each following rarer answers than the last, and if time or room runs out the last whole pass is
//! kept: its open ends still list every name that fits.
//!
//! A round works down from the root. At each step it finishes the most promising tests greedily and
//! goes on with the best (a rollout); small states are solved exactly instead. Floating point only
//! chooses among tests here.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{LARGE_STATE, Model, Parts, State, rows};
use super::states::States;
use super::step::{Branch, Plan, Step};
use crate::options::Objective;
use crate::search::amount::Amount;
use crate::search::graph::{Costed, Row, Test};
use crate::search::meter::{Halt, Meter};
use crate::search::proof::Proof;
use crate::search::turns::MAX_IMPROVED_DEPTH;

/// The share of all specimens below which each pass leaves a state open.
const PASSES: [f64; 8] = [1.0, 3e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8, 0.0];
/// The most bytes in a first plan: some 600,000 branches, whose JSON takes tens of megabytes.
const MAX_FIRST_BYTES: usize = 64 << 20;
/// The work granted to the proof of a small state in the first round, for each of its rows.
const PROOF_WORK: u64 = 10_000;
/// The share of the weight that is spread evenly, so that rows of weight 0 count a little.
const SMOOTHING: f64 = 1e-9;

type ByState<T> = FxHashMap<Rc<State>, T>;

pub(super) struct Planner<'a, A> {
    model: &'a Model<'a, A>,
    objective: Objective,
    memory: usize,
    /// The greedy test at each state met; none where a plan may stop.
    choices: ByState<Option<Test>>,
    /// The best complete plan known for each state.
    best: ByState<Plan<A>>,
    /// The plans made in this pass or round.
    recent: ByState<Plan<A>>,
    proved: FxHashSet<Rc<State>>,
    bytes: usize,
    max_bytes: usize,
    /// A state of less mass is left open.
    min_mass: f64,
    round: u32,
    /// The number of tests above the state in hand.
    depth: usize,
    parts: Parts,
    /// The mass of each outcome, all zero between uses, and the outcomes that have some.
    tally: Vec<f64>,
    tallied: Vec<u16>,
}

impl<'a, A: Amount> Planner<'a, A> {
    pub(super) fn new(model: &'a Model<'a, A>, objective: Objective, memory: usize) -> Self {
        let widest = model.problem.columns.iter().map(|column| column.arity).max().unwrap_or(0);
        Self {
            model,
            objective,
            memory,
            choices: ByState::default(),
            best: ByState::default(),
            recent: ByState::default(),
            proved: FxHashSet::default(),
            bytes: 0,
            max_bytes: memory.min(MAX_FIRST_BYTES),
            min_mass: 0.0,
            round: 0,
            depth: 0,
            parts: Parts::default(),
            tally: vec![0.0; widest],
            tallied: Vec::new(),
        }
    }

    pub(super) fn first_plan(&mut self, meter: &mut Meter) -> Plan<A> {
        let root = self.model.root();
        let (whole, mut plan) = (self.masses(&root).sum::<f64>(), Step::leaf(root.clone(), false));
        for share in PASSES {
            self.min_mass = share * whole;
            self.recent.clear();
            match self.greedy(&root, meter) {
                Ok(larger) => plan = larger,
                Err(_) => break,
            }
        }
        (self.min_mass, self.max_bytes) = (0.0, self.memory);
        plan
    }

    fn greedy(&mut self, state: &State, meter: &mut Meter) -> Result<Plan<A>, Halt> {
        if self.model.has_one_name(state) {
            return Ok(Step::leaf(state.into(), true));
        } else if let Some(plan) = self.best.get(state).or_else(|| self.recent.get(state)) {
            return Ok(plan.clone());
        }
        let state: Rc<State> = state.into();
        let plan = if self.min_mass > 0.0 && self.masses(&state).sum::<f64>() < self.min_mass {
            Step::leaf(state.clone(), self.model.may_stop(&state, meter)?)
        } else if let Some(test) = self.choice(&state, meter)? {
            self.greedy_from(&state, test, meter)?
        } else {
            Step::leaf(state.clone(), true)
        };
        let known = if plan.complete { &mut self.best } else { &mut self.recent };
        known.insert(state, plan.clone());
        Ok(plan)
    }

    fn choice(&mut self, state: &Rc<State>, meter: &mut Meter) -> Result<Option<Test>, Halt> {
        if let Some(&choice) = self.choices.get(state) {
            return Ok(choice);
        }
        // The first test is chosen whatever happens, so that there is always something to ask.
        if !self.choices.is_empty() && meter.must_hurry() {
            return Err(Halt::Stopped);
        }
        if !self.choices.is_empty() && self.bytes > self.max_bytes {
            return Err(Halt::Full);
        }
        let choice = if self.model.may_stop(state, meter)? {
            None
        } else {
            self.best_tests(state, 1, meter).pop()
        };
        let branches = choice.map_or(0, |test| self.model.column(test).arity);
        self.bytes += 200 + 4 * state.len() + 100 * branches;
        self.choices.insert(state.clone(), choice);
        Ok(choice)
    }

    fn greedy_from(
        &mut self,
        state: &Rc<State>,
        test: Test,
        meter: &mut Meter,
    ) -> Result<Plan<A>, Halt> {
        meter.count(
            self.model.split(state, test, &mut self.parts) + 200 * self.parts.outcomes.len(),
        );
        let (mut branches, mut last): (Vec<Branch<A>>, _) = (Vec::new(), Vec::new());
        for mut part in self.parts.iter().map(<[u16]>::to_vec).collect::<Vec<_>>() {
            if part == last {
                branches.extend_from_within(branches.len() - 1..);
                continue;
            }
            last.clone_from(&part);
            let divisors = self.model.rescale(&mut part);
            branches.push(Branch { plan: self.greedy(&part, meter)?, divisors });
        }
        Ok(Step::ask(self.model, state.clone(), test, branches))
    }

    /// How much each row matters: its share of the specimens, as if priors were equal in the worst case.
    fn masses(&self, state: &State) -> impl Iterator<Item = f64> {
        rows(state).iter().map(move |&row| {
            let prior = match self.objective {
                Objective::Expected => self.model.prior(row) + SMOOTHING,
                Objective::Worst => 1.0,
            };
            prior * self.model.likelihood(state, row)
        })
    }

    /// Up to `count` open tests, best first.
    fn best_tests(&mut self, state: &State, count: usize, meter: &mut Meter) -> Vec<Test> {
        let model = self.model;
        let total: f64 = self.masses(state).sum();
        let shares: Vec<(Row, f64)> =
            rows(state).iter().copied().zip(self.masses(state).map(|mass| mass / total)).collect();
        let mut best: Vec<(f64, Test)> = Vec::new();
        for &test in model.tests.iter().filter(|&&test| model.is_open(state, test)) {
            let classes = shares.chunk_by(|a, b| model.name(a.0) == model.name(b.0));
            let noise: f64 = classes.map(|class| self.entropy(class, test, meter)).sum();
            // Rounding must not choose among tests that tell nothing by themselves.
            let information = (self.entropy(&shares, test, meter) - noise).max(1e-12);
            let score = information / model.cost(test).approximate().max(1e-30);
            best.insert(
                best.partition_point(|&(other, _)| other >= score * (1.0 - 1e-9)),
                (score, test),
            );
            best.truncate(count);
            if shares.len() >= LARGE_STATE && meter.must_hurry() {
                break;
            }
        }
        best.into_iter().map(|(_, test)| test).collect()
    }

    /// The entropy of the test's outcome among some rows, times their mass.
    fn entropy(&mut self, masses: &[(Row, f64)], test: Test, meter: &mut Meter) -> f64 {
        let column = self.model.column(test);
        if let [(row, mass)] = *masses
            && let cell = column.cell(row.into())
            && cell.odds.is_empty()
        {
            meter.count(4);
            return if cell.is_certain() { 0.0 } else { mass * f64::from(cell.total()).ln() };
        }
        let (mut total, mut work) = (0.0, 0);
        for &(row, mass) in masses {
            let cell = column.cell(row.into());
            let unit = (mass / f64::from(cell.total())).max(f64::MIN_POSITIVE);
            for (outcome, odds) in cell.chances() {
                let sum = &mut self.tally[usize::from(outcome)];
                if *sum == 0.0 {
                    self.tallied.push(outcome);
                }
                *sum += unit * f64::from(odds);
            }
            (total, work) = (total + mass, work + 4 + cell.outcomes.len());
        }
        meter.count(work + 10 * self.tallied.len());
        let sums = self
            .tallied
            .drain(..)
            .map(|outcome| std::mem::take(&mut self.tally[usize::from(outcome)]));
        sums.map(|sum| sum * (total.max(sum) / sum).ln()).sum()
    }

    /// Tries more tests and solves larger states than the last round. `plan` is complete.
    pub(super) fn next_round(&mut self, plan: &mut Plan<A>, meter: &mut Meter) -> Result<(), Halt> {
        self.recent.clear();
        let result = self.roll_out(plan, meter);
        self.round += 1;
        result
    }

    fn improve(&mut self, plan: &mut Plan<A>, meter: &mut Meter) -> Result<(), Halt> {
        let state = plan.state.clone();
        if plan.test.is_none() || self.depth == MAX_IMPROVED_DEPTH {
            return Ok(());
        } else if let Some(known) = self.best.get(&state) {
            plan.keep_better(known.clone(), self.objective);
        }
        if self.proved.contains(&state) || self.recent.contains_key(&state) {
            return Ok(());
        }
        let size = rows(&state).len();
        let mut result = Err(Halt::Spent);
        if size <= 8 << self.round {
            meter.grant((PROOF_WORK << self.round) * size as u64);
            let states = States::new(self.model, &state);
            result = Proof::new(states, self.objective, self.memory).advance(plan, meter);
        }
        match result {
            Ok(()) => _ = self.proved.insert(state.clone()),
            Err(Halt::Spent | Halt::Full) => result = self.roll_out(plan, meter),
            Err(Halt::Stopped) => {}
        }
        self.best.insert(state.clone(), plan.clone());
        self.recent.insert(state, plan.clone());
        result
    }

    fn roll_out(&mut self, plan: &mut Plan<A>, meter: &mut Meter) -> Result<(), Halt> {
        let mut rival: Option<Plan<A>> = None;
        for test in self.best_tests(&plan.state, 2 << self.round, meter) {
            meter.check()?;
            match self.greedy_from(&plan.state, test, meter) {
                Ok(trial) => {
                    rival.get_or_insert_with(|| trial.clone()).keep_better(trial, self.objective)
                }
                Err(Halt::Full) => {
                    self.forget();
                    break;
                }
                Err(halt) => return Err(halt),
            }
        }
        let mut rival =
            rival.filter(|rival| rival.test != plan.test).unwrap_or_else(|| plan.clone());
        let mut branches = rival.branches.clone();
        self.depth += 1;
        let result =
            branches.iter_mut().try_for_each(|branch| self.improve(&mut branch.plan, meter));
        self.depth -= 1;
        if let Some(test) = rival.test {
            rival = Step::ask(self.model, rival.state.clone(), test, branches);
        }
        plan.keep_better(rival, self.objective);
        result
    }

    /// Drops what only trials needed.
    fn forget(&mut self) {
        self.choices = ByState::default();
        self.best.retain(|state, _| self.recent.contains_key(state) || self.proved.contains(state));
        self.bytes = 0;
    }
}
