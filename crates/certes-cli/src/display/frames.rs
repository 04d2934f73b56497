//! The pictures given to `certes display diagnose`.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use certes::Result;
use certes::display::{Recording, is_picture};
use certes::request::DisplayDiagnose;
use certes_core::text::printable;
use same_file::is_same_file;

use crate::shell::style::BAD;
use crate::shell::{
    Failure, Filed, Format, Input, Output, ensure_writable, expand_folders, expand_patterns,
    is_named_as_picture, is_video_file, natural_order, note, video_file,
};

/// One thing to diagnose.
pub(super) enum Source {
    Log(Input),
    Video(Input),
    /// A recording, known by its folder or else its first frame.
    Frames(Input, Vec<Input>),
}

impl Source {
    /// Each log, video and folder by itself. Pictures given one by one are a single recording.
    pub(super) fn all(paths: &[PathBuf]) -> Result<Vec<Self>, Failure> {
        let paths = &expand_patterns(paths);
        let mut pictures: Vec<PathBuf> =
            paths.iter().filter(|path| is_frame(path)).cloned().collect();
        pictures.sort_by(|a, b| natural_order(a, b));
        let mut sources = Vec::new();
        for path in paths {
            if path.is_dir() {
                let frames = expand_folders(std::slice::from_ref(path))?;
                sources.push(Self::Frames(Input::new(Some(path)), frames));
            } else if is_video_file(path) {
                sources.push(Self::Video(Input::new(Some(path))));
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

    /// `request`, with this as its input.
    pub(super) fn fill(&self, mut request: DisplayDiagnose) -> Result<DisplayDiagnose> {
        match self {
            Self::Log(input) => request.file = Some(input.file()?),
            Self::Video(input) => request.file = input.path().map(video_file),
            Self::Frames(_, frames) => request.pictures.extend(frames.iter().map(Input::deferred)),
        }
        Ok(request)
    }

    pub(super) fn input(&self) -> &Input {
        match self {
            Self::Log(input) | Self::Video(input) | Self::Frames(input, _) => input,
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

/// Refuses flags that have nothing to act on, or that would spoil a recording.
pub(super) fn check_pictures(
    request: &DisplayDiagnose,
    annotate: Option<&Path>,
    sources: &[Source],
) -> Result<(), Failure> {
    let is_given = annotate.is_some() || request.crop.is_some() || request.layout.is_some();
    if is_given && sources.iter().all(|source| matches!(source, Source::Log(_))) {
        return Err(Failure::usage(
            "--annotate, --crop and --layout are for pictures, and none was given",
        ));
    }
    let Some(path) = annotate else { return Ok(()) };
    let [source] = sources else {
        return Err(Failure::usage("--annotate marks one recording, but there are several inputs"));
    };
    let folder = Path::new(".").join(path).with_file_name(".");
    if source.input().path().is_some_and(|frames| is_same_file(frames, folder).unwrap_or(false)) {
        return Err(Failure::usage(
            "--annotate would save among the frames, and be taken for one next time",
        ));
    }
    ensure_writable(path)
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
