//! Certificates: a strategy, and evidence for its lower bound that can be checked without a search.
//!
//! `docs/certificates.md` defines the format. The checker is the crate `certes-check`, which knows
//! nothing of this one.

mod check;
mod rules;
mod write;

pub use check::{Check, check};
pub use write::certify;
