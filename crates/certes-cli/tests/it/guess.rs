//! `certes guess`, end to end.
