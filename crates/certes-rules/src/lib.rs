//! Deductions from named items and counting rules.
//!
//! Each item is true or false, and each rule says how many of some items are true. [`solve`] finds
//! what is certain, counts the solutions, gives each item's probability, and says why.
//!
//! ```
//! use certes_core::Budget;
//! use certes_rules::{SolveOptions, Puzzle, solve};
//!
//! let puzzle = Puzzle::parse("exactly 2 of ann bob cy\nat most 1 of ann bob")?;
//! let report = solve(&puzzle, &SolveOptions::new(), &Budget::new())?;
//! assert_eq!(report.certainly_true, ["cy"]);
//! assert_eq!(report.solutions.as_deref(), Some("2"));
//! # Ok::<(), certes_core::Error>(())
//! ```

mod list;
mod model;
mod parse;
mod prose;
mod puzzle;
mod report;
mod solve;
mod wording;

pub use puzzle::Puzzle;
pub use report::{Conflict, Item, Repair, Report, Rule, Step};
pub use solve::{SolveOptions, solve};
