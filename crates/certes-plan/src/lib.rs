//! Optimal test plans from a table of hypotheses and tests.
//!
//! A [`Table`] says what each test would show under each hypothesis, what the tests cost, and how
//! likely the hypotheses are. [`solve`] finds the order of tests that identifies the truth at the
//! least expected or worst-case cost, in exact arithmetic. Cells may be uncertain, as `?` and `a|b`
//! are, and rows may share a name; [`ReadOptions`] settles what a file leaves in doubt.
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

mod column;
mod couplets;
mod describe;
mod distinguish;
mod fraction;
mod intervals;
mod limits;
mod names;
mod observed;
mod options;
mod read;
mod redundancy;
mod remainder;
mod report;
mod search;
mod solve;
mod table;
mod tree;
mod wording;

pub use distinguish::{Distinction, Distinctions, distinguish};
pub use fraction::Fraction;
pub use options::{Objective, Observation, SolveOptions};
pub use read::ReadOptions;
pub use report::{Chance, Choice, Question, RedundantTest, Repair, Report};
pub use solve::solve;
pub use table::{Reading, Table};
pub use tree::Node;
