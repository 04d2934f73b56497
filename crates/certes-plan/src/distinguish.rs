//! For each name, the fewest tests that tell it from all others.
//!
//! A test tells two rows apart if their cells share no outcome. A name's tests must do so for each
//! of its rows against each row of another name, unless no test does: a hitting set. The pairs are
//! too many to hold, so the least set for some of them is found, the pairs that it misses are added,
//! and so on until it misses none. A quick set for every name comes first, in case time runs out.

use certes_core::text::list;
use certes_core::{Budget, Outcome, Stopped, Ticker};
use schemars::JsonSchema;
use serde::Serialize;

use crate::names::{quoted, shown};
use crate::options::Observation;
use crate::table::{Reading, Table};

/// The most pairs that are added at a time.
const BATCH: usize = 32;

/// What [`distinguish`] returns.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Distinctions {
    /// `solved` if every name has its set of tests and all are proved shortest; otherwise `unfinished`.
    pub outcome: Outcome,
    /// One for each name in the table's order, as far as the budget went.
    pub distinctions: Vec<Distinction>,
    /// How the table was understood.
    pub reading: Reading,
    /// What was assumed in reading the table.
    pub notes: Vec<String>,
}

/// The tests that tell one hypothesis from all others.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Distinction {
    /// The hypothesis.
    pub hypothesis: String,
    /// The number of its rows. If there are several, it is known by the combinations of outcomes that
    /// they have, and other combinations of the outcomes in `tests` may be another's.
    pub rows: usize,
    /// The tests, each with the outcomes that the hypothesis allows, as `a|b`.
    pub tests: Vec<Observation>,
    /// Whether no fewer tests would do.
    pub proved: bool,
    /// The hypotheses from which no tests at all tell it, for some specimens.
    pub overlaps: Vec<String>,
}

impl Distinction {
    /// The hypothesis and its tests in a sentence, with names as the table writes them.
    pub fn sentence(&self) -> String {
        let outcomes = |each: &Observation| format!("{} = {}", each.test, shown(&each.outcome));
        let tests = match (self.tests.len(), self.rows) {
            (0, _) => "no test helps".to_owned(),
            (1, _) | (_, 1) => list(self.tests.iter().map(outcomes), "and"),
            _ => format!(
                "{} together, as its rows have them",
                list(self.tests.iter().map(|each| &each.test), "and")
            ),
        };
        let proof = if self.proved { "" } else { " (perhaps not the fewest)" };
        let overlaps = match self.overlaps[..] {
            [] => String::new(),
            _ => format!("; it cannot always be told from {}", quoted(&self.overlaps, "or")),
        };
        format!("{}: {tests}{proof}{overlaps}", self.hypothesis)
    }
}

/// Finds for each name the fewest tests that tell it from all others, whatever they cost.
pub fn distinguish(table: &Table, budget: &Budget) -> Distinctions {
    let mut ticker = budget.ticker();
    let mut rows = vec![Vec::new(); table.hypotheses.len()];
    table.names.iter().enumerate().for_each(|(row, &name)| rows[usize::from(name)].push(row));
    let quick = rows.iter().map_while(|rows| Class::new(table, rows, &mut ticker).ok());
    let mut classes: Vec<Class> = quick.collect();
    let proved = classes.iter_mut().map_while(|class| class.shorten(&mut ticker).ok()).count();
    let describe = |(name, class): (usize, &Class)| Distinction {
        hypothesis: table.hypotheses[name].clone(),
        rows: class.rows.len(),
        tests: class.tests.iter().map(|&test| class.outcomes(test)).collect(),
        proved: name < proved,
        overlaps: table.spell(&class.overlaps),
    };
    Distinctions {
        outcome: if proved == rows.len() { Outcome::Solved } else { Outcome::Unfinished },
        distinctions: classes.iter().enumerate().map(describe).collect(),
        reading: table.reading.clone(),
        notes: table.notes.clone(),
    }
}

/// The rows of one name.
struct Class<'a> {
    table: &'a Table,
    rows: &'a [usize],
    /// The shortest set known that misses no pair.
    tests: Vec<usize>,
    overlaps: Vec<u16>,
}

impl<'a> Class<'a> {
    fn new(table: &'a Table, rows: &'a [usize], ticker: &mut Ticker) -> Result<Self, Stopped> {
        let mut class = Self { table, rows, tests: Vec::new(), overlaps: Vec::new() };
        let mut tests = Vec::new();
        loop {
            let mut hits = vec![0; table.tests.len()];
            class.missed(&tests, ticker)?.iter().flatten().for_each(|&test| hits[test] += 1);
            match (0..hits.len()).rev().max_by_key(|&test| hits[test]) {
                Some(test) if hits[test] > 0 => tests.push(test),
                _ => break,
            }
        }
        tests.sort_unstable();
        class.tests = tests;
        Ok(class)
    }

    /// For some pairs that `tests` miss, the tests that would tell them apart. Once there are none,
    /// every overlap has been recorded.
    fn missed(&mut self, tests: &[usize], ticker: &mut Ticker) -> Result<Vec<Vec<usize>>, Stopped> {
        let (table, mut missed) = (self.table, Vec::new());
        let name = table.names[self.rows[0]];
        let others: Vec<usize> =
            (0..table.names.len()).filter(|&row| table.names[row] != name).collect();
        for &row in self.rows {
            let tells = |test: usize, other: usize| {
                let column = &table.tests[test].column;
                column.of_row[row] != column.of_row[other]
                    && !column.cell(row).overlaps(column.cell(other))
            };
            for &other in &others {
                ticker.tick()?;
                if tests.iter().any(|&test| tells(test, other)) {
                    continue;
                }
                ticker.spend(table.tests.len() as u64)?;
                let telling: Vec<usize> =
                    (0..table.tests.len()).filter(|&test| tells(test, other)).collect();
                if !telling.is_empty() {
                    missed.push(telling);
                } else if let Err(at) = self.overlaps.binary_search(&table.names[other]) {
                    self.overlaps.insert(at, table.names[other]);
                }
                if missed.len() == BATCH {
                    return Ok(missed);
                }
            }
        }
        Ok(missed)
    }

    /// Makes the set of tests the shortest there is.
    fn shorten(&mut self, ticker: &mut Ticker) -> Result<(), Stopped> {
        let (mut pairs, mut size) = (Vec::new(), 0);
        while size < self.tests.len() {
            let mut search =
                HittingSet { taken: Vec::new(), refused: vec![false; self.table.tests.len()] };
            if !search.completes(
                &pairs.iter().map(Vec::as_slice).collect::<Vec<_>>(),
                size,
                ticker,
            )? {
                size += 1;
                continue;
            }
            let missed = self.missed(&search.taken, ticker)?;
            if missed.is_empty() {
                self.tests = search.taken;
                self.tests.sort_unstable();
            }
            pairs.extend(missed);
            pairs.sort_by_key(Vec::len);
        }
        Ok(())
    }

    fn outcomes(&self, test: usize) -> Observation {
        let test = &self.table.tests[test];
        let mut allowed: Vec<u16> =
            self.rows.iter().flat_map(|&row| &test.column.cell(row).outcomes).copied().collect();
        allowed.sort_unstable();
        allowed.dedup();
        let labels: Vec<String> = allowed
            .chunk_by(|&a, &b| test.are_neighbours(a, b))
            .map(|run| test.label(run[0], run[run.len() - 1]))
            .collect();
        Observation { test: test.name.clone(), outcome: labels.join("|") }
    }
}

struct HittingSet {
    taken: Vec<usize>,
    /// Tests that an earlier branch has tried.
    refused: Vec<bool>,
}

impl HittingSet {
    /// Whether `room` more tests can hit all of `sets`, which are smallest first.
    fn completes(
        &mut self,
        sets: &[&[usize]],
        room: usize,
        ticker: &mut Ticker,
    ) -> Result<bool, Stopped> {
        let Some(first) = sets.first() else { return Ok(true) };
        ticker.spend(sets.len() as u64)?;
        let choices: Vec<usize> =
            first.iter().copied().filter(|&test| !self.refused[test]).collect();
        let is_hit = |set: &[usize], test: &usize| set.binary_search(test).is_ok();
        if room <= 1 {
            let last = choices
                .into_iter()
                .find(|test| room == 1 && sets.iter().all(|set| is_hit(set, test)));
            self.taken.extend(last);
            return Ok(last.is_some());
        } else if self.disjoint(sets) > room {
            return Ok(false);
        }
        for &test in &choices {
            let rest: Vec<&[usize]> =
                sets.iter().copied().filter(|set| !is_hit(set, &test)).collect();
            self.taken.push(test);
            if self.completes(&rest, room - 1, ticker)? {
                return Ok(true);
            }
            self.taken.pop();
            self.refused[test] = true;
        }
        choices.into_iter().for_each(|test| self.refused[test] = false);
        Ok(false)
    }

    /// The number of some sets that share no test, each of which needs its own.
    fn disjoint(&self, sets: &[&[usize]]) -> usize {
        let mut used = vec![false; self.refused.len()];
        let is_new = |set: &&&[usize]| {
            let is_new = set.iter().all(|&test| self.refused[test] || !used[test]);
            set.iter().filter(|_| is_new).for_each(|&test| used[test] = true);
            is_new
        };
        sets.iter().filter(is_new).count()
    }
}
