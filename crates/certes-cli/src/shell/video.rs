//! Video files and cameras, through the user's `ffmpeg`.
//!
//! A filter prints the time of each frame, and then numbers the frames one second apart so that
//! `ffmpeg` neither drops nor repeats any. That holds for any frame rate, steady or not, in every
//! version. One frame is in flight at a time.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::time::Duration;

use certes::{Error, Frame, Picture, Result, Video, request};
use certes_core::text::printable;
use ffmpeg_sidecar::child::FfmpegChild;
use ffmpeg_sidecar::command::FfmpegCommand;
use ffmpeg_sidecar::event::{FfmpegEvent, LogLevel, OutputVideoFrame};
use ffmpeg_sidecar::iter::FfmpegIterator;

use super::note;

/// The last makes pixels square. That doubles the work, so it is spared where they nearly are.
const FILTERS: &str =
    "settb=AVTB,showinfo=checksum=0,setpts=N/TB,scale='if(between(sar,0.88,1.13),iw,iw*sar)':ih";
/// Containers that hold their own frames. A playlist could name any file or address.
const CONTAINERS: &str = "mov,matroska,avi,asf,flv,ogg,mpeg,mpegts,mpegvideo,m4v,h264,hevc,yuv4mpegpipe,mjpeg,gif,apng,nut,ivf";
const ENDINGS: [&str; 17] = [
    "mp4", "m4v", "mov", "mkv", "webm", "avi", "wmv", "flv", "ogv", "mpg", "mpeg", "ts", "mts",
    "m2ts", "3gp", "h264", "mjpeg",
];

/// By its content, or else by its name if it is no text, so that a damaged video is reported as one.
pub(crate) fn is_video_file(path: &Path) -> bool {
    let mut head = Vec::new();
    let ending = path.extension().unwrap_or_default();
    let is_named = ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known));
    path.is_file()
        && File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head)).is_ok()
        && (certes::is_video(&head) || is_named && head.contains(&0))
}

/// The video in a file.
pub(crate) fn video_file(path: &Path) -> request::File {
    let (name, path) = (path.display().to_string(), path.to_owned());
    request::File::of_video(name, Video::new(move || play_file(&path)))
}

/// Lets every request take the bytes of a video.
pub fn use_ffmpeg() {
    request::set_video_decoder(video_bytes);
}

/// The video in a request, which is kept in a temporary file since a container is not read in order.
fn video_bytes(bytes: &[u8]) -> Result<Video> {
    let mut file = tempfile::Builder::new().prefix("certes-").tempfile()?;
    file.write_all(bytes)?;
    let path = std::sync::Arc::new(file.into_temp_path());
    Ok(Video::new(move || {
        let path = path.clone();
        // The frames keep the file for as long as they are being read.
        Ok(play_file(&path)?.inspect(move |_| _ = &path))
    }))
}

/// A camera, by its number or by the name that the system gives it.
pub(crate) fn camera(device: &str) -> request::File {
    let (driver, name) = match std::env::consts::OS {
        "macos" => ("avfoundation", format!("{device}:none")),
        "windows" => ("dshow", format!("video={device}")),
        _ if device.parse::<u32>().is_ok() => ("v4l2", format!("/dev/video{device}")),
        _ => ("v4l2", device.into()),
    };
    // The default of AVFoundation is 29.97, which few cameras offer.
    let rate: &[&str] = if driver == "avfoundation" { &["-framerate", "30"] } else { &[] };
    let play = move || Player::start(&[&["-f", driver], rate].concat(), name.clone().into());
    request::File::of_video(device, Video::new(play))
}

fn play_file(path: &Path) -> Result<Player> {
    File::open(path)?;
    let mut input = OsString::from("file:");
    input.push(path);
    Player::start(&["-protocol_whitelist", "file", "-format_whitelist", CONTAINERS], input)
}

/// A running `ffmpeg`. Dropping it ends the process.
struct Player {
    child: FfmpegChild,
    /// `None` once they have ended.
    events: Option<FfmpegIterator>,
    /// Times and frames come by two pipes, and either may be ahead.
    times: VecDeque<i64>,
    frames: VecDeque<OutputVideoFrame>,
    /// The first frame's time, in microseconds.
    start: Option<i64>,
    complaint: Option<String>,
}

impl Player {
    fn start(options: &[&str], input: OsString) -> Result<Self> {
        let mut command = FfmpegCommand::new();
        command.args(["-hide_banner", "-nostdin", "-nostats"]).args(options).arg("-i").arg(input);
        command.args(["-map", "0:v:0", "-vf", FILTERS, "-r", "1"]).rawvideo();
        // Ctrl-C is for this program, which then ends `ffmpeg` itself.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command.as_inner_mut(), 0);
        let mut child = command.spawn().map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::invalid("video is read by `ffmpeg`, which was not found").help(
                "install it with `apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`",
            ),
            _ => Error::invalid(format!("`ffmpeg` could not be started: {error}")),
        })?;
        let events = Some(child.iter().map_err(|error| Error::invalid(error.to_string()))?);
        Ok(Self {
            child,
            events,
            times: VecDeque::new(),
            frames: VecDeque::new(),
            start: None,
            complaint: None,
        })
    }

    fn hear(&mut self, event: FfmpegEvent) {
        match event {
            FfmpegEvent::OutputFrame(frame) => self.frames.push_back(frame),
            FfmpegEvent::Log(LogLevel::Error | LogLevel::Fatal, line) => {
                self.complaint
                    .get_or_insert_with(|| line.rsplit("] ").next().unwrap_or(&line).into());
            }
            FfmpegEvent::Log(_, line) if line.starts_with("[Parsed_showinfo") => {
                let time =
                    line.split_once(" pts:").and_then(|(_, rest)| rest.split_whitespace().next());
                self.times.extend(time.map(|time| time.parse().unwrap_or(0)));
            }
            _ => {}
        }
    }

    /// What to say once the frames have ended.
    fn end(&mut self) -> Option<Error> {
        let is_whole =
            self.child.wait().is_ok_and(|status| status.success()) && self.start.is_some();
        let complaint = self.complaint.take();
        if is_whole {
            complaint
                .inspect(|it| note(format!("part of the video is damaged: {}", printable(it))));
            return None;
        }
        let cause = complaint.unwrap_or_else(|| "it has no frames".into());
        Some(Error::invalid(format!("`ffmpeg` cannot read the video: {cause}")))
    }
}

impl Iterator for Player {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Result<Frame>> {
        while self.times.is_empty() || self.frames.is_empty() {
            let Some(event) = self.events.as_mut()?.next() else {
                self.events = None;
                return self.end().map(Err);
            };
            self.hear(event);
        }
        let (time, frame) = (self.times.pop_front()?, self.frames.pop_front()?);
        let since = time.saturating_sub(*self.start.get_or_insert(time)).max(0);
        let picture = Picture::from_rgb(frame.data, frame.width as usize, frame.height as usize);
        Some(picture.map(|picture| Frame::new(Duration::from_micros(since as u64), picture)))
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
