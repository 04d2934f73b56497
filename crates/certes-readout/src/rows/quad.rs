//! Where a row lies in a picture, and cutting a straight strip along it.

use certes_vision::{NormalEquations, Point, Rgb, Sampler};

use super::network::Planes;

/// The most that a row's height is taken to change from its middle to an end, as a share.
const MAX_TAPER: f32 = 0.25;

/// The box around a row of digits, whose sides lean as the digits do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quad {
    /// The middles of its left and right sides.
    ends: [Point; 2],
    /// Each of those sides, from top to bottom.
    sides: [Point; 2],
}

/// Something that stands in a row: a character, or a place where the finder saw one.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) centre: Point,
    pub(super) height: f32,
    pub(super) width: f32,
    pub(super) weight: f32,
}

impl Quad {
    /// From corners that run clockwise from the top left, as the row is read.
    pub(crate) fn from_corners([a, b, c, d]: [Point; 4]) -> Self {
        Self { ends: [(a + d) * 0.5, (b + c) * 0.5], sides: [d - a, c - b] }
    }

    /// The box that best holds `members`, which run roughly towards `along` and lean by `slant`.
    pub(super) fn around(members: &[Member], along: Point, slant: f32) -> Self {
        let total: f32 = members.iter().map(|member| member.weight).sum();
        let weighed = |sum: Point, member: &Member| sum + member.centre * (member.weight / total);
        let centre = members.iter().fold(Point::default(), weighed);
        let height: f32 = members.iter().map(|it| it.height * it.weight / total).sum();
        // The slope of some measure along the row. A short row says little, and keeps what it had.
        let slope = |measure: &dyn Fn(&Member) -> f32, stiffness: f32| {
            let mut line = NormalEquations::<1>::default();
            line.pull(0, 0.0, stiffness * height * height);
            for member in members {
                let weight = (member.weight / total).sqrt();
                line.add(&[weight * (member.centre - centre).dot(along)], weight * measure(member));
            }
            line.solve()[0]
        };
        let turn = slope(&|member| (member.centre - centre).dot(along.perpendicular()), 0.08);
        let taper = slope(&|member| member.height / height - 1.0, 0.4);
        let along = (along + along.perpendicular() * turn) * (1.0 / turn.hypot(1.0));
        let down = along.perpendicular() - along * slant;
        let reaches = [-1.0, 1.0].map(|side: f32| {
            let edge = |it: &Member| side * (it.centre - centre).dot(along) + it.width / 2.0;
            side * members.iter().map(edge).fold(f32::MIN, f32::max)
        });
        let side =
            |reach: f32| down * (height * (1.0 + (taper * reach).clamp(-MAX_TAPER, MAX_TAPER)));
        Self { ends: reaches.map(|reach| centre + along * reach), sides: reaches.map(side) }
    }

    /// Clockwise from the top left, as the row is read.
    pub(crate) fn corners(&self) -> [Point; 4] {
        [(0, -0.5), (1, -0.5), (1, 0.5), (0, 0.5)]
            .map(|(end, v)| self.ends[end] + self.sides[end] * v)
    }

    pub(crate) fn centre(&self) -> Point {
        (self.ends[0] + self.ends[1]) * 0.5
    }

    pub(crate) fn length(&self) -> f32 {
        (self.ends[1] - self.ends[0]).length()
    }

    /// The unit vector in the direction of reading.
    pub(crate) fn along(&self) -> Point {
        (self.ends[1] - self.ends[0]) * (1.0 / self.length())
    }

    /// The mean height of the digits.
    pub(crate) fn height(&self) -> f32 {
        (self.sides[0] + self.sides[1]).dot(self.along().perpendicular()) / 2.0
    }

    /// Whether a point lies within the box, when that is widened by `margin` heights.
    pub(crate) fn contains(&self, point: Point, margin: f32) -> bool {
        let (offset, along, height) = (point - self.centre(), self.along(), self.height());
        offset.dot(along).abs() < self.length() / 2.0 + margin * height
            && offset.dot(along.perpendicular()).abs() < (0.5 + margin) * height
    }

    /// The same box, read upside down.
    pub(super) fn turned(&self) -> Self {
        let [a, b, c, d] = self.corners();
        Self::from_corners([c, d, a, b])
    }
}

/// One way to cut a strip along a row.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    /// The height of the strip, in pixels.
    pub(crate) height: usize,
    /// The pixels that the height of a digit takes, along the strip and across it.
    pub(crate) scale: [f32; 2],
    /// How far the strip runs past each end of the row, in heights.
    pub(crate) margin: f32,
    /// How far the digits are left leaning.
    pub(crate) slant: f32,
}

/// A straight strip along a row, and the way back from it to the picture.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    quad: Quad,
    framing: Framing,
    pub(crate) width: usize,
}

impl Strip {
    pub(crate) fn new(quad: Quad, framing: Framing) -> Self {
        let length = (quad.length() / quad.height() + 2.0 * framing.margin) * framing.scale[0];
        Self { quad, framing, width: (length as usize).next_multiple_of(8) }
    }

    /// The middle of column `x`, counted from the strip's edge, and the step down it.
    fn column(&self, x: f32) -> (Point, Point) {
        let (Quad { sides, .. }, Framing { scale, slant, .. }) = (self.quad, self.framing);
        let (along, height) = (self.quad.along(), self.quad.height());
        let reach = (x - self.width as f32 / 2.0) / scale[0] * height;
        let share = (reach / self.quad.length()).clamp(-0.6, 0.6) + 0.5;
        let side = sides[0] + (sides[1] - sides[0]) * share + along * (slant * height);
        (self.quad.centre() + along * reach, side * (1.0 / scale[1]))
    }

    /// Where a point is in the picture: `x` from the strip's left edge, `y` below its middle.
    pub(super) fn to_picture(self, x: f32, y: f32) -> Point {
        let (middle, down) = self.column(x);
        middle + down * y
    }

    /// The strip's red, green and blue. Each pixel is the mean of up to nine samples, which is what
    /// lifts a dim display out of the noise. Beyond the picture its edge continues.
    pub(crate) fn cut(&self, picture: Rgb<'_>) -> Planes {
        let (width, height) = (self.width, self.framing.height);
        let shrink = self.quad.height() / self.framing.scale[1];
        let samples = ((0.4 + 0.8 * shrink) as usize).clamp(1, 3);
        let (part, weight) = (1.0 / samples as f32, 1.0 / (samples * samples) as f32);
        let mut values = vec![0.0; 3 * width * height];
        let mut line = vec![0.0; height * samples];
        for index in 0..width * samples {
            let (middle, down) = self.column((index as f32 + 0.5) * part);
            let first = middle + down * ((part - height as f32) / 2.0);
            for (channel, plane) in
                Sampler::channels(picture).iter().zip(values.chunks_mut(width * height))
            {
                channel.line(first, down * part, &mut line);
                let column = plane[index / samples..].iter_mut().step_by(width);
                for (value, levels) in column.zip(line.chunks_exact(samples)) {
                    *value += weight * levels.iter().sum::<f32>();
                }
            }
        }
        Planes { width, height, values }
    }
}
