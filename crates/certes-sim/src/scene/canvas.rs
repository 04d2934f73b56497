//! Planes of pixels, and painting on them. Pixel `(0, 0)` covers the square from 0 to 1.

use super::dice::{Colour, Dice};
use super::shape::Shape;

/// A width and a height in pixels.
pub(super) type Size = [usize; 2];

/// Calls `paint` with the index of each pixel that `shape` touches, and the share covered. The edge
/// is `softness` pixels wide.
pub(super) fn cover(size: Size, shape: &Shape, softness: f32, mut paint: impl FnMut(usize, f32)) {
    let corners = &shape.0;
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    let area: f32 = sides().map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum();
    let span = |axis: usize| {
        let along = corners.iter().map(|corner| corner[axis]);
        let low = along.clone().fold(f32::MAX, f32::min) - softness / 2.0;
        let high = along.fold(f32::MIN, f32::max) + softness / 2.0;
        (low as usize).min(size[axis])..(high.ceil() as usize).min(size[axis])
    };
    let (columns, rows) = (span(0), span(1));
    if area.abs() < 1e-4 || columns.is_empty() || rows.is_empty() {
        return;
    }
    // Each side as the coverage `a x + b y + c` that it alone would allow.
    let edges: Vec<[f32; 3]> = sides()
        .filter_map(|(from, to)| {
            let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
            let length = (dx * dx + dy * dy).sqrt();
            let scale = area.signum() / (length * softness);
            let (a, b) = (-dy * scale, dx * scale);
            (length > 1e-3).then_some([a, b, 0.5 + a * (0.5 - from[0]) + b * (0.5 - from[1])])
        })
        .collect();
    let xs: Vec<f32> = columns.clone().map(|x| x as f32).collect();
    let mut shares = vec![0.0; xs.len()];
    for y in rows {
        shares.fill(1.0);
        for [a, b, c] in &edges {
            let start = b * y as f32 + c;
            for (share, x) in shares.iter_mut().zip(&xs) {
                let allowed = a * x + start;
                *share = if allowed < *share { allowed } else { *share };
            }
        }
        for (x, &share) in columns.clone().zip(&shares).filter(|(_, share)| **share > 0.0) {
            paint(y * size[0] + x, share);
        }
    }
}

/// One number for each pixel.
#[derive(Clone)]
pub(super) struct Plane {
    pub(super) size: Size,
    pub(super) values: Vec<f32>,
}

impl Plane {
    pub(super) fn new(size: Size, value: f32) -> Self {
        Self { size, values: vec![value; size[0] * size[1]] }
    }

    /// Smooth noise from 0 to 1, whose blobs are about `grain` pixels wide and high.
    pub(super) fn clouds(size: Size, grain: [f32; 2], dice: &mut Dice) -> Self {
        let [across, down] = [0, 1].map(|axis| {
            let start = dice.uniform(0.0, 1.0);
            let place = |index| {
                let at = start + index as f32 / grain[axis];
                let part = at - (at as usize) as f32;
                (at as usize, part * part * (3.0 - 2.0 * part))
            };
            (0..size[axis]).map(place).collect::<Vec<_>>()
        });
        let mut line = || {
            let knots: Vec<f32> =
                (0..across[size[0] - 1].0 + 2).map(|_| dice.uniform(0.0, 1.0)).collect();
            let between = |&(at, part): &(usize, f32)| mix(knots[at], knots[at + 1], part);
            across.iter().map(between).collect::<Vec<_>>()
        };
        let lines: Vec<_> = (0..down[size[1] - 1].0 + 2).map(|_| line()).collect();
        let mut values = Vec::with_capacity(size[0] * size[1]);
        for &(at, part) in &down {
            values.extend(lines[at].iter().zip(&lines[at + 1]).map(|(&a, &b)| mix(a, b, part)));
        }
        Self { size, values }
    }

    pub(super) fn add(&mut self, shape: &Shape, softness: f32, amount: f32) {
        cover(self.size, shape, softness, |pixel, share| self.values[pixel] += amount * share);
    }

    pub(super) fn change(&mut self, change: impl Fn(f32) -> f32) {
        self.values.iter_mut().for_each(|value| *value = change(*value));
    }

    pub(super) fn combine(&mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) {
        for (value, &other) in self.values.iter_mut().zip(&other.values) {
            *value = combine(*value, other);
        }
    }

    /// The weighted sum of copies of the plane, each moved by `[x, y]`. Edges are repeated.
    pub(super) fn filtered(&self, taps: &[([isize; 2], f32)]) -> Self {
        let [width, height] = self.size;
        let pad = taps.iter().map(|([dx, _], _)| dx.unsigned_abs()).max().unwrap_or(0);
        let mut padded = Vec::with_capacity((width + 2 * pad) * height);
        for row in self.values.chunks(width) {
            padded.extend(std::iter::repeat_n(row[0], pad));
            padded.extend(row);
            padded.extend(std::iter::repeat_n(row[width - 1], pad));
        }
        let mut sum = Self::new(self.size, 0.0);
        for (y, row) in sum.values.chunks_mut(width).enumerate() {
            for &([dx, dy], weight) in taps {
                let from = y.saturating_add_signed(dy).min(height - 1) * (width + 2 * pad);
                let source = &padded[from + pad.saturating_add_signed(dx)..];
                row.iter_mut().zip(source).for_each(|(value, source)| *value += weight * source);
            }
        }
        sum
    }

    /// The plane as it is after being made `factor` times smaller and enlarged again.
    pub(super) fn coarsened(&self, factor: f32) -> Self {
        let small = self.size.map(|side| ((side as f32 / factor) as usize).max(2));
        self.blurred(0.3 * factor).resized(small).resized(self.size)
    }

    fn resized(&self, size: Size) -> Self {
        let [across, down] = [0, 1].map(|axis| {
            let (step, last) = (self.size[axis] as f32 / size[axis] as f32, self.size[axis] - 2);
            let place = |index| {
                let at = ((index as f32 + 0.5) * step - 0.5).max(0.0);
                ((at as usize).min(last), (at - (at as usize).min(last) as f32).min(1.0))
            };
            (0..size[axis]).map(place).collect::<Vec<_>>()
        });
        let along = |row: usize, (at, part): (usize, f32)| {
            let at = row * self.size[0] + at;
            mix(self.values[at], self.values[at + 1], part)
        };
        let mut values = Vec::with_capacity(size[0] * size[1]);
        for (row, part) in down {
            values.extend(across.iter().map(|&x| mix(along(row, x), along(row + 1, x), part)));
        }
        Self { size, values }
    }

    /// A Gaussian blur.
    pub(super) fn blurred(&self, deviation: f32) -> Self {
        let reach = (2.2 * deviation).ceil() as isize;
        let weight = |step: isize| (-0.5 * (step as f32 / deviation).powi(2)).exp();
        let total: f32 = (-reach..=reach).map(weight).sum();
        let taps = |[x, y]: [isize; 2]| -> Vec<_> {
            (-reach..=reach).map(|step| ([step * x, step * y], weight(step) / total)).collect()
        };
        self.filtered(&taps([1, 0])).filtered(&taps([0, 1]))
    }
}

pub(super) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// A colour picture being painted.
pub(super) struct Canvas(pub(super) [Plane; 3]);

impl Canvas {
    pub(super) fn new(size: Size, colour: Colour) -> Self {
        Self(colour.map(|value| Plane::new(size, value)))
    }

    pub(super) fn size(&self) -> Size {
        self.0[0].size
    }

    pub(super) fn dab(&mut self, pixel: usize, colour: Colour, share: f32) {
        for (plane, channel) in self.0.iter_mut().zip(colour) {
            plane.values[pixel] = mix(plane.values[pixel], channel, share);
        }
    }

    pub(super) fn fill(&mut self, shape: &Shape, colour: Colour, opacity: f32) {
        cover(self.size(), shape, 1.0, |pixel, share| self.dab(pixel, colour, share * opacity));
    }

    /// Lays on a colour as thickly as `mask` says.
    pub(super) fn coat(&mut self, mask: &Plane, colour: Colour) {
        for (plane, channel) in self.0.iter_mut().zip(colour) {
            plane.combine(mask, |value, share| mix(value, channel, share.clamp(0.0, 1.0)));
        }
    }

    /// Adds light of a colour as strongly as `mask` says.
    pub(super) fn shine(&mut self, mask: &Plane, colour: Colour) {
        for (plane, channel) in self.0.iter_mut().zip(colour) {
            plane.combine(mask, |value, share| value + channel * share);
        }
    }

    /// Takes away the share of the light that `mask` says.
    pub(super) fn shade(&mut self, mask: &Plane) {
        for plane in &mut self.0 {
            plane.combine(mask, |value, share| value * (1.0 - share).max(0.0));
        }
    }
}
