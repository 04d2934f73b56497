//! Picture files to upright grey pixels.
//!
//! `image` applies neither size limits nor EXIF orientation by itself, and it fills the missing part
//! of a truncated JPEG with grey. All three are dealt with here, before any pixel is trusted.

use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use certes_core::{Error, Result};
use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::Picture;

/// The most pixels in a picture: twice what a full-frame camera takes.
pub const MOST_PIXELS: usize = 100_000_000;
/// The most bytes of decoded colour: the largest picture at 8 bits with transparency.
const MOST_DECODED: u64 = 4 * MOST_PIXELS as u64;
/// Decoders may take three times the decoded bytes. Pictures of more than this take turns, so that
/// a batch of them needs little more memory than one.
const LARGE: u64 = 100_000_000;
static LARGE_TURN: Mutex<()> = Mutex::new(());
/// Artwork with no ink darker than this is meant for a dark page.
const LIGHT_INK: u8 = 160;

/// How colour becomes grey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Brightness as the eye and JPEG weigh it.
    Luma,
    /// The brightest channel, so that a red or blue light counts as much as a white one.
    Brightest,
}

/// Whether a file that begins with `head` is a picture of a kind that can be read.
pub fn is_picture(head: &[u8]) -> bool {
    match image::guess_format(head) {
        // These signatures are two letters, with which a text may well begin.
        Ok(ImageFormat::Pnm) => head.get(2).is_some_and(u8::is_ascii_whitespace),
        Ok(ImageFormat::Bmp) => head.contains(&0),
        Ok(format) => format.reading_enabled(),
        Err(_) => false,
    }
}

pub(crate) fn check_size(width: usize, height: usize) -> Result<()> {
    match width.saturating_mul(height) {
        0 => Err(Error::invalid(format!("a {width}x{height} picture has no pixels"))),
        1..=MOST_PIXELS => Ok(()),
        _ => Err(Error::limit(format!(
            "a {width}x{height} picture is over the limit of {} megapixels",
            MOST_PIXELS / 1_000_000
        ))),
    }
}

/// Decodes a picture file of any supported kind.
pub fn load(bytes: &[u8], tone: Tone) -> Result<Picture> {
    let format =
        image::guess_format(bytes).ok().filter(|_| is_picture(bytes)).ok_or_else(|| {
            Error::invalid("expected a PNG, JPEG, BMP, TIFF, WebP, GIF or PNM picture")
        })?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(2 * MOST_DECODED);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refusal)?;

    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    if decoder.total_bytes() > MOST_DECODED {
        return Err(too_deep());
    }
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(Error::invalid("the picture is damaged: the JPEG file is cut short"));
    }
    let is_large = decoder.total_bytes() > LARGE;
    let _turn = is_large.then(|| LARGE_TURN.lock().unwrap_or_else(PoisonError::into_inner));
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let levels = grey_levels(DynamicImage::from_decoder(decoder).map_err(refusal)?, tone);

    let grey = GrayImage::from_raw(width, height, levels)
        .ok_or_else(|| Error::invalid("the picture is damaged: its pixels do not fill it"))?;
    let mut upright = DynamicImage::ImageLuma8(grey);
    upright.apply_orientation(orientation);
    let (width, height) = (upright.width() as usize, upright.height() as usize);
    Picture::new(upright.into_bytes(), width, height)
}

fn too_deep() -> Error {
    Error::limit(format!("the picture would take over {} MB to decode", MOST_DECODED / 1_000_000))
}

fn refusal(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => too_deep(),
        ImageError::Unsupported(cause) => {
            Error::invalid(format!("the picture cannot be read: {cause}"))
        }
        cause => Error::invalid(format!("the picture is damaged: {}", cause.to_string().trim())),
    }
}

/// Whether an end marker follows the first scan. Headers are stepped over, since the thumbnail
/// inside one has an end marker of its own.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut at = 2;
    while let Some(&[0xff, marker, high, low]) = bytes.get(at..at + 4) {
        match marker {
            0xda => break,
            0xff => at += 1,
            _ => at += 2 + usize::from(u16::from_be_bytes([high, low])),
        }
    }
    bytes.get(at..).is_some_and(|scans| scans.windows(2).rev().any(|pair| pair == [0xff, 0xd9]))
}

fn grey_levels(picture: DynamicImage, tone: Tone) -> Vec<u8> {
    let level = |[r, g, b]: [u8; 3]| match tone {
        Tone::Luma => {
            ((77 * u16::from(r) + 150 * u16::from(g) + 29 * u16::from(b) + 128) >> 8) as u8
        }
        Tone::Brightest => r.max(g).max(b),
    };
    match picture {
        DynamicImage::ImageLuma8(grey) => grey.into_raw(),
        DynamicImage::ImageLuma16(grey) => narrowed(&grey),
        opaque if !opaque.color().has_alpha() => {
            opaque.into_rgb8().as_chunks::<3>().0.iter().map(|&rgb| level(rgb)).collect()
        }
        transparent => {
            let rgba = transparent.into_rgba8();
            let inks = rgba.as_chunks::<4>().0.iter().map(|&[r, g, b, a]| (level([r, g, b]), a));
            let dark_ink = inks.clone().any(|(ink, alpha)| alpha >= 128 && ink < LIGHT_INK);
            let light_ink = inks.clone().any(|(_, alpha)| alpha >= 128);
            let page = if light_ink && !dark_ink { 0 } else { 255 };
            let over = |(ink, alpha): (u8, u8)| {
                let alpha = u32::from(alpha);
                ((u32::from(ink) * alpha + page * (255 - alpha) + 127) / 255) as u8
            };
            inks.map(over).collect()
        }
    }
}

/// Sixteen bits to eight. Industrial cameras store 10 or 12 bits unscaled, so unused high bits go.
fn narrowed(levels: &[u16]) -> Vec<u8> {
    let used = levels.iter().fold(0, |bits, level| bits | level);
    let shift = 8u32.saturating_sub(used.leading_zeros());
    levels.iter().map(|level| (level >> shift) as u8).collect()
}
