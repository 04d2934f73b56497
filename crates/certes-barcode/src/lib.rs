//! Reading and writing linear barcodes: EAN, UPC, Code 128, Code 39 and the rest of [`Symbology`].
//!
//! - [`read`] finds and reads the symbols in a picture, through blur, noise and perspective. It
//!   abstains rather than misread, and says why.
//! - [`decode`] judges a list of measured widths exactly.
//! - [`encode`] makes a label, and [`encode_batch`] a printable sheet of them.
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
mod definitions;
mod encode;
mod grammar;
mod message;
mod read;
mod symbology;
mod table;

pub use check::{Checks, Scheme};
pub use decode::{DecodeOptions, Decoding, Fault, Recovered, Scan, Scans, Verdict, decode};
pub use encode::{BatchOptions, EncodeOptions, Label, Paper, Sheet, encode, encode_batch};
pub use message::{Gs1Field, Message};
pub use read::{
    Candidate, Document, Guess, Method, ReadOptions, Reading, SensorLine, Source, Symbol, Trace,
    read, read_line, read_video,
};
pub use symbology::Symbology;
