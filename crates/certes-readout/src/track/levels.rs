//! Deciding from the whole recording which segments are lit in each frame.
//!
//! A segment that changes shows its own two levels, whatever glare or shadow lies on it. One that
//! never changes is compared with the lit segments near it, and with the faint ghost that dark
//! ones have on this display. Between the levels, and wherever the glass beside a segment does not
//! look as it usually does, the segment is unseen: a gap costs a proof, but a guess could fake one.

use certes_display::Sight;

use super::probe::{Measure, Probe};
use super::steady::median;

/// From dark at 0 to lit at 1, the doubtful levels of a segment that shows both.
const DOUBT_IF_CHANGING: [f32; 2] = [0.35, 0.6];
/// The same for a segment that is judged by its neighbours.
const DOUBT_IF_STEADY: [f32; 2] = [0.27, 0.52];
/// The share of a stroke's contrast that a dot has, since blur takes from it on all four sides.
const DOT_SHARE: f32 = 0.8;
/// A shift in the glass beside a segment by this share of the contrast means something is in the way.
const COVERED: f32 = 0.55;

/// One segment through the whole recording.
struct Track {
    /// The contrast in each frame where the segment could be seen.
    contrasts: Vec<Option<f32>>,
    low: f32,
    high: f32,
    /// The usual ink of the glass beside it.
    glass: f32,
    /// Whether the ink usually goes on rising outwards, as at a bezel, where a stroke's would fall.
    is_slope: bool,
    place: [f32; 2],
}

/// The sight of each segment in each frame, given `measures` by segment and then by frame.
/// `height` is that of a digit, in pixels.
pub(super) fn sights(
    probes: &[Probe],
    measures: &[Vec<Option<Measure>>],
    height: f32,
) -> Vec<Vec<Sight>> {
    let peak = |series: &Vec<Option<Measure>>| {
        levels(series.iter().flatten().map(|seen| seen.core - seen.inner.max(seen.outer)))[1]
    };
    let mut peaks: Vec<f32> = measures.iter().map(peak).collect();
    peaks.sort_by(|a, b| b.total_cmp(a));
    let full = median(peaks.iter().copied().filter(|&peak| peak > 0.55 * peaks[1]))
        .unwrap_or(0.0)
        .max(1.0);
    let tracks: Vec<Track> = probes
        .iter()
        .zip(measures)
        .map(|(probe, series)| Track::new(probe, series, full))
        .collect();
    let expected = expected_levels(&tracks, full, height);
    let lows = tracks.iter().zip(&expected).map(|(track, lit)| track.low / lit);
    let ghost = median(lows.filter(|&share| share < 0.45)).unwrap_or(0.0).max(0.0);
    let clearest =
        median(tracks.iter().filter(|track| track.high > 0.7 * full).map(|track| track.glass));
    let judged = tracks.iter().zip(expected).map(|(track, lit)| {
        let is_washed_out = clearest.is_some_and(|glass| track.is_washed_out(glass, lit));
        track.sights(ghost * lit, lit, is_washed_out)
    });
    judged.collect()
}

/// The typical values in the lower and the upper half of the range; zeros if there are none.
fn levels(values: impl Iterator<Item = f32> + Clone) -> [f32; 2] {
    let middle =
        (values.clone().fold(f32::MAX, f32::min) + values.clone().fold(f32::MIN, f32::max)) / 2.0;
    let low = median(values.clone().filter(|&value| value <= middle));
    [low, median(values.filter(|&value| value >= middle))].map(Option::unwrap_or_default)
}

/// For each segment, the contrast of the lit segments around it. Each round counts as lit what
/// the last round's levels allow, and so follows the light into dim corners.
fn expected_levels(tracks: &[Track], full: f32, height: f32) -> Vec<f32> {
    let mut levels = vec![full; tracks.len()];
    for _ in 0..3 {
        let around = |track: &Track| {
            let (mut total, mut weights) = (0.05 * full, 0.05);
            for (other, _) in
                tracks.iter().zip(&levels).filter(|&(other, level)| other.high > 0.62 * level)
            {
                let distance = (track.place[0] - other.place[0])
                    .hypot(track.place[1] - other.place[1])
                    / height;
                let weight = 1.0 / (1.0 + (1.5 * distance).powi(4));
                total += weight * other.high;
                weights += weight;
            }
            total / weights
        };
        levels = tracks.iter().map(around).collect();
    }
    levels
}

impl Track {
    fn new(probe: &Probe, series: &[Option<Measure>], full: f32) -> Self {
        let usual =
            |side: fn(&Measure) -> f32| median(series.iter().flatten().map(side)).unwrap_or(0.0);
        let (inner, outer) = (usual(|seen| seen.inner), usual(|seen| seen.outer));
        let contrast = |seen: Measure| {
            let shifts = [seen.inner - inner, seen.outer - outer];
            // Ink that appears beside a dark segment may be the segment itself, a little misplaced.
            let is_beside = shifts[0].max(shifts[1]) > 0.25 * full
                && seen.core - seen.inner.min(seen.outer) < 0.6 * full;
            let is_clear = !is_beside && shifts.iter().all(|shift| shift.abs() < COVERED * full);
            // The two sides cancel a slope of light. A great difference is a bezel on the outer one.
            let glass =
                seen.inner + ((seen.outer - seen.inner) / 2.0).clamp(-0.2 * full, 0.2 * full);
            is_clear.then_some((seen.core - glass) / if probe.is_dot { DOT_SHARE } else { 1.0 })
        };
        let contrasts: Vec<Option<f32>> =
            series.iter().map(|seen| seen.and_then(contrast)).collect();
        let [low, high] = levels(contrasts.iter().flatten().copied());
        let is_slope = usual(|seen| seen.core) < outer;
        Self { contrasts, low, high, glass: inner, is_slope, place: probe.at(0.0, 0.0) }
    }

    /// Whether the glass here is so unlike that around lit segments, or so near white, that a
    /// lit segment might not show.
    fn is_washed_out(&self, clear_glass: f32, lit: f32) -> bool {
        let is_blown = self.glass.abs() > 245.0 && clear_glass.abs() < 235.0;
        is_blown || self.glass > 255.0 - 0.6 * lit || (self.glass - clear_glass).abs() > 2.0 * lit
    }

    fn sights(&self, dark: f32, lit: f32, is_washed_out: bool) -> Vec<Sight> {
        let is_changing =
            self.high - self.low > 0.45 * (lit - dark) && self.low < dark + 0.4 * (lit - dark);
        let (dark, lit, doubt) = if is_changing {
            (self.low, self.high, DOUBT_IF_CHANGING)
        } else {
            (dark, lit, DOUBT_IF_STEADY)
        };
        // A faint segment that rises well above its own low may be lit, whatever its neighbours do.
        let ceiling = doubt[0] + ((self.low - dark) / (lit - dark)).clamp(-0.1, 0.0);
        let sight = |contrast: &Option<f32>| match contrast
            .map(|contrast| (contrast - dark) / (lit - dark))
        {
            Some(level) if level > doubt[1] && (is_changing || !self.is_slope) => Sight::Lit,
            Some(level) if level < ceiling && (is_changing || !is_washed_out) => Sight::Dark,
            _ => Sight::Unseen,
        };
        self.contrasts.iter().map(sight).collect()
    }
}
