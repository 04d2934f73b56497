//! `certes plan solve`.

use std::io::{self, Write};

use anstyle::Style;
use certes::plan::{Node, Report};
use certes::request::{PlanSolve, Request};

use super::{TableArgs, note_assumptions, read};
use crate::shell::dialogue::{Export, say};
use crate::shell::style::{BAD, DOUBT, GOOD};
use crate::shell::{Input, OutputArgs, Run, SearchArgs, note};

const EXAMPLES: &str = "\
Without --time-limit the search stops after 60 seconds, with the best plan found and a lower bound.

Examples:
  certes plan solve examples/plan/no-start.csv
  certes plan solve examples/plan/no-start.csv --objective worst --without \"fuel pressure\"
  certes plan solve examples/plan/trees.tsv --export graphviz | dot -Tsvg -o key.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    table: TableArgs,
    /// Write only the plan, in this form
    #[arg(long, value_enum, value_name = "FORM", conflicts_with_all = ["json", "format"])]
    export: Option<Export>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let (request, input) = (arguments.table.flags.request()?, arguments.table.input());
    let mut output = arguments.output.open()?;
    let report = match solve(request, &input, &arguments.search) {
        Ok(report) => report,
        Err(error) => return output.refuse(&input, &error),
    };
    let write =
        |out: &mut dyn Write, verdict: Style| match arguments.export.zip(report.tree.as_ref()) {
            Some((form, tree)) => out.write_all(export(tree, form).as_bytes()),
            None => write_report(out, &report, verdict),
        };
    let style = match (report.proved, &report.tree) {
        (true, _) => GOOD,
        (false, Some(_)) => DOUBT,
        (false, None) => BAD,
    };
    if arguments.export.is_some() && !report.proved {
        report.verdict().iter().for_each(note);
    }
    if arguments.export.is_some() && report.tree.is_none() {
        return Ok(report.outcome.into());
    }
    output.item(
        report.outcome,
        &report,
        |out| write(out, Style::new()),
        |out| write(out, style),
    )?;
    output.finish()
}

fn solve(mut request: PlanSolve, input: &Input, search: &SearchArgs) -> certes::Result<Report> {
    let (table, search) = read(&mut request, input, search)?;
    let report = search.run("planning", |budget| request.solve(&table, budget))?;
    note_assumptions(&table, &report);
    Ok(report)
}

fn export(tree: &Node, form: Export) -> String {
    match form {
        Export::Text => tree.to_key(),
        Export::Graphviz => tree.to_graphviz(),
        Export::Mermaid => tree.to_mermaid(),
    }
}

/// The key comes first, so that the verdict is still on the screen after a long one.
fn write_report(out: &mut dyn Write, report: &Report, verdict: Style) -> io::Result<()> {
    if let Some(tree) = &report.tree {
        writeln!(out, "{}", tree.to_key())?;
    }
    say(out, Style::new(), report.findings())?;
    say(out, verdict, report.verdict())
}
