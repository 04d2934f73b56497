//! Outcomes that were seen, and what to say when no hypothesis fits them.

use certes_core::shrink::irreducible;
use certes_core::{Error, Result};

use crate::names::{find, quoted, shown};
use crate::{Observation, Repair, Table};

/// The most repairs offered.
const MOST_REPAIRS: usize = 5;

/// An observation as the indices of a test and of its outcome.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    pub test: usize,
    outcome: u16,
}

impl Seen {
    pub(crate) fn new(table: &Table, observation: &Observation) -> Result<Self> {
        let test = find_test(table, &observation.test)?;
        let outcomes = &table.tests[test].outcomes;
        let outcome = find(outcomes.iter().map(String::as_str), &observation.outcome)
            .or_else(|| find(outcomes.iter().map(|outcome| shown(outcome)), &observation.outcome))
            .ok_or_else(|| {
                let Observation { test, outcome } = observation;
                Error::invalid(format!("`{test}` has no outcome `{outcome}` in the table"))
                    .help(format!("its outcomes are {}", quoted(outcomes, "and")))
            })?;
        Ok(Self { test, outcome: outcome as u16 })
    }

    pub(crate) fn observation(self, table: &Table) -> Observation {
        let test = &table.tests[self.test];
        Observation {
            test: test.name.clone(),
            outcome: test.outcomes[usize::from(self.outcome)].clone(),
        }
    }

    /// What the same test shows under `hypothesis`.
    fn under(self, table: &Table, hypothesis: usize) -> Self {
        Self { outcome: table.tests[self.test].column[hypothesis], ..self }
    }

    pub(crate) fn fits(self, table: &Table, hypothesis: usize) -> bool {
        table.tests[self.test].column[hypothesis] == self.outcome
    }
}

pub(crate) fn find_test(table: &Table, name: &str) -> Result<usize> {
    find(table.tests(), name).ok_or_else(|| {
        Error::invalid(format!("the table has no test `{name}`"))
            .help(format!("its tests are {}", quoted(table.tests(), "and")))
    })
}

/// Some of `seen` that no hypothesis fits, none of which can be spared.
pub(crate) fn conflict(table: &Table, seen: &[Seen]) -> Vec<Observation> {
    let fit = |some: &[Seen], row| some.iter().all(|each| each.fits(table, row));
    let clash = irreducible(seen.to_vec(), |some| {
        Ok(!(0..table.hypotheses.len()).any(|row| fit(some, row)))
    });
    clash.members.into_iter().map(|each| each.observation(table)).collect()
}

/// The hypotheses that the fewest changes would make fit, the likeliest first.
pub(crate) fn repairs(table: &Table, seen: &[Seen]) -> Vec<Repair> {
    let misfits = |row: usize| seen.iter().filter(move |each| !each.fits(table, row));
    let rows = 0..table.hypotheses.len();
    let fewest = rows.clone().map(|row| misfits(row).count()).min();
    let mut nearest: Vec<usize> =
        rows.filter(|&row| Some(misfits(row).count()) == fewest).collect();
    nearest.sort_by_key(|&row| std::cmp::Reverse(table.weights[row]));
    let repair = |row: usize| Repair {
        hypothesis: table.hypotheses[row].clone(),
        changes: misfits(row).map(|each| each.under(table, row).observation(table)).collect(),
    };
    nearest.into_iter().take(MOST_REPAIRS).map(repair).collect()
}
