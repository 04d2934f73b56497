//! Where bars lie in the picture.

use certes_vision::{Grey, Point, Sampler};

use super::numeric::{mean, rounded};

/// The blank modules between two sets of like bars that make them two symbols. Less is a scratch.
const MAX_SCRATCH: usize = 3;
/// The share of a symbol's contrast under which a row is blank.
const BLANK: f32 = 0.12;

/// A convex quadrilateral in the picture, clockwise from the top of the first bar.
#[derive(Clone, Copy)]
pub(super) struct Outline(pub [Point; 4]);

impl Outline {
    pub(super) fn centre(&self) -> Point {
        (self.0[0] + self.0[1] + self.0[2] + self.0[3]) * 0.25
    }

    pub(super) fn contains(&self, point: Point) -> bool {
        (0..4).all(|i| {
            (self.0[(i + 1) % 4] - self.0[i]).perpendicular().dot(point - self.0[i]) >= 0.0
        })
    }

    /// From the middle of one end to the middle of the other.
    fn axis(&self) -> Point {
        (self.0[1] + self.0[2] - self.0[0] - self.0[3]) * 0.5
    }

    pub(super) fn length(&self) -> f32 {
        self.axis().length()
    }

    pub(super) fn rounded(&self) -> [[f32; 2]; 4] {
        self.0.map(|corner| [corner.x, corner.y].map(|value| rounded(value, 10.0)))
    }

    /// The outline of both, if `other` is more of the same bars: in line with these, with no blank
    /// between. Glare, a fold or a stain can part a symbol so, and each part is then read.
    pub(super) fn joined(&self, other: &Self, module: f32, picture: Grey<'_>) -> Option<Self> {
        let (axis, offset) = (self.axis(), other.centre() - self.centre());
        let square = axis.dot(axis);
        if offset.dot(axis).abs() > 0.25 * square || axis.dot(other.axis()) < 0.7 * square {
            return None;
        }
        let below = |point: Point| point.dot(axis.perpendicular());
        let (upper, lower) =
            if below(offset) > 0.0 { (self.0, other.0) } else { (other.0, self.0) };
        let between = |a: Point, b: Point, share: f32| a + (b - a) * share;
        let mut row = vec![0.0; ((self.length() / module) as usize).clamp(16, 256)];
        let mut contrast = |from: [Point; 2], to: [Point; 2], share: f32| {
            let [first, last] = [0, 1].map(|end| between(from[end], to[end], share));
            Sampler::from(picture).line(
                first,
                (last - first) * (row.len() as f32).recip(),
                &mut row,
            );
            // Differences between near samples leave out glare and shade.
            mean(row.windows(3).map(|near| (near[2] - near[0]).abs()))
        };
        let least = BLANK * contrast([upper[0], upper[1]], [upper[3], upper[2]], 0.5);
        let (from, to) = ([upper[3], upper[2]], [lower[0], lower[1]]);
        let gap = below(to[0] + to[1] - from[0] - from[1]) / 2.0 / self.length();
        let (rows, mut blanks) = ((gap / module) as usize, 0);
        for i in 0..rows {
            blanks = if contrast(from, to, (i as f32 + 0.5) / rows as f32) < least {
                blanks + 1
            } else {
                0
            };
            if blanks >= MAX_SCRATCH {
                return None;
            }
        }
        let outer = |corner: usize, sign: f32| {
            if sign * below(upper[corner] - lower[corner]) > 0.0 {
                upper[corner]
            } else {
                lower[corner]
            }
        };
        Some(Self([outer(0, -1.0), outer(1, -1.0), outer(2, 1.0), outer(3, 1.0)]))
    }
}
