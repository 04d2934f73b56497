//! Seven-segment display diagnosis.
//!
//! Give [`diagnose`] a [`Log`] of what a clock, timer or counter showed, and it tells which segments
//! are proved to work or to be stuck, what the display really meant, and what to check next. If no
//! stuck segments explain the log, it names a clash and ranks the smallest repairs.
//!
//! ```
//! use certes_core::Budget;
//! use certes_display::{Log, DiagnoseOptions, diagnose};
//!
//! // 12:36 to 12:39, but the last digit never lights its top.
//! let log = Log::parse(
//!     "0110000 1101101 11 1111001 0011111
//!      0110000 1101101 11 1111001 0110000
//!      0110000 1101101 11 1111001 0111111
//!      0110000 1101101 11 1111001 0111011",
//! )?;
//! let diagnosis = diagnose(&log, &DiagnoseOptions::new(), &Budget::new())?;
//! assert_eq!(diagnosis.strict.unwrap(), "??????? ??????? ?? ??????? BW?WWWW");
//! assert_eq!(diagnosis.fewest.unwrap(), "WWWWWWW WWWWWWW WW WWWWWWW BWWWWWW");
//! assert_eq!(diagnosis.now.unwrap().fewest, "12:39");
//! # Ok::<(), certes_core::Error>(())
//! ```
//!
//! Every finding comes under two [`Reading`]s. The strict one speaks for all explanations, so its
//! letters are proofs. The other speaks for those with the fewest faults, and is a presumption.

mod causes;
mod checks;
mod codes;
mod diagnose;
mod drawing;
mod drivers;
mod engine;
mod font;
mod intended;
mod interpret;
mod json;
mod layout;
mod log;
mod options;
mod outlook;
mod parse;
mod patterns;
mod problem;
mod repair;
mod report;
mod saved;
mod setup;
mod svg;
mod through;
mod wording;
mod work;

pub use causes::{Cause, Defect};
pub use checks::{Action, Check};
pub use diagnose::diagnose;
pub use font::{Font, GLYPH_VARIANTS, STANDARD_GLYPHS};
pub use layout::{Layout, MAX_DIGITS, Part};
pub use log::{Log, Notation, Sight};
pub use options::{BitOrder, Device, DiagnoseOptions, Direction, Reading};
pub use patterns::{PatternOptions, TestPattern, TestPatterns, test_patterns};
pub use repair::{Change, Repair, Sighting};
pub use report::{Certainty, Condition, Diagnosis, Next, Readings, Segment};
pub use saved::SavedDiagnosis;
pub use setup::Setup;
pub use through::read_through_faults;
