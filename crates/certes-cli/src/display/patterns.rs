//! `certes display patterns`.

use std::io::{self, Write};

use certes::Budget;
use certes::display::{TestPattern, TestPatterns};
use certes::request::{DisplayPatterns, Request};

use super::report::{draw, paragraph};
use crate::shell::style::{ACCENT, BOLD, DIM};
use crate::shell::{Flags, OutputArgs, Run};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes display patterns 88:88
  certes display patterns 8.8.8.8. --multiplexed --order max7219
  certes display patterns 888 --numerals --font tailless-6,tailless-9

Show each pattern, write down `SEEN = PATTERN` on a line, and give the lines to `display diagnose`.";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    flags: Flags<DisplayPatterns>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &Args) -> Run {
    let tests = args.flags.request()?.run(&Budget::new())?;
    let mut output = args.output.open()?;
    output.item(
        tests.outcome,
        &tests,
        |out| tests.patterns.iter().try_for_each(|pattern| writeln!(out, "{}", to_send(pattern))),
        |out| report(out, &tests),
    )?;
    output.finish()
}

fn to_send(pattern: &TestPattern) -> String {
    let hex = |bytes: &Vec<u8>| bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>();
    let bytes = pattern.bytes.as_ref().map(|bytes| hex(bytes).join(" "));
    bytes.or_else(|| pattern.text.clone()).unwrap_or_else(|| pattern.row.clone())
}

fn report(out: &mut dyn Write, tests: &TestPatterns) -> io::Result<()> {
    for pattern in &tests.patterns {
        writeln!(out, "{BOLD}{}{BOLD:#}", to_send(pattern))?;
        let bits = pattern.row.chars().filter(|&bit| bit != ' ');
        let cells: Vec<_> =
            bits.map(|bit| if bit == '1' { ('#', ACCENT) } else { ('.', DIM) }).collect();
        draw(out, &tests.layout, &cells)?;
        writeln!(out)?;
    }
    paragraph(out, "", &tests.summary)
}
