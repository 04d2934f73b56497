//! `certes guess boards`.

use std::io::Write;

use anstyle::Style;
use certes::request::{GuessBoards, Request};

use crate::shell::dialogue::say;
use crate::shell::style::{DOUBT, GOOD};
use crate::shell::{Flags, OutputArgs, Run, SearchArgs, note};

const EXAMPLES: &str = "\
Give a reply for each board, with / between them. Once a board is solved, leave it out or write -.

Examples:
  certes guess boards wordle --boards 4
  certes guess boards wordle crane=BYBBG/BBGBB
  certes guess boards wordle crane=GGGGG/BBGBB/YBBBB/BBBBY moist=-/BBBYB/BGBBB/BBBBG";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    flags: Flags<GuessBoards>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let request = arguments.flags.request()?;
    let (boards, search) = arguments.search.read(&request)?;
    let mut output = arguments.output.open()?;
    let advice = search.run("searching", |budget| request.solve(&boards, budget))?;
    advice.notes.iter().for_each(note);
    let write = |out: &mut dyn Write, verdict: Style| {
        say(out, Style::new(), advice.standing())?;
        say(out, verdict, advice.verdict())
    };
    let style = if advice.proved { GOOD } else { DOUBT };
    output.item(
        advice.outcome,
        &advice,
        |out| write(out, Style::new()),
        |out| write(out, style),
    )?;
    output.finish()
}
