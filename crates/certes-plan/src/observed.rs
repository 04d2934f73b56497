//! Outcomes that were seen, which rows fit them, and what to say when none does.

use certes_core::shrink::irreducible;
use certes_core::{Error, Result};

use crate::intervals::Measure;
use crate::names::{find, quoted, shown};
use crate::options::Observation;
use crate::report::{Question, Repair};
use crate::table::{Table, Test};

/// The most repairs offered.
const MAX_REPAIRS: usize = 5;
/// Answers that rule out nothing, unless the test has such an outcome.
const NO_ANSWER: [&str; 8] = [
    "?",
    "unknown",
    "don't know",
    "don\u{2019}t know",
    "dont know",
    "do not know",
    "not sure",
    "unsure",
];

/// An observation as the index of a test, and those of the outcomes that it may have shown.
#[derive(Clone, Debug)]
pub(crate) struct Seen {
    pub test: usize,
    outcomes: Vec<u16>,
}

impl Seen {
    pub(crate) fn new(table: &Table, observation: &Observation) -> Result<Self> {
        Self::with(table, observation, |_| None)
    }

    /// `shorthand` reads what is not an outcome in full.
    fn with(
        table: &Table,
        observation: &Observation,
        shorthand: impl Fn(&str) -> Option<Vec<u16>>,
    ) -> Result<Self> {
        let Observation { test: name, outcome: typed } = observation;
        let index = find_test(table, name)?;
        let test = &table.tests[index];
        let one = |typed: &str| test.outcomes_named(typed).or_else(|| shorthand(typed.trim()));
        let several = |separator| {
            let parts = typed.split(separator).map(one).collect::<Option<Vec<_>>>();
            parts.map(|parts| parts.concat())
        };
        let all = || {
            let is_silent = NO_ANSWER.contains(&typed.trim().to_lowercase().as_str());
            is_silent.then(|| (0..test.outcomes.len() as u16).collect())
        };
        let found = test
            .outcomes_named(typed)
            .or_else(all)
            .or_else(|| several("|"))
            .or_else(|| several(" or "));
        let mut outcomes = found.ok_or_else(|| {
            Error::invalid(format!("`{name}` has no outcome `{typed}` in the table"))
                .help(format!("its outcomes are {}", quoted(&test.outcomes, "and")))
        })?;
        outcomes.sort_unstable();
        outcomes.dedup();
        Ok(Self { test: index, outcomes })
    }

    fn observation(&self, table: &Table) -> Observation {
        let test = &table.tests[self.test];
        let outcomes: Vec<&str> =
            self.outcomes.iter().map(|&each| test.outcomes[usize::from(each)].as_str()).collect();
        Observation { test: test.name.clone(), outcome: outcomes.join("|") }
    }

    fn allows(&self, outcome: u16) -> bool {
        self.outcomes.binary_search(&outcome).is_ok()
    }
}

impl Test {
    /// The outcome that `typed` is, or the intervals that it meets.
    fn outcomes_named(&self, typed: &str) -> Option<Vec<u16>> {
        let outcomes = self.outcomes.iter().map(String::as_str);
        let named = find(outcomes.clone(), typed).or_else(|| find(outcomes.map(shown), typed));
        let run = named
            .map(|at| at..at + 1)
            .or_else(|| Some(self.intervals.meeting(&Measure::parse(typed.trim())?)))?;
        (!run.is_empty()).then(|| run.map(|at| at as u16).collect())
    }
}

impl Table {
    /// Reads `TEST=OUTCOME`, in any case. Either name may itself hold a `=`.
    ///
    /// The outcome may be a choice, as in `red or white`, or a measurement in a column of ranges.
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
    /// in any case, or the beginning of just one of the question's choices. Several may be joined
    /// by `or`, and `don't know` means them all.
    pub fn answer(&self, question: &Question, typed: &str) -> Result<Observation> {
        let test = &self.tests[find_test(self, &question.test)?];
        let begun = |start: &str| {
            let start = start.to_lowercase();
            let mut begun = question
                .choices
                .iter()
                .filter(|choice| choice.outcome.to_lowercase().starts_with(&start));
            // `1` is not short for `10`.
            let only = begun
                .next()
                .filter(|_| begun.next().is_none() && start.starts_with(char::is_alphabetic))?;
            test.outcomes_named(&only.outcome)
        };
        let typed = Observation { test: question.test.clone(), outcome: typed.to_owned() };
        Seen::with(self, &typed, begun).map(|seen| seen.observation(self))
    }
}

pub(crate) fn find_test(table: &Table, name: &str) -> Result<usize> {
    find(table.tests(), name).ok_or_else(|| {
        Error::invalid(format!("the table has no test `{name}`"))
            .help(format!("its tests are {}", quoted(table.tests(), "and")))
    })
}

/// Observations, gathered by test: a specimen has one outcome, however often it is asked for.
pub(crate) struct Evidence<'a> {
    table: &'a Table,
    seen: &'a [Seen],
    by_test: Vec<Vec<&'a Seen>>,
}

impl<'a> Evidence<'a> {
    pub(crate) fn new(table: &'a Table, seen: &'a [Seen]) -> Self {
        let mut by_test: Vec<Vec<&Seen>> = Vec::new();
        for each in seen {
            match by_test.iter_mut().find(|same| same[0].test == each.test) {
                Some(same) => same.push(each),
                None => by_test.push(vec![each]),
            }
        }
        Self { table, seen, by_test }
    }

    /// For each test that was seen, the chance under `row` of an outcome that fits, which may be 0.
    pub(crate) fn chances(&self, row: usize) -> impl Iterator<Item = (u32, u32)> {
        self.by_test.iter().map(move |same| {
            let cell = self.table.tests[same[0].test].column.cell(row);
            let fitting =
                cell.chances().filter(|&(outcome, _)| same.iter().all(|each| each.allows(outcome)));
            (fitting.map(|(_, odds)| odds).sum(), cell.total())
        })
    }

    /// The fewest observations that must change for `row` to fit, each as it would have to be.
    pub(crate) fn changes(&self, row: usize) -> impl Iterator<Item = Seen> {
        self.by_test.iter().flat_map(move |same| {
            let test = same[0].test;
            let against = |outcome| same.iter().filter(|each| !each.allows(outcome)).count();
            let allowed = &self.table.tests[test].column.cell(row).outcomes;
            let fewest = allowed.iter().map(|&outcome| against(outcome)).min().unwrap_or(0);
            let best = allowed.iter().copied().filter(move |&outcome| {
                same.iter().filter(|each| !each.allows(outcome)).count() == fewest
            });
            // Where a test was answered twice, outcomes that mend it equally may mend different answers.
            let count = if same.len() == 1 { usize::MAX } else { 1 };
            (0..fewest).map(move |_| Seen { test, outcomes: best.clone().take(count).collect() })
        })
    }

    /// Some of the observations that no row fits, none of which can be spared.
    pub(crate) fn conflict(&self) -> Vec<Observation> {
        let clash = irreducible(self.seen.to_vec(), |some| {
            let evidence = Evidence::new(self.table, some);
            Ok((0..self.table.names.len())
                .all(|row| evidence.chances(row).any(|(odds, _)| odds == 0)))
        });
        clash.members.iter().map(|each| each.observation(self.table)).collect()
    }

    /// The hypotheses that the fewest changes would make fit, the likeliest first.
    pub(crate) fn repairs(&self) -> Vec<Repair> {
        let table = self.table;
        let counts: Vec<usize> =
            (0..table.names.len()).map(|row| self.changes(row).count()).collect();
        let fewest = counts.iter().min();
        let mut nearest: Vec<usize> =
            (0..counts.len()).filter(|&row| Some(&counts[row]) == fewest).collect();
        nearest.sort_by_key(|&row| std::cmp::Reverse(table.weights[row]));
        let mut offered = vec![false; table.hypotheses.len()];
        nearest
            .retain(|&row| !std::mem::replace(&mut offered[usize::from(table.names[row])], true));
        let repair = |row: usize| Repair {
            hypothesis: table.hypotheses[usize::from(table.names[row])].clone(),
            changes: self.changes(row).map(|each| each.observation(table)).collect(),
        };
        nearest.into_iter().take(MAX_REPAIRS).map(repair).collect()
    }
}
