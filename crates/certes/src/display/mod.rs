//! Seven-segment displays: diagnosis from logs, and reading from photographs and recordings.
//!
//! Give [`diagnose()`] a [`Log`] of what a display showed, and it tells which segments are proved to
//! work or to be stuck, what the display really meant, and what to check next. If no stuck segments
//! explain the log, it names a clash and ranks the smallest repairs. [`read_frames`] makes such a
//! log from pictures, and [`read_photo`] reads the text in a single one.
//!
//! Every finding comes under two [`Reading`]s. The strict one speaks for all explanations, so its
//! letters are proofs. The other speaks for those with the fewest faults, and is a presumption.

pub use certes_display::{
    Action, BitOrder, Cause, Certainty, Change, Check, Condition, Defect, Device, DiagnoseOptions,
    Diagnosis, Direction, Font, Layout, Log, Next, Notation, Part, PatternOptions, Reading,
    Readings, Repair, SavedDiagnosis, Segment, Setup, Sight, Sighting, TestPattern, TestPatterns,
    diagnose, test_patterns,
};
pub use certes_readout::*;
pub use certes_vision::is_picture;
