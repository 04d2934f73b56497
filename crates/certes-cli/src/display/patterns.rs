//! `certes display patterns`.

use std::io::{self, Write};

use certes::display::{Font, Layout, PatternOptions, TestPattern, TestPatterns, test_patterns};

use super::diagnose::ORDERS;
use super::report::{draw, paragraph};
use crate::shell::style::{ACCENT, BOLD, DIM};
use crate::shell::{OutputArgs, Run};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes display patterns 88:88
  certes display patterns 8.8.8.8. --multiplexed --order max7219
  certes display patterns 888 --numerals --font tailless-6,tailless-9

Show each pattern, write down `SEEN = PATTERN` on a line, and give the lines to `display diagnose`.";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The display with every segment lit, such as 88:88 or 888.8
    #[arg(default_value = "88:88")]
    layout: String,

    /// The digits share their lines, so only segments of one digit can be bridged
    #[arg(long)]
    multiplexed: bool,

    /// The display can show only the numerals 0 to 9
    #[arg(long, conflicts_with = "order")]
    numerals: bool,

    /// The shapes of those numerals: any of tailless-6,hooked-7,tailless-9
    #[arg(long, value_name = "LIST", requires = "numerals")]
    font: Option<String>,

    /// Give bytes in this order instead of bit rows
    #[arg(long, value_parser = ORDERS)]
    order: Option<String>,

    /// The level that lights a segment in those bytes [default: high]
    #[arg(long, value_name = "LEVEL", value_parser = ["high", "low"], requires = "order")]
    active: Option<String>,

    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &Args) -> Run {
    // That chip's clock board has a point on every digit, and so a row of its own for the colon.
    let is_board = args.order.as_deref() == Some("ht16k33") && args.layout == "88:88";
    let layout: Layout = if is_board { "8.8.:8.8." } else { &args.layout }.parse()?;
    let mut options = (PatternOptions::new().multiplexed(args.multiplexed))
        .active_low(args.active.as_deref() == Some("low"));
    if args.numerals {
        options = options.numerals(args.font.as_deref().map_or(Ok(Font::STANDARD), str::parse)?);
    }
    if let Some(order) = &args.order {
        options = options.order(order.parse()?);
    }
    let tests = test_patterns(&layout, &options);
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
