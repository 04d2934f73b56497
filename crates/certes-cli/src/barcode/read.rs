//! `certes barcode read`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use certes::barcode::{Method, Reading, Source};
use certes::request::{BarcodeRead, Request};
use certes::{Budget, Outcome, Result};
use certes_core::text::{list, plural, printable};

use crate::shell::style::{BAD, BOLD, DIM, DOUBT, GOOD};
use crate::shell::{
    Failure, Filed, Flags, Format, ImageArgs, Input, Marked, OutputArgs, Run, SearchArgs,
    is_video_file, note, save, video_file,
};

const EXAMPLES: &str = "\
Reads linear barcodes at any angle, in either polarity, from pictures and from every page of a PDF or
TIFF document. A video, which needs ffmpeg, gives each symbol once. A text file of numbers is read
as one line of raw sensor readings.

Examples:
  certes barcode read label.jpg
  certes barcode read shelves/ --symbology msi --checks 1 --json
  certes barcode read invoices.pdf --format report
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
    let inputs = arguments.images.inputs_with_documents()?;
    let mut marked =
        arguments.annotate.as_deref().map(|path| Marked::new(path, inputs.len())).transpose()?;
    let named = arguments.images.may_be_several();
    let mut output = arguments.output.open()?;

    let annotates = arguments.annotate.is_some();
    let work = |input: &Input, budget: &Budget| -> Result<_> {
        let mut request = request.clone();
        let video = input.path().filter(|path| is_video_file(path));
        request.file = Some(video.map_or_else(|| input.deferred(), video_file));
        let source = request.read()?;
        let reading = request.solve(&source, budget)?;
        let pictures = if annotates { annotated(&source, &reading)? } else { Vec::new() };
        Ok((reading, pictures))
    };
    arguments.search.run_batch("reading", &inputs, work, |input, result| {
        let (reading, pictures) = match result {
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
        let reason = reading.reason.clone().filter(|_| output.format() == Format::Plain);
        for doubt in reason.into_iter().chain(doubts(&reading, output.format())) {
            output.flush()?;
            note(format!("{}: {doubt}", item.file));
        }
        if let Some(marked) = &mut marked {
            if pictures.is_empty() {
                note(format!("{}: there is no picture to annotate", item.file));
            }
            if matches!(marked, Marked::File(_)) && pictures.len() > 1 {
                return Err(Failure::usage(
                    "--annotate needs a folder for the pages of a document",
                ));
            }
            for (page, picture) in pictures {
                save(&marked.path_for_page(input, page), &picture)?;
            }
        }
        Ok(())
    })?;
    output.finish()
}

/// The picture, or each page on which bars were found, as PNG files with those outlined.
fn annotated(source: &Source, reading: &Reading) -> Result<Vec<(Option<usize>, Vec<u8>)>> {
    match source {
        Source::Picture(picture) => Ok(vec![(None, reading.annotate(picture.grey()))]),
        Source::Document(document) => {
            let pages = reading.symbols.iter().map(|it| it.page);
            let pages: BTreeSet<_> =
                pages.chain(reading.candidates.iter().map(|it| it.page)).collect();
            let drawn =
                |page| Ok((Some(page), reading.annotate_page(document.page(page)?.grey(), page)));
            pages.into_iter().map(drawn).collect()
        }
        _ => Ok(Vec::new()),
    }
}

/// What someone who takes only the texts should know.
fn doubts(reading: &Reading, format: Format) -> Vec<String> {
    let mut doubts: Vec<_> =
        reading.symbols.iter().filter_map(|it| it.message.note.clone()).collect();
    if reading.gave_up && !reading.symbols.is_empty() {
        doubts.push("the search did not cover everything, so there may be more symbols".to_owned());
    }
    if format == Format::Plain && !reading.symbols.is_empty() && !reading.candidates.is_empty() {
        let places = plural(reading.candidates.len(), "place");
        doubts.push(format!("bars in {places} were not read; --format report says why"));
    }
    doubts
}

fn plain(out: &mut dyn Write, item: &Filed<Reading>, named: bool) -> io::Result<()> {
    for symbol in &item.report.symbols {
        if named {
            write!(out, "{}\t", printable(item.file))?;
        }
        writeln!(out, "{}", super::shown(&symbol.message.text, symbol.message.add_on.as_deref()))?;
    }
    Ok(())
}

fn draw(out: &mut dyn Write, Filed { file, report: reading }: &Filed<Reading>) -> io::Result<()> {
    let centre = |corners: &[[f32; 2]; 4], page: usize| {
        let [x, y] =
            [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f32>() / 4.0);
        let page = if reading.pages > 1 { format!(" on page {page}") } else { String::new() };
        format!("{x:.0},{y:.0}{page}")
    };
    writeln!(out, "{BOLD}{}{BOLD:#}", printable(file))?;
    for symbol in &reading.symbols {
        let [text, kind] = super::described(&symbol.message);
        writeln!(out, "  {GOOD}{text}{GOOD:#}  {kind}")?;
        let method = if symbol.method == Method::Edges {
            "read from edges"
        } else {
            "deduced from grey levels"
        };
        let polarity = if symbol.inverted { ", light on dark" } else { "" };
        let (place, module, margin) =
            (centre(&symbol.corners, symbol.page), symbol.module, symbol.margin);
        let place = symbol.time.map_or(place.clone(), |time| format!("{time:.2} s, {place}"));
        writeln!(
            out,
            "    {DIM}at {place}{polarity}, narrow bars {module:.1} px; {method}, margin {margin:.2}{DIM:#}"
        )?;
    }
    for candidate in &reading.candidates {
        writeln!(
            out,
            "  {DOUBT}not read{DOUBT:#} at {}: {}",
            centre(&candidate.corners, candidate.page),
            candidate.reason
        )?;
        if !candidate.guesses.is_empty() {
            let guesses = candidate
                .guesses
                .iter()
                .map(|it| format!("{} {}", it.symbology, printable(&it.encoded)));
            writeln!(out, "    {DIM}closest, and possibly wrong: {}{DIM:#}", list(guesses, "or"))?;
        }
    }
    match &reading.reason {
        _ if reading.outcome == Outcome::Unfinished => {
            writeln!(out, "  {DOUBT}stopped{DOUBT:#}; there may be more")
        }
        Some(reason) if reading.candidates.first().is_none_or(|it| it.reason != *reason) => {
            writeln!(out, "  {BAD}{reason}{BAD:#}")
        }
        _ => Ok(()),
    }
}
