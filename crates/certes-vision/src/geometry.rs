//! Points in a picture, and the perspective map between a flat object and its photograph.

use std::ops::{Add, Mul, Sub};

/// A position or a direction, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

impl Point {
    /// The point (`x`, `y`).
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The unit vector `angle` radians clockwise from rightwards.
    #[inline]
    pub fn towards(angle: f32) -> Self {
        Self::new(angle.cos(), angle.sin())
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// This vector turned a quarter clockwise, so that rightwards becomes downwards.
    #[inline]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A perspective map of the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Homography([[f32; 3]; 3]);

impl Homography {
    /// The map that takes (0, 0), (1, 0), (1, 1) and (0, 1) to `corners`, unless they are flat.
    pub fn from_unit_square([p0, p1, p2, p3]: [Point; 4]) -> Option<Self> {
        // The third corner gives two linear equations in the two perspective terms.
        let (side1, side3, skew) = (p1 - p2, p3 - p2, p0 - p1 + p2 - p3);
        let area = side1.perpendicular().dot(side3);
        let g = skew.perpendicular().dot(side3) / area;
        let h = side1.perpendicular().dot(skew) / area;
        let (u, v) = (p1 * (1.0 + g) - p0, p3 * (1.0 + h) - p0);
        (g.is_finite() && h.is_finite()).then_some(Self([
            [u.x, v.x, p0.x],
            [u.y, v.y, p0.y],
            [g, h, 1.0],
        ]))
    }

    /// Where `point` goes.
    #[inline]
    pub fn map(&self, point: Point) -> Point {
        let [x, y, w] = self.0.map(|[a, b, c]| a * point.x + b * point.y + c);
        Point::new(x, y) * w.recip()
    }

    /// The map back. The adjugate serves, since a homography is the same at any scale.
    pub fn inverse(&self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor = |r: usize, c: usize| {
            at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1)
        };
        Self([0, 1, 2].map(|row| [0, 1, 2].map(|column| cofactor(column, row))))
    }
}
