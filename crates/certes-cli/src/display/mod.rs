//! `certes display`.

mod diagnose;
mod frames;
mod log;
mod patterns;
mod read;
mod report;

use certes::display::{Diagnosis, Readout, Recording, Sample, TestPatterns};
use clap::Subcommand;

use crate::shell::{Filed, Run, Schemas, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[
    ("display-diagnose", schema::<Diagnosis>),
    ("display-diagnose-unread", schema::<Filed<Recording>>),
    ("display-read", schema::<Filed<Readout>>),
    ("display-log", schema::<Sample>),
    ("display-patterns", schema::<TestPatterns>),
];

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Find which segments work, what the display really meant, and what to check next
    #[command(after_help = diagnose::EXAMPLES)]
    Diagnose(Box<diagnose::Args>),
    /// Read the digits in photographs
    #[command(after_help = read::EXAMPLES)]
    Read(read::Args),
    /// Turn a video, a folder of pictures or a camera into a time series
    #[command(after_help = log::EXAMPLES)]
    Log(log::Args),
    /// List the fewest test patterns that expose every stuck segment and every bridge
    #[command(after_help = patterns::EXAMPLES)]
    Patterns(patterns::Args),
}

pub(crate) fn run(command: Command) -> Run {
    match command {
        Command::Diagnose(args) => diagnose::run(&args),
        Command::Read(args) => read::run(&args),
        Command::Log(args) => log::run(&args),
        Command::Patterns(args) => patterns::run(&args),
    }
}
