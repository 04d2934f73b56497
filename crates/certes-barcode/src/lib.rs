//! Reading and writing two-width barcodes: Code 11, MSI, Code 39, Codabar and ITF.
//!
//! - [`read`] finds and reads the symbols in a picture, through blur, noise and perspective. It
//!   abstains rather than misread, and says why.
//! - [`decode`] judges a list of measured widths exactly.
//! - [`encode`] makes a label.
//!
//! ```
//! use certes_barcode::{EncodeOptions, ReadOptions, Symbology, encode, read};
//! use certes_core::Budget;
//!
//! let label = encode("8052", &EncodeOptions::new().symbology(Symbology::Msi))?;
//! let picture = label.to_picture()?;
//!
//! let reading = read(picture.grey(), &ReadOptions::new(), &Budget::new())?;
//! let message = &reading.symbols[0].message;
//! assert_eq!((message.text.as_str(), message.encoded.as_str()), ("8052", "80523"));
//! # Ok::<(), certes_core::Error>(())
//! ```

mod check;
mod decode;
mod encode;
mod read;
mod symbology;

pub use check::{Checks, Message, Scheme};
pub use decode::{DecodeOptions, Decoding, Fault, Recovered, Scan, Scans, Verdict, decode};
pub use encode::{EncodeOptions, Label, encode};
pub use read::{
    Candidate, Guess, Method, ReadOptions, Reading, SensorLine, Source, Symbol, Trace, read,
    read_line,
};
pub use symbology::Symbology;
