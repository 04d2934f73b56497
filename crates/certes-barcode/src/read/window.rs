//! A span's grey levels, made ready for matching and fitting.
//!
//! Blur mixes light, not grey levels, so the camera's gamma is roughly undone first; the fit finds
//! the rest. The outermost flanks of a symbol are the only edges with nothing beyond them, so they
//! tell where it ends and how blurred it is even when nothing inside is distinct.

use std::sync::LazyLock;

use super::model::Samples;
use super::numeric::{Linear, interpolate, mean, quantile};
use super::profile::{Profile, Span};
use super::search::PADDING;

/// Midway, in effect, between a scanner's linear response and a camera's 2.2.
const GAMMA: f32 = 1.45;
/// The light of each grey level.
static LIGHTS: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| libm::powf(level as f32 / 255.0, GAMMA)));

/// One span, read in one direction. Positions are the profile's, negated when reversed.
pub(super) struct Window {
    pub reversed: bool,
    pub samples: Samples,
    /// Roughly where the first bar begins and the last ends.
    pub ends: [f32; 2],
    /// Roughly the standard deviation of the blur.
    pub blur: f32,
    /// How much darker than paper the darkest bars are.
    pub depth: f32,
    /// The same stretch at even steps, scaled to be 0 on paper and 1 on the darkest bars.
    even: Samples,
}

/// One outer flank of a symbol.
#[derive(Clone, Copy)]
struct Flank {
    at: f32,
    blur: f32,
    paper: f32,
    /// How much quiet zone beyond it is to be explained.
    quiet: f32,
}

impl Window {
    /// The windows that `span` may have, the likelier first, each forwards and backwards.
    pub(super) fn all(profile: &Profile, span: &Span) -> Vec<[Self; 2]> {
        let sign = if span.inverted { -1.0 } else { 1.0 };
        let lights = &*LIGHTS;
        let linear = |level: &f32| sign * interpolate(lights, *level);
        let light: Vec<f32> = profile.levels.iter().map(linear).collect();
        let pixels: Vec<_> =
            profile.pixels.iter().map(|(at, level)| (*at, linear(level))).collect();
        let hearts: Vec<f32> = span.levels[1..span.levels.len() - 1].iter().map(linear).collect();
        let [left, right] = [0, 1].map(|end| Flank::near_and_far(&light, &hearts, span, end));
        let differ = left[0].at != left[1].at || right[0].at != right[1].at;
        let windows = (0..=usize::from(differ))
            .filter_map(|i| Self::between(&light, &pixels, span, [left[i], right[i]]));
        let both = |forwards: Self| {
            let backwards = forwards.mirrored();
            [forwards, backwards]
        };
        windows.map(both).collect()
    }

    /// `None` if it is too short to hold a symbol.
    fn between(
        light: &[f32],
        pixels: &[(f32, f32)],
        span: &Span,
        [left, right]: [Flank; 2],
    ) -> Option<Self> {
        let blur = left.blur.min(right.blur).max(0.5);

        let slope = (right.paper - left.paper) / (right.at - left.at);
        let paper = Linear { offset: left.paper - slope * left.at, slope };
        let brightest = light.iter().fold(0f32, |most, light| most.max(light.abs()));
        let from = (left.at - left.quiet).max(0.0) as usize;
        let to = ((right.at + right.quiet) as usize + 1).min(light.len());
        // Samples closer than the blur, or than a third of any module, add nothing but work.
        // But the flank of an EAN's guard makes the blur seem larger, so a symbol keeps a few hundred.
        let run = (blur / 1.3).max(span.period(0.5) / 16.0).min((right.at - left.at) / 130.0);
        let run = (run as usize).max(1);
        if right.at - left.at < 24.0 * run as f32 || to < from + 24 * run {
            return None;
        }
        let at: Vec<f32> =
            (from..to + 1 - run).step_by(run).map(|i| i as f32 + (run - 1) as f32 / 2.0).collect();
        let scaled = |at: f32, light: f32| {
            let unit = if span.inverted { brightest } else { paper.at(at).max(brightest / 20.0) };
            1.0 + (light - paper.at(at)) / unit
        };
        let runs = light[from..to].chunks_exact(run).zip(&at);
        let light: Vec<f32> =
            runs.map(|(run, &at)| scaled(at, mean(run.iter().copied()))).collect();
        let depth = (1.0 - quantile(light.iter().copied(), 0.01)).max(0.02);
        let darkness = light.iter().map(|light| (1.0 - light) / depth).collect();
        let even = Samples { at: at.clone(), light: darkness };

        let within = pixels.iter().filter(|pixel| (from as f32..to as f32).contains(&pixel.0));
        let exact: (Vec<f32>, Vec<f32>) =
            within.map(|&(at, light)| (at, scaled(at, light))).unzip();
        let (at, light) = if 3 * exact.0.len() > at.len() { exact } else { (at, light) };
        Some(Self {
            reversed: false,
            samples: Samples { at, light },
            ends: [left.at, right.at],
            blur,
            depth,
            even,
        })
    }

    fn mirrored(&self) -> Self {
        let mirrored = |samples: &Samples| Samples {
            at: samples.at.iter().rev().map(|at| -at).collect(),
            light: samples.light.iter().rev().copied().collect(),
        };
        let (samples, even) = (mirrored(&self.samples), mirrored(&self.even));
        Self { reversed: true, samples, even, ends: [-self.ends[1], -self.ends[0]], ..*self }
    }

    /// The position that would be `distance` past the first end, were it not for a perspective in
    /// which the label grows by `taper` from its middle to the end of the span.
    pub(super) fn position(&self, distance: f32, taper: f32) -> f32 {
        let taper = if self.reversed { -taper } else { taper };
        self.ends[0]
            + distance * (1.0 - 2.0 * taper * (1.0 - distance / (self.ends[1] - self.ends[0])))
    }

    /// The darkness, from 0 for paper to 1 for the darkest bars, at `count` even distances `step`
    /// apart. They begin at `first`, and are placed as by [`Self::position`].
    pub(super) fn darkness(&self, first: f32, step: f32, count: usize, taper: f32) -> Vec<f32> {
        let Samples { at: positions, light: darkness } = &self.even;
        let (origin, scale) = (positions[0], (positions[1] - positions[0]).recip());
        let taper = 2.0 * if self.reversed { -taper } else { taper };
        let bend = taper / (self.ends[1] - self.ends[0]);
        let index = |i: i32| {
            let distance = first + step * i as f32;
            (self.ends[0] - origin + distance * (1.0 - taper + bend * distance)) * scale
        };
        let mut levels = Vec::with_capacity(count + PADDING);
        levels.extend((0..count as i32).map(index));
        let last = (darkness.len() - 1) as f32;
        for level in &mut levels {
            let low = *level as i32 as usize;
            *level = match darkness.get(low..low.wrapping_add(2)) {
                Some(&[a, b]) if *level >= 0.0 => a + (b - a) * (*level - low as i32 as f32),
                _ if (-0.5..=last + 0.5).contains(level) => interpolate(darkness, *level),
                _ => 0.0,
            };
        }
        levels
    }
}

impl Flank {
    /// Two guesses at the flank at `end` (0 or 1) of `span`, whose elements reach `hearts`.
    ///
    /// Past the last turning point the light may rise in several steps. An early one may lead only
    /// to narrow bars blurred to an even grey; a late one may be the label's border. So the guesses
    /// are the first step to anything as light as the symbol's spaces, and the last step.
    fn near_and_far(light: &[f32], hearts: &[f32], span: &Span, end: usize) -> [Self; 2] {
        let (inner, outwards) =
            if end == 0 { (span.edges[1], -1.0) } else { (span.edges[span.edges.len() - 2], 1.0) };
        let (stride, period) = ((span.period(0.1) / 12.0).max(0.5), span.period(0.5));
        let at = |step: usize| inner + outwards * stride * step as f32;
        let rise = |at: f32| {
            outwards * (interpolate(light, at + stride) - interpolate(light, at - stride))
                / (2.0 * stride)
        };
        let steep = 0.22 * quantile(span.edges.iter().map(|&edge| rise(edge).abs()), 0.9);

        let bar = (span.ends()[end] - inner).abs();
        let reach = ((bar + span.quiet[end].min(0.5 * span.length())) / stride) as usize;
        let rising: Vec<usize> = (0..=reach).filter(|&step| rise(at(step)) > steep).collect();
        let steps: Vec<&[usize]> =
            rising.chunk_by(|a, b| (b - a) as f32 * stride < 0.8 * period).collect();
        let flank = |index: usize| {
            let own = steps.get(index).map_or((bar / stride) as usize, |step| step[step.len() - 1]);
            let mut steepest = own;
            for step in (0..own).rev() {
                if rise(at(step)) < 0.85 * rise(at(steepest)) {
                    break;
                }
                steepest = if rise(at(step)) > rise(at(steepest)) { step } else { steepest };
            }
            let room = match steps.get(index + 1) {
                Some(next) => 0.75 * stride * (next[0] - steepest) as f32,
                None => {
                    (bar + span.quiet[end] - stride * steepest as f32)
                        * if span.cropped[end] { 1.0 } else { 0.65 }
                }
            };
            let (at, quiet) = (at(steepest), room.min(1.5 * period).max(0.0));
            let paper = if quiet > period / 2.0 {
                mean(
                    [0.7, 0.8, 0.9, 1.0]
                        .map(|share| interpolate(light, at + outwards * share * quiet)),
                )
            } else {
                quantile(
                    (-3..30).map(|i| interpolate(light, at - outwards * period * i as f32 / 6.0)),
                    1.0,
                )
            };
            // At its steepest a step has fallen 1.25 blurs' worth of its slope, and a thin bar one.
            let blur = (paper - interpolate(light, at)) / rise(at) / 1.1;
            Self { at, blur: if blur > 0.0 { blur.min(period) } else { period }, paper, quiet }
        };

        let half = if end == 0 { &hearts[..hearts.len() / 2] } else { &hearts[hearts.len() / 2..] };
        let [ink, space] = [0.1, 0.9].map(|share| quantile(half.iter().copied(), share));
        let far = flank(steps.len().saturating_sub(1));
        let near =
            (0..steps.len()).map(flank).find(|flank| flank.paper > space - 0.1 * (space - ink));
        [near.unwrap_or(far), far]
    }
}
