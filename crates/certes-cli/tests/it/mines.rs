//! `certes mines`, end to end.
