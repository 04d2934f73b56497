//! Seven-segment display diagnosis.
