//! Quick trees: at each step, the test that gives the most information for its cost.
//!
//! Where tests peel off a few rows at a time, the large part inherits its parent's tallies, less those
//! rows, so that a long chain costs no more than one look at the table.
//!
//! Floating point only chooses among tests here. The costs of the trees are exact.

use super::matrix::{Matrix, Tree};
use crate::options::Objective;
use crate::search::amount::Amount;
use crate::search::graph::{Row, Test};
use crate::search::meter::Meter;

/// The share of the weight that is spread evenly, so that hypotheses of weight 0 count a little.
const SMOOTHING: f64 = 1e-9;

/// Tallies are handed down to a part of more than this many rows.
const MIN_TALLIED_ROWS: usize = 128;
/// Only tests with at most this many outcomes are tallied.
const MAX_TALLIED_OUTCOMES: usize = 16;
/// Tallies count masses in whole parts of this size, so that taking rows away is exact.
const TALLY_UNIT: f64 = 1.0 / (1_u64 << 36) as f64;

/// The mass of each outcome of each test over a set that is shrinking.
#[derive(Default)]
struct Tallies {
    /// The rows that have left the set.
    removed: Vec<Row>,
    /// Each made on first use, with the number of removed rows that it has taken into account.
    by_test: Vec<Option<(usize, Vec<f64>)>>,
    /// The last tally and its entropy. Along a chain, most tests have the same.
    last: (Vec<f64>, Option<f64>),
}

#[derive(Clone)]
pub(super) struct Greedy<'a, A> {
    matrix: &'a Matrix<'a, A>,
    /// How much each hypothesis matters: its weight, or the same for all in the worst case.
    masses: Vec<f64>,
    widest: usize,
    /// The mass of each outcome; all zero between uses.
    tally: Vec<f64>,
}

impl<'a, A: Amount> Greedy<'a, A> {
    pub(super) fn new(matrix: &'a Matrix<'a, A>, objective: Objective) -> Self {
        let heaviest = matrix.weight(matrix.rows[0]).approximate().max(1.0);
        let mass = |row| match objective {
            Objective::Expected => matrix.weight(row).approximate() / heaviest + SMOOTHING,
            Objective::Worst => 1.0,
        };
        let widest = matrix.tests.iter().map(|&test| matrix.arity(test)).max().unwrap_or(0);
        let masses = (0..matrix.rows.len() as Row).map(mass).collect();
        Self { matrix, masses, widest, tally: vec![0.0; widest] }
    }

    /// A tree for `rows` from `tests`, which are cheapest first and separate them all.
    pub(super) fn tree(&mut self, rows: &[Row], tests: &[Test], meter: &mut Meter) -> Tree<A> {
        self.grow(rows, tests, None, meter)
    }

    /// A tree that begins with `first`.
    pub(super) fn tree_from(
        &mut self,
        first: Test,
        rows: &[Row],
        tests: &[Test],
        meter: &mut Meter,
    ) -> Tree<A> {
        self.branch(first, rows, tests, None, meter)
    }

    /// Up to `count` tests that split `rows`, best first.
    pub(super) fn best_tests(
        &mut self,
        rows: &[Row],
        tests: &[Test],
        count: usize,
        meter: &mut Meter,
    ) -> Vec<Test> {
        self.rank(rows, tests, count, None, meter)
    }

    fn grow(
        &mut self,
        rows: &[Row],
        tests: &[Test],
        mut tallies: Option<Box<Tallies>>,
        meter: &mut Meter,
    ) -> Tree<A> {
        if let [row] = *rows {
            return Tree::leaf(self.matrix, row);
        }
        let test = if meter.must_hurry() {
            tests.iter().copied().find(|&test| self.matrix.splits(rows, test))
        } else {
            self.rank(rows, tests, 1, tallies.as_deref_mut(), meter).pop()
        };
        self.branch(test.expect("the rows are distinct"), rows, tests, tallies, meter)
    }

    fn branch(
        &mut self,
        first: Test,
        rows: &[Row],
        tests: &[Test],
        mut tallies: Option<Box<Tallies>>,
        meter: &mut Meter,
    ) -> Tree<A> {
        let useless = tests.iter().take_while(|&&test| !self.matrix.splits(rows, test)).count();
        meter.count(rows.len() * (useless + 8));
        let (parts, mut branches) = (self.matrix.split(rows, first), Vec::new());
        for part in &parts {
            let mut own = None;
            if part.len() > MIN_TALLIED_ROWS && 4 * part.len() > 3 * rows.len() {
                let inherited = own.insert(tallies.take().unwrap_or_default());
                inherited
                    .removed
                    .extend(parts.iter().filter(|other| other[0] != part[0]).flatten());
            }
            branches.push(self.grow(part, &tests[useless..], own, meter));
        }
        Tree::ask(self.matrix, first, branches)
    }

    fn rank(
        &mut self,
        rows: &[Row],
        tests: &[Test],
        count: usize,
        mut tallies: Option<&mut Tallies>,
        meter: &mut Meter,
    ) -> Vec<Test> {
        let total: f64 = rows.iter().map(|&row| self.masses[usize::from(row)]).sum();
        let most_information = (self.widest.min(rows.len()) as f64).ln();
        let mut best: Vec<(f64, Test)> = Vec::new();
        for &test in tests {
            let cost = self.matrix.cost(test).approximate();
            if best.len() == count && best[count - 1].0 >= most_information / cost * (1.0 - 1e-9) {
                break;
            }
            let information = match &mut tallies {
                Some(tallies) if self.matrix.arity(test) <= MAX_TALLIED_OUTCOMES => {
                    self.tallied_information(rows, test, tallies, meter)
                }
                _ => {
                    meter.count(2 * rows.len() + 20);
                    self.information(rows, test, total)
                }
            };
            let Some(information) = information else { continue };
            let score = if cost == 0.0 { f64::INFINITY } else { information / cost };
            if best.len() == count && best[count - 1].0 >= score {
                continue;
            }
            best.insert(best.partition_point(|&(other, _)| other >= score), (score, test));
            best.truncate(count);
        }
        best.into_iter().map(|(_, test)| test).collect()
    }

    /// As `information`, from a tally that is first brought up to date.
    fn tallied_information(
        &self,
        rows: &[Row],
        test: Test,
        tallies: &mut Tallies,
        meter: &mut Meter,
    ) -> Option<f64> {
        let column = self.matrix.column(test);
        let count = |tally: &mut [f64], rows: &[Row], sign: f64| {
            for &row in rows {
                let units = (self.masses[usize::from(row)] / TALLY_UNIT) as i64 + 1;
                tally[usize::from(column[usize::from(row)])] += sign * units as f64;
            }
        };
        tallies.by_test.resize(self.matrix.tests.len(), None);
        let (counted, tally) = tallies.by_test[usize::from(test)].get_or_insert_with(|| {
            let mut tally = vec![0.0; self.matrix.arity(test)];
            count(&mut tally, rows, 1.0);
            meter.count(2 * rows.len());
            (tallies.removed.len(), tally)
        });
        let gone = &tallies.removed[std::mem::replace(counted, tallies.removed.len())..];
        count(tally, gone, -1.0);
        meter.count(2 * gone.len() + 20);
        if *tally != tallies.last.0 {
            let (total, masses): (f64, _) =
                (tally.iter().sum(), tally.iter().filter(|&&mass| mass > 0.0));
            tallies.last.0.clone_from(tally);
            tallies.last.1 = (masses.clone().count() > 1)
                .then(|| masses.map(|mass| -mass / total * (mass / total).ln()).sum());
        }
        tallies.last.1
    }

    /// The entropy of the test's outcome, or `None` if it has only one.
    fn information(&mut self, rows: &[Row], test: Test, total: f64) -> Option<f64> {
        let column = self.matrix.column(test);
        let outcome = |&row: &Row| usize::from(column[usize::from(row)]);
        for row in rows {
            self.tally[outcome(row)] += self.masses[usize::from(*row)];
        }
        let (mut entropy, mut parts) = (0.0, 0);
        let collect = |outcome: usize| {
            let share = std::mem::take(&mut self.tally[outcome]) / total;
            if share > 0.0 {
                entropy -= share * share.ln();
                parts += 1;
            }
        };
        match self.matrix.arity(test) {
            arity if arity <= rows.len() => (0..arity).for_each(collect),
            _ => rows.iter().map(outcome).for_each(collect),
        }
        (parts > 1).then_some(entropy)
    }
}
