//! The pictures given to `certes display diagnose`.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use certes::display::{Crop, FramesOptions, Layout, Recording, is_picture, read_frames};
use certes::{Budget, Picture, Result};
use certes_core::text::printable;
use same_file::is_same_file;

use crate::shell::style::BAD;
use crate::shell::{
    Failure, Filed, Format, Input, Output, ensure_writable, expand_folders, is_named_as_picture,
    natural_order, note, save,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct PictureArgs {
    /// Save a frame as a PNG file, marked where each segment was sampled
    #[arg(long, value_name = "FILE")]
    annotate: Option<PathBuf>,

    /// Look for the display only here, in pixels from the top left
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT")]
    crop: Option<Crop>,

    /// The display with every segment lit, such as 88:88 or 888.8 [default: as it looks]
    #[arg(long)]
    layout: Option<Layout>,
}

/// One thing to diagnose.
pub(super) enum Source {
    Log(Input),
    /// A recording, known by its folder or else its first frame.
    Frames(Input, Vec<Input>),
}

impl Source {
    /// Each log and each folder by itself. Pictures given one by one are a single recording.
    pub(super) fn all(paths: &[PathBuf]) -> Result<Vec<Self>, Failure> {
        let mut pictures: Vec<PathBuf> =
            paths.iter().filter(|path| is_frame(path)).cloned().collect();
        pictures.sort_by(|a, b| natural_order(a, b));
        let mut sources = Vec::new();
        for path in paths {
            if path.is_dir() {
                let frames = expand_folders(std::slice::from_ref(path))?;
                sources.push(Self::Frames(Input::new(Some(path)), frames));
            } else if !is_frame(path) {
                sources.push(Self::Log(Input::new(Some(path))));
            } else if let Some(first) = pictures.first() {
                sources.push(Self::Frames(Input::new(Some(first)), expand_folders(&pictures)?));
                pictures.clear();
            }
        }
        if paths.is_empty() {
            sources.push(Self::Log(Input::new(None)));
        }
        Ok(sources)
    }

    pub(super) fn input(&self) -> &Input {
        match self {
            Self::Log(input) | Self::Frames(input, _) => input,
        }
    }
}

/// By its content, or else by its name, so that a damaged frame is reported as one.
fn is_frame(path: &Path) -> bool {
    let mut head = Vec::new();
    let is_read = path.is_file()
        && File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).is_ok();
    is_read && is_picture(&head) || !path.is_dir() && is_named_as_picture(path)
}

impl PictureArgs {
    /// Refuses flags that have nothing to act on, or that would spoil a recording.
    pub(super) fn check(&self, sources: &[Source]) -> Result<(), Failure> {
        let is_given = self.annotate.is_some() || self.crop.is_some() || self.layout.is_some();
        if is_given && sources.iter().all(|source| matches!(source, Source::Log(_))) {
            return Err(Failure::usage(
                "--annotate, --crop and --layout are for pictures, and none was given",
            ));
        }
        let Some(path) = &self.annotate else { return Ok(()) };
        let [source] = sources else {
            return Err(Failure::usage(
                "--annotate marks one recording, but there are several inputs",
            ));
        };
        let folder = Path::new(".").join(path).with_file_name(".");
        if source.input().path().is_some_and(|frames| is_same_file(frames, folder).unwrap_or(false))
        {
            return Err(Failure::usage(
                "--annotate would save among the frames, and be taken for one next time",
            ));
        }
        ensure_writable(path)
    }

    pub(super) fn read(&self, frames: &[Input], budget: &Budget) -> Result<Recording> {
        let options = self.crop.into_iter().fold(FramesOptions::new(), FramesOptions::crop);
        let options = self.layout.clone().into_iter().fold(options, FramesOptions::layout);
        let names: Vec<String> = frames.iter().map(Input::name).collect();
        read_frames(&names, |index| Picture::from_bytes(&frames[index].bytes()?), &options, budget)
    }

    pub(super) fn annotate(&self, recording: &Recording) -> Result<(), Failure> {
        self.annotate.as_deref().map_or(Ok(()), |path| save(path, &recording.to_png()))
    }
}

/// Says why there is nothing to diagnose in the frames of `input`.
pub(super) fn report_unread(
    input: &Input,
    recording: &Recording,
    output: &mut Output,
) -> Result<(), Failure> {
    let file = input.name();
    let message = format!("{file}: {}", recording.reason.as_deref().unwrap_or_default());
    let drawn = |out: &mut dyn Write| writeln!(out, "{BAD}{}{BAD:#}", printable(&message));
    output.item(recording.outcome, &Filed { file: &file, report: recording }, |_| Ok(()), drawn)?;
    if output.format() != Format::Report {
        output.flush()?;
        note(&message);
    }
    Ok(())
}
