//! `certes plan`.

mod ask;
mod solve;

use std::path::PathBuf;

use certes::plan::{Objective, Report, SolveOptions, Table};
use clap::Subcommand;

use crate::shell::{Input, Run, Schemas, note, schema};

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
    /// The sheet of a workbook to read [default: the first with a table]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The cost to make least
    #[arg(long, value_enum, default_value = "expected")]
    objective: ObjectiveChoice,
    /// Start from an outcome already seen; may be repeated
    #[arg(long, value_name = "TEST=OUTCOME")]
    given: Vec<String>,
    /// Plan without a test that cannot be done; may be repeated
    #[arg(long, value_name = "TEST")]
    without: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ObjectiveChoice {
    /// The mean cost, weighted by the priors
    Expected,
    /// The cost of the dearest path
    Worst,
}

impl TableArgs {
    fn input(&self) -> Input {
        Input::new(self.table.as_deref())
    }

    fn read(&self, input: &Input) -> certes::Result<Table> {
        let bytes = input.bytes()?;
        let table = match &self.sheet {
            Some(sheet) => Table::from_sheet(&bytes, sheet)?,
            None => Table::from_bytes(&bytes)?,
        };
        table.notes().iter().for_each(note);
        Ok(table)
    }

    fn options(&self, table: &Table) -> certes::Result<SolveOptions> {
        let options = SolveOptions::new().objective(match self.objective {
            ObjectiveChoice::Expected => Objective::Expected,
            ObjectiveChoice::Worst => Objective::Worst,
        });
        let options = self.without.iter().fold(options, SolveOptions::without);
        self.given.iter().try_fold(options, |options, text| {
            let seen = table.observation(text)?;
            Ok(options.given(seen.test, seen.outcome))
        })
    }
}

/// Says what the search assumed. The table's own notes were said when it was read.
fn note_assumptions(table: &Table, report: &Report) {
    report.notes.iter().skip(table.notes().len()).for_each(note);
}
