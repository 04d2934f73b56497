//! `certes plan distinguish`.

use std::io::Write;

use anstyle::Style;
use certes::Outcome;
use certes::plan::{Distinction, Distinctions};
use certes::request::{PlanDistinguish, Request};

use super::{TableArgs, note_reading, read};
use crate::shell::dialogue::say;
use crate::shell::{Format, Input, OutputArgs, Run, SearchArgs, note};

const EXAMPLES: &str = "\
The tests are the fewest, whatever they cost. Without --time-limit the search stops after 60 seconds.

Example:
  certes plan distinguish examples/plan/trees.tsv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    table: TableArgs<PlanDistinguish>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let (request, input) = (arguments.table.flags.request()?, arguments.table.input());
    let mut output = arguments.output.open()?;
    let report = match solve(request, &input, &arguments.search, output.format()) {
        Ok(report) => report,
        Err(error) => return output.refuse(&input, &error),
    };
    if report.outcome == Outcome::Unfinished {
        note(format!(
            "the search was stopped with tests for {} of {} names",
            report.distinctions.len(),
            report.reading.hypotheses
        ));
    }
    let write = |out: &mut dyn Write| {
        say(out, Style::new(), report.distinctions.iter().map(Distinction::sentence))
    };
    output.item(report.outcome, &report, write, write)?;
    output.finish()
}

fn solve(
    mut request: PlanDistinguish,
    input: &Input,
    search: &SearchArgs,
    format: Format,
) -> certes::Result<Distinctions> {
    request.table.file = Some(input.file()?);
    let (table, search) = read(&request, search)?;
    note_reading(&table, format);
    search.run("searching", |budget| request.solve(&table, budget))
}
