//! Video files inside requests. The library starts no process, so a front supplies the decoder.

use std::sync::OnceLock;

use crate::{Error, Result, Video};

type Decoder = fn(&[u8]) -> Result<Video>;

static DECODER: OnceLock<Decoder> = OnceLock::new();

/// Lets every request take the bytes of a video as its `file`. Only the first call counts.
///
/// The program supplies a decoder that runs `ffmpeg`. Without one, such a file is refused, and
/// [`File::of_video`](super::File::of_video) takes frames that the caller decodes.
pub fn set_video_decoder(decoder: fn(&[u8]) -> Result<Video>) {
    DECODER.get_or_init(|| decoder);
}

pub(super) fn decode(bytes: &[u8]) -> Result<Video> {
    let decoder = DECODER.get().ok_or_else(|| {
        Error::invalid("this is no picture, and video cannot be decoded here")
            .help("give its frames as pictures, or use the `certes` program, which runs `ffmpeg`")
    })?;
    decoder(bytes)
}
