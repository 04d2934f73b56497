//! From measured widths to a message, exactly.
//!
//! Every way to spell the widths with the symbology's patterns, in both directions, is held to the
//! rule on widths and to the checks. Usually there is at most one way. A message is given only when
//! exactly one survives, so a region that was not measured is deduced and never guessed.

mod decoder;
mod many_widths;
mod miscount;
mod options;
mod report;
mod scan;
mod tolerance;

pub use self::decoder::decode;
pub use self::options::DecodeOptions;
pub use self::report::{Decoding, Fault, Recovered, Verdict};
pub use self::scan::{Scan, Scans};
