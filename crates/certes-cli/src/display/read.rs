//! `certes display read`.

use std::io::{self, Write};
use std::path::PathBuf;

use certes::display::Readout;
use certes::request::{DisplayRead, Request};
use certes_core::text::printable;

use crate::shell::style::{DIM, DOUBT, GOOD, columns, padded};
use crate::shell::{
    Filed, Flags, Format, ImageArgs, Input, Marked, OutputArgs, Run, SearchArgs, ensure_writable,
    note, save,
};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes display read examples/display/meter.jpg
  certes display read photos/ --json
  certes display read examples/display/meter.jpg --annotate marked.png
  certes display read photos/ --layout rows.json
  certes display diagnose examples/display/clock-frames --json -o clock.json
  certes display read examples/display/clock-later.jpg --diagnosis clock.json

The answer is the most prominent row, LED or LCD, with its sign, points and colons; --json has every
row. Whenever a digit or a mark is in doubt the answer is `unsure`, with the reason.";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    images: ImageArgs,
    #[command(flatten)]
    flags: Flags<DisplayRead>,
    /// For a fixed camera: read the rows saved in this file, or if there is none yet, save them
    #[arg(long, value_name = "FILE", conflicts_with = "diagnosis")]
    layout: Option<PathBuf>,
    /// Save the picture with what was read drawn on it: to a .png file, or for any number to a folder
    #[arg(long, value_name = "PATH")]
    annotate: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(args: &Args) -> Run {
    let mut request = args.flags.request()?;
    let inputs = args.images.inputs()?;
    let mut unsaved = args.layout.as_deref().filter(|path| !path.exists());
    match (unsaved, args.layout.as_deref()) {
        (Some(path), _) => ensure_writable(path)?,
        (None, saved) => request.layout = saved.map(|path| Input::new(Some(path)).deferred()),
    }
    request.check()?;
    let mut marked =
        args.annotate.as_deref().map(|path| Marked::new(path, inputs.len())).transpose()?;
    let is_named = args.images.may_be_several();
    let width = inputs.iter().map(|input| columns(&printable(&input.name()))).max().unwrap_or(0);
    let mut output = args.output.open()?;
    args.search.run_batch(
        "reading",
        &inputs,
        |input, budget| {
            let mut request = request.clone();
            request.file = Some(input.deferred());
            let picture = request.read()?;
            let readout = request.solve(&picture, budget)?;
            let png = args.annotate.is_some().then(|| readout.to_png(picture.rgb()));
            Ok((readout, png))
        },
        |input, readout| {
            let (readout, png) = match readout {
                Ok(found) => found,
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
            if let (Some(marked), Some(png)) = (&mut marked, png) {
                save(&marked.path_for(input), &png)?;
            }
            if let (Some(path), Some(layout)) = (unsaved, readout.layout()) {
                save(path, layout.to_json().as_bytes())?;
                output.flush()?;
                note(format!("{}: its rows are saved in {}", item.file, path.display()));
                unsaved = None;
            }
            Ok(())
        },
    )?;
    if let Some(path) = unsaved {
        output.flush()?;
        note(format!("no picture was read, so {} is not saved", path.display()));
    }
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
        Some(text) => write!(out, "{GOOD}{text}{GOOD:#}"),
        None => {
            write!(out, "{DOUBT}unsure{DOUBT:#}: {}", readout.reason.as_deref().unwrap_or_default())
        }
    }?;
    for row in readout.rows.iter().filter(|row| row.row > 1) {
        write!(out, "  {DIM}row {}:{DIM:#} {}", row.row, row.text)?;
    }
    writeln!(out)
}
