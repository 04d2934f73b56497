//! `certes mines`.

mod best;
mod boards;
mod explain;
mod generate;
mod map;
mod play;
mod review;
mod solve;

use certes::mines::{Analysis, Explanation, Generated, Review, Score};
use clap::Subcommand;

use self::boards::Named;
use crate::shell::{Run, Schemas, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[
    ("mines-solve", schema::<Named<'_, Analysis>>),
    ("mines-explain", schema::<Named<'_, Explanation>>),
    ("mines-play", schema::<Score>),
    ("mines-review", schema::<Review>),
    ("mines-generate", schema::<Generated>),
];

#[derive(Subcommand)]
#[command(defer = true)]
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
    /// Judge each move of a recorded game, and say whether a loss was avoidable
    #[command(after_help = review::EXAMPLES)]
    Review(review::Arguments),
    /// Make seeded boards that logic alone clears from the first cell
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Arguments),
}

pub(crate) fn run(command: Command) -> Run {
    match command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Review(arguments) => review::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
    }
}
