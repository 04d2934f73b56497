//! `certes serve`.

use crate::shell::{Failure, Run};

#[derive(clap::Args)]
pub(crate) struct Arguments {}

pub(crate) fn run(_: Arguments) -> Run {
    Err(Failure::usage("this build has no page"))
}
