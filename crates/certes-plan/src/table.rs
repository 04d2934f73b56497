//! A checked table.

use ethnum::U256;

/// Hypotheses by tests, with costs and priors.
///
/// The header holds a label and then the names of the tests. Each other row is a hypothesis and its
/// outcome under each test. A column named `prior` and a row named `cost` are optional.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) hypotheses: Vec<String>,
    /// The priors over a common denominator. They are not all zero.
    pub(crate) weights: Vec<U256>,
    pub(crate) tests: Vec<Test>,
    /// The denominator of every test's cost.
    pub(crate) cost_scale: U256,
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub name: String,
    pub cost: U256,
    /// The distinct outcomes, in order of appearance.
    pub outcomes: Vec<String>,
    /// The index of each hypothesis's outcome.
    pub column: Vec<u16>,
}

impl Test {
    pub(crate) fn outcome_of(&self, hypothesis: usize) -> &str {
        &self.outcomes[usize::from(self.column[hypothesis])]
    }
}

impl Table {
    /// The names of the hypotheses, in the table's order.
    pub fn hypotheses(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.hypotheses.iter().map(String::as_str)
    }

    /// The names of the tests, in the table's order.
    pub fn tests(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.tests.iter().map(|test| test.name.as_str())
    }

    /// What was assumed in reading the table, and what in it looks like a slip.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
