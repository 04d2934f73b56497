//! Helpers for the tests of Certes.
