//! Picture files to upright pixels.
//!
//! `image` applies neither size limits nor EXIF orientation by itself, and it fills the missing part
//! of a truncated JPEG with grey. All three are dealt with here, before any pixel is trusted.

use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use certes_core::{Error, Result};
use image::metadata::Orientation;
use image::{
    DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage,
};

use crate::picture::{Picture, luma};
use crate::size::{MAX_PIXELS, check_size};
use crate::tiff;

/// The most bytes of decoded colour: the largest picture at 8 bits with transparency.
const MAX_DECODED: u64 = 4 * MAX_PIXELS as u64;
/// Decoders may take three times the decoded bytes. Pictures of more than this take turns, so that
/// a batch of them needs little more memory than one.
const LARGE: u64 = 100_000_000;
static LARGE_TURN: Mutex<()> = Mutex::new(());
/// Artwork with no ink darker than this is meant for a dark page.
const LIGHT_INK: u8 = 160;

/// What is kept of a file's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Only their brightness, which takes a quarter of the memory.
    Grey,
    /// The colours too.
    Colour,
}

impl Picture {
    /// Reads a PNG, JPEG, BMP, TIFF, WebP, GIF or PNM file, upright as its EXIF data says.
    ///
    /// Fails on a damaged file, and on one of more than 100 megapixels before decoding it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        load(bytes, Tone::Colour)
    }
}

/// Whether a file that begins with `head` is a picture of a kind that can be read.
pub fn is_picture(head: &[u8]) -> bool {
    match image::guess_format(head) {
        // These signatures are two letters, with which a text may well begin.
        Ok(ImageFormat::Pnm) => head.get(2).is_some_and(u8::is_ascii_whitespace),
        Ok(ImageFormat::Bmp) => head.contains(&0),
        Ok(format) => format.reading_enabled(),
        Err(_) => tiff::is_tiff(head),
    }
}

/// Decodes a picture file of any supported kind.
pub fn load(bytes: &[u8], tone: Tone) -> Result<Picture> {
    let format = if tiff::is_tiff(bytes) {
        Some(ImageFormat::Tiff)
    } else {
        image::guess_format(bytes).ok()
    };
    let format = format.filter(|_| is_picture(bytes)).ok_or_else(|| {
        Error::invalid("expected a PNG, JPEG, BMP, TIFF, WebP, GIF or PNM picture")
    })?;
    if format == ImageFormat::Tiff
        && let Some((decoded, orientation)) = tiff::assemble(bytes)?
    {
        return upright(decoded, orientation, tone);
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(2 * MAX_DECODED);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refusal)?;

    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    if decoder.total_bytes() > MAX_DECODED {
        return Err(too_deep());
    }
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(Error::invalid("the picture is damaged: the JPEG file is cut short"));
    }
    let is_large = decoder.total_bytes() > LARGE;
    let _turn = is_large.then(|| LARGE_TURN.lock().unwrap_or_else(PoisonError::into_inner));
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    upright(DynamicImage::from_decoder(decoder).map_err(refusal)?, orientation, tone)
}

fn upright(decoded: DynamicImage, orientation: Orientation, tone: Tone) -> Result<Picture> {
    let (width, height) = (decoded.width(), decoded.height());
    let decoded = match decoded {
        DynamicImage::ImageRgb16(deep) => {
            RgbImage::from_raw(width, height, narrowed(&deep)).unwrap_or_default().into()
        }
        other => other,
    };
    let upright = match tone {
        Tone::Colour if decoded.color().has_color() => {
            RgbImage::from_raw(width, height, colours(decoded)).map(DynamicImage::from)
        }
        _ => GrayImage::from_raw(width, height, grey_levels(decoded)).map(DynamicImage::from),
    };
    let mut upright = upright
        .ok_or_else(|| Error::invalid("the picture is damaged: its pixels do not fill it"))?;
    upright.apply_orientation(orientation);
    let (width, height) = (upright.width() as usize, upright.height() as usize);
    let make = if upright.color().has_color() { Picture::from_rgb } else { Picture::new };
    make(upright.into_bytes(), width, height)
}

fn too_deep() -> Error {
    Error::limit(format!("the picture would take over {} MB to decode", MAX_DECODED / 1_000_000))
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

fn grey_levels(picture: DynamicImage) -> Vec<u8> {
    match picture {
        DynamicImage::ImageLuma8(grey) => grey.into_raw(),
        DynamicImage::ImageLuma16(grey) => narrowed(&grey),
        opaque if !opaque.color().has_alpha() => grey_of_rgb(&opaque.into_rgb8()),
        transparent => grey_of_rgba(transparent.into_rgba8().as_chunks().0),
    }
}

/// The brightness of rows of pixels that are grey, grey and alpha, RGB or RGBA, as in a file.
pub fn grey_of(bytes: Vec<u8>, width: usize, height: usize) -> Result<Picture> {
    check_size(width, height)?;
    let levels = match bytes.len().checked_div(width * height) {
        Some(2) => {
            let pixels = bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]);
            grey_of_rgba(&pixels.collect::<Vec<_>>())
        }
        Some(3) => grey_of_rgb(&bytes),
        Some(4) => grey_of_rgba(bytes.as_chunks().0),
        _ => bytes,
    };
    Picture::new(levels, width, height)
}

fn grey_of_rgb(bytes: &[u8]) -> Vec<u8> {
    bytes.as_chunks().0.iter().map(|&rgb| luma(rgb)).collect()
}

fn grey_of_rgba(pixels: &[[u8; 4]]) -> Vec<u8> {
    // As whole words, which vectorises. A camera's frames are always opaque.
    let words = pixels.iter().map(|&pixel| u32::from_le_bytes(pixel));
    if words.clone().fold(u32::MAX, |all, word| all & word) >> 24 == 255 {
        return words
            .map(|word| luma([word as u8, (word >> 8) as u8, (word >> 16) as u8]))
            .collect();
    }
    let page = page_for(pixels);
    pixels.iter().map(|&[r, g, b, alpha]| over(luma([r, g, b]), alpha, page)).collect()
}

fn colours(picture: DynamicImage) -> Vec<u8> {
    if !picture.color().has_alpha() {
        return picture.into_rgb8().into_raw();
    }
    let rgba = picture.into_rgba8();
    let pixels = rgba.as_chunks::<4>().0;
    let page = page_for(pixels);
    let laid = pixels.iter().map(|&[r, g, b, alpha]| [r, g, b].map(|ink| over(ink, alpha, page)));
    laid.collect::<Vec<_>>().into_flattened()
}

/// The level of a page on which transparent artwork shows: white, unless all its ink is light.
fn page_for(pixels: &[[u8; 4]]) -> u8 {
    let mut inks = pixels.iter().filter(|pixel| pixel[3] >= 128).peekable();
    let is_light = inks.peek().is_some() && inks.all(|&[r, g, b, _]| luma([r, g, b]) >= LIGHT_INK);
    if is_light { 0 } else { 255 }
}

fn over(ink: u8, alpha: u8, page: u8) -> u8 {
    let [ink, alpha, page] = [ink, alpha, page].map(u32::from);
    ((ink * alpha + page * (255 - alpha) + 127) / 255) as u8
}

/// Sixteen bits to eight. Industrial cameras store 10 or 12 bits unscaled, so unused high bits go.
fn narrowed(levels: &[u16]) -> Vec<u8> {
    let used = levels.iter().fold(0, |bits, level| bits | level);
    let shift = 8u32.saturating_sub(used.leading_zeros());
    levels.iter().map(|level| (level >> shift) as u8).collect()
}
