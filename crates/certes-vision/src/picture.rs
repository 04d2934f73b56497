//! A picture that owns its pixels.

use certes_core::Result;

use crate::png::png;
use crate::view::{Grey, Rgb};

/// A picture that owns its pixels: grey levels, where 0 is black and 255 is white, and its colours
/// if it has any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pixels: Vec<u8>,
    /// Three bytes to a pixel; empty in a grey picture.
    colour: Vec<u8>,
    width: usize,
    height: usize,
}

/// Brightness as the eye and JPEG weigh it.
#[inline]
pub(crate) fn luma([r, g, b]: [u8; 3]) -> u8 {
    ((77 * u16::from(r) + 150 * u16::from(g) + 29 * u16::from(b) + 128) >> 8) as u8
}

impl Picture {
    /// Takes `width * height` grey pixels, row by row from the top.
    pub fn new(pixels: Vec<u8>, width: usize, height: usize) -> Result<Self> {
        Grey::new(&pixels, width, height)?;
        Ok(Self { pixels, colour: Vec::new(), width, height })
    }

    /// Takes `width * height` pixels of three bytes (red, green, blue), row by row from the top.
    pub fn from_rgb(bytes: Vec<u8>, width: usize, height: usize) -> Result<Self> {
        Rgb::new(&bytes, width, height)?;
        let colours = bytes.as_chunks::<3>().0;
        let pixels = colours.iter().map(|&rgb| luma(rgb)).collect();
        let is_grey = colours.iter().all(|&[r, g, b]| r == g && g == b);
        Ok(Self { pixels, colour: if is_grey { Vec::new() } else { bytes }, width, height })
    }

    /// Borrows the grey levels.
    #[inline]
    pub fn grey(&self) -> Grey<'_> {
        Grey::packed(&self.pixels, self.width, self.height)
    }

    /// Borrows the colours. Those of a grey picture have three equal channels.
    #[inline]
    pub fn rgb(&self) -> Rgb<'_> {
        if self.colour.is_empty() {
            return self.grey().into();
        }
        Rgb::packed(&self.colour, self.width, self.height)
    }

    /// The grey levels as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        png(&self.pixels, self.width, self.height, image::ExtendedColorType::L8)
    }
}

impl Grey<'_> {
    /// The picture at half the size, each pixel the mean of four; `None` if a side is one pixel.
    ///
    /// Position `p` in the result is position `2p + 0.5` here.
    pub fn halved(&self) -> Option<Picture> {
        let (width, height) = (self.width() / 2, self.height() / 2);
        if width == 0 || height == 0 {
            return None;
        }
        let mut pixels = Vec::with_capacity(width * height);
        let sum = |&[a, b]: &[u8; 2]| u16::from(a) + u16::from(b);
        for y in 0..height {
            let [upper, lower] = [2 * y, 2 * y + 1].map(|y| self.row(y).as_chunks::<2>().0);
            pixels.extend(upper.iter().zip(lower).map(|(a, b)| ((sum(a) + sum(b) + 2) / 4) as u8));
        }
        Some(Picture { pixels, colour: Vec::new(), width, height })
    }
}
