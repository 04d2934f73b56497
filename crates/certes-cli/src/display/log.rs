//! `certes display log`.

use std::io::{self, Write};
use std::path::PathBuf;

use certes::Outcome;
use certes::display::{Chart, Sample};
use certes::request::{DisplayLog, Request};
use certes_core::text::plural;

use crate::shell::style::{BOLD, DIM, DOUBT};
use crate::shell::{
    Failure, Flags, Format, Input, Output, OutputArgs, Run, SearchArgs, Status, camera,
    ensure_writable, expand_folders, expand_patterns, is_named_as_picture, is_video_file,
    natural_order, note, save, video_file,
};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes display log scale.mp4 --every 0.25 -o weight.csv --chart weight.svg
  certes display log examples/display/scale-frames --every 60
  certes display log --camera 0 --every 10 --json

Plain output is CSV: frame, time in seconds, and text, which is empty when unsure.
Video and cameras need ffmpeg. Ctrl-C ends the log and keeps its rows.";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A video; or pictures in order of time, or a folder of them
    #[arg(value_name = "INPUT", required_unless_present = "camera")]
    inputs: Vec<PathBuf>,
    /// Read a camera instead: its number, or on Windows its name
    #[arg(long, value_name = "DEVICE", conflicts_with = "inputs")]
    camera: Option<String>,
    #[command(flatten)]
    flags: Flags<DisplayLog>,
    /// Also draw the values over time in FILE, as SVG
    #[arg(long, value_name = "FILE", alias = "svg")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// Gives `request` its recording, and returns what errors are to name.
fn fill(args: &Args, request: &mut DisplayLog) -> Result<Input, Failure> {
    if let Some(device) = &args.camera {
        request.file = Some(camera(device));
        return Ok(Input::new(Some(format!("camera {device}").as_ref())));
    }
    let mut paths = expand_patterns(&args.inputs);
    let input = Input::new(Some(&paths[0]));
    // Whatever else is given alone may be a video in some rare container, or an animation.
    let is_animation = paths[0].extension().is_some_and(|it| it.eq_ignore_ascii_case("gif"));
    if paths.len() == 1 && !paths[0].is_dir() && (is_animation || !is_named_as_picture(&paths[0])) {
        request.file = Some(video_file(&paths[0]));
    } else if paths.iter().any(|path| is_video_file(path)) {
        return Err(Failure::usage("a log is of one recording, so give one video at a time"));
    } else {
        paths.sort_by(|a, b| natural_order(a, b));
        request.pictures = expand_folders(&paths)?.iter().map(Input::deferred).collect();
    }
    Ok(input)
}

pub(super) fn run(args: &Args) -> Run {
    let mut request = args.flags.request()?;
    let input = fill(args, &mut request)?;
    args.chart.as_deref().map_or(Ok(()), ensure_writable)?;
    let mut log =
        Log { output: args.output.open()?, chart: Chart::new(), tally: [0; 2], last: None };
    let budget = args.search.budget();
    let mut samples = match request.run_all(&budget) {
        Ok(samples) => samples,
        Err(error) => return log.output.refuse(&input, &error),
    };
    let mut is_stopped = false;
    samples.try_for_each(|sample| match sample {
        Ok(sample) => {
            is_stopped = sample.outcome == Outcome::Unfinished;
            log.add(&sample)
        }
        Err(error) => Ok(log.output.invalid(&input, &error)?),
    })?;
    drop(samples);
    let Log { mut output, chart, tally: [read, unsure], last } = log;
    if read + unsure > 0 {
        args.chart.as_deref().map_or(Ok(()), |path| save(path, chart.to_svg().as_bytes()))?;
        if output.format() == Format::Report {
            writeln!(output, "\nRead {read} of {}.", plural(read + unsure, "sample"))?;
        }
    }
    let reason = last.and_then(|sample| sample.reason).filter(|_| read == 0 && !is_stopped);
    reason
        .as_ref()
        .inspect(|reason| note(format!("{}: no sample was read: {reason}", input.name())));
    Ok(output.finish()?.max(if reason.is_some() { Status::Negative } else { Status::Answered }))
}

struct Log {
    output: Output,
    chart: Chart,
    /// The samples with a text, and without.
    tally: [u64; 2],
    last: Option<Sample>,
}

impl Log {
    /// Writes a sample through to its file at once, so that no way of ending loses it.
    fn add(&mut self, sample: &Sample) -> Result<(), Failure> {
        let is_stopped = sample.outcome == Outcome::Unfinished;
        let (is_first, text) = (self.last.is_none(), sample.text.as_deref());
        let is_new = self.last.as_ref().is_none_or(|last| last.text != sample.text);
        let row = |out: &mut dyn Write| {
            if is_first {
                writeln!(out, "frame,time,text")?;
            }
            if is_stopped {
                Ok(())
            } else {
                writeln!(out, "{},{},{}", sample.frame, sample.time, text.unwrap_or(""))
            }
        };
        let drawn =
            |out: &mut dyn Write| if is_new || is_stopped { change(out, sample) } else { Ok(()) };
        self.output.item(
            if is_stopped { Status::Unfinished } else { Status::Answered },
            sample,
            row,
            drawn,
        )?;
        self.output.publish()?;
        if !is_stopped {
            self.chart.add(sample);
            self.tally[usize::from(text.is_none())] += 1;
        }
        self.last = Some(sample.clone());
        Ok(())
    }
}

/// On a terminal, only the samples that differ from the one before are shown.
fn change(out: &mut dyn Write, sample: &Sample) -> io::Result<()> {
    write!(out, "{DIM}{:10.2} s{DIM:#}  ", sample.time)?;
    match (&sample.text, &sample.reason) {
        (Some(text), _) => writeln!(out, "{BOLD}{text}{BOLD:#}"),
        (None, reason) => {
            writeln!(out, "{DOUBT}{}{DOUBT:#}", reason.as_deref().unwrap_or("unsure"))
        }
    }
}
