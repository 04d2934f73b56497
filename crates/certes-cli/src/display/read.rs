//! `certes display read`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use certes::Picture;
use certes::display::{Crop, PhotoOptions, Readout, SavedDiagnosis, read_photo};
use certes_core::text::printable;
use schemars::JsonSchema;
use serde::Serialize;

use crate::shell::style::{DOUBT, GOOD, columns, padded};
use crate::shell::{Failure, Format, Input, OutputArgs, Run, SearchArgs, expand_folders, note};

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
    /// PNG, JPEG, BMP, TIFF, WebP, GIF or PNM files, or folders of them [default: standard input]
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,

    /// Read through the faults in a diagnosis saved by `display diagnose --json`
    #[arg(long, value_name = "FILE")]
    diagnosis: Option<PathBuf>,

    /// Look for the display only here, in pixels from the top left
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT")]
    crop: Option<Crop>,

    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// What was read in one photograph.
#[derive(Serialize, JsonSchema)]
pub(super) struct Item<'a> {
    /// The file's path, as it was given.
    file: &'a str,
    #[serde(flatten)]
    readout: &'a Readout,
}

pub(super) fn run(args: &Args) -> Run {
    let saved = args.diagnosis.as_deref().map(load_diagnosis).transpose()?;
    let options = saved.into_iter().fold(PhotoOptions::new(), PhotoOptions::diagnosis);
    let options = args.crop.into_iter().fold(options, PhotoOptions::crop);
    let inputs = expand_folders(&args.images)?;
    // Lines name their file whenever there could have been several, so that scripts see one shape.
    let is_named = inputs.len() > 1 || args.images.iter().any(|path| path.is_dir());
    let width = inputs.iter().map(|input| columns(&printable(&input.name()))).max().unwrap_or(0);
    let mut output = args.output.open()?;
    args.search.run_batch(
        "reading",
        &inputs,
        |input, budget| read_photo(Picture::from_bytes(&input.bytes()?)?.grey(), &options, budget),
        |input, readout| {
            let readout = match readout {
                Ok(readout) => readout,
                Err(error) => return Ok(output.invalid(input, &error)?),
            };
            let item = Item { file: &input.name(), readout: &readout };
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

fn load_diagnosis(path: &Path) -> Result<SavedDiagnosis, Failure> {
    let input = Input::new(Some(path));
    input.text().and_then(|text| SavedDiagnosis::parse(&text)).map_err(|error| input.failure(error))
}

fn plain(out: &mut dyn Write, item: &Item<'_>, is_named: bool) -> io::Result<()> {
    if is_named {
        write!(out, "{}\t", printable(item.file))?;
    }
    writeln!(out, "{}", item.readout.text.as_deref().unwrap_or("unsure"))
}

fn draw(out: &mut dyn Write, Item { file, readout }: &Item<'_>, width: usize) -> io::Result<()> {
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
