//! Coloured marks on a copy of a picture.

use image::ExtendedColorType;

use crate::geometry::Point;
use crate::png::png;
use crate::view::Rgb;

/// The colours of marks, from the Okabe-Ito palette, which colour-blind readers can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Something read with confidence.
    Green,
    /// Something doubtful.
    Orange,
    /// Outlines and guides.
    Blue,
    /// Something wrong.
    Red,
    /// Writing on a label.
    Black,
    /// A label, or writing on a colour.
    White,
}

impl Ink {
    fn rgb(self) -> [u8; 3] {
        match self {
            Self::Green => [0, 158, 115],
            Self::Orange => [230, 159, 0],
            Self::Blue => [86, 180, 233],
            Self::Red => [213, 94, 0],
            Self::Black => [0; 3],
            Self::White => [255; 3],
        }
    }
}

/// A picture being drawn on. Marks are clipped to it.
#[derive(Clone, Debug)]
pub struct Annotation {
    pixels: Vec<[u8; 3]>,
    width: usize,
    height: usize,
}

impl Annotation {
    /// Starts from a copy of `picture`, grey or in colour.
    pub fn over<'a>(picture: impl Into<Rgb<'a>>) -> Self {
        let picture = picture.into();
        let pixels = (0..picture.height()).flat_map(|y| picture.row(y)).collect();
        Self { pixels, width: picture.width(), height: picture.height() }
    }

    /// A filled disc.
    pub fn dot(&mut self, centre: Point, radius: f32, ink: Ink) {
        self.line(centre, centre, 2.0 * radius, ink);
    }

    /// The outline through `corners`, closed.
    pub fn polygon(&mut self, corners: &[Point], thickness: f32, ink: Ink) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, thickness, ink);
        }
    }

    /// A straight stroke with round ends and smooth edges.
    pub fn line(&mut self, from: Point, to: Point, thickness: f32, ink: Ink) {
        let reach = thickness / 2.0 + 0.5;
        let span = |a: f32, b: f32, size: usize| {
            (a.min(b) - reach) as usize..((a.max(b) + reach + 1.0) as usize).min(size)
        };
        let stroke = to - from;
        for y in span(from.y, to.y, self.height) {
            for x in span(from.x, to.x, self.width) {
                let offset = Point::new(x as f32, y as f32) - from;
                let along = (offset.dot(stroke) / stroke.dot(stroke).max(1e-6)).clamp(0.0, 1.0);
                let cover = (reach - (offset - stroke * along).length()).min(1.0);
                if cover > 0.0 {
                    for (old, new) in self.pixels[y * self.width + x].iter_mut().zip(ink.rgb()) {
                        *old = (f32::from(*old) * (1.0 - cover) + f32::from(new) * cover) as u8;
                    }
                }
            }
        }
    }

    /// The marked picture as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        png(self.pixels.as_flattened(), self.width, self.height, ExtendedColorType::Rgb8)
    }
}
