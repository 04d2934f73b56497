//! `certes plan solve`.

use std::io::{self, Write};

use anstyle::Style;
use certes::plan::{Node, Report, Table};
use certes::request::{PlanSolve, Request};

use certes_core::text::printable;

use super::{TableArgs, note_assumptions, note_reading, read};
use crate::shell::dialogue::say;
use crate::shell::style::{BAD, DOUBT, GOOD};
use crate::shell::{Format, Input, OutputArgs, Run, SearchArgs, note};

const EXAMPLES: &str = "\
Without --time-limit the search stops after 60 seconds, with the best plan found and a lower bound.

Examples:
  certes plan solve examples/plan/no-start.csv
  certes plan solve examples/plan/no-start.csv --objective worst --without \"fuel pressure\"
  certes plan solve examples/plan/trees.tsv --export graphviz | dot -Tsvg -o key.svg
  certes plan solve examples/plan/poppies.csv --ranges --export html --title Poppies -o key.html";

/// A form in which a plan can be taken elsewhere.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Export {
    /// A numbered key for printing
    #[value(alias = "key")]
    Text,
    /// Numbered pairs of leads, as floras print them
    Dichotomous,
    /// The dichotomous key as a page to print, with a title
    Html,
    /// A picture of the tree
    Svg,
    /// A graph for `dot`
    #[value(alias = "dot")]
    Graphviz,
    /// A flowchart for Markdown pages
    Mermaid,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    table: TableArgs<PlanSolve>,
    /// Write only the plan, in this form
    #[arg(long, value_enum, value_name = "FORM", conflicts_with_all = ["json", "format"])]
    export: Option<Export>,
    /// The title over a key [default: none, or for `html` the table's own]
    #[arg(long, value_name = "TEXT", requires = "export")]
    title: Option<String>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let (request, input) = (arguments.table.flags.request()?, arguments.table.input());
    let mut output = arguments.output.open()?;
    let (table, report) = match solve(request, &input, arguments, output.format()) {
        Ok(solved) => solved,
        Err(error) => return output.refuse(&input, &error),
    };
    let write =
        |out: &mut dyn Write, verdict: Style| match arguments.export.zip(report.tree.as_ref()) {
            Some((form, tree)) => out.write_all(
                export(tree, form, arguments.title.as_deref(), &table, &report).as_bytes(),
            ),
            None => write_report(out, &report, verdict),
        };
    let style = match (report.proved, &report.tree) {
        (true, _) => GOOD,
        (false, Some(_)) => DOUBT,
        (false, None) => BAD,
    };
    if arguments.export.is_some() && (!report.proved || report.confidence.is_some()) {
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

fn solve(
    mut request: PlanSolve,
    input: &Input,
    arguments: &Arguments,
    format: Format,
) -> certes::Result<(Table, Report)> {
    request.table.file = Some(input.file()?);
    let (table, search) = read(&request, &arguments.search)?;
    if arguments.export.is_none() {
        note_reading(&table, format);
    }
    let report = search.run("planning", |budget| request.solve(&table, budget))?;
    note_assumptions(&table, &report);
    Ok((table, report))
}

fn export(
    tree: &Node,
    form: Export,
    title: Option<&str>,
    table: &Table,
    report: &Report,
) -> String {
    let heading = title.map_or(String::new(), |title| format!("{}\n\n", printable(title)));
    match form {
        Export::Text => heading + &tree.to_key(),
        Export::Dichotomous => heading + &tree.to_dichotomous_key(),
        Export::Html => tree.to_html(title.or(table.title()).unwrap_or("Key"), &report.verdict()),
        Export::Svg => tree.to_svg(),
        Export::Graphviz => tree.to_graphviz(),
        Export::Mermaid => {
            tree.mermaid_warning().into_iter().for_each(note);
            tree.to_mermaid()
        }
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
