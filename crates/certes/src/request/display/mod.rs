//! The requests about seven-segment displays.

mod diagnose;
mod patterns;
mod read;
mod setup;

pub use diagnose::{Diagnosed, DisplayDiagnose, Evidence};
pub use patterns::DisplayPatterns;
pub use read::DisplayRead;
pub use setup::DisplayFields;
