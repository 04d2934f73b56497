//! Borrowed pixels, grey and in colour.

use certes_core::{Error, Result};

use crate::sampler::Sampler;
use crate::size::check_size;

/// Borrowed grey pixels, such as the luma plane of a camera frame. It is never empty.
#[derive(Clone, Copy, Debug)]
pub struct Grey<'a> {
    pixels: &'a [u8],
    width: usize,
    height: usize,
    stride: usize,
}

impl<'a> Grey<'a> {
    /// Rows whose size has been checked already.
    #[inline]
    pub(crate) fn packed(pixels: &'a [u8], width: usize, height: usize) -> Self {
        Self { pixels, width, height, stride: width }
    }

    /// Borrows exactly `width * height` pixels, row by row from the top.
    pub fn new(pixels: &'a [u8], width: usize, height: usize) -> Result<Self> {
        let grey = Self::with_stride(pixels, width, height, width)?;
        if pixels.len() != width * height {
            return Err(wrong_length(pixels, width, height, "grey"));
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
            return Err(wrong_length(pixels, width, height, "grey"));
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
        check_crop([x, y, width, height], [self.width, self.height])?;
        Ok(Self { pixels: &self.pixels[y * self.stride + x..], width, height, stride: self.stride })
    }
}

impl Grey<'_> {
    /// The level at (`x`, `y`) by bilinear interpolation. Whole numbers are the centres of pixels,
    /// and outside the picture its edge continues.
    #[inline]
    pub fn sample(&self, x: f32, y: f32) -> f32 {
        Sampler::from(*self).at(x, y)
    }
}

impl<'a> From<Grey<'a>> for Sampler<'a, u8> {
    #[inline]
    fn from(grey: Grey<'a>) -> Self {
        Self::strided(grey.pixels, [grey.width, grey.height], grey.stride, 1)
    }
}

/// Borrowed pixels as red, green and blue. It is never empty. A [`Grey`] converts to one without a
/// copy, and then has three equal channels.
#[derive(Clone, Copy, Debug)]
pub struct Rgb<'a> {
    bytes: &'a [u8],
    width: usize,
    height: usize,
    stride: usize,
    /// Bytes to a pixel: 3, or 1 for a grey picture.
    step: usize,
}

impl<'a> Rgb<'a> {
    /// Rows whose size has been checked already.
    #[inline]
    pub(crate) fn packed(bytes: &'a [u8], width: usize, height: usize) -> Self {
        Self { bytes, width, height, stride: 3 * width, step: 3 }
    }

    /// Borrows exactly `width * height` pixels of three bytes, row by row from the top.
    pub fn new(bytes: &'a [u8], width: usize, height: usize) -> Result<Self> {
        check_size(width, height)?;
        if bytes.len() != 3 * width * height {
            return Err(wrong_length(bytes, width, height, "RGB"));
        }
        Ok(Self::packed(bytes, width, height))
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
    pub fn row(&self, y: usize) -> impl ExactSizeIterator<Item = [u8; 3]> + Clone + use<'a> {
        assert!(y < self.height);
        let bytes = &self.bytes[y * self.stride..][..self.width * self.step];
        bytes.chunks_exact(self.step).map(|it| [it[0], it[it.len() / 2], it[it.len() - 1]])
    }

    /// The rectangle with its top left pixel at (`x`, `y`), which must lie within the picture.
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Result<Self> {
        check_crop([x, y, width, height], [self.width, self.height])?;
        Ok(Self { bytes: &self.bytes[y * self.stride + x * self.step..], width, height, ..*self })
    }

    /// The colour at (`x`, `y`), interpolated as by [`Grey::sample`].
    #[inline]
    pub fn sample(&self, x: f32, y: f32) -> [f32; 3] {
        Sampler::channels(*self).map(|channel| channel.at(x, y))
    }
}

impl<'a> Sampler<'a, u8> {
    /// One sampler each for red, green and blue.
    #[inline]
    pub fn channels(picture: Rgb<'a>) -> [Self; 3] {
        let Rgb { bytes, width, height, stride, step } = picture;
        [0, step / 2, step - 1].map(|at| Self::strided(&bytes[at..], [width, height], stride, step))
    }
}

impl<'a> From<Grey<'a>> for Rgb<'a> {
    #[inline]
    fn from(Grey { pixels, width, height, stride }: Grey<'a>) -> Self {
        Self { bytes: pixels, width, height, stride, step: 1 }
    }
}

fn check_crop([x, y, width, height]: [usize; 4], [across, down]: [usize; 2]) -> Result<()> {
    check_size(width, height)?;
    if x.saturating_add(width) > across || y.saturating_add(height) > down {
        return Err(Error::invalid(format!(
            "a {width}x{height} crop at {x},{y} does not fit in the {across}x{down} picture"
        )));
    }
    Ok(())
}

fn wrong_length(bytes: &[u8], width: usize, height: usize, kind: &str) -> Error {
    Error::invalid(format!("{} bytes do not make a {width}x{height} {kind} picture", bytes.len()))
}
