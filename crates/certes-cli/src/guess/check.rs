//! `certes guess check`.

use std::io::Write;
use std::path::PathBuf;

use anstyle::Style;
use certes::Outcome;
use certes::request::{GuessCheck, Request};

use crate::shell::dialogue::say;
use crate::shell::style::{BAD, DOUBT, GOOD};
use crate::shell::{Flags, Input, OutputArgs, Run, SearchArgs, note};

const EXAMPLES: &str = "\
The checker has its own rules for the games and none of the search. The exit status is 1 if the
certificate does not prove what it says.

Examples:
  certes guess solve mastermind --certificate mastermind.txt
  certes guess check mastermind.txt
  certes guess check wordle.txt --answers answers.txt --guesses allowed.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A certificate that `certes guess solve --certificate` saved [default: standard input]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags<GuessCheck>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let input = Input::new(arguments.certificate.as_deref());
    let mut request = arguments.flags.request()?;
    request.file = Some(input.deferred());
    let (game, search) = arguments.search.read(&request)?;
    let mut output = arguments.output.open()?;
    let report = match search.run("checking", |budget| request.solve(&game, budget)) {
        Ok(report) => report,
        Err(error) => return output.refuse(&input, &error),
    };
    report.notes.iter().for_each(note);
    let sentences = report.sentences();
    let write = |out: &mut dyn Write, heading: Style| {
        say(out, heading, &sentences[..1])?;
        say(out, Style::new(), &sentences[1..])
    };
    let heading = match report.outcome {
        Outcome::Solved => GOOD,
        Outcome::Unfinished => DOUBT,
        _ => BAD,
    };
    output.item(
        report.outcome,
        &report,
        |out| write(out, Style::new()),
        |out| write(out, heading),
    )?;
    output.finish()
}
