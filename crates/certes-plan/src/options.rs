//! What to plan for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A test and what it showed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Observation {
    /// The test's name.
    pub test: String,
    /// The outcome.
    pub outcome: String,
}

/// The cost that a plan makes least. Ties go to the plan that is better by the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Objective {
    /// The mean cost, weighted by the priors.
    #[default]
    Expected,
    /// The cost of the dearest path.
    Worst,
}

/// The objective, the outcomes seen so far, and the tests that cannot be done.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    pub(crate) objective: Objective,
    pub(crate) given: Vec<Observation>,
    pub(crate) without: Vec<String>,
    pub(crate) confidence: Option<f64>,
    pub(crate) allow_mistake: bool,
}

impl SolveOptions {
    /// Least expected cost, with nothing seen yet and every test available.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the cost to make least.
    #[must_use]
    pub fn objective(mut self, objective: Objective) -> Self {
        self.objective = objective;
        self
    }

    /// Plans only for the hypotheses under which `test` shows `outcome`. Its cost is already paid.
    ///
    /// The outcome may be a choice, as in `red or white`, or a measurement in a column of ranges.
    #[must_use]
    pub fn given(mut self, test: impl Into<String>, outcome: impl Into<String>) -> Self {
        self.given.push(Observation { test: test.into(), outcome: outcome.into() });
        self
    }

    /// Stops once one name has this chance, such as 0.95. A plan then no longer gives certainty.
    #[must_use]
    pub fn confidence(mut self, confidence: f64) -> Self {
        self.confidence = Some(confidence);
        self
    }

    /// Keeps every name that would fit if one answer, given already or still to come, were mistaken.
    #[must_use]
    pub fn allow_mistake(mut self, allow: bool) -> Self {
        self.allow_mistake = allow;
        self
    }

    /// Plans without `test`.
    #[must_use]
    pub fn without(mut self, test: impl Into<String>) -> Self {
        self.without.push(test.into());
        self
    }
}
