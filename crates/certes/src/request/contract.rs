//! What every request can do.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{Budget, Result};

/// Only the list of operations implements this, which leaves [`Request`] free to gain methods.
#[allow(unreachable_pub)]
pub trait Listed {}

/// An operation's input and options.
///
/// Most callers want [`run`](Self::run). Its two halves are for those that show the problem beside
/// the report, or that solve one problem many times.
pub trait Request: Listed + Default + DeserializeOwned + JsonSchema + 'static {
    /// The input as it was understood and checked.
    type Problem;
    /// The answer, which serialises to what the program prints with `--json`.
    type Report: Serialize + JsonSchema;

    /// Refuses options that are wrong whatever the input, before any input need be fetched.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Reads the input.
    fn read(&self) -> Result<Self::Problem>;

    /// Answers a problem under these options.
    fn solve(&self, problem: &Self::Problem, budget: &Budget) -> Result<Self::Report>;

    /// Reads and answers an input that holds one problem.
    fn run(&self, budget: &Budget) -> Result<Self::Report> {
        self.check()?;
        self.solve(&self.read()?, budget)
    }

    /// Every report, in order, for an operation whose input may be a stream of problems. One that
    /// cannot be read gives an error, and the rest follow.
    fn run_all(self, budget: &Budget) -> Result<impl Iterator<Item = Result<Self::Report>>> {
        self.run(budget).map(|report| std::iter::once(Ok(report)))
    }
}

/// A form in which a report can be saved, and what makes it if this report has it.
pub(super) type Export<R> =
    (&'static str, fn(&R, &<R as Request>::Report) -> Result<Option<Vec<u8>>>);

/// What a front may show or save beside a report.
pub(super) trait Extras: Request<Report: Send + Sync> + Send + Sync {
    /// One that draws the input reads it again, so that a report need not hold its picture.
    const EXPORTS: &[Export<Self>] = &[];

    /// Asks for whatever more the report must hold.
    fn prepare(&mut self) {}

    /// The sentences and pictures that the page shows. They are not promised.
    fn extras(&self, _: &Self::Problem, _: &Self::Report) -> Value {
        json!({})
    }
}

/// `budget`, with `limit` if it has no time limit of its own.
pub(super) fn or_within(budget: &Budget, limit: Duration) -> Budget {
    budget.clone().time_limit(budget.time_left().unwrap_or(limit))
}
