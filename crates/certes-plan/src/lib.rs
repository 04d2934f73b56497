//! Optimal test plans from a table of hypotheses and tests.
//!
//! A [`Table`] says what each test would show under each hypothesis, what the tests cost, and how
//! likely the hypotheses are. [`solve`] finds the order of tests that identifies the truth at the
//! least expected or worst-case cost, in exact arithmetic.
//!
//! ```
//! # use certes_core::{Budget, Error};
//! # use certes_plan as plan;
//! let table = plan::Table::parse(
//!     "fault,      lamp, fuse, prior
//!      cost,       1,    4,
//!      none,       on,   ok,   80%
//!      bulb gone,  off,  ok,   15%
//!      fuse blown, off,  open, 5%",
//! )?;
//! let report = plan::solve(&table, &plan::SolveOptions::new(), &Budget::new())?;
//! assert!(report.proved);
//! assert_eq!(report.expected.unwrap().to_string(), "9/5");
//! assert_eq!(report.next.unwrap().test, "lamp");
//!
//! // Plan again once something has been seen, or when a test cannot be done.
//! let options = plan::SolveOptions::new().given("lamp", "off").without("fuse");
//! let report = plan::solve(&table, &options, &Budget::new())?;
//! assert_eq!(report.inseparable, [["bulb gone", "fuse blown"]]);
//! # Ok::<(), Error>(())
//! ```

mod conflict;
mod fraction;
mod names;
mod options;
mod read;
mod redundancy;
mod report;
mod search;
mod solve;
mod table;
mod wording;

pub use fraction::Fraction;
pub use options::{Objective, Observation, SolveOptions};
pub use report::{Choice, Node, Question, RedundantTest, Repair, Report};
pub use solve::solve;
pub use table::Table;
