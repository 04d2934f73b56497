//! `certes display read`.

use std::io::{self, Write};

use certes::display::Readout;
use certes::request::{DisplayRead, Request};
use certes_core::text::printable;

use crate::shell::style::{DOUBT, GOOD, columns, padded};
use crate::shell::{Filed, Flags, Format, ImageArgs, OutputArgs, Run, SearchArgs, note};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes display read examples/display/meter.jpg
  certes display read photos/ --json
  certes display diagnose examples/display/clock-frames --json -o clock.json
  certes display read examples/display/clock-later.jpg --diagnosis clock.json

The largest row of digits is read, LED or LCD, with its sign, points and colons. Whenever a
digit or a mark is in doubt the answer is `unsure`, with the reason.";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    images: ImageArgs,
    #[command(flatten)]
    flags: Flags<DisplayRead>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(args: &Args) -> Run {
    let request = args.flags.request()?;
    let inputs = args.images.inputs()?;
    let is_named = args.images.may_be_several();
    let width = inputs.iter().map(|input| columns(&printable(&input.name()))).max().unwrap_or(0);
    let mut output = args.output.open()?;
    args.search.run_batch(
        "reading",
        &inputs,
        |input, budget| {
            let mut request = request.clone();
            request.file = Some(input.deferred());
            request.run(budget)
        },
        |input, readout| {
            let readout = match readout {
                Ok(readout) => readout,
                Err(error) => return Ok(output.invalid(input, &error)?),
            };
            let item = Filed { file: &input.name(), report: &readout };
            output.item(
                readout.outcome,
                &item,
                |out| plain(out, &item, is_named),
                |out| draw(out, &item, width),
            )?;
            if let (Format::Plain, Some(reason)) = (output.format(), &readout.reason) {
                output.flush()?;
                note(format!("{}: {reason}", item.file));
            }
            Ok(())
        },
    )?;
    output.finish()
}

fn plain(out: &mut dyn Write, item: &Filed<Readout>, is_named: bool) -> io::Result<()> {
    if is_named {
        write!(out, "{}\t", printable(item.file))?;
    }
    writeln!(out, "{}", item.report.text.as_deref().unwrap_or("unsure"))
}

fn draw(
    out: &mut dyn Write,
    Filed { file, report: readout }: &Filed<Readout>,
    width: usize,
) -> io::Result<()> {
    write!(out, "{}  ", padded(&printable(file), width))?;
    match &readout.text {
        Some(text) => writeln!(out, "{GOOD}{text}{GOOD:#}"),
        None => writeln!(
            out,
            "{DOUBT}unsure{DOUBT:#}: {}",
            readout.reason.as_deref().unwrap_or_default()
        ),
    }
}
