//! A checked table.

use ethnum::U256;
use schemars::JsonSchema;
use serde::Serialize;

use crate::column::Column;
use crate::intervals::Intervals;

/// Hypotheses by tests, with costs and priors.
///
/// The header holds a label and then the names of the tests. Each other row is a hypothesis and its
/// outcome under each test. A column named `prior` and a row named `cost` are optional. A cell may
/// allow several outcomes, as `a|b` and `?` do, and rows that share a name are forms of one hypothesis.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) title: Option<String>,
    /// The distinct names, in order of appearance.
    pub(crate) hypotheses: Vec<String>,
    /// The index of each row's name.
    pub(crate) names: Vec<u16>,
    /// The rows' priors over a common denominator. They are not all zero.
    pub(crate) weights: Vec<U256>,
    pub(crate) tests: Vec<Test>,
    /// The denominator of every test's cost.
    pub(crate) cost_scale: U256,
    /// Whether percentages were read as chances.
    pub(crate) has_chances: bool,
    pub(crate) reading: Reading,
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub name: String,
    pub cost: U256,
    /// The distinct outcomes: any intervals in rising order, then the rest in order of appearance.
    pub outcomes: Vec<String>,
    pub intervals: Intervals,
    pub column: Column,
}

impl Test {
    /// Whether two outcomes are intervals, the second next after the first.
    pub(crate) fn are_neighbours(&self, first: u16, second: u16) -> bool {
        first + 1 == second && usize::from(second) < self.intervals.len()
    }

    /// One outcome, or a run of intervals, in words.
    pub(crate) fn label(&self, first: u16, last: u16) -> String {
        let (first, last) = (usize::from(first), usize::from(last));
        if first == last {
            self.outcomes[first].clone()
        } else {
            self.intervals.label(first..=last)
        }
    }
}

/// How a table was understood.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reading {
    /// The number of distinct names.
    pub hypotheses: usize,
    /// The number of rows that bear them.
    pub rows: usize,
    /// The heading over the names, which may be empty.
    pub names: String,
    /// The number of tests.
    pub tests: usize,
    /// The label of the row of costs. Without one every test costs 1.
    pub costs: Option<String>,
    /// The heading over the priors. Without one all rows are equally likely.
    pub priors: Option<String>,
    /// The number of cells that were read as unknown, as a choice, as a range or as a chance.
    pub uncertain_cells: usize,
    /// The rows and columns that were left out.
    pub left_out: Vec<String>,
}

impl Table {
    /// The title above the header, if there is one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The distinct names of the hypotheses, in the table's order.
    pub fn hypotheses(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.hypotheses.iter().map(String::as_str)
    }

    /// The names of the tests, in the table's order.
    pub fn tests(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.tests.iter().map(|test| test.name.as_str())
    }

    /// How the table was understood.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// What was assumed in reading the table, and what in it looks like a slip.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn spell(&self, names: &[u16]) -> Vec<String> {
        names.iter().map(|&name| self.hypotheses[usize::from(name)].clone()).collect()
    }
}
