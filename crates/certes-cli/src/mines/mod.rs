//! `certes mines`.

mod best;
mod boards;
mod explain;
mod map;
mod play;
mod solve;

use certes::mines::{Analysis, Explanation, Score};
use clap::Subcommand;

use self::boards::Named;
use crate::shell::{Run, Schemas, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[
    ("mines-solve", schema::<Named<'_, Analysis>>),
    ("mines-explain", schema::<Named<'_, Explanation>>),
    ("mines-play", schema::<Score>),
];

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find every certain cell, count the layouts and give each cell's chance of a mine
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Arguments),
    /// Prove the certain cells step by step, easiest first
    #[command(after_help = explain::EXAMPLES)]
    Explain(explain::Arguments),
    /// Play seeded games, or one given field, with the best move each time
    #[command(after_help = play::EXAMPLES)]
    Play(play::Arguments),
}

pub(crate) fn run(command: Command) -> Run {
    match command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
    }
}
