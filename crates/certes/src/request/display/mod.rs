//! The requests about seven-segment displays.

mod diagnose;
mod log;
mod patterns;
mod read;
mod setup;

pub use diagnose::{Diagnosed, DisplayDiagnose, Evidence};
pub use log::DisplayLog;
pub use patterns::DisplayPatterns;
pub use read::DisplayRead;
pub use setup::DisplayFields;
