//! The requests about barcodes.

mod decode;
mod encode;
mod read;

pub use decode::BarcodeDecode;
pub use encode::{BarcodeEncode, Encoded};
pub use read::BarcodeRead;
