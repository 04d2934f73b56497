//! Quick trees: at each step, the test that gives the most information for its cost.
//!
//! Floating point only chooses among tests here. The costs of the trees are exact.

use super::matrix::{Matrix, Tree};
use crate::options::Objective;
use crate::search::amount::Amount;
use crate::search::graph::{Row, Test};
use crate::search::meter::Meter;

/// The work for which a tree is still built with care after the budget has run out: about a third
/// of a second. There must be a tree to return, and a careless one can be far worse.
const GRACE: u64 = 300_000_000;

/// The share of the weight that is spread evenly, so that hypotheses of weight 0 count a little.
const SMOOTHING: f64 = 1e-9;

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
        if let [row] = *rows {
            return Tree::leaf(self.matrix, row);
        }
        let hurried = meter.done() > GRACE && meter.check().is_err();
        let test = if hurried {
            tests.iter().copied().find(|&test| self.matrix.splits(rows, test))
        } else {
            self.best_tests(rows, tests, 1, meter).pop()
        };
        self.tree_from(test.expect("the rows are distinct"), rows, tests, meter)
    }

    /// A tree that begins with `first`.
    pub(super) fn tree_from(
        &mut self,
        first: Test,
        rows: &[Row],
        tests: &[Test],
        meter: &mut Meter,
    ) -> Tree<A> {
        let useless = tests.iter().take_while(|&&test| !self.matrix.splits(rows, test)).count();
        meter.count(rows.len() * (useless + 8));
        let mut branches = Vec::new();
        for part in self.matrix.split(rows, first) {
            branches.push(self.tree(&part, &tests[useless..], meter));
        }
        Tree::ask(self.matrix, first, branches)
    }

    /// Up to `count` tests that split `rows`, best first.
    pub(super) fn best_tests(
        &mut self,
        rows: &[Row],
        tests: &[Test],
        count: usize,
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
            meter.count(2 * rows.len() + 20);
            let Some(information) = self.information(rows, test, total) else { continue };
            let score = if cost == 0.0 { f64::INFINITY } else { information / cost };
            best.insert(best.partition_point(|&(other, _)| other >= score), (score, test));
            best.truncate(count);
        }
        best.into_iter().map(|(_, test)| test).collect()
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
