//! The requests about barcodes.

mod decode;
mod encode;
mod read;

pub use decode::BarcodeDecode;
pub use encode::BarcodeEncode;
pub use read::BarcodeRead;
