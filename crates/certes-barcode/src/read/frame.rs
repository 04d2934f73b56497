//! Follows the bars of a patch, and averages along them.
//!
//! A frame gives each bar a coordinate `u`, and each point on the bar a height `v`. The bars' lean
//! is linear in `u`, which is exact for a flat label under perspective, since its bars meet in one
//! point. To fit the frame, a few short stretches of bars are each followed up and down the label,
//! row by row, until the pattern ends; robust lines through the results give lean, top and bottom.

use certes_vision::{Grey, Point};

use super::locate::{Patch, Pyramid, magnify};
use super::numeric::{Linear, dot, mean, quantile};
use super::profile::{Profile, turning_points};

/// Stretches followed. Two may go astray.
const STRETCHES: usize = 6;
/// Rows sampled in the expected height, when following a stretch.
const STRIDES: f32 = 20.0;
/// The share of the height that is averaged. The rest allows for curved labels and blurred ends.
const AVERAGED: f32 = 0.72;
/// The fewest swings between dark and light that make a patch worth following.
const LEAST_SWINGS: usize = 7;

/// Coordinates that follow the bars, in the pixels of one level of the pyramid.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    grey: Grey<'a>,
    level: usize,
    origin: Point,
    across: Point,
    slant: Linear,
    top: Linear,
    bottom: Linear,
    /// The `u` of the first and last bar, as far as is known.
    pub range: [f32; 2],
    /// The distance between the samples of a profile.
    step: f32,
}

/// What following one stretch of bars found.
struct Stretch {
    u: f32,
    slant: f32,
    top: f32,
    bottom: f32,
    energy: f32,
}

impl<'a> Frame<'a> {
    /// A first frame for `patch`, one level finer than it was found at, unless it has too few lines.
    pub(super) fn new(pyramid: &'a Pyramid<'_>, patch: &Patch) -> Option<Self> {
        let level = patch.level.saturating_sub(1);
        let scale = (1 << (patch.level - level)) as f32;
        let side = |sign: f32| Linear { offset: sign * scale * patch.height / 2.0, slope: patch.drift };
        let mut frame = Self {
            grey: pyramid.level(level),
            level,
            origin: magnify(patch.centre, patch.level, level),
            across: patch.across,
            slant: Linear { slope: patch.slant.slope / scale, ..patch.slant },
            top: side(-1.0),
            bottom: side(1.0),
            range: patch.range.map(|u| u * scale),
            step: 1.0,
        };
        let probe = frame.profile(0.0, 2)?;
        let swings = turning_points(&probe.levels, (0.15 * probe.contrast).max(4.0)).len();
        // Seven samples to an element of average width put edges within a twentieth of a module.
        frame.step = (probe.levels.len() as f32 / swings as f32 / 7.0).clamp(0.5, 2.0);
        (swings >= LEAST_SWINGS).then_some(frame)
    }

    pub(super) fn over(self, range: [f32; 2]) -> Self {
        Self { range, ..self }
    }

    fn point(&self, u: f32, v: f32) -> Point {
        self.origin + self.across * (u + v * self.slant.at(u)) + self.across.perpendicular() * v
    }

    fn level_at(&self, at: Point) -> Option<f32> {
        let within = |at: f32, size: usize| at >= -0.5 && at <= size as f32 - 0.5;
        (within(at.x, self.grey.width()) && within(at.y, self.grey.height()))
            .then(|| self.grey.sample(at.x, at.y))
    }

    pub(super) fn height(&self, u: f32) -> f32 {
        self.bottom.at(u) - self.top.at(u)
    }

    /// The corners of the bars from `first` to `last` in the whole picture, clockwise from the top
    /// of `first` as someone reading in that direction would hold the label.
    pub(super) fn corners(&self, [first, last]: [f32; 2]) -> [Point; 4] {
        let (top, bottom) = if first < last { (self.top, self.bottom) } else { (self.bottom, self.top) };
        [(first, top), (last, top), (last, bottom), (first, bottom)]
            .map(|(u, side)| magnify(self.point(u, side.at(u)), self.level, 0))
    }

    /// The frame fitted to the bars in its range, or `None` if they are not there.
    pub(super) fn straightened(&self) -> Option<Self> {
        let length = self.range[1] - self.range[0];
        let width = (length / STRETCHES as f32).clamp(20.0, 48.0 + length / 32.0).min(length / 2.0);
        let middle = |i| self.range[0] + width / 2.0 + (length - width) * i as f32 / (STRETCHES - 1) as f32;
        let mut found: Vec<_> =
            (0..STRETCHES).filter_map(|i| self.follow(middle(i), width as usize)).collect();
        // A stretch in a quiet zone, or in bars blurred to grey, has followed only noise.
        let faintest = quantile(found.iter().map(|stretch| stretch.energy), 0.75) / 16.0;
        found.retain(|stretch| stretch.energy > faintest && stretch.bottom - stretch.top > 3.0);
        let line = |value: fn(&Stretch) -> f32| {
            Linear::through(&found.iter().map(|it| (it.u, value(it))).collect::<Vec<_>>())
        };
        let (slant, top, bottom) = (line(|it| it.slant), line(|it| it.top), line(|it| it.bottom));
        let frame = Self { slant, top, bottom, ..*self };
        let sound = |&u: &f32| frame.height(u) > 2.0 && slant.at(u).abs() < 1.0;
        (found.len() >= STRETCHES / 2 && self.range.iter().all(sound)).then_some(frame)
    }

    /// Fills `row` with the levels, less their mean, around `u` at height `v` of bars that lean by
    /// `slant` there. False if its middle is outside the picture.
    fn stretch_row(&self, u: f32, v: f32, shift: f32, row: &mut [f32]) -> bool {
        let middle = self.point(u, v) + self.across * shift;
        let step = self.across * (1.0 + v * self.slant.slope);
        let first = middle - step * (row.len() as f32 / 2.0);
        for (i, level) in row.iter_mut().enumerate() {
            let at = first + step * i as f32;
            *level = self.grey.sample(at.x, at.y);
        }
        let mean = mean(row.iter().copied());
        row.iter_mut().for_each(|level| *level -= mean);
        self.level_at(middle).is_some()
    }

    /// Follows the `width` pixels of bars around `u` upwards and downwards at once.
    fn follow(&self, u: f32, width: usize) -> Option<Stretch> {
        let (middle, height) = ((self.top.at(u) + self.bottom.at(u)) / 2.0, self.height(u));
        let (mut row, mut pattern) = (vec![0.0; width.max(3)], vec![0.0; width.max(3)]);
        for offset in [-2.0, -1.0, 0.0, 1.0, 2.0] {
            self.stretch_row(u, middle + offset, 0.0, &mut row);
            pattern.iter_mut().zip(&row).for_each(|(mean, level)| *mean += level / 5.0);
        }
        let slope: Vec<f32> = pattern.windows(3).map(|near| (near[2] - near[0]) / 2.0).collect();
        let (energy, steepness) = (dot(&pattern, &pattern), dot(&slope, &slope));
        let bias = dot(&pattern[1..], &slope);
        if steepness < 1.0 {
            return None;
        }

        // Each side's score rises while rows resemble the pattern, and peaks where the bars end.
        // A side is given up two blank rows' worth below its peak, which steps over a scratch.
        let (mut scores, mut peaks, mut ends) = ([0f32; 2], [0f32; 2], [0f32; 2]);
        let (mut lean, mut moment, mut inertia) = (0.0, 0.0, 8.0);
        let (mut distance, mut stride) = (0.0, 1f32);
        while (0..2).any(|side| scores[side] > peaks[side] - 1.2) {
            distance += stride;
            for (side, offset) in [-distance, distance].into_iter().enumerate() {
                if scores[side] <= peaks[side] - 1.2 {
                    continue;
                }
                let inside = self.stretch_row(u, middle + offset, lean * offset, &mut row);
                let likeness = if inside { dot(&row, &pattern) / energy } else { 0.0 };
                scores[side] += likeness.clamp(0.0, 1.0) - 0.45;
                if scores[side] > peaks[side] {
                    (peaks[side], ends[side]) = (scores[side], offset + offset.signum() * stride / 2.0);
                    let slip = (bias - dot(&row[1..], &slope) / likeness) / steepness;
                    moment += offset * (lean * offset + slip.clamp(-1.0, 1.0));
                    inertia += offset * offset;
                }
            }
            lean = moment / inertia;
            stride = (distance / 2.0).min(height.max(distance) / STRIDES).max(1.0);
        }
        // The bar through the stretch's middle now meets v = 0 somewhere else.
        let slant = self.slant.at(u) + lean;
        Some(Stretch { u: u - lean * middle, slant, top: middle + ends[0], bottom: middle + ends[1], energy })
    }

    /// The mean of up to `rows` rows, over the range and `margin` times its length on either side,
    /// as far as the picture goes.
    pub(super) fn profile(&self, margin: f32, rows: usize) -> Option<Profile> {
        let length = self.range[1] - self.range[0];
        let rows = rows.min((AVERAGED * self.height(self.range[0] + length / 2.0)) as usize).max(1);
        let column = |i: usize| {
            let u = self.range[0] - margin * length + i as f32 * self.step;
            let height = self.height(u).max(2.0);
            let stride = AVERAGED * height / rows as f32;
            let top = (self.top.at(u) + self.bottom.at(u) - stride * (rows - 1) as f32) / 2.0;
            let (first, down) = (self.point(u, top), self.point(u, top + stride) - self.point(u, top));
            let levels = (0..rows).filter_map(|row| self.level_at(first + down * row as f32));
            let (sum, count) = levels.fold((0.0, 0), |(sum, count), level| (sum + level, count + 1));
            (3 * count >= rows).then(|| sum / count as f32)
        };
        let count = ((1.0 + 2.0 * margin) * length / self.step) as usize;
        let mut levels: Vec<f32> = (0..count / 2).rev().map_while(column).collect();
        let first = count / 2 - levels.len();
        levels.reverse();
        levels.extend((count / 2..count).map_while(column));

        let cropped = [first > 0, first + levels.len() < count];
        let axis = Linear { offset: self.range[0] - margin * length + first as f32 * self.step, slope: self.step };
        let core = self.range.map(|u| ((u - axis.offset) / self.step) as usize);
        Profile::new(levels, core[0]..core[1], cropped, axis)
    }
}
