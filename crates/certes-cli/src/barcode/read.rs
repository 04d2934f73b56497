//! `certes barcode read`.

use std::io::{self, Write};
use std::path::PathBuf;

use certes::barcode::{Method, Reading, Source};
use certes::request::{BarcodeRead, Request};
use certes::{Budget, Outcome, Result};
use certes_core::text::{list, printable};

use crate::shell::style::{BAD, BOLD, DIM, DOUBT, GOOD};
use crate::shell::{
    Filed, Flags, Format, ImageArgs, Input, Marked, OutputArgs, Run, SearchArgs, note, save,
};

const EXAMPLES: &str = "\
Reads Code 11, MSI, Code 39, Codabar and ITF at any angle, in either polarity. A text file of numbers
is read as one line of raw sensor readings.

Examples:
  certes barcode read label.jpg
  certes barcode read shelves/ --symbology msi --checks 1 --json
  certes barcode read parcel.jpg --annotate marked.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    images: ImageArgs,
    #[command(flatten)]
    flags: Flags<BarcodeRead>,
    /// Save the picture with its symbols outlined: to a .png file, or for any number to a folder
    #[arg(long, value_name = "PATH")]
    annotate: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let request = arguments.flags.request()?;
    let inputs = arguments.images.inputs()?;
    let mut marked =
        arguments.annotate.as_deref().map(|path| Marked::new(path, inputs.len())).transpose()?;
    let named = arguments.images.may_be_several();
    let mut output = arguments.output.open()?;

    let work = |input: &Input, budget: &Budget| -> Result<_> {
        let mut request = request.clone();
        request.file = Some(input.deferred());
        let source = request.read()?;
        let reading = request.solve(&source, budget)?;
        let picture = match &source {
            Source::Picture(picture) if arguments.annotate.is_some() => {
                Some(reading.annotate(picture.grey()))
            }
            _ => None,
        };
        Ok((reading, picture))
    };
    arguments.search.run_batch("reading", &inputs, work, |input, result| {
        let (reading, picture) = match result {
            Ok(found) => found,
            Err(error) => return Ok(output.invalid(input, &error)?),
        };
        let item = Filed { file: &input.name(), report: &reading };
        output.item(
            reading.outcome,
            &item,
            |out| plain(out, &item, named),
            |out| draw(out, &item),
        )?;
        if let (Format::Plain, Some(reason)) = (output.format(), &reading.reason) {
            output.flush()?;
            note(format!("{}: {reason}", item.file));
        }
        match (&mut marked, picture) {
            (Some(marked), Some(picture)) => save(&marked.path_for(input), &picture)?,
            (Some(_), None) => {
                note(format!("{}: sensor readings have no picture to annotate", item.file))
            }
            (None, _) => {}
        }
        Ok(())
    })?;
    output.finish()
}

fn plain(out: &mut dyn Write, item: &Filed<Reading>, named: bool) -> io::Result<()> {
    for symbol in &item.report.symbols {
        if named {
            write!(out, "{}\t", printable(item.file))?;
        }
        writeln!(out, "{}", symbol.message.text)?;
    }
    Ok(())
}

fn draw(out: &mut dyn Write, Filed { file, report: reading }: &Filed<Reading>) -> io::Result<()> {
    let centre = |corners: &[[f32; 2]; 4]| {
        let [x, y] =
            [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f32>() / 4.0);
        format!("{x:.0},{y:.0}")
    };
    writeln!(out, "{BOLD}{}{BOLD:#}", printable(file))?;
    for symbol in &reading.symbols {
        let message = &symbol.message;
        let checks = super::checks(
            &message.text,
            &message.encoded,
            message.check_scheme,
            message.checks_guessed,
        );
        let guards = message
            .start_stop
            .as_ref()
            .map_or(String::new(), |it| format!(", start and stop {it}"));
        writeln!(out, "  {GOOD}{}{GOOD:#}  {}{guards}; {checks}", message.text, message.symbology)?;
        let method = if symbol.method == Method::Edges {
            "read from edges"
        } else {
            "deduced from grey levels"
        };
        let polarity = if symbol.inverted { ", light on dark" } else { "" };
        let (place, module, margin) = (centre(&symbol.corners), symbol.module, symbol.margin);
        writeln!(
            out,
            "    {DIM}at {place}{polarity}, narrow bars {module:.1} px; {method}, margin {margin:.2}{DIM:#}"
        )?;
    }
    for candidate in &reading.candidates {
        writeln!(
            out,
            "  {DOUBT}not read{DOUBT:#} at {}: {}",
            centre(&candidate.corners),
            candidate.reason
        )?;
        if !candidate.guesses.is_empty() {
            let guesses =
                candidate.guesses.iter().map(|it| format!("{} {}", it.symbology, it.encoded));
            writeln!(out, "    {DIM}closest, and possibly wrong: {}{DIM:#}", list(guesses, "or"))?;
        }
    }
    match &reading.reason {
        _ if reading.outcome == Outcome::Unfinished => {
            writeln!(out, "  {DOUBT}stopped{DOUBT:#}; there may be more")
        }
        Some(reason) if reading.candidates.is_empty() => writeln!(out, "  {BAD}{reason}{BAD:#}"),
        _ => Ok(()),
    }
}
