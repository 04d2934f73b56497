//! `certes plan`.

mod ask;
mod distinguish;
mod solve;

use std::path::PathBuf;

use certes::plan::{Distinctions, Report, Table};
use certes::request::Request;
use clap::Subcommand;

use crate::shell::{Flags, Format, Input, Run, Schemas, SearchArgs, note, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[
    ("plan-solve", schema::<Report>),
    ("plan-ask", schema::<Report>),
    ("plan-distinguish", schema::<Distinctions>),
];

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Find the order of tests with the least expected or worst-case cost
    Solve(solve::Arguments),
    /// Be led through the tests one at a time
    Ask(ask::Arguments),
    /// Find for each name the fewest tests that tell it from all others
    Distinguish(distinguish::Arguments),
}

pub(crate) fn run(command: Command) -> Run {
    match command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Ask(arguments) => ask::run(&arguments),
        Command::Distinguish(arguments) => distinguish::run(&arguments),
    }
}

// The table, and what to plan for.
#[derive(clap::Args)]
struct TableArgs<R: Request> {
    /// A CSV, TSV, xlsx, NEXUS or ARFF file: a row for each hypothesis and a column for each test,
    /// with an optional `cost` row and `prior` column [default: standard input]
    table: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags<R>,
}

impl<R: Request> TableArgs<R> {
    fn input(&self) -> Input {
        Input::new(self.table.as_deref())
    }
}

/// Reads the table of `request`, says how it was understood, and gives the time that is left.
fn read(
    request: &impl Request<Problem = Table>,
    search: &SearchArgs,
) -> certes::Result<(Table, SearchArgs)> {
    let (table, rest) = search.read(request)?;
    table.notes().iter().for_each(note);
    Ok((table, rest))
}

/// Tells a person what was read, beside a plan that is meant for them. JSON has it as a field.
fn note_reading(table: &Table, format: Format) {
    if format != Format::Json {
        table.reading().sentences().iter().for_each(note);
    }
}

/// Says what the search assumed. The table's own notes were said when it was read.
fn note_assumptions(table: &Table, report: &Report) {
    report.notes.iter().skip(table.notes().len()).for_each(note);
}
