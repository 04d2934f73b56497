//! `certes guess`.

mod game;
mod verify;

use certes::guess::{Strategy, Verification};
use clap::Subcommand;

use crate::shell::dialogue::Export;
use crate::shell::{Run, Schemas, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[("guess-verify", schema::<Verification>)];

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Replay a saved strategy against every secret, or export it
    Verify(verify::Arguments),
}

pub(crate) fn run(command: Command) -> Run {
    match command {
        Command::Verify(arguments) => verify::run(&arguments),
    }
}

fn export(strategy: &Strategy, form: Export) -> String {
    match form {
        Export::Text => strategy.to_key(),
        Export::Graphviz => strategy.to_graphviz(),
        Export::Mermaid => strategy.to_mermaid(),
    }
}
