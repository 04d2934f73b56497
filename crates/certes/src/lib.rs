//! Certes tells you what your observations prove.

#[cfg(feature = "barcode")]
#[doc(inline)]
pub use certes_barcode as barcode;
#[cfg(feature = "display")]
#[doc(inline)]
pub use certes_display as display;
#[cfg(feature = "guess")]
#[doc(inline)]
pub use certes_guess as guess;
#[cfg(feature = "mines")]
#[doc(inline)]
pub use certes_mines as mines;
#[cfg(feature = "rules")]
#[doc(inline)]
pub use certes_rules as rules;
#[cfg(feature = "plan")]
#[doc(inline)]
pub use certes_table as plan;

pub use certes_core::text::decode as decode_text;
pub use certes_core::{Budget, Cancel, Error, ErrorKind, Outcome, Progress, Result};
#[cfg(any(feature = "barcode", feature = "display"))]
pub use certes_vision::{Grey, Picture};
