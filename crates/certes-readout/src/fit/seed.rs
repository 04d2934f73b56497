//! A cheap search for places that look roughly like one digit of a given height.
//!
//! The ink is shrunk until such a digit is [`HEIGHT`] pixels tall. There, two small filters find
//! upright and level strokes whatever the slant and tilt. Every digit has a right-hand stem, so
//! each upright stroke is tried as one, with a few widths and slants, by seven look-ups.

use super::cell::best_digit;
use super::plane::{Ink, Plane};
use super::row::Row;

/// The smallest size at which the thinnest strokes, a fourteenth of the height, fill a pixel.
const HEIGHT: usize = 16;
/// The border added all round, so that no look-up needs a test.
const PAD: usize = 20;
/// Each look-up forgives a pixel either way, so these cover 0.3 to 0.9 of the height.
const WIDTHS: [usize; 4] = [6, 8, 11, 14];
/// How far the upper stems lie to the right of the lower ones.
const SHEARS: [isize; 3] = [-1, 1, 3];
/// Seeds closer than this, in pixels of the shrunken ink, are the same seed.
const APART: usize = 3;

struct Seed {
    /// The index of the middle of segment `c`.
    at: usize,
    width: usize,
    shear: isize,
    evidence: f32,
}

/// Up to `count` single-digit rows about `height` tall, the most promising first.
pub(crate) fn seeds(ink: &Ink, height: f32, count: usize) -> Vec<Row> {
    let pixel = height / HEIGHT as f32;
    let strokes = Strokes::filter(&ink.view(pixel).shrunk(pixel, PAD), ink.noise);
    let mut found = strokes.scan(ink.noise);
    found.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
    let stride = strokes.stride;
    let mut kept: Vec<Seed> = Vec::new();
    for seed in found {
        let is_near = |other: &Seed| {
            (seed.at % stride).abs_diff(other.at % stride) < APART
                && (seed.at / stride).abs_diff(other.at / stride) < APART
        };
        if !kept.iter().any(is_near) {
            kept.push(seed);
            if kept.len() == count {
                break;
            }
        }
    }
    kept.iter().map(|seed| seed.row(stride, pixel)).collect()
}

impl Seed {
    fn row(&self, stride: usize, pixel: f32) -> Row {
        let x = (self.at % stride) as f32 + (self.shear as f32 - self.width as f32) / 2.0;
        let y = (self.at / stride - HEIGHT / 4) as f32;
        let (height, width) = (HEIGHT as f32 * pixel, self.width as f32 * pixel);
        Row {
            origin: [x, y].map(|index| (index + 0.5 - PAD as f32) * pixel - 0.5),
            tilt: 0.0,
            slant: self.shear as f32 / (HEIGHT / 2) as f32,
            taper: 0.0,
            fan: 0.0,
            height,
            width,
            stem: 0.25 * width,
            bar: 0.12 * height,
            cells: vec![0.0],
        }
    }
}

/// The strength of the strokes through each pixel of a padded plane.
struct Strokes {
    stride: usize,
    upright: Vec<f32>,
    level: Vec<f32>,
    /// The same, taking the best of a pixel to either side.
    near_upright: Vec<f32>,
    near_level: Vec<f32>,
}

/// Applies `combine` to the values at each of `offsets` times `step` from every pixel.
fn filter<const N: usize>(
    values: &[f32],
    step: usize,
    offsets: [isize; N],
    combine: impl Fn([f32; N]) -> f32,
) -> Vec<f32> {
    let edge = offsets[N - 1] as usize * step;
    let inner = values.len() - 2 * edge;
    let taps =
        offsets.map(|offset| &values[edge.wrapping_add_signed(offset * step as isize)..][..inner]);
    let mut result = vec![0.0; values.len()];
    for (index, out) in result[edge..][..inner].iter_mut().enumerate() {
        *out = combine(std::array::from_fn(|tap| taps[tap][index]));
    }
    result
}

impl Strokes {
    fn filter(plane: &Plane, noise: f32) -> Self {
        let stride = plane.width;
        let soften = |contrast: f32| contrast / (1.0 + contrast / (10.0 * noise));
        let ridges = |along: usize, across: usize| {
            let smooth = filter(&plane.values, along, [-1, 0, 1], |[a, b, c]| (a + b + c) / 3.0);
            filter(&smooth, across, [-3, -2, 0, 2, 3], |[a, b, centre, c, d]| {
                let (one, other) = (centre - a.min(b), centre - c.min(d));
                // A little for one side alone finds digits that touch a shadow or the border.
                soften((0.8 * one.min(other) + 0.2 * one.max(other)).max(0.0))
            })
        };
        let near = |values: &[f32], across| {
            filter(values, across, [-1, 0, 1], |[a, b, c]| a.max(b).max(c))
        };
        let (upright, level) = (ridges(stride, 1), ridges(1, stride));
        let (near_upright, near_level) = (near(&upright, 1), near(&level, stride));
        Self { stride, upright, level, near_upright, near_level }
    }

    /// The best digit on each crest of an upright stroke.
    fn scan(&self, noise: f32) -> Vec<Seed> {
        let stride = self.stride;
        let mut found = Vec::new();
        for y in (PAD + 1..self.upright.len() / stride - PAD).step_by(2) {
            for at in y * stride + PAD..(y + 1) * stride - PAD {
                let strength = self.upright[at];
                if strength < 1.5 * noise
                    || strength < self.near_upright[at]
                    || strength < self.level[at]
                {
                    continue;
                }
                let mut best = Seed { at, width: 0, shear: 0, evidence: 0.0 };
                for shear in SHEARS {
                    // The stroke is `c`, or else it is the `b` of a 2.
                    let below = (at + HEIGHT / 2 * stride).wrapping_add_signed(-shear);
                    let is_two = self.near_upright[below] < 0.5 * strength;
                    for at in [at, below].into_iter().take(1 + usize::from(is_two)) {
                        for width in WIDTHS {
                            let evidence = self.evidence(at, width, shear, noise);
                            if evidence > best.evidence {
                                best = Seed { at, width, shear, evidence };
                            }
                        }
                    }
                }
                if best.evidence > 0.3 {
                    found.push(best);
                }
            }
        }
        found
    }

    #[inline]
    fn evidence(&self, c: usize, width: usize, shear: isize, noise: f32) -> f32 {
        let quarter = HEIGHT / 4 * self.stride;
        let b = (c - 2 * quarter).wrapping_add_signed(shear);
        let (upper, lower) = (b - width / 2, c - width / 2);
        let (upright, level) = (&self.near_upright, &self.near_level);
        let segments = [
            level[upper - quarter],
            upright[b],
            upright[c],
            level[lower + quarter],
            upright[c - width],
            upright[b - width],
            level[lower - quarter],
        ];
        let strays = [
            self.upright[upper].max(self.level[upper]),
            self.upright[lower].max(self.level[lower]),
            self.upright[b - 2 * quarter + self.stride],
            self.upright[c + 2 * quarter - self.stride],
        ];
        let energy: f32 = segments.iter().chain(&strays).map(|value| value * value).sum();
        let found = best_digit(&segments, energy + 4.0 * noise * noise);
        found.evidence() / found.lit().sqrt()
    }
}
