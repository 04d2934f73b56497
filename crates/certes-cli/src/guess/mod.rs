//! `certes guess`.

mod boards;
mod check;
mod game_or_move;
mod next;
mod play;
mod protocol;
mod review;
mod solve;
mod verify;

use certes::guess::{Advice, BoardsAdvice, Check, Review, Solution, Strategy, Verification};
use clap::Subcommand;

use crate::shell::dialogue::Export;
use crate::shell::{Run, Schemas, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[
    ("guess-next", schema::<Advice>),
    ("guess-play", schema::<Advice>),
    ("guess-boards", schema::<BoardsAdvice>),
    ("guess-review", schema::<Review>),
    ("guess-check", schema::<Check>),
    ("guess-solve", schema::<Solution>),
    ("guess-merge", schema::<Solution>),
    ("guess-verify", schema::<Verification>),
];

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Say what remains after some guesses, and what to guess next
    Next(next::Arguments),
    /// Be told each guess in turn, and type its reply
    Play(play::Arguments),
    /// Say what to guess next on several boards at once, as in Dordle and Quordle
    Boards(boards::Arguments),
    /// Go over a played game: the best guess at each move, what yours cost, and the luck
    Review(review::Arguments),
    /// Find the best strategy for a whole game, and prove it the best
    Solve(Box<solve::Arguments>),
    /// Join the checkpoints of a proof that was divided into shards
    Merge(solve::MergeArguments),
    /// Replay a saved strategy against every secret, or export it
    Verify(verify::Arguments),
    /// Check a certificate of a strategy and its lower bound, without any search
    Check(check::Arguments),
    /// Play Chess960 guessing against a contest judge
    Protocol(protocol::Arguments),
}

pub(crate) fn run(command: Command) -> Run {
    match command {
        Command::Next(arguments) => next::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Boards(arguments) => boards::run(&arguments),
        Command::Review(arguments) => review::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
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
