//! Grey pixels, owned and borrowed.

use certes_core::{Error, Result};

use crate::annotation::png;
use crate::load::{Tone, check_size, load};

/// A grey picture that owns its pixels: 0 is black and 255 is white.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pixels: Vec<u8>,
    width: usize,
    height: usize,
}

impl Picture {
    /// Reads a PNG, JPEG, BMP, TIFF, WebP, GIF or PNM file, upright as its EXIF data says.
    ///
    /// Fails on a damaged file, and on one of more than 100 megapixels before decoding it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        load(bytes, Tone::Luma)
    }

    /// Takes `width * height` pixels, row by row from the top.
    pub fn new(pixels: Vec<u8>, width: usize, height: usize) -> Result<Self> {
        Grey::new(&pixels, width, height)?;
        Ok(Self { pixels, width, height })
    }

    /// Borrows the pixels, which is what the readers take.
    #[inline]
    pub fn grey(&self) -> Grey<'_> {
        Grey { pixels: &self.pixels, width: self.width, height: self.height, stride: self.width }
    }

    /// The picture as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        png(&self.pixels, self.width, self.height, image::ExtendedColorType::L8)
    }
}

/// Borrowed grey pixels, such as the luma plane of a camera frame. It is never empty.
#[derive(Clone, Copy, Debug)]
pub struct Grey<'a> {
    pixels: &'a [u8],
    width: usize,
    height: usize,
    stride: usize,
}

impl<'a> Grey<'a> {
    /// Borrows exactly `width * height` pixels, row by row from the top.
    pub fn new(pixels: &'a [u8], width: usize, height: usize) -> Result<Self> {
        let grey = Self::with_stride(pixels, width, height, width)?;
        if pixels.len() != width * height {
            return Err(wrong_length(pixels, width, height));
        }
        Ok(grey)
    }

    /// Borrows rows that start `stride` bytes apart.
    pub fn with_stride(
        pixels: &'a [u8],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self> {
        check_size(width, height)?;
        let needed = stride.saturating_mul(height - 1).saturating_add(width);
        if stride < width || pixels.len() < needed {
            return Err(wrong_length(pixels, width, height));
        }
        Ok(Self { pixels, width, height, stride })
    }

    /// Pixels in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The pixels of row `y`. Panics unless `y` is less than the height.
    #[inline]
    pub fn row(&self, y: usize) -> &'a [u8] {
        assert!(y < self.height);
        &self.pixels[y * self.stride..][..self.width]
    }

    /// The rectangle with its top left pixel at (`x`, `y`), which must lie within the picture.
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Result<Self> {
        check_size(width, height)?;
        if x.saturating_add(width) > self.width || y.saturating_add(height) > self.height {
            return Err(Error::invalid(format!(
                "a {width}x{height} crop at {x},{y} does not fit in the {}x{} picture",
                self.width, self.height
            )));
        }
        Ok(Self { pixels: &self.pixels[y * self.stride + x..], width, height, stride: self.stride })
    }
}

/// The side of a picture that the readers use. It is not promised to users.
#[doc(hidden)]
impl Grey<'_> {
    /// The level at (`x`, `y`) by bilinear interpolation. Outside the picture, its edge continues.
    #[inline]
    pub fn sample(&self, x: f32, y: f32) -> f32 {
        let split = |at: f32, size: usize| {
            let low = (at as u32 as usize).min(size - 1);
            (low, (low + 1).min(size - 1), (at - low as u32 as f32).clamp(0.0, 1.0))
        };
        let (left, right, across) = split(x, self.width);
        let (top, bottom, down) = split(y, self.height);
        let along = |y: usize| {
            let level = |x: usize| f32::from(self.pixels[y * self.stride + x]);
            level(left) + (level(right) - level(left)) * across
        };
        let upper = along(top);
        upper + (along(bottom) - upper) * down
    }

    /// The picture at half the size, each pixel the mean of four; `None` if a side is one pixel.
    ///
    /// Position `p` in the result is position `2p + 0.5` here.
    pub fn halved(&self) -> Option<Picture> {
        let (width, height) = (self.width / 2, self.height / 2);
        if width == 0 || height == 0 {
            return None;
        }
        let mut pixels = Vec::with_capacity(width * height);
        let sum = |&[a, b]: &[u8; 2]| u16::from(a) + u16::from(b);
        for y in 0..height {
            let [upper, lower] = [2 * y, 2 * y + 1].map(|y| self.row(y).as_chunks::<2>().0);
            pixels.extend(upper.iter().zip(lower).map(|(a, b)| ((sum(a) + sum(b) + 2) / 4) as u8));
        }
        Some(Picture { pixels, width, height })
    }
}

fn wrong_length(pixels: &[u8], width: usize, height: usize) -> Error {
    Error::invalid(format!("{} bytes do not make a {width}x{height} grey picture", pixels.len()))
}
