//! `certes rules`, end to end.
