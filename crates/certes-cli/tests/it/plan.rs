//! `certes plan`, end to end.
