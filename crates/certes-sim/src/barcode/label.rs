//! A printed label, in modules from the middle of its bars.

use fastrand::Rng;

use super::clutter::Print;
use super::setting::Setting;
use crate::camera::{between, normal};

/// Modules over which a ragged edge wanders.
const GRAIN: f32 = 2.0;

pub(super) struct Label {
    /// Half the label's width and height.
    pub half: [f32; 2],
    /// Half the width and height of its bars.
    pub bars: [f32; 2],
    edges: Vec<f32>,
    /// How far edges wander, sampled every [`GRAIN`].
    wander: Vec<f32>,
    wrap: f32,
    print: Print,
}

impl Label {
    /// With no `widths` the label is a paragraph of print.
    pub(super) fn new(widths: Vec<f32>, setting: &Setting, rng: &mut Rng) -> Self {
        let length = if widths.is_empty() { 150.0 } else { widths.iter().sum() };
        let bars = [length / 2.0, rng.u8(9..=22).into()];
        let ends = widths.iter().scan(-bars[0], |end, width| {
            *end += width;
            Some(*end)
        });
        let spread =
            |(i, edge): (usize, f32)| edge + setting.spread * if i % 2 == 0 { -0.5 } else { 0.5 };
        let edges = [-bars[0]].into_iter().chain(ends).enumerate().map(spread);
        Self {
            half: [bars[0] + between(rng, 10.0, 16.0), bars[1] + 15.0],
            bars,
            edges: edges.filter(|_| !widths.is_empty()).collect(),
            wander: (0..1009).map(|_| setting.ragged * normal(rng)).collect(),
            wrap: setting.wrap,
            print: Print::new(rng),
        }
    }

    /// Where a point of the flat label appears on its bottle, which is seen a little from above.
    fn wrapped(&self, [u, v]: [f32; 2]) -> [f32; 2] {
        if self.wrap == 0.0 {
            return [u, v];
        }
        let radius = self.half[0] / self.wrap;
        [radius * (u / radius).sin(), v - 0.15 * radius * (1.0 - (u / radius).cos())]
    }

    fn rectangle([u, v]: [f32; 2]) -> [[f32; 2]; 4] {
        [[-u, -v], [u, -v], [u, v], [-u, v]]
    }

    pub(super) fn outline(&self) -> [[f32; 2]; 4] {
        Self::rectangle(self.half)
    }

    pub(super) fn corners(&self) -> [[f32; 2]; 4] {
        Self::rectangle(self.bars).map(|corner| self.wrapped(corner))
    }

    /// Whether there is ink at a point, or `None` off the label.
    pub(super) fn is_ink(&self, [mut u, mut v]: [f32; 2]) -> Option<bool> {
        if self.wrap != 0.0 {
            let radius = self.half[0] / self.wrap;
            u = radius * (u / radius).clamp(-1.0, 1.0).asin();
            v -= self.wrapped([u, 0.0])[1];
        }
        if u.abs() > self.half[0] || v.abs() > self.half[1] {
            return None;
        }
        if self.edges.is_empty() || v.abs() > self.bars[1] {
            let line = v - self.bars[1] - 2.0;
            let caption = (0.0..9.0).contains(&line) && u.abs() < self.bars[0] / 2.0;
            return Some((caption || self.edges.is_empty()) && self.print.is_ink(u, line));
        }
        let down = (v + self.bars[1]) / GRAIN;
        let wander = |step: usize| {
            self.wander
                [((u + self.half[0]) as usize * 31 + down as usize + step) % self.wander.len()]
        };
        let u = u + wander(0) + (wander(1) - wander(0)) * down.fract();
        Some(self.edges.partition_point(|&edge| edge <= u) % 2 == 1)
    }
}
