//! What is known after some answers, and when that is enough.
//!
//! The specimens that fit some answers are those of the rows that fit them, with the cells that were
//! asked fixed. So a state is those rows, and the tests asked in which one of them is uncertain: any
//! other test that was asked no longer tells them apart. Which outcome was seen matters only where
//! outcomes are not equally likely. A row's weight follows from the state alone.
//!
//! A plan may stop when every specimen that is left fits every name that is left. A test in which
//! all the rows have the same cell has no bearing on that, and is never asked.

use std::rc::Rc;

use certes_core::Budget;
use ethnum::U256;

use super::overlap::Overlaps;
use super::problem::Problem;
use crate::column::{Cell, Column};
use crate::search::amount::{Amount, Rounding};
use crate::search::graph::{Row, Test};
use crate::search::meter::{Halt, Meter};

/// A state of this many rows takes long enough to split that the budget is checked for each test.
pub(super) const LARGE_STATE: usize = 256;
/// A chance this close to the confidence has reached it, whatever rounding did.
const TOLERANCE: f64 = 1e-12;

/// The number of rows, the rows in rising order, and then pairs of a test and its outcome in the
/// order of the tests. The outcome is 0 in a column of equal chances.
pub(super) type State = [u16];

pub(super) fn rows(state: &State) -> &[Row] {
    &state[1..=usize::from(state[0])]
}

fn answers(state: &State) -> &[[u16; 2]] {
    state[1 + usize::from(state[0])..].as_chunks().0
}

/// The states that one test leads to. Its arrays are kept to spare allocations.
#[derive(Default)]
pub(super) struct Parts {
    /// The outcomes that can occur, in rising order.
    pub outcomes: Vec<u16>,
    by_outcome: Vec<Vec<u16>>,
}

impl Parts {
    /// The state after each outcome. Several may be equal.
    pub(super) fn iter(&self) -> impl Iterator<Item = &State> {
        self.outcomes.iter().map(|&outcome| &self.by_outcome[usize::from(outcome)][..])
    }
}

pub(super) struct Model<'a, A> {
    pub problem: &'a Problem,
    /// All tests, cheapest first.
    pub tests: Vec<Test>,
    pub overlaps: Option<Overlaps>,
    costs: Vec<A>,
    weights: Vec<A>,
    /// The weights as shares of the heaviest, none quite 0.
    priors: Vec<f64>,
    traits: Vec<Traits>,
}

/// What is true of a whole column.
#[derive(Clone, Copy)]
struct Traits {
    certain: bool,
    equal_chances: bool,
}

impl<'a, A: Amount> Model<'a, A> {
    pub(super) fn new(problem: &'a Problem, scale: U256, budget: &Budget) -> Self {
        let costs: Vec<A> = problem.costs.iter().copied().map(A::narrow).collect();
        let mut tests: Vec<Test> = (0..costs.len() as Test).collect();
        tests.sort_by_key(|&test| costs[usize::from(test)]);
        let heaviest = problem.weights.iter().max().map_or(1.0, |weight| weight.as_f64());
        let traits = |column: &Column| Traits {
            certain: column.is_certain(),
            equal_chances: column.cells.iter().all(|cell| cell.odds.is_empty()),
        };
        Self {
            problem,
            tests,
            overlaps: problem
                .confidence
                .is_none()
                .then(|| Overlaps::new(problem, budget))
                .flatten(),
            costs,
            weights: problem.weights.iter().map(|&weight| A::narrow(weight * scale)).collect(),
            priors: problem.weights.iter().map(|w| (w.as_f64() / heaviest).max(1e-100)).collect(),
            traits: problem.columns.iter().map(traits).collect(),
        }
    }

    pub(super) fn root(&self) -> Rc<State> {
        let count = self.weights.len() as Row;
        [count].into_iter().chain(0..count).collect()
    }

    pub(super) fn column(&self, test: Test) -> &'a Column {
        &self.problem.columns[usize::from(test)]
    }

    pub(super) fn cost(&self, test: Test) -> A {
        self.costs[usize::from(test)]
    }

    pub(super) fn name(&self, row: Row) -> u16 {
        self.problem.names[usize::from(row)]
    }

    pub(super) fn prior(&self, row: Row) -> f64 {
        self.priors[usize::from(row)]
    }

    /// The rows of each name.
    pub(super) fn classes<'s>(&self, state: &'s State) -> impl Iterator<Item = &'s [Row]> {
        rows(state).chunk_by(|&a, &b| self.name(a) == self.name(b))
    }

    pub(super) fn has_one_name(&self, state: &State) -> bool {
        self.name(state[1]) == self.name(state[usize::from(state[0])])
    }

    /// The chances that `row` gave the answers, where they are not 1.
    fn chances(&self, state: &State, row: Row) -> impl Iterator<Item = (u32, u32)> {
        answers(state).iter().filter_map(move |&[test, outcome]| {
            let cell: &Cell = self.column(test).cell(row.into());
            (!cell.is_certain()).then(|| (cell.odds_of(outcome), cell.total()))
        })
    }

    pub(super) fn row_weight(&self, state: &State, row: Row, rounding: Rounding) -> A {
        self.chances(state, row).fold(self.weights[usize::from(row)], |weight, (above, below)| {
            weight.scaled(above, below, rounding)
        })
    }

    pub(super) fn weight(&self, state: &State, rounding: Rounding) -> A {
        rows(state).iter().fold(A::ZERO, |sum, &row| sum + self.row_weight(state, row, rounding))
    }

    /// The chance of the answers under `row`. No certainty may rest on this.
    pub(super) fn likelihood(&self, state: &State, row: Row) -> f64 {
        let ratios =
            self.chances(state, row).map(|(above, below)| f64::from(above) / f64::from(below));
        ratios.product::<f64>().max(1e-200)
    }

    /// Whether `test` is not yet asked, and the rows' cells are not all the same.
    pub(super) fn is_open(&self, state: &State, test: Test) -> bool {
        let cells = &self.column(test).of_row;
        let first = cells[usize::from(state[1])];
        rows(state).iter().any(|&row| cells[usize::from(row)] != first)
            && answers(state).iter().all(|answer| answer[0] != test)
    }

    /// Fills `parts` with what `test` leads to. Returns the work that it took.
    pub(super) fn split(&self, state: &State, test: Test, parts: &mut Parts) -> usize {
        let (column, traits) = (self.column(test), self.traits[usize::from(test)]);
        let Parts { outcomes, by_outcome } = parts;
        outcomes.drain(..).for_each(|outcome| by_outcome[usize::from(outcome)].clear());
        by_outcome.resize_with(by_outcome.len().max(column.arity), Vec::new);
        for &row in rows(state) {
            for &outcome in &column.cell(row.into()).outcomes {
                let part = &mut by_outcome[usize::from(outcome)];
                if part.is_empty() {
                    outcomes.push(outcome);
                    part.push(0);
                }
                part.push(row);
            }
        }
        outcomes.sort_unstable();

        let (before, after) =
            answers(state).split_at(answers(state).partition_point(|a| a[0] < test));
        let mut work = 0;
        for &outcome in &*outcomes {
            let part = &mut by_outcome[usize::from(outcome)];
            let size = part.len() - 1;
            part[0] = size as u16;
            let answer = [test, if traits.equal_chances { 0 } else { outcome }];
            for answer in before.iter().chain((!traits.certain).then_some(&answer)).chain(after) {
                let column = self.column(answer[0]);
                if part[1..=size].iter().any(|&row| !column.cell(row.into()).is_certain()) {
                    part.extend(answer);
                }
            }
            work += 20 + size * (6 + before.len() + after.len());
        }
        work
    }

    /// Forgets the answers that were equally likely under every row, which only scale the weights.
    /// Returns the numbers by which they had divided them.
    pub(super) fn rescale(&self, state: &mut Vec<u16>) -> Vec<u32> {
        let (size, mut divisors) = (usize::from(state[0]), Vec::new());
        let mut kept = 1 + size;
        for at in (kept..state.len()).step_by(2) {
            let column = self.column(state[at]);
            let (cell, index) =
                (column.cell(state[1].into()), |row: Row| column.of_row[usize::from(row)]);
            if cell.odds.is_empty() && rows(state).iter().all(|&row| index(row) == index(state[1]))
            {
                divisors.push(cell.total());
            } else {
                state.copy_within(at..at + 2, kept);
                kept += 2;
            }
        }
        state.truncate(kept);
        divisors
    }

    pub(super) fn may_stop(&self, state: &State, meter: &mut Meter) -> Result<bool, Halt> {
        if self.has_one_name(state) {
            return Ok(true);
        }
        if self.problem.confidence.is_some() {
            return Ok(self.names(state).len() == 1
                || !self.tests.iter().any(|&test| self.is_open(state, test)));
        }
        let has_own_specimens =
            |overlaps: &Overlaps| rows(state).iter().any(|&row| overlaps.of(row).is_empty());
        if self.overlaps.as_ref().is_some_and(has_own_specimens) {
            return Ok(false);
        }
        self.every_specimen_fits_every_name(state, meter)
    }

    /// Does the tests in turn, looking for an outcome that loses a name. With one row for each name
    /// the first open test has one. In general this is a tautology check, and may be long.
    fn every_specimen_fits_every_name(
        &self,
        state: &State,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let names = self.classes(state).count();
        if names == rows(state).len() {
            return Ok(!self.tests.iter().any(|&test| self.is_open(state, test)));
        }
        let (mut waiting, mut parts, mut splits) =
            (vec![(state.to_vec(), 0)], Parts::default(), 0_u32);
        while let Some((state, first)) = waiting.pop() {
            let mut later = first..self.tests.len() as Test;
            let Some(test) = later.find(|&test| self.is_open(&state, test)) else { continue };
            meter.count(self.split(&state, test, &mut parts));
            if parts.iter().any(|part| self.classes(part).count() < names) {
                return Ok(false);
            }
            let mut distinct: Vec<&State> = parts.iter().collect();
            distinct.sort_unstable();
            distinct.dedup();
            waiting.extend(distinct.into_iter().map(|part| (part.to_vec(), test + 1)));
            splits = splits.wrapping_add(1);
            if splits.is_multiple_of(256) {
                meter.check()?;
            }
        }
        Ok(true)
    }

    /// The names at a leaf: all that fit, or the fewest that together reach the confidence.
    pub(super) fn names(&self, state: &State) -> Vec<u16> {
        let Some(confidence) = self.problem.confidence else {
            return self.classes(state).map(|class| self.name(class[0])).collect();
        };
        let mass = |&row: &Row| self.prior(row) * self.likelihood(state, row);
        let mut masses: Vec<(f64, u16)> = self
            .classes(state)
            .map(|class| (class.iter().map(mass).sum(), self.name(class[0])))
            .collect();
        masses.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut owed =
            masses.iter().map(|each| each.0).sum::<f64>() * (confidence - TOLERANCE).max(TOLERANCE);
        // A name as likely as one that is listed is listed too.
        let mut last = f64::INFINITY;
        let needed = masses.into_iter().take_while(|&(mass, _)| {
            let is_needed = owed > 0.0 || mass >= last * (1.0 - TOLERANCE);
            (owed, last) = (owed - mass, mass);
            is_needed
        });
        let mut names: Vec<u16> = needed.map(|(_, name)| name).collect();
        names.sort_unstable();
        names
    }
}
