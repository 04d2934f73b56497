//! Outcomes that were seen, and what to say when no hypothesis fits them.

use certes_core::shrink::irreducible;
use certes_core::{Error, Result};

use crate::names::{find, quoted, shown};
use crate::{Observation, Question, Repair, Table};

/// The most repairs offered.
const MAX_REPAIRS: usize = 5;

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

impl Table {
    /// Reads `TEST=OUTCOME`, in any case. Either name may itself hold a `=`.
    pub fn observation(&self, text: &str) -> Result<Observation> {
        let mut readings = text.match_indices('=').map(|(at, _)| {
            let typed =
                Observation { test: text[..at].to_owned(), outcome: text[at + 1..].to_owned() };
            Seen::new(self, &typed).map(|seen| seen.observation(self))
        });
        let first = readings
            .next()
            .ok_or_else(|| Error::invalid(format!("expected TEST=OUTCOME, found `{text}`")))?;
        first.or_else(|error| readings.find_map(Result::ok).ok_or(error))
    }

    /// The outcome that a person means by `typed` in answer to `question`: any that the test has,
    /// in any case, or the beginning of just one of the question's choices.
    pub fn answer(&self, question: &Question, typed: &str) -> Result<Observation> {
        let seen = |outcome: &str| {
            let typed = Observation { test: question.test.clone(), outcome: outcome.to_owned() };
            Seen::new(self, &typed).map(|seen| seen.observation(self))
        };
        seen(typed).or_else(|error| {
            let start = typed.to_lowercase();
            let mut begun = question
                .choices
                .iter()
                .filter(|choice| choice.outcome.to_lowercase().starts_with(&start));
            match (begun.next(), begun.next()) {
                // `1` is not short for `10`.
                (Some(only), None) if start.starts_with(char::is_alphabetic) => seen(&only.outcome),
                _ => Err(error),
            }
        })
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
    nearest.into_iter().take(MAX_REPAIRS).map(repair).collect()
}
