//! Convex polygons on the face of a device, and the view that takes them to pixels.
//!
//! The unit on the face is the height of the main row's digits; `y` runs down.

use std::f32::consts::TAU;

/// `[x, y]`.
pub(super) type Point = [f32; 2];

/// A convex polygon.
#[derive(Clone)]
pub(super) struct Shape(pub(super) Vec<Point>);

impl Shape {
    pub(super) fn rectangle([left, top, right, bottom]: [f32; 4]) -> Self {
        Self(vec![[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    /// A rectangle with its corners cut off by `cut`.
    pub(super) fn chamfered([left, top, right, bottom]: [f32; 4], cut: f32) -> Self {
        let cut = cut.min(0.45 * (right - left)).min(0.45 * (bottom - top));
        Self(vec![
            [left + cut, top],
            [right - cut, top],
            [right, top + cut],
            [right, bottom - cut],
            [right - cut, bottom],
            [left + cut, bottom],
            [left, bottom - cut],
            [left, top + cut],
        ])
    }

    pub(super) fn regular([x, y]: Point, radius: f32, sides: usize, turn: f32) -> Self {
        let corner = |index| (turn + TAU * index as f32 / sides as f32).sin_cos();
        Self((0..sides).map(corner).map(|(s, c)| [x + radius * c, y + radius * s]).collect())
    }

    pub(super) fn disc(centre: Point, radius: f32) -> Self {
        Self::regular(centre, radius, 10, 0.0)
    }

    pub(super) fn line([x0, y0]: Point, [x1, y1]: Point, thickness: f32) -> Self {
        let scale = 0.5 * thickness / (x1 - x0).hypot(y1 - y0).max(1e-6);
        let (dx, dy) = ((y0 - y1) * scale, (x1 - x0) * scale);
        Self(vec![[x0 - dx, y0 - dy], [x1 - dx, y1 - dy], [x1 + dx, y1 + dy], [x0 + dx, y0 + dy]])
    }

    /// The part that lies at least `margin` from `through`, in the direction `towards`.
    pub(super) fn cut(self, through: Point, towards: Point, margin: f32) -> Self {
        let length = towards[0].hypot(towards[1]);
        let depth = |[x, y]: Point| {
            ((x - through[0]) * towards[0] + (y - through[1]) * towards[1]) / length - margin
        };
        let mut kept = Vec::with_capacity(self.0.len() + 1);
        for (&from, &to) in self.0.iter().zip(self.0.iter().cycle().skip(1)) {
            let (near, far) = (depth(from), depth(to));
            if near >= 0.0 {
                kept.push(from);
            }
            if (near >= 0.0) != (far >= 0.0) {
                let share = near / (near - far);
                kept.push([0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])));
            }
        }
        Self(kept)
    }

    pub(super) fn map(&self, change: impl Fn(Point) -> Point) -> Self {
        Self(self.0.iter().copied().map(change).collect())
    }
}

/// Where the camera stands.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// The pixel at which the face's origin is seen.
    pub(super) centre: Point,
    /// Pixels to the unit.
    pub(super) scale: f32,
    /// Radians, clockwise.
    pub(super) tilt: f32,
    pub(super) shear: f32,
    /// How much wider everything looks than it is.
    pub(super) stretch: f32,
    /// How fast the face recedes along each axis.
    pub(super) recession: Point,
}

impl View {
    pub(super) fn pixel(&self, [x, y]: Point) -> Point {
        let depth = (1.0 + self.recession[0] * x + self.recession[1] * y).max(0.3);
        let [x, y] = [x * self.stretch - self.shear * y, y].map(|along| along * self.scale / depth);
        let (sin, cos) = self.tilt.sin_cos();
        [self.centre[0] + cos * x - sin * y, self.centre[1] + sin * x + cos * y]
    }

    pub(super) fn shape(&self, shape: &Shape) -> Shape {
        shape.map(|point| self.pixel(point))
    }
}
