//! `certes display diagnose`.

use std::io::Write;
use std::path::PathBuf;

use certes::Outcome;
use certes::display::{DiagnoseOptions, Log, diagnose};
use certes_core::text::printable;

use super::frames::{PictureArgs, Source, report_unread};
use super::report;
use crate::shell::style::BOLD;
use crate::shell::{
    Failure, Format, Input, Output, OutputArgs, Run, SearchArgs, Status, ensure_writable, note,
    save,
};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes display diagnose examples/display/clock.txt
  certes display diagnose examples/display/meter.txt --counter up --leading-zero no
  certes display diagnose examples/display/tm1637.txt --svg clock.svg
  certes display diagnose examples/display/misread.txt --json
  certes display diagnose examples/display/clock-frames --annotate sampled.png

A frame is a bit row such as `0110000 1101101 11 1111001 0110011` (segments a to g, `?` if unseen)
or bytes such as `06 DB 4F 66`. It may follow a time stamp, and end with `= PATTERN`.
Letters: W working, B dead, I stuck lit, ? unknown.";

pub(super) const ORDERS: [&str; 5] = ["tm1637", "max7219", "ht16k33", "gfedcba", "abcdefg"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Logs of bit rows, hex bytes or 2016 drawings; or pictures, or a folder of them [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// Letters of plain output: proofs, or by the fewest faults [default: fewest; 2016: strict]
    #[arg(long, value_parser = ["fewest", "strict"])]
    reading: Option<String>,

    /// Also draw the diagnosis in FILE
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    display: DisplayArgs,
    #[command(flatten)]
    pictures: PictureArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// Each flag is passed to [`DiagnoseOptions::set`] under its own name.
#[derive(clap::Args)]
#[command(next_help_heading = "The display")]
struct DisplayArgs {
    /// What it shows [default: a clock if it has a colon, else a counter]
    #[arg(long, value_parser = ["clock", "timer", "counter", "pattern"])]
    device: Option<String>,

    /// It is a counter, or with a colon a timer, that runs this way
    #[arg(long, value_name = "WAY", value_parser = ["up", "down"])]
    counter: Option<String>,

    /// The hours of a clock [default: 24]
    #[arg(long, value_parser = ["24", "12"])]
    hours: Option<String>,

    /// Whether leading zeros are shown [default: yes; 2016: no; pictures: either]
    #[arg(long, value_name = "SHOWN", value_parser = ["yes", "no"])]
    leading_zero: Option<String>,

    /// How its colon behaves [default: steady]
    #[arg(long, value_parser = ["steady", "blinking"])]
    colon: Option<String>,

    /// Other shapes of digits: any of tailless-6,hooked-7,tailless-9
    #[arg(long, value_name = "LIST")]
    font: Option<String>,

    /// The digits, from 0, whose decimal points should be lit, or `none`
    #[arg(long, value_name = "LIST")]
    points: Option<String>,

    /// The order of the bits [default for bytes: the one that fits]
    #[arg(long, value_parser = ORDERS)]
    order: Option<String>,

    /// The level that lights a segment [default for bytes: the one that fits]
    #[arg(long, value_name = "LEVEL", value_parser = ["high", "low"])]
    active: Option<String>,

    /// Which digit of the log shows each digit of the value, such as 2,1,0,5,4,3
    #[arg(long, value_name = "LIST")]
    digit_order: Option<String>,

    /// The faults that a segment can have [default: any]
    #[arg(long, value_parser = ["any", "dead"])]
    faults: Option<String>,

    /// The test patterns that the frames were meant to show, such as 88:88,12:34
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pattern: Option<String>,
}

impl DisplayArgs {
    fn options(&self) -> certes::Result<DiagnoseOptions> {
        let flags = [
            ("device", &self.device),
            ("counter", &self.counter),
            ("hours", &self.hours),
            ("leading-zero", &self.leading_zero),
            ("colon", &self.colon),
            ("font", &self.font),
            ("points", &self.points),
            ("order", &self.order),
            ("active", &self.active),
            ("digit-order", &self.digit_order),
            ("faults", &self.faults),
            ("pattern", &self.pattern),
        ];
        flags.into_iter().try_fold(DiagnoseOptions::new(), |options, (name, value)| {
            options.set(name, value.as_deref().unwrap_or(""))
        })
    }
}

pub(super) fn run(args: &Args) -> Run {
    let options = args.display.options()?;
    let sources = Source::all(&args.inputs)?;
    if args.svg.is_some() && sources.len() > 1 {
        return Err(Failure::usage("--svg draws one diagnosis, but there are several inputs"));
    }
    args.svg.as_deref().map_or(Ok(()), ensure_writable)?;
    args.pictures.check(&sources)?;
    let mut output = args.output.open()?;
    for source in sources.iter().take_while(|_| !args.search.interrupted()) {
        let input = source.input();
        if output.format() == Format::Report && sources.len() > 1 {
            writeln!(output, "\n{BOLD}{}{BOLD:#}", printable(&input.name()))?;
        }
        match source {
            Source::Frames(_, frames) => watch(args, &options, input, frames, &mut output)?,
            Source::Log(_) => match input.text().and_then(|text| Log::parse(&text)) {
                Ok(log) => answer(args, &options, input, &log, true, &mut output)?,
                Err(error) => output.invalid(input, &error)?,
            },
        }
    }
    output.finish()
}

/// Reads the `frames` of `input`, and diagnoses the display in them.
fn watch(
    args: &Args,
    options: &DiagnoseOptions,
    input: &Input,
    frames: &[Input],
    output: &mut Output,
) -> Result<(), Failure> {
    let recording =
        match args.search.run("finding the display", |budget| args.pictures.read(frames, budget)) {
            Ok(recording) => recording,
            Err(error) => return Ok(output.invalid(input, &error)?),
        };
    args.pictures.annotate(&recording)?;
    match recording.log() {
        Some(log) => {
            answer(args, options, input, log, recording.outcome == Outcome::Solved, output)
        }
        None => report_unread(input, &recording, output),
    }
}

/// Diagnoses `log`, which came from `input`, and prints the result. A log that was cut short
/// is not whole, and more of it might have proved more.
fn answer(
    args: &Args,
    options: &DiagnoseOptions,
    input: &Input,
    log: &Log,
    is_whole: bool,
    output: &mut Output,
) -> Result<(), Failure> {
    let is_plain = output.format() == Format::Plain;
    let options = options.clone().letters_only(is_plain && args.svg.is_none());
    let mut diagnosis =
        match args.search.run("diagnosing", |budget| diagnose(log, &options, budget)) {
            Ok(diagnosis) => diagnosis,
            Err(error) => return Ok(output.invalid(input, &error)?),
        };
    if !is_whole && diagnosis.outcome == Outcome::Solved {
        diagnosis.outcome = Outcome::Unfinished;
    }
    let reading = args.reading.as_deref().map_or(Ok(diagnosis.usual_reading()), str::parse)?;
    // `impossible` is this command's verdict, and so an answer.
    let is_stopped = diagnosis.outcome == Outcome::Unfinished;
    output.item(
        if is_stopped { Status::Unfinished } else { Status::Answered },
        &diagnosis,
        |out| writeln!(out, "{}", diagnosis.plain(reading)),
        |out| report::write(out, &diagnosis),
    )?;
    if is_plain && let Some(caveat) = diagnosis.caveat(reading) {
        output.flush()?;
        note(caveat);
    }
    args.svg.as_deref().map_or(Ok(()), |path| save(path, diagnosis.to_svg().as_bytes()))
}
