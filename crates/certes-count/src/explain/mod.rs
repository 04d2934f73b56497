//! Why each certain item is certain, as a chain of small steps.
//!
//! The chain grows one step at a time, always by the easiest kind that applies: one rule, two rules,
//! more rules, and last the total. Each new fact sends it back to the easy kinds.
//!
//! Invariants: a step's rules and given facts force its item on their own. Without any one of its
//! rules they do not. The total is used only when all the rules together cannot do without it.

mod argument;
mod deep;
mod local;
mod proof;

use certes_core::{Budget, Outcome, Stopped, Ticker};

pub use self::argument::{Argument, Link};
use self::deep::Deep;
use self::local::Local;
use self::proof::Proof;
use crate::problem::{Fact, Problem};
use crate::propagate::Assignment;
use crate::solve::{Goal, solve};

/// How many different items that need the total are tried, to find the shortest step.
const TOTAL_TRIALS: usize = 6;

/// What a rule or fact in a step takes, here and again in a subject's report, with room to spare.
const BYTES_PER_ENTRY: usize = 48;

/// With up to this many items and members of rules, the steps of one rule or two take milliseconds,
/// and are given even after a stop.
const SMALL_PROBLEM: usize = 4096;

/// One deduction.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it proves.
    pub fact: Fact,
    /// The rules that it needs, in ascending order.
    pub rules: Vec<u32>,
    /// The facts from earlier steps that it needs, in ascending order.
    pub given: Vec<Fact>,
    /// How a person can see it, and whether it needs the total.
    pub argument: Argument,
}

/// Where a chain ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// When it covers every certain item.
    All,
    /// After one step.
    First,
    /// At this item, keeping only the steps that it rests on.
    Item(u32),
    /// Likewise at the first item that is proved false.
    FirstFalse,
}

/// A chain of steps, in a subject's words.
#[derive(Clone, Debug)]
pub struct Explanation<T> {
    /// `NotFound` if the item asked for is not certain.
    pub outcome: Outcome,
    /// Each relies only on earlier ones.
    pub steps: Vec<T>,
}

/// Explains the certain items of `problem`.
///
/// `narrate` puts each step into words as it is found, so that little is left to do after a stop.
pub fn explain<T>(
    problem: &Problem,
    until: Until,
    budget: &Budget,
    narrate: impl Fn(&Step) -> T,
) -> Explanation<T> {
    let solution = solve(problem, Goal::Certainties, budget);
    let unproved = matches!(until, Until::Item(item) if solution.values[item as usize].is_none());
    match solution.outcome {
        Outcome::Solved if unproved => {
            return Explanation { outcome: Outcome::NotFound, steps: Vec::new() };
        }
        outcome if unproved || outcome == Outcome::Contradiction => {
            return Explanation { outcome, steps: Vec::new() };
        }
        _ => {}
    }
    let (entries, unlimited) =
        (problem.members.iter().map(<[u32]>::len).sum::<usize>(), Budget::new());
    let mut chain = Chain {
        known: Assignment::new(problem),
        certain: solution.values,
        local: Local::new(problem),
        deep: Deep::default(),
        listed: 0,
        budget,
        ticker: if entries + problem.items <= SMALL_PROBLEM { &unlimited } else { budget }.ticker(),
    };
    let (mut steps, mut candidates) = (Vec::new(), Vec::new());
    let grown = chain.grow(until, &mut |step| match until {
        Until::First if !steps.is_empty() => {}
        Until::All | Until::First => steps.push(narrate(step)),
        Until::Item(_) | Until::FirstFalse => candidates.push(step.clone()),
    });
    let outcome = match grown {
        Ok(true) => Outcome::Solved,
        Ok(false) => solution.outcome,
        Err(Stopped) => Outcome::Unfinished,
    };
    let goal = match until {
        Until::Item(item) => Some(item),
        _ => candidates.iter().find(|step| !step.fact.value).map(|step| step.fact.item),
    };
    if let Some(item) = goal {
        keep_support(&mut candidates, item, problem.items);
        steps = candidates.iter().map(narrate).collect();
    }
    Explanation { outcome, steps }
}

/// Keeps the step for `item` and those that it rests on.
fn keep_support(steps: &mut Vec<Step>, item: u32, items: usize) {
    let mut needed = vec![false; items];
    needed[item as usize] = true;
    for step in steps.iter().rev() {
        if needed[step.fact.item as usize] {
            step.given.iter().for_each(|fact| needed[fact.item as usize] = true);
        }
    }
    steps.retain(|step| needed[step.fact.item as usize]);
}

struct Chain<'a> {
    /// What the steps so far have proved.
    known: Assignment<'a>,
    certain: Vec<Option<bool>>,
    local: Local,
    deep: Deep,
    /// The rules and facts that the steps list, all told.
    listed: usize,
    budget: &'a Budget,
    ticker: Ticker<'a>,
}

impl Chain<'_> {
    /// Adds steps, and says whether it stopped short of all because `until` was met.
    fn grow(&mut self, until: Until, emit: &mut dyn FnMut(&Step)) -> Result<bool, Stopped> {
        let mut last = None;
        loop {
            let met = match until {
                Until::All => false,
                Until::First => last.is_some(),
                Until::FirstFalse => last == Some(false),
                Until::Item(item) => self.known.values[item as usize].is_some(),
            };
            if met {
                return Ok(true);
            }
            let Some(proof) = self.easiest()? else { return Ok(false) };
            last = Some(proof.fact.value);
            self.add(proof, emit)?;
        }
    }

    fn easiest(&mut self) -> Result<Option<Proof>, Stopped> {
        if let Some(proof) = self.local.easiest(&self.known, &mut self.ticker)? {
            return Ok(Some(proof));
        }
        if let Some(proof) = self.deep.easiest(&self.known, self.budget)? {
            return Ok(Some(proof));
        }
        self.deep = Deep::default();
        self.easiest_with_total()
    }

    /// Call only when nothing more follows without the total.
    fn easiest_with_total(&self) -> Result<Option<Proof>, Stopped> {
        self.budget.check()?;
        let open = (0..)
            .zip(&self.certain)
            .filter(|&(item, _)| self.known.values[item as usize].is_none());
        let mut facts: Vec<Fact> =
            open.filter_map(|(item, &value)| Some(Fact { item, value: value? })).collect();
        // Items that few rules see tend to need few rules, and the unconstrained set needs the fewest.
        facts.sort_by_cached_key(|fact| {
            (self.known.binding(fact.item).count(), &self.known.rules_of[fact.item as usize])
        });
        facts.dedup_by(|a, b| self.known.binding(a.item).eq(self.known.binding(b.item)));
        let mut best: Option<Proof> = None;
        for fact in facts.into_iter().take(TOTAL_TRIALS) {
            let mut rules = deep::around(&self.known, fact.item, usize::MAX);
            let mut near = vec![false; self.known.rest.len()];
            rules.iter().for_each(|&rule| near[rule as usize] = true);
            rules.extend(
                (0..)
                    .zip(near)
                    .filter(|&(rule, near)| !near && self.known.rest[rule as usize].binds())
                    .map(|(rule, _)| rule),
            );
            let proof = Proof { fact, rules, uses_total: true }.shrunk(&self.known, self.budget)?;
            if proof.rules.is_empty() {
                return Ok(Some(proof));
            }
            best = best.into_iter().chain([proof]).min_by_key(|proof| proof.rules.len());
        }
        Ok(best)
    }

    /// Adds the step for `proof`, and the same step for each item that it cannot tell from that one.
    fn add(&mut self, mut proof: Proof, emit: &mut dyn FnMut(&Step)) -> Result<(), Stopped> {
        proof.rules.sort_unstable();
        let given = proof.given(&self.known, self.budget)?;
        let problem = self.known.problem;
        let seen_by = |item: u32| {
            self.known.rules_of[item as usize]
                .iter()
                .filter(|rule| proof.rules.binary_search(rule).is_ok())
        };
        let candidates = match seen_by(proof.fact.item).next() {
            Some(&rule) => problem.members(rule as usize).to_vec(),
            None => (0..problem.items as u32).collect(),
        };
        let alike: Vec<&u32> = seen_by(proof.fact.item).collect();
        self.ticker.spend(candidates.len() as u64 >> 4)?;
        let is_twin = |&item: &u32| {
            self.known.values[item as usize].is_none() && seen_by(item).eq(alike.iter().copied())
        };
        let twins: Vec<u32> = candidates.into_iter().filter(is_twin).collect();
        let argument = Argument::find(problem, &proof, &given, self.budget)?;
        self.listed += twins.len() * (proof.rules.len() + given.len());
        if self.listed > self.budget.memory() / BYTES_PER_ENTRY {
            return Err(Stopped);
        }
        let mut step = Step { fact: proof.fact, rules: proof.rules, given, argument };
        for item in twins {
            let touched = self.known.rules_of[item as usize].len();
            self.ticker.spend(1 + ((step.rules.len() + step.given.len() + touched) as u64 >> 4))?;
            step.fact.item = item;
            emit(&step);
            self.known.set(item, step.fact.value);
            for &rule in &self.known.rules_of[item as usize] {
                self.local.touch(rule);
                self.deep.touch(rule);
            }
        }
        Ok(())
    }
}
