//! The straight edges of a picture: where brightness steps the same way along a short line.
//!
//! Most strokes of text and most noise are too short or too crooked to count, while the faintest
//! border between two tiles does. Axis 0 is x, whose edges are upright; axis 1 is y.

use std::ops::Range;

use certes_vision::Grey;

/// An edge must also be there this many pixels to either side along it.
const REACH: usize = 3;
/// Each of these steps in brightness that an edge reaches adds one to its weight. The faintest
/// chequered skins step by five levels.
const STEPS: [i16; 3] = [3, 10, 30];

pub(super) struct Edges {
    pub size: [usize; 2],
    /// For each axis, the weight at each pixel, row by row.
    weights: [Vec<u8>; 2],
}

impl Edges {
    pub(super) fn of(picture: Grey) -> Self {
        let (width, height) = (picture.width(), picture.height());
        let mut weights = [vec![0; width * height], vec![0; width * height]];
        let inner = width.saturating_sub(2 * REACH);
        for y in (REACH..height.saturating_sub(REACH)).filter(|_| inner > 0) {
            let run = |x: usize, y: usize| &picture.row(y)[x..x + inner];
            let across = [y - REACH, y, y + REACH].map(|y| [run(REACH - 1, y), run(REACH + 1, y)]);
            let down = [0, REACH, 2 * REACH].map(|x| [run(x, y - 1), run(x, y + 1)]);
            for (weights, pairs) in weights.iter_mut().zip([across, down]) {
                for (x, weight) in weights[y * width + REACH..][..inner].iter_mut().enumerate() {
                    let step = |[from, to]: [&[u8]; 2]| i16::from(to[x]) - i16::from(from[x]);
                    let (a, b, c) = (step(pairs[0]), step(pairs[1]), step(pairs[2]));
                    let least = a.min(b).min(c).max(-a.max(b).max(c));
                    *weight = u8::from(least >= STEPS[0])
                        + u8::from(least >= STEPS[1])
                        + u8::from(least >= STEPS[2]);
                }
            }
        }
        Self { size: [width, height], weights }
    }

    /// For each place on `axis`, the weight of the edges there, within `band` of the other axis.
    pub(super) fn profile(&self, axis: usize, band: Range<f32>) -> Vec<f32> {
        let band = self.pixels(1 - axis, band);
        let rows = self.weights[axis].chunks(self.size[0]);
        if axis == 1 {
            return rows
                .map(|row| {
                    row[band.clone()].iter().fold(0u32, |sum, &it| sum.wrapping_add(it.into()))
                        as f32
                })
                .collect();
        }
        let mut sums = vec![0u32; self.size[0]];
        for row in rows.take(band.end).skip(band.start) {
            sums.iter_mut()
                .zip(row)
                .for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight.into()));
        }
        sums.into_iter().map(|sum| sum as f32).collect()
    }

    /// Whether one edge runs through nearly all of `stretch`, somewhere within `place` on `axis`.
    pub(super) fn has_line(&self, axis: usize, place: Range<f32>, stretch: Range<f32>) -> bool {
        let probes = [0.0, 0.25, 0.5, 0.75, 1.0]
            .map(|share| (stretch.start + share * (stretch.end - stretch.start)).round());
        let weight = |at: usize, along: f32| {
            let (x, y) = if axis == 0 { (at, along as usize) } else { (along as usize, at) };
            if along >= 0.0 && x < self.size[0] && y < self.size[1] {
                self.weights[axis][y * self.size[0] + x]
            } else {
                0
            }
        };
        self.pixels(axis, place)
            .any(|at| probes.iter().filter(|&&along| weight(at, along) > 0).count() >= 4)
    }

    /// Forgets the edges within a rectangle.
    pub(super) fn erase(&mut self, [across, down]: [Range<f32>; 2]) {
        let (across, down) = (self.pixels(0, across), self.pixels(1, down));
        for weights in &mut self.weights {
            weights
                .chunks_mut(self.size[0])
                .take(down.end)
                .skip(down.start)
                .for_each(|row| row[across.clone()].fill(0));
        }
    }

    fn pixels(&self, axis: usize, span: Range<f32>) -> Range<usize> {
        let end = ((span.end.round() + 1.0) as usize).min(self.size[axis]);
        (span.start.round() as usize).min(end)..end
    }
}
