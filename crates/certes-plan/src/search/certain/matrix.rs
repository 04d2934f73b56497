//! The problem in the form that the searches read, and the trees that they return.

use super::problem::{Plan, Problem};
use crate::search::amount::Amount;
use crate::search::graph::{Costed, Pruning, Row, Test};

/// Every list of rows is kept heaviest first.
pub(super) struct Matrix<'a, A> {
    columns: &'a [Vec<u16>],
    costs: Vec<A>,
    weights: Vec<A>,
    /// The number of outcomes of each test.
    arities: Vec<usize>,
    /// All tests, cheapest first.
    pub tests: Vec<Test>,
    /// All hypotheses, heaviest first.
    pub rows: Vec<Row>,
    pub pruning: Pruning,
}

impl<'a, A: Amount> Matrix<'a, A> {
    pub(super) fn new(problem: &'a Problem, pruning: Pruning) -> Self {
        let costs: Vec<A> = problem.costs.iter().copied().map(A::narrow).collect();
        let weights: Vec<A> = problem.weights.iter().copied().map(A::narrow).collect();
        let arity =
            |column: &Vec<u16>| column.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let arities = problem.columns.iter().map(arity).collect();
        let mut tests: Vec<Test> = (0..costs.len() as Test).collect();
        tests.sort_by_key(|&test| costs[usize::from(test)]);
        let mut rows: Vec<Row> = (0..weights.len() as Row).collect();
        rows.sort_by_key(|&row| std::cmp::Reverse(weights[usize::from(row)]));
        Self { columns: &problem.columns, costs, weights, arities, tests, rows, pruning }
    }

    pub(super) fn column(&self, test: Test) -> &'a [u16] {
        &self.columns[usize::from(test)]
    }

    pub(super) fn cost(&self, test: Test) -> A {
        self.costs[usize::from(test)]
    }

    pub(super) fn arity(&self, test: Test) -> usize {
        self.arities[usize::from(test)]
    }

    pub(super) fn weight(&self, row: Row) -> A {
        self.weights[usize::from(row)]
    }

    /// Whether `test` has more than one outcome on `rows`.
    pub(super) fn splits(&self, rows: &[Row], test: Test) -> bool {
        let column = self.column(test);
        let first = column[usize::from(rows[0])];
        rows.iter().any(|&row| column[usize::from(row)] != first)
    }

    /// The parts into which `test` divides `rows`, in the order of their first members.
    pub(super) fn split(&self, rows: &[Row], test: Test) -> Vec<Vec<Row>> {
        let column = self.column(test);
        let mut places = vec![None; self.arity(test)];
        let mut parts: Vec<Vec<Row>> = Vec::new();
        for &row in rows {
            let place = *places[usize::from(column[usize::from(row)])].get_or_insert_with(|| {
                parts.push(Vec::new());
                parts.len() as u16 - 1
            });
            parts[usize::from(place)].push(row);
        }
        parts
    }
}

/// A complete plan for some set of hypotheses, with its exact costs.
#[derive(Debug)]
pub(super) struct Tree<A> {
    /// `None` at a leaf.
    pub test: Option<Test>,
    /// In the order of `Matrix::split`.
    pub branches: Vec<Tree<A>>,
    /// The heaviest hypothesis below.
    heaviest: Row,
    weight: A,
    /// The sum of weight times cost over the hypotheses below.
    pub expected: A,
    pub worst: A,
    /// No tree for these hypotheses is better under the objective being searched.
    pub proved: bool,
}

impl<A: Amount> Tree<A> {
    pub(super) fn leaf(matrix: &Matrix<A>, row: Row) -> Self {
        Self {
            test: None,
            branches: Vec::new(),
            heaviest: row,
            weight: matrix.weight(row),
            expected: A::ZERO,
            worst: A::ZERO,
            proved: true,
        }
    }

    pub(super) fn ask(matrix: &Matrix<A>, test: Test, branches: Vec<Self>) -> Self {
        let mut tree = Self::leaf(matrix, branches[0].heaviest);
        tree.weight = branches.iter().fold(A::ZERO, |sum, branch| sum + branch.weight);
        (tree.test, tree.branches, tree.proved) = (Some(test), branches, false);
        tree.recount(matrix);
        tree
    }

    /// Brings the costs up to date after a branch has changed.
    pub(super) fn recount(&mut self, matrix: &Matrix<A>) {
        let Some(test) = self.test else { return };
        let cost = matrix.cost(test);
        self.expected = self.branches.iter().fold(cost * self.weight, |sum, b| sum + b.expected);
        self.worst = cost + self.branches.iter().fold(A::ZERO, |most, b| most.max(b.worst));
    }

    pub(super) fn to_plan(&self, matrix: &Matrix<A>) -> Plan {
        let Some(test) = self.test else { return Plan::Found(usize::from(self.heaviest)) };
        let column = matrix.column(test);
        let mut branches = Vec::with_capacity(self.branches.len());
        for branch in &self.branches {
            branches.push((column[usize::from(branch.heaviest)], branch.to_plan(matrix)));
        }
        branches.sort_by_key(|&(outcome, _)| outcome);
        Plan::Ask { test: usize::from(test), branches }
    }
}

impl<A: Amount> Costed<A> for Tree<A> {
    fn costs(&self) -> (A, A) {
        (self.expected, self.worst)
    }
}
