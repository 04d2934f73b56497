//! Follows the bars of a patch, and averages along them.
//!
//! A frame gives each bar a coordinate `u`, and each point on the bar a height `v`. The bars' lean
//! is linear in `u`, which is exact for a flat label under perspective, since its bars meet in one
//! point. To fit the frame, a few short stretches of bars are each followed up and down the label,
//! row by row, until the pattern ends; robust lines through the results give lean, top and bottom.

use certes_vision::{Grey, Point, Sampler};

use super::locate::{Patch, Pyramid, magnify};
use super::numeric::{Linear, dot, quantile, sum};
use super::profile::{Profile, step_for, turning_points};

/// Stretches followed. Two may go astray.
const STRETCHES: usize = 6;
/// Rows sampled in the expected height, when following a stretch.
const STRIDES: f32 = 20.0;
/// The share of the height that is averaged. The rest allows for curved labels and blurred ends.
const AVERAGED: f32 = 0.72;
/// The upper, middle and lower parts of the bars, as shares of the height down from its middle.
const BANDS: [[f32; 2]; 3] = [[-0.42, -0.2], [-0.12, 0.12], [0.2, 0.42]];
/// The very top and bottom, which a round patch of glare reaches last.
const RIMS: [[f32; 2]; 2] = [[-0.475, -0.42], [0.42, 0.475]];
/// The fewest swings between dark and light that make a patch worth following.
const MIN_SWINGS: usize = 7;

/// The mean width of an element, in pixels, at which finer sampling would add nothing.
const WELL_APART: f32 = 6.0;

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
    /// The mean width of an element, as it first appeared.
    element: f32,
    /// Lines above and below which the bars are another label's.
    limits: Option<[Linear; 2]>,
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
    /// A first frame for `patch`, unless it has too few lines. It samples a finer level than the
    /// patch was found at: the coarsest at which the lines are still well apart.
    pub(super) fn new(pyramid: &'a Pyramid<'_>, patch: &Patch) -> Option<Self> {
        let mut level = patch.level.saturating_sub(1);
        loop {
            let mut frame = Self::at_level(pyramid, patch, level);
            let probe = frame.profile(0.0, 2)?;
            let swings = turning_points(&probe.levels, (0.15 * probe.contrast).max(4.0)).len();
            let element = probe.levels.len() as f32 / swings as f32;
            if swings < MIN_SWINGS {
                return None;
            } else if level == 0 || element > WELL_APART {
                frame.element = element;
                return Some(frame);
            }
            level -= 1;
        }
    }

    fn at_level(pyramid: &'a Pyramid<'_>, patch: &Patch, level: usize) -> Self {
        let scale = (1 << (patch.level - level)) as f32;
        let side =
            |sign: f32| Linear { offset: sign * scale * patch.height / 2.0, slope: patch.drift };
        Self {
            grey: pyramid.level(level),
            level,
            origin: magnify(patch.centre, patch.level, level),
            across: patch.across,
            slant: Linear { slope: patch.slant.slope / scale, ..patch.slant },
            top: side(-1.0),
            bottom: side(1.0),
            range: patch.range.map(|u| u * scale),
            // Until they are measured, the elements are taken to need a sample at every pixel.
            element: 7.0,
            limits: None,
        }
    }

    pub(super) fn over(self, range: [f32; 2]) -> Self {
        Self { range, ..self }
    }

    /// The frame of the one label that lies between these two lines.
    pub(super) fn confined(self, [top, bottom]: [Linear; 2]) -> Self {
        Self { top, bottom, limits: Some([top, bottom]), ..self }
    }

    pub(super) fn with_element(self, element: f32) -> Self {
        Self { element, ..self }
    }

    pub(super) fn element(&self) -> f32 {
        self.element
    }

    /// The least and greatest `v`.
    pub(super) fn extent(&self) -> [f32; 2] {
        let [tops, bottoms] = [self.top, self.bottom].map(|side| self.range.map(|u| side.at(u)));
        [tops[0].min(tops[1]), bottoms[0].max(bottoms[1])]
    }

    /// Fills `row` with the levels over the range at height `v`. False if its middle is out of bounds.
    pub(super) fn row(&self, v: f32, row: &mut [f32]) -> bool {
        let ([first, last], middle) =
            (self.range.map(|u| self.point(u, v)), (self.range[0] + self.range[1]) / 2.0);
        Sampler::from(self.grey).line(first, (last - first) * (row.len() as f32).recip(), row);
        self.is_inside(self.point(middle, v)) && self.is_within_limits(middle, v)
    }

    fn is_within_limits(&self, u: f32, v: f32) -> bool {
        self.limits.is_none_or(|[top, bottom]| (top.at(u)..bottom.at(u)).contains(&v))
    }

    /// The parts to the left and right of `range` that could hold another symbol.
    pub(super) fn beside(&self, range: [f32; 2]) -> impl Iterator<Item = Self> + use<'a> {
        let frame = *self;
        [[self.range[0], range[0]], [range[1], self.range[1]]]
            .map(|it| frame.over(it))
            .into_iter()
            .filter(Self::is_roomy)
    }

    /// The upper and lower halves, if they are each high enough to hold a symbol.
    pub(super) fn halves(&self) -> impl Iterator<Item = Self> + use<'a> {
        let (top, bottom) = (self.top, self.bottom);
        let middle = Linear {
            offset: (top.offset + bottom.offset) / 2.0,
            slope: (top.slope + bottom.slope) / 2.0,
        };
        [Self { bottom: middle, ..*self }, Self { top: middle, ..*self }]
            .into_iter()
            .filter(Self::is_roomy)
    }

    /// The parts on each side of `inner`, a fitted copy, that could hold another symbol.
    pub(super) fn around(&self, inner: &Self) -> impl Iterator<Item = Self> + use<'a> {
        let beside = [[self.range[0], inner.range[0]], [inner.range[1], self.range[1]]];
        let over = [Self { bottom: inner.top, ..*self }, Self { top: inner.bottom, ..*self }];
        beside.map(|range| Self { range, ..*inner }).into_iter().chain(over).filter(Self::is_roomy)
    }

    /// Whether `covers` holds across the middle of the frame, and above and below that.
    pub(super) fn is_covered(&self, covers: impl Fn(Point) -> bool) -> bool {
        (2..=8).map(|tenths| tenths as f32 / 10.0).all(|share| {
            let u = self.range[0] + share * (self.range[1] - self.range[0]);
            covers(magnify(self.point(u, self.top.at(u) + share * self.height(u)), self.level, 0))
        })
    }

    fn is_roomy(&self) -> bool {
        self.range[1] - self.range[0] > 20.0 * self.element
            && self.mean_height() > (6.0 * self.element).max(16.0)
    }

    /// The distance between the samples of a profile.
    fn step(&self) -> f32 {
        step_for(self.element).min(2.0)
    }

    /// The samples in a profile of the range, which is a measure of the work that it takes.
    pub(super) fn samples(&self) -> usize {
        ((self.range[1] - self.range[0]) / self.step()) as usize
    }

    /// Whether this is plainly a line of print: low, with tops unlike its bottoms.
    pub(super) fn is_print(&self) -> bool {
        let unlike = || {
            let [top, bottom] = [BANDS[0], BANDS[2]].map(|band| self.profile_of(band, 0.0, 2));
            Some(top?.likeness(&bottom?, self.range, self.element) < 0.85)
        };
        self.is_low() && unlike() == Some(true)
    }

    /// Whether the lines are no higher, for their spacing, than the strokes of print.
    pub(super) fn is_low(&self) -> bool {
        self.mean_height() < 8.0 * self.element
    }

    pub(super) fn mean_height(&self) -> f32 {
        self.height((self.range[0] + self.range[1]) / 2.0)
    }

    fn point(&self, u: f32, v: f32) -> Point {
        self.origin + self.across * (u + v * self.slant.at(u)) + self.across.perpendicular() * v
    }

    fn is_inside(&self, at: Point) -> bool {
        let within = |at: f32, size: usize| at >= -0.5 && at <= size as f32 - 0.5;
        within(at.x, self.grey.width()) && within(at.y, self.grey.height())
    }

    /// The share by which the bars' height changes from the middle of the range to its end.
    pub(super) fn taper(&self) -> f32 {
        let [first, last] = self.range.map(|u| self.height(u));
        (last - first) / (last + first)
    }

    fn height(&self, u: f32) -> f32 {
        self.bottom.at(u) - self.top.at(u)
    }

    /// The corners of the bars from `first` to `last` in the whole picture, clockwise from the top
    /// of `first` as someone reading in that direction would hold the label.
    pub(super) fn corners(&self, [first, last]: [f32; 2]) -> [Point; 4] {
        let (top, bottom) =
            if first < last { (self.top, self.bottom) } else { (self.bottom, self.top) };
        [(first, top), (last, top), (last, bottom), (first, bottom)]
            .map(|(u, side)| magnify(self.point(u, side.at(u)), self.level, 0))
    }

    /// The frame fitted to the bars in its range, or `None` if they are not there.
    pub(super) fn straightened(&self) -> Option<Self> {
        let length = self.range[1] - self.range[0];
        let width = (length / STRETCHES as f32).clamp(20.0, 48.0 + length / 32.0).min(length / 2.0);
        let middle =
            |i| self.range[0] + width / 2.0 + (length - width) * i as f32 / (STRETCHES - 1) as f32;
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
        Sampler::from(self.grey).line(middle - step * (row.len() as f32 / 2.0), step, row);
        let mean = sum(row) / row.len() as f32;
        row.iter_mut().for_each(|level| *level -= mean);
        self.is_inside(middle) && self.is_within_limits(u, v)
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
                // The row at which the bars end is part dark, which places the end within a stride.
                let part = offset.signum() * stride * likeness.clamp(0.0, 1.0);
                if scores[side] <= peaks[side] && (offset - ends[side]).abs() < 1.1 * stride {
                    ends[side] += part;
                } else if scores[side] > peaks[side] {
                    (peaks[side], ends[side]) =
                        (scores[side], offset - offset.signum() * stride / 2.0 + part);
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
        Some(Stretch {
            u: u - lean * middle,
            slant,
            top: middle + ends[0],
            bottom: middle + ends[1],
            energy,
        })
    }

    /// The mean of up to `rows` rows, over the range and `margin` times its length on either side,
    /// as far as the picture goes.
    pub(super) fn profile(&self, margin: f32, rows: usize) -> Option<Profile> {
        self.profile_of([-AVERAGED / 2.0, AVERAGED / 2.0], margin, rows)
    }

    /// The same for the middle of the bars, over the range as far as the picture goes either way from `u`.
    pub(super) fn profile_from(&self, u: f32, rows: usize) -> Option<Profile> {
        self.sampled([-0.2, 0.25], 0.0, rows, (u - self.range[0]) / (self.range[1] - self.range[0]))
    }

    /// The same for the upper, middle and lower parts of the bars, each by itself.
    pub(super) fn bands(&self, margin: f32, rows: usize) -> [Option<Profile>; 3] {
        BANDS.map(|band| self.profile_of(band, margin, rows))
    }

    /// The same for the rims, unless they border on other labels.
    pub(super) fn rims(&self, margin: f32) -> impl Iterator<Item = Profile> {
        RIMS.into_iter()
            .filter(|_| self.limits.is_none())
            .filter_map(move |rim| self.profile_of(rim, margin, 3))
    }

    /// The pixels along `profile`, averaged only with those that lie within half a pixel across the
    /// bars, each mean at its own position. Where bars are about a pixel wide, interpolation would
    /// invent levels between the pixels, and these are all true.
    pub(super) fn pixels(&self, profile: &Profile) -> Vec<(f32, f32)> {
        let ends = [0, profile.levels.len() - 1].map(|end| profile.axis.at(end as f32));
        let side = |u: f32, sign: f32| {
            (self.top.at(u) + self.bottom.at(u) + sign * AVERAGED * self.height(u)) / 2.0
        };
        let corners = ends.map(|u| [-1.0, 1.0].map(|sign| self.point(u, side(u, sign))));
        let bounds = |axis: fn(&Point) -> f32, size: usize| {
            let [low, high] =
                [0.0, 1.0].map(|share| quantile(corners.as_flattened().iter().map(axis), share));
            low as usize..(high as usize + 2).min(size)
        };
        let mut bins = vec![(0.0, 0.0, 0.0); (2.0 * (ends[1] - ends[0])) as usize + 1];
        let columns = bounds(|it| it.x, self.grey.width());
        for y in bounds(|it| it.y, self.grey.height()) {
            for x in columns.clone() {
                let offset = Point::new(x as f32, y as f32) - self.origin;
                let v = offset.dot(self.across.perpendicular());
                let u = (offset.dot(self.across) - v * self.slant.offset)
                    / (1.0 + v * self.slant.slope);
                if (ends[0]..ends[1]).contains(&u) && (side(u, -1.0)..side(u, 1.0)).contains(&v) {
                    let (bin, level) =
                        (&mut bins[(2.0 * (u - ends[0])) as usize], self.grey.row(y)[x]);
                    *bin = (
                        bin.0 + (u - ends[0]) / self.step(),
                        bin.1 + f32::from(level),
                        bin.2 + 1.0,
                    );
                }
            }
        }
        bins.into_iter()
            .filter(|bin| bin.2 >= 2.0)
            .map(|(at, level, count)| (at / count, level / count))
            .collect()
    }

    /// `band` runs between two shares of the height, measured down from its middle.
    fn profile_of(&self, band: [f32; 2], margin: f32, rows: usize) -> Option<Profile> {
        self.sampled(band, margin, rows, 0.5)
    }

    /// Samples outwards from `anchor`, a share of the way along.
    fn sampled(&self, band: [f32; 2], margin: f32, rows: usize, anchor: f32) -> Option<Profile> {
        let (length, share) = (self.range[1] - self.range[0], band[1] - band[0]);
        let rows = rows.min((share * self.mean_height()) as usize).max(1);
        let mut samples = vec![0.0; rows];
        let mut column = |i: usize| {
            let u = self.range[0] - margin * length + i as f32 * self.step();
            let (middle, height) =
                ((self.top.at(u) + self.bottom.at(u)) / 2.0, self.height(u).max(2.0));
            let stride = share * height / rows as f32;
            let down = (self.across * self.slant.at(u) + self.across.perpendicular()) * stride;
            let first = self.point(u, middle + band[0] * height + stride / 2.0);
            let inside = |&row: &usize| self.is_inside(first + down * row as f32);
            let (from, to) = ((0..rows).find(inside)?, (0..rows).rfind(inside)?);
            let samples = &mut samples[from..=to];
            Sampler::from(self.grey).line(first + down * from as f32, down, samples);
            (3 * samples.len() >= rows).then(|| sum(samples) / samples.len() as f32)
        };
        let count = ((1.0 + 2.0 * margin) * length / self.step()) as usize;
        let anchor = (count as f32 * anchor) as usize;
        let mut levels: Vec<f32> = (0..anchor).rev().map_while(&mut column).collect();
        let first = anchor - levels.len();
        levels.reverse();
        levels.extend((anchor..count).map_while(column));

        let cropped = [first > 0, first + levels.len() < count];
        let axis = Linear {
            offset: self.range[0] - margin * length + first as f32 * self.step(),
            slope: self.step(),
        };
        let core = self.range.map(|u| ((u - axis.offset) / self.step()) as usize);
        Profile::new(levels, core[0]..core[1], cropped, axis)
    }
}
