//! Finds solutions, and proves items certain, without counting.
//!
//! This is conflict-driven clause learning over counting rules, steered by repair. It keeps a
//! complete *draft* of a solution that agrees with everything assigned, decides only within rules
//! that the draft breaks, and stops as soon as it breaks none. Asking for one item to change
//! therefore costs as much as the change spreads, however large the problem is.
//!
//! Invariant: whatever is assigned at level 0, and every learnt clause, follows from the rules. The
//! total is not used.

mod clauses;
mod draft;

use certes_core::{Stopped, Ticker};

use self::clauses::{Clauses, Literal};
use self::draft::Draft;
use crate::propagate::Assignment;

/// Conflicts between restarts, in units of the Luby sequence.
const RESTART_UNIT: u64 = 64;
/// How much more the latest conflict counts than the one before it.
const ACTIVITY_GROWTH: f32 = 1.05;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Possible,
    Impossible,
    /// Its allowance of conflicts ran out.
    Unknown,
}

#[derive(Clone, Copy)]
enum Reason {
    Decision,
    Rule(u32),
    Clause(u32),
}

#[derive(Clone, Copy)]
struct Origin {
    level: u32,
    /// The place on the trail.
    order: u32,
    reason: Reason,
}

pub(crate) struct Search<'a, 'p> {
    assignment: &'a mut Assignment<'p>,
    draft: Draft,
    clauses: Clauses,
    trail: Vec<Literal>,
    /// How much of the trail has been propagated.
    head: usize,
    /// Where on the trail each level above 0 starts.
    levels: Vec<usize>,
    origins: Vec<Origin>,
    activity: Vec<f32>,
    bump: f32,
    marked: Vec<bool>,
    /// Conflicts that may still be spent.
    allowance: u64,
    /// Whether the rules themselves have been found to clash.
    refuted: bool,
}

impl<'a, 'p> Search<'a, 'p> {
    /// `assignment` must be propagated. It gains what the search proves, and nothing else.
    pub(crate) fn new(assignment: &'a mut Assignment<'p>, allowance: u64, memory: usize) -> Self {
        let items = assignment.values.len();
        Self {
            draft: Draft::new(assignment),
            assignment,
            clauses: Clauses::new(memory),
            trail: Vec::new(),
            head: 0,
            levels: Vec::new(),
            origins: vec![Origin { level: 0, order: 0, reason: Reason::Decision }; items],
            activity: vec![0.0; items],
            bump: 1.0,
            marked: vec![false; items],
            allowance,
            refuted: false,
        }
    }

    /// Looks for any solution.
    pub(crate) fn solve(&mut self, ticker: &mut Ticker) -> Result<Verdict, Stopped> {
        self.solve_with(None, self.allowance, ticker)
    }

    /// Assigns every item that has the same value in all solutions. `Possible` means that there is
    /// a solution and that no such item is left.
    pub(crate) fn settle_all(&mut self, ticker: &mut Ticker) -> Result<Verdict, Stopped> {
        let first = self.solve_with(None, self.allowance / 2, ticker)?;
        if first == Verdict::Impossible {
            return Ok(first);
        }
        // For each item, the values that it is known to take in some solution.
        let mut taken = vec![[false; 2]; self.marked.len()];
        if first == Verdict::Possible {
            self.draft.keep(|_, _| {});
            (0..taken.len())
                .for_each(|item| taken[item][usize::from(self.draft.value(item as u32))] = true);
        }
        let mut open: Vec<Literal> = (0..taken.len() as u32)
            .flat_map(|item| [false, true].map(|value| Literal::new(item, value)))
            .collect();
        // Easy questions go first, so that one hard question cannot spend the whole allowance.
        let mut effort = 16u64;
        while !open.is_empty() {
            for literal in std::mem::take(&mut open) {
                let item = literal.item() as usize;
                if self.assignment.values[item].is_some()
                    || taken[item][usize::from(literal.value())]
                {
                    continue;
                }
                if self.allowance == 0 {
                    return Ok(Verdict::Unknown);
                }
                match self.solve_with(Some(literal), effort, ticker)? {
                    Verdict::Possible => {
                        self.draft
                            .keep(|item, value| taken[item as usize][usize::from(value)] = true);
                        taken[item][usize::from(literal.value())] = true;
                        continue;
                    }
                    Verdict::Impossible if self.refuted => return Ok(Verdict::Impossible),
                    Verdict::Impossible => {}
                    Verdict::Unknown => open.push(literal),
                }
                self.draft.restore(self.assignment);
            }
            effort = effort.saturating_mul(8);
        }
        Ok(first)
    }

    /// Looks for a solution in which `wanted` holds, and returns at level 0.
    fn solve_with(
        &mut self,
        wanted: Option<Literal>,
        effort: u64,
        ticker: &mut Ticker,
    ) -> Result<Verdict, Stopped> {
        let verdict = self.run(wanted, effort.min(self.allowance), ticker);
        self.backtrack(0);
        verdict
    }

    fn run(
        &mut self,
        wanted: Option<Literal>,
        effort: u64,
        ticker: &mut Ticker,
    ) -> Result<Verdict, Stopped> {
        let mut conflicts = 0;
        let (mut luby, mut restart_at) = ((1u64, 1), RESTART_UNIT);
        loop {
            ticker.tick()?;
            if let Some(conflict) = self.propagate(ticker)? {
                if self.levels.is_empty() {
                    self.refuted = true;
                    return Ok(Verdict::Impossible);
                }
                self.learn(conflict, ticker)?;
                conflicts += 1;
                self.allowance = self.allowance.saturating_sub(1);
                continue;
            }
            let holds = wanted.map_or(Some(true), |literal| literal.holds(&self.assignment.values));
            if holds == Some(false) {
                return Ok(Verdict::Impossible);
            }
            if conflicts > effort {
                return Ok(Verdict::Unknown);
            }
            if conflicts >= restart_at || self.clauses.is_full() {
                // Knuth's "reluctant doubling" yields the Luby sequence.
                luby = if luby.0 & luby.0.wrapping_neg() == luby.1 {
                    (luby.0 + 1, 1)
                } else {
                    (luby.0, 2 * luby.1)
                };
                restart_at = conflicts + RESTART_UNIT * luby.1;
                self.backtrack(0);
                self.clauses.thin_out();
                continue;
            }
            let next = match holds {
                None => wanted,
                Some(_) => self.draft.repair(self.assignment, &self.activity, ticker)?,
            };
            let Some(literal) = next else { return Ok(Verdict::Possible) };
            self.levels.push(self.trail.len());
            self.assign(literal, Reason::Decision);
        }
    }

    fn assign(&mut self, literal: Literal, reason: Reason) {
        let (level, order) = (self.levels.len() as u32, self.trail.len() as u32);
        self.origins[literal.item() as usize] = Origin { level, order, reason };
        self.assignment.set(literal.item(), literal.value());
        self.draft.set(self.assignment, literal.item(), literal.value());
        self.trail.push(literal);
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.levels.get(level) else { return };
        self.trail.drain(start..).for_each(|literal| self.assignment.unset(literal.item()));
        self.levels.truncate(level);
        self.head = start;
    }

    /// Assigns what rules and clauses force, or returns one that is broken.
    fn propagate(&mut self, ticker: &mut Ticker) -> Result<Option<Reason>, Stopped> {
        let problem = self.assignment.problem;
        while let Some(&literal) = self.trail.get(self.head) {
            self.head += 1;
            let item = literal.item() as usize;
            ticker.spend(1 + (self.assignment.rules_of[item].len() as u64 >> 6))?;
            for index in 0..self.assignment.rules_of[item].len() {
                let rule = self.assignment.rules_of[item][index];
                let Ok(forced) = self.assignment.rest[rule as usize].forces() else {
                    return Ok(Some(Reason::Rule(rule)));
                };
                let Some(value) = forced else { continue };
                for &member in problem.members(rule as usize) {
                    if self.assignment.values[member as usize].is_none() {
                        self.assign(Literal::new(member, value), Reason::Rule(rule));
                    }
                }
            }
            let mut visited = 0;
            while let Some((clause, last)) =
                self.clauses.next_unit(!literal, &mut visited, &self.assignment.values)
            {
                if self.assignment.values[last.item() as usize].is_some() {
                    return Ok(Some(Reason::Clause(clause)));
                }
                self.assign(last, Reason::Clause(clause));
            }
        }
        Ok(None)
    }

    /// The assignments through which `reason` forced `effect` or, with no effect, is broken.
    fn causes(
        &self,
        reason: Reason,
        effect: Option<Literal>,
        causes: &mut Vec<Literal>,
        ticker: &mut Ticker,
    ) -> Result<(), Stopped> {
        causes.clear();
        match reason {
            Reason::Decision => {}
            Reason::Clause(clause) => {
                let others =
                    self.clauses.literals(clause).iter().filter(|&&other| Some(other) != effect);
                causes.extend(others.map(|&other| !other));
            }
            Reason::Rule(rule) => {
                let too_many = self.assignment.rest[rule as usize].bounds.hi < 0;
                let value = effect.map_or(too_many, |effect| !effect.value());
                let order = |item: u32| self.origins[item as usize].order;
                let before = effect.map_or(u32::MAX, |effect| order(effect.item()));
                let members = self.assignment.problem.members(rule as usize).iter();
                ticker.spend(members.len() as u64 >> 6)?;
                causes.extend(
                    members
                        .filter(|&&item| {
                            self.assignment.values[item as usize] == Some(value)
                                && order(item) < before
                        })
                        .map(|&item| Literal::new(item, value)),
                );
            }
        }
        causes.retain(|cause| self.origins[cause.item() as usize].level > 0);
        ticker.spend(causes.len() as u64 >> 6)
    }

    /// Learns the clause at the first unique implication point, jumps back, and asserts it.
    fn learn(&mut self, conflict: Reason, ticker: &mut Ticker) -> Result<(), Stopped> {
        let level = self.levels.len() as u32;
        let (mut clause, mut causes) = (Vec::new(), Vec::new());
        let (mut pending, mut at) = (0, self.trail.len());
        self.causes(conflict, None, &mut causes, ticker)?;
        let pivot = loop {
            for &cause in &causes {
                let item = cause.item() as usize;
                if !std::mem::replace(&mut self.marked[item], true) {
                    self.activity[item] += self.bump;
                    if self.origins[item].level == level {
                        pending += 1
                    } else {
                        clause.push(!cause)
                    }
                }
            }
            at -= 1;
            while !std::mem::take(&mut self.marked[self.trail[at].item() as usize]) {
                at -= 1;
            }
            pending -= 1;
            let literal = self.trail[at];
            if pending == 0 {
                break literal;
            }
            self.causes(
                self.origins[literal.item() as usize].reason,
                Some(literal),
                &mut causes,
                ticker,
            )?;
        };
        let mut clause = self.without_implied(&clause, ticker)?;
        let level_of = |literal: &Literal| self.origins[literal.item() as usize].level;
        clause.sort_unstable_by_key(|literal| std::cmp::Reverse(level_of(literal)));
        let glue = clause.chunk_by(|a, b| level_of(a) == level_of(b)).count();
        self.backtrack(clause.first().map_or(0, level_of) as usize);
        clause.insert(0, !pivot);
        let reason = match clause.len() {
            1 => Reason::Decision,
            _ => Reason::Clause(self.clauses.add(clause, glue, self.marked.len())),
        };
        self.assign(!pivot, reason);
        self.age_activity();
        Ok(())
    }

    /// Drops the literals that the others imply in one step, and clears the marks of all.
    fn without_implied(
        &mut self,
        clause: &[Literal],
        ticker: &mut Ticker,
    ) -> Result<Vec<Literal>, Stopped> {
        let (mut kept, mut causes) = (Vec::new(), Vec::new());
        for &literal in clause {
            let reason = self.origins[literal.item() as usize].reason;
            self.causes(reason, Some(!literal), &mut causes, ticker)?;
            if matches!(reason, Reason::Decision)
                || causes.iter().any(|cause| !self.marked[cause.item() as usize])
            {
                kept.push(literal);
            }
        }
        clause.iter().for_each(|literal| self.marked[literal.item() as usize] = false);
        Ok(kept)
    }

    fn age_activity(&mut self) {
        self.bump *= ACTIVITY_GROWTH;
        if self.bump > 1e30 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.bump);
            self.bump = 1.0;
        }
    }
}
