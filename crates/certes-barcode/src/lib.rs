//! Reading and writing two-width barcodes.
