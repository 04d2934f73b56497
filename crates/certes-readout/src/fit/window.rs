//! The part of a picture that is worked on.

use std::str::FromStr;

use certes_core::{Error, Result};
use certes_vision::{Grey, Point, Rgb};

use super::plane::Plane;

/// A larger picture is shrunk to at most this many pixels. The smallest digits sought are then
/// still about as tall as the probes need.
const WORKING_PIXELS: usize = 1_000_000;

/// A rectangle of a picture, in pixels from its top left corner. As text it is `X,Y,WIDTH,HEIGHT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

impl Crop {
    /// The rectangle with its top left pixel at (`x`, `y`).
    pub fn new(x: usize, y: usize, width: usize, height: usize) -> Self {
        Self { x, y, width, height }
    }

    /// This part of a picture, and where it starts. Fails if it does not lie within the picture.
    pub(crate) fn of(self, picture: Rgb<'_>) -> Result<(Rgb<'_>, Point)> {
        let part = picture.crop(self.x, self.y, self.width, self.height)?;
        Ok((part, Point::new(self.x as f32, self.y as f32)))
    }
}

impl FromStr for Crop {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Result<Vec<usize>, _> =
            text.split(',').map(|number| number.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[x, y, width @ 1..=usize::MAX, height @ 1..=usize::MAX]) => {
                Ok(Self { x, y, width, height })
            }
            _ => Err(Error::invalid(format!(
                "expected a crop as X,Y,WIDTH,HEIGHT in pixels, found `{text}`"
            ))),
        }
    }
}

/// A crop, and how much it is shrunk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    crop: Crop,
    /// The side of the square of pixels that becomes one.
    shrink: usize,
}

impl Window {
    pub(crate) fn new(picture: Grey<'_>, crop: Option<Crop>) -> Self {
        let crop = crop.unwrap_or(Crop::new(0, 0, picture.width(), picture.height()));
        let excess = crop.width as f64 * crop.height as f64 / WORKING_PIXELS as f64;
        Self { crop, shrink: (excess.sqrt().ceil() as usize).max(1) }
    }

    /// The window's light. Fails if the crop does not lie within the picture.
    pub(crate) fn light(&self, picture: Grey<'_>) -> Result<Plane> {
        let Crop { x, y, width, height } = self.crop;
        let part = picture.crop(x, y, width, height)?;
        if self.shrink == 1 {
            return Ok(Plane::from_fn(width, height, |x, y| part.row(y)[x].into()));
        }
        let block = |at: usize, size: usize| at * self.shrink..size.min((at + 1) * self.shrink);
        Ok(Plane::from_fn(width.div_ceil(self.shrink), height.div_ceil(self.shrink), |x, y| {
            let (columns, rows) = (block(x, width), block(y, height));
            let levels = rows.clone().flat_map(|y| &part.row(y)[columns.clone()]);
            levels.map(|&level| u32::from(level)).sum::<u32>() as f32
                / (columns.len() * rows.len()) as f32
        }))
    }

    /// Where a point of the window's light is in the whole picture.
    pub(crate) fn to_picture(self, [x, y]: [f32; 2]) -> Point {
        let scale = self.shrink as f32;
        let [x, y] = [x, y].map(|at| (at + 0.5) * scale - 0.5);
        Point::new(self.crop.x as f32 + x, self.crop.y as f32 + y)
    }
}
