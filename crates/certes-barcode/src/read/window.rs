//! A span's grey levels, made ready for matching and fitting.
//!
//! Blur mixes light, not grey levels, so the camera's gamma is roughly undone first; the fit finds
//! the rest. The outermost flanks of a symbol are the only edges with nothing beyond them, so they
//! tell where it ends and how blurred it is even when nothing inside is distinct.

use super::model::Samples;
use super::numeric::{Linear, interpolate, mean, quantile};
use super::profile::{Profile, Span};

/// Midway, in effect, between a scanner's linear response and a camera's 2.2.
const GAMMA: f32 = 1.45;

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
}

/// One outer flank of a symbol.
struct Flank {
    at: f32,
    blur: f32,
    paper: f32,
    /// How much quiet zone beyond it is to be explained.
    quiet: f32,
}

impl Window {
    /// The window forwards and backwards, unless it is too short to hold a symbol.
    pub(super) fn both(profile: &Profile, span: &Span) -> Option<[Self; 2]> {
        let sign = if span.inverted { -1.0 } else { 1.0 };
        let linear = |level: &f32| sign * (level / 255.0).powf(GAMMA);
        let light: Vec<f32> = profile.levels.iter().map(linear).collect();
        let [left, right] = [0, 1].map(|end| Flank::of(&light, span, end));
        let blur = left.blur.min(right.blur).max(0.5);

        let slope = (right.paper - left.paper) / (right.at - left.at);
        let paper = Linear { offset: left.paper - slope * left.at, slope };
        let brightest = quantile(span.levels.iter().map(|level| linear(level).abs()), 1.0);
        let from = (left.at - left.quiet).max(0.0) as usize;
        let to = ((right.at + right.quiet) as usize + 1).min(light.len());
        // Samples closer than the blur, or than a third of any module, add nothing but work.
        let run = ((blur / 1.3).max(span.period(0.5) / 16.0) as usize).max(1);
        if right.at - left.at < 24.0 * run as f32 || to < from + 24 * run {
 return None;
}
        let at: Vec<f32> = (from..to + 1 - run).step_by(run).map(|i| i as f32 + (run - 1) as f32 / 2.0).collect();
        let scaled = |(run, &at): (&[f32], &f32)| {
            let unit = if span.inverted { brightest } else { paper.at(at).max(brightest / 20.0) };
            1.0 + (mean(run.iter().copied()) - paper.at(at)) / unit
        };
        let light: Vec<f32> = light[from..to].chunks_exact(run).zip(&at).map(scaled).collect();
        let depth = (1.0 - quantile(light.iter().copied(), 0.01)).max(0.02);

        let mirrored = Samples { at: at.iter().rev().map(|at| -at).collect(), light: light.iter().rev().copied().collect() };
        Some([
            Self { reversed: false, samples: Samples { at, light }, ends: [left.at, right.at], blur, depth },
            Self { reversed: true, samples: mirrored, ends: [-right.at, -left.at], blur, depth },
        ])
    }

    /// `values`, one for each sample, at a position; 0 beyond the samples.
    pub(super) fn look_up(&self, values: &[f32], at: f32) -> f32 {
        let positions = &self.samples.at;
        let index = (at - positions[0]) / (positions[1] - positions[0]);
        if index < -0.5 || index > values.len() as f32 - 0.5 { 0.0 } else { interpolate(values, index) }
    }
}

impl Flank {
    /// The flank at `end` (0 or 1) of `span`.
    fn of(light: &[f32], span: &Span, end: usize) -> Self {
        let (edge, outwards) = (span.ends()[end], if end == 0 { -1.0 } else { 1.0 });
        let (stride, period) = ((span.period(0.1) / 12.0).max(0.5), span.period(0.5));
        let at = |step: i32| edge + outwards * stride * step as f32;
        let rise = |at: f32| outwards * (interpolate(light, at + stride) - interpolate(light, at - stride)) / (2.0 * stride);
        let steep = quantile(span.edges.iter().map(|&edge| rise(edge).abs()), 0.9);

        // Narrow bars blurred to an even grey have no turning points, so the symbol may go on past
        // the span. It ends with the last steep rise towards paper.
        let reach = (span.quiet[end].min(0.5 * span.length()) / stride) as i32;
        let last = (0..reach).rev().find(|&step| rise(at(step)) > 0.22 * steep).unwrap_or(0);
        let mut steepest = last;
        for step in (last - (period / stride) as i32..last).rev() {
            if rise(at(step)) < 0.85 * rise(at(steepest)) {
                break;
            }
            steepest = if rise(at(step)) > rise(at(steepest)) { step } else { steepest };
        }

        let room = span.quiet[end] - stride * steepest as f32;
        let quiet = (1.5 * period).min(if span.cropped[end] { room } else { 0.7 * room }).max(0.0);
        let flank = at(steepest);
        let paper = if quiet > period / 2.0 {
            mean([0.7, 0.8, 0.9, 1.0].map(|share| interpolate(light, flank + outwards * share * quiet)))
        } else {
            quantile((0..30).map(|i| interpolate(light, flank - outwards * period * i as f32 / 6.0)), 1.0)
        };
        // At its steepest a step has fallen 1.25 blurs' worth of its slope, and a thin bar one.
        let blur = (paper - interpolate(light, flank)) / rise(flank) / 1.1;
        Self { at: flank, blur: if blur > 0.0 { blur.min(period) } else { period }, paper, quiet }
    }
}
