//! From a message to bars, and from bars to files.

mod batch;
mod draw;
mod font;
mod label;
mod layout;
mod list;
mod options;
mod pdf;

pub use self::batch::{BatchOptions, Paper, Sheet, encode_batch};
pub use self::label::{Label, encode};
pub use self::options::EncodeOptions;
