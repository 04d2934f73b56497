//! `certes display`, end to end.
