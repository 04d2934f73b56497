//! Moving pictures, decoded by someone else.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use certes_core::Result;

use crate::picture::Picture;

/// One picture of a video.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// How long after the first frame it was taken.
    pub time: Duration,
    /// What was seen.
    pub picture: Picture,
}

impl Frame {
    /// The frame that shows `picture` at `time`.
    pub fn new(time: Duration, picture: Picture) -> Self {
        Self { time, picture }
    }
}

type Frames = Box<dyn Iterator<Item = Result<Frame>>>;

/// Frames that are fetched as they are needed, so that they are never all held.
///
/// The library decodes no video. The program gets the frames from `ffmpeg`, and any other source
/// will do as well.
#[derive(Clone)]
pub struct Video(Arc<dyn Fn() -> Result<Frames> + Send + Sync>);

impl Video {
    /// A video whose frames `play` gives in order of time, from the start at each call.
    pub fn new<I: Iterator<Item = Result<Frame>> + 'static>(
        play: impl Fn() -> Result<I> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(move || Ok(Box::new(play()?))))
    }

    /// The frames, from the start.
    pub fn frames(&self) -> Result<impl Iterator<Item = Result<Frame>> + use<>> {
        (self.0)()
    }
}

/// A video equals only its own clones.
impl PartialEq for Video {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Video {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Video").finish_non_exhaustive()
    }
}

/// Whether a file that begins with `head` is in one of the usual containers of video: MP4 and
/// QuickTime, Matroska and WebM, AVI, ASF, FLV, Ogg, MPEG streams, raw H.264 or YUV4MPEG.
pub fn is_video(head: &[u8]) -> bool {
    /// Still pictures in the container of MP4.
    const STILLS: [&[u8]; 4] = [b"heic", b"heix", b"mif1", b"avif"];
    const STARTS: [&[u8]; 7] = [
        b"\x1a\x45\xdf\xa3",
        b"\x30\x26\xb2\x75",
        b"FLV\x01",
        b"OggS\0",
        b"\0\0\x01\xba",
        b"\0\0\0\x01",
        b"YUV4MPEG2 ",
    ];
    let has = |at: usize, bytes: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(bytes));
    // A transport stream has a `G` every 188 bytes, or every 192 from a camcorder.
    let is_stream = |first: usize, size: usize| (0..3).all(|nth| has(first + nth * size, b"G"));
    STARTS.iter().any(|start| has(0, start))
        || has(4, b"ftyp") && !STILLS.iter().any(|brand| has(8, brand))
        || [b"moov", b"mdat", b"wide"].iter().any(|atom| has(4, *atom)) && head[0] < 0x20
        || has(0, b"RIFF") && has(8, b"AVI ")
        || (is_stream(0, 188) || is_stream(4, 192)) && head.contains(&0xff)
}
