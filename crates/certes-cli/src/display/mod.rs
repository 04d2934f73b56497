//! `certes display`.

use clap::Subcommand;

use crate::shell::{Run, Schemas};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[];

#[derive(Subcommand)]
pub(crate) enum Command {}

pub(crate) fn run(command: Command) -> Run {
    match command {}
}
