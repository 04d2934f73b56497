//! `certes guess verify`.

use std::io::Write;
use std::path::PathBuf;

use anstyle::Style;
use certes::Budget;
use certes::request::{GuessVerify, Request};

use crate::shell::dialogue::{Export, say};
use crate::shell::style::{BAD, GOOD};
use crate::shell::{Input, OutputArgs, Run, note};

const EXAMPLES: &str = "\
The replay uses the game's rules and none of the search. It proves what the strategy costs, not
that it is optimal.

Examples:
  certes guess verify examples/guess/mastermind-3x3.json
  certes guess verify examples/guess/mastermind-3x3.json --export graphviz | dot -Tsvg -o tree.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A strategy that `certes guess solve -o` saved [default: standard input]
    tree: Option<PathBuf>,
    /// If the strategy is right, write it in this form
    #[arg(long, value_enum, value_name = "FORM", conflicts_with_all = ["json", "format"])]
    export: Option<Export>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let input = Input::new(arguments.tree.as_deref());
    let mut output = arguments.output.open()?;
    let mut request = GuessVerify::default();
    request.file = Some(input.deferred());
    let strategy = match request.read() {
        Ok(strategy) => strategy,
        Err(error) => return output.refuse(&input, &error),
    };
    let report = request.solve(&strategy, &Budget::new())?;
    let sentences = report.sentences();
    if arguments.export.is_some() && report.reason.is_some() {
        sentences.iter().for_each(note);
        return Ok(report.outcome.into());
    }
    let write = |out: &mut dyn Write, heading: Style| match arguments.export {
        Some(form) => out.write_all(super::export(&strategy, form).as_bytes()),
        None => say(out, heading, &sentences[..1])
            .and_then(|()| say(out, Style::new(), &sentences[1..])),
    };
    let heading = if report.reason.is_none() { GOOD } else { BAD };
    output.item(
        report.outcome,
        &report,
        |out| write(out, Style::new()),
        |out| write(out, heading),
    )?;
    output.finish()
}
