//! `certes plan`.

mod ask;
mod solve;

use std::path::PathBuf;

use certes::plan::{Report, Table};
use certes::request::PlanSolve;
use clap::Subcommand;

use crate::shell::{Flags, Input, Run, Schemas, SearchArgs, note, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas =
    &[("plan-solve", schema::<Report>), ("plan-ask", schema::<Report>)];

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find the order of tests with the least expected or worst-case cost
    Solve(solve::Arguments),
    /// Be led through the tests one at a time
    Ask(ask::Arguments),
}

pub(crate) fn run(command: Command) -> Run {
    match command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Ask(arguments) => ask::run(&arguments),
    }
}

/// The table, and what to plan for.
#[derive(clap::Args)]
struct TableArgs {
    /// A CSV, TSV or xlsx file: a row for each hypothesis and a column for each test, with an
    /// optional `cost` row and `prior` column [default: standard input]
    table: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags<PlanSolve>,
}

impl TableArgs {
    fn input(&self) -> Input {
        Input::new(self.table.as_deref())
    }
}

/// Reads `input` into `request`, says how it was understood, and gives the time that is left.
fn read(
    request: &mut PlanSolve,
    input: &Input,
    search: &SearchArgs,
) -> certes::Result<(Table, SearchArgs)> {
    request.file = Some(input.file()?);
    let (table, rest) = search.read(request)?;
    table.notes().iter().for_each(note);
    Ok((table, rest))
}

/// Says what the search assumed. The table's own notes were said when it was read.
fn note_assumptions(table: &Table, report: &Report) {
    report.notes.iter().skip(table.notes().len()).for_each(note);
}
