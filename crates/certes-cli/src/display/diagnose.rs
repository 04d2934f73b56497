//! `certes display diagnose`.

use std::io::Write;
use std::path::PathBuf;

use certes::Outcome;
use certes::request::{Diagnosed, DisplayDiagnose};
use certes_core::text::printable;

use super::frames::{Source, check_pictures, report_unread};
use super::report;
use crate::shell::style::BOLD;
use crate::shell::{
    Failure, Flags, Format, Input, Output, OutputArgs, Run, SearchArgs, Status, ensure_writable,
    note, save,
};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes display diagnose examples/display/clock.txt
  certes display diagnose examples/display/meter.txt --counter up --leading-zero no
  certes display diagnose examples/display/tm1637.txt --svg clock.svg
  certes display diagnose examples/display/misread.txt --json
  certes display diagnose examples/display/clock-frames --annotate sampled.png
  certes display diagnose scale.mp4 --device number

A frame is a bit row such as `0110000 1101101 11 1111001 0110011` (segments a to g, `?` if unseen)
or bytes such as `06 DB 4F 66`. It may follow a time stamp, and end with `= PATTERN`.
Letters: W working, B dead, I stuck lit, ? unknown.";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Logs of bit rows, hex bytes or 2016 drawings; or videos, pictures, or a folder of them [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    flags: Flags<DisplayDiagnose>,
    /// Also draw the diagnosis in FILE
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save a frame as a PNG file, marked where each segment was sampled
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    annotate: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(args: &Args) -> Run {
    let mut request = args.flags.request()?;
    let sources = Source::all(&args.inputs)?;
    if args.svg.is_some() && sources.len() > 1 {
        return Err(Failure::usage("--svg draws one diagnosis, but there are several inputs"));
    }
    args.svg.as_deref().map_or(Ok(()), ensure_writable)?;
    check_pictures(&request, args.annotate.as_deref(), &sources)?;
    let mut output = args.output.open()?;
    request.letters_only = output.format() == Format::Plain && args.svg.is_none();
    for source in sources.iter().take_while(|_| !args.search.interrupted()) {
        let input = source.input();
        if output.format() == Format::Report && sources.len() > 1 {
            writeln!(output, "\n{BOLD}{}{BOLD:#}", printable(&input.name()))?;
        }
        match source.fill(request.clone()).and_then(|it| args.search.answer("diagnosing", &it)) {
            Ok((_, diagnosed)) => show(args, input, &diagnosed, &mut output)?,
            Err(error) => output.invalid(input, &error)?,
        }
    }
    output.finish()
}

fn show(
    args: &Args,
    input: &Input,
    diagnosed: &Diagnosed,
    output: &mut Output,
) -> Result<(), Failure> {
    if let Some((path, recording)) = args.annotate.as_deref().zip(diagnosed.recording()) {
        save(path, &recording.to_png())?;
    }
    let Diagnosed::Done { diagnosis, reading, .. } = diagnosed else {
        return diagnosed.recording().map_or(Ok(()), |it| report_unread(input, it, output));
    };
    // `impossible` is this command's verdict, and so an answer.
    let is_stopped = diagnosis.outcome == Outcome::Unfinished;
    output.item(
        if is_stopped { Status::Unfinished } else { Status::Answered },
        diagnosis,
        |out| writeln!(out, "{}", diagnosis.plain(*reading)),
        |out| report::write(out, diagnosis),
    )?;
    if let (Format::Plain, Some(caveat)) = (output.format(), diagnosis.caveat(*reading)) {
        output.flush()?;
        note(caveat);
    }
    args.svg.as_deref().map_or(Ok(()), |path| save(path, diagnosis.to_svg().as_bytes()))
}
