//! A checked table.

use certes_core::{Error, Result};
use ethnum::U256;

use crate::conflict::Seen;
use crate::{Observation, Question, read};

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
    /// Reads cells separated by commas, semicolons or tabs.
    ///
    /// An error's line and column are the row and the column of the cell at fault.
    pub fn parse(text: &str) -> Result<Self> {
        read::text(text.as_bytes())
    }

    /// Reads a file: text in any usual encoding, or the first visible sheet of an xlsx workbook
    /// that holds a table.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        read::file(bytes, None)
    }

    /// Reads the sheet named `sheet` of an xlsx workbook.
    pub fn from_sheet(bytes: &[u8], sheet: &str) -> Result<Self> {
        read::file(bytes, Some(sheet))
    }

    /// The names of the hypotheses, in the table's order.
    pub fn hypotheses(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.hypotheses.iter().map(String::as_str)
    }

    /// The names of the tests, in the table's order.
    pub fn tests(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.tests.iter().map(|test| test.name.as_str())
    }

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
    #[doc(hidden)]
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

    /// What was assumed in reading the table, and what in it looks like a slip.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
