//! `certes barcode`, end to end.
