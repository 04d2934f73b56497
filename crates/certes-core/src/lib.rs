//! Outcomes, budgets, errors and text intake shared by the parts of Certes.
//!
//! This crate is an implementation detail. Depend on `certes`, which re-exports what is promised.

mod budget;
mod error;
mod escape;
pub mod export;
mod outcome;
pub mod parallel;
mod progress;
pub mod shrink;
pub mod text;
mod ticker;

pub use budget::{Budget, Cancel, Stopped};
pub use error::{Error, ErrorKind, Excerpt, Result};
pub use outcome::{Invalid, Outcome};
pub use progress::Progress;
pub use ticker::Ticker;
