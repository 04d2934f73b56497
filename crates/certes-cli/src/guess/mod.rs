//! `certes guess`.

mod next;
mod play;
mod protocol;
mod solve;
mod verify;

use certes::guess::{Advice, Solution, Strategy, Verification};
use clap::Subcommand;

use crate::shell::dialogue::Export;
use crate::shell::{Run, Schemas, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[
    ("guess-next", schema::<Advice>),
    ("guess-play", schema::<Advice>),
    ("guess-solve", schema::<Solution>),
    ("guess-merge", schema::<Solution>),
    ("guess-verify", schema::<Verification>),
];

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Say what remains after some guesses, and what to guess next
    Next(next::Arguments),
    /// Be told each guess in turn, and type its reply
    Play(play::Arguments),
    /// Find the best strategy for a whole game, and prove it the best
    Solve(Box<solve::Arguments>),
    /// Join the checkpoints of a proof that was divided into shards
    Merge(solve::MergeArguments),
    /// Replay a saved strategy against every secret, or export it
    Verify(verify::Arguments),
    /// Play Chess960 guessing against a contest judge
    Protocol(protocol::Arguments),
}

pub(crate) fn run(command: Command) -> Run {
    match command {
        Command::Next(arguments) => next::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Merge(arguments) => solve::merge(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Protocol(_) => protocol::run(),
    }
}

fn export(strategy: &Strategy, form: Export) -> String {
    match form {
        Export::Text => strategy.to_key(),
        Export::Graphviz => strategy.to_graphviz(),
        Export::Mermaid => strategy.to_mermaid(),
    }
}
