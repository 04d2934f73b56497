//! The rows that fit what was seen, their weights now, and the tests that are left.
//!
//! To allow for one mistaken answer, a row that fits every answer so far is joined by one more form
//! of its name for each test that is left: the row with that cell turned into the outcomes it does not
//! allow. A plan that never loses a name then never loses it to one mistake.

use std::borrow::Cow;

use certes_core::{Error, Result};
use ethnum::U256;
use rustc_hash::FxHashMap;

use crate::column::{Cell, Column};
use crate::fraction::{Fraction, over_common_denominator};
use crate::limits::{MAX_CELLS, MAX_HYPOTHESES};
use crate::observed::Evidence;
use crate::table::{Table, Test};

/// The odds against any one answer being the mistaken one. They order the questions; the names
/// that a plan ends with do not depend on them.
pub(crate) const ODDS_AGAINST_MISTAKE: u32 = 20;
/// Weights may grow by the chances of what was seen until the search has only this many bits left.
const SPARE_BITS: u32 = 64;
/// Past that, they are rounded to this many bits.
const ROUNDED_BITS: i32 = 48;

#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub row: usize,
    pub mistake: Mistake,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mistake {
    None,
    Made,
    /// At this test, of those that are left.
    Ahead(usize),
}

pub(crate) struct Remainder<'a> {
    pub table: &'a Table,
    pub tests: Vec<&'a Test>,
    /// In the order of their names.
    pub forms: Vec<Form>,
    /// One for each form; not all zero.
    pub weights: Vec<U256>,
    pub notes: Vec<String>,
}

impl<'a> Remainder<'a> {
    pub(crate) fn new(
        table: &'a Table,
        tests: Vec<&'a Test>,
        evidence: &Evidence,
        allow_mistake: bool,
    ) -> Result<Self> {
        let mut rows: Vec<usize> = (0..table.names.len()).collect();
        rows.sort_by_key(|&row| table.names[row]);
        let mut forms = Vec::new();
        for row in rows {
            match evidence.changes(row).take(2).count() {
                0 => forms.push(Form { row, mistake: Mistake::None }),
                1 if allow_mistake => forms.push(Form { row, mistake: Mistake::Made }),
                _ => continue,
            }
            if allow_mistake && forms[forms.len() - 1].mistake == Mistake::None {
                let can_mislead = |&at: &usize| {
                    tests[at].column.cell(row).outcomes.len() < tests[at].column.arity
                };
                forms.extend(
                    (0..tests.len())
                        .filter(can_mislead)
                        .map(|at| Form { row, mistake: Mistake::Ahead(at) }),
                );
                if forms.len() > MAX_HYPOTHESES || forms.len() * tests.len() > MAX_CELLS {
                    let error =
                        Error::limit("the table is too large to allow for a mistaken answer");
                    return Err(error.help("give the first outcomes, or leave out some tests"));
                }
            }
        }
        let mut remainder = Self { table, tests, forms, weights: Vec::new(), notes: Vec::new() };
        remainder.weigh(evidence);
        Ok(remainder)
    }

    fn weigh(&mut self, evidence: &Evidence) {
        let table = self.table;
        let weightless = self.forms.iter().all(|form| table.weights[form.row] == 0);
        if weightless && self.forms.len() > 1 {
            self.notes.push(
                "every hypothesis left has prior 0, so they are taken as equally likely".into(),
            );
        }
        let priors = self
            .forms
            .iter()
            .map(|form| if weightless { U256::ONE } else { table.weights[form.row] });
        let chances = |form: &Form| {
            let mistaken = (form.mistake != Mistake::None).then_some((1, ODDS_AGAINST_MISTAKE));
            evidence
                .chances(form.row)
                .filter(|&(above, below)| 0 < above && above < below)
                .chain(mistaken)
        };
        if self.forms.iter().all(|form| chances(form).next().is_none()) {
            self.weights = priors.collect();
            return;
        }
        let exact = self.forms.iter().zip(priors.clone()).map(|(form, prior)| {
            chances(form).try_fold(Fraction::new(prior, U256::ONE), |weight, (above, below)| {
                weight.times(above, below)
            })
        });
        let room =
            (U256::MAX >> SPARE_BITS) / self.headroom() / U256::from(self.forms.len() as u64);
        let exact =
            exact.collect::<Option<Vec<_>>>().and_then(|weights| over_common_denominator(&weights));
        if let Some((weights, _)) =
            exact.filter(|(weights, _)| weights.iter().all(|&weight| weight < room))
        {
            self.weights = weights;
            return;
        }
        let log = |(form, prior): (&Form, U256)| {
            chances(form).fold(prior.as_f64().ln(), |log, (above, below)| {
                log + (f64::from(above) / f64::from(below)).ln()
            })
        };
        let logs: Vec<f64> = self.forms.iter().zip(priors.clone()).map(log).collect();
        let greatest = logs.iter().copied().fold(f64::MIN, f64::max);
        // No weight may outgrow what the table was checked to bear.
        let bearable = (U256::MAX >> 3_u32) / self.headroom() / U256::from(self.forms.len() as u64);
        let top = 2_f64.powi(ROUNDED_BITS).min(bearable.as_f64()).max(1.0);
        self.weights = logs
            .iter()
            .map(|log| U256::from(((log - greatest).exp() * top).round() as u64))
            .collect();
        self.notes.push("the chances after these answers were rounded, and expected costs are those of the rounded chances".into());
    }

    /// The greatest factor that a sum of weights must bear.
    pub(crate) fn headroom(&self) -> U256 {
        let costs = self.tests.iter().map(|test| test.cost).sum::<U256>();
        costs.max(self.table.cost_scale).max(U256::from(self.forms.len() as u64)) + 1
    }

    pub(crate) fn name(&self, form: usize) -> u16 {
        self.table.names[self.forms[form].row]
    }

    /// The distinct names of some forms, which are in rising order.
    pub(crate) fn names(&self, forms: impl Iterator<Item = usize>) -> Vec<u16> {
        let mut names: Vec<u16> = forms.map(|form| self.name(form)).collect();
        names.dedup();
        names
    }

    /// A test's cells for the forms.
    pub(crate) fn column(&self, at: usize) -> Cow<'a, Column> {
        let whole = &self.tests[at].column;
        let is_row =
            |(index, form): (usize, &Form)| form.row == index && form.mistake != Mistake::Ahead(at);
        if self.forms.len() == whole.of_row.len() && self.forms.iter().enumerate().all(is_row) {
            return Cow::Borrowed(whole);
        }
        let (mut cells, mut indices) = (Vec::new(), FxHashMap::default());
        let mut known = vec![[None; 2]; whole.cells.len()];
        let index = |form: &Form| {
            let (cell, misleads) = (whole.cell(form.row), form.mistake == Mistake::Ahead(at));
            *known[usize::from(whole.of_row[form.row])][usize::from(misleads)].get_or_insert_with(
                || {
                    let others = || {
                        (0..whole.arity as u16).filter(|&outcome| !cell.allows(outcome)).collect()
                    };
                    let cell = if misleads { Cell::any_of(others()) } else { cell.clone() };
                    *indices.entry(cell).or_insert_with_key(|cell: &Cell| {
                        cells.push(cell.clone());
                        cells.len() as u16 - 1
                    })
                },
            )
        };
        let of_row = self.forms.iter().map(index).collect();
        Cow::Owned(Column { arity: whole.arity, cells, of_row })
    }
}
