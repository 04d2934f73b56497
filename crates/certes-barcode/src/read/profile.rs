//! Grey levels across the bars, and the stretches of them that could be symbols.
//!
//! Edges lie between turning points of the profile, so no threshold on brightness is needed and
//! uneven light does no harm. A *span* is a run of edges between two stretches of paper that are
//! each longer than any stretch of paper within it, which is what quiet zones are.

use std::ops::Range;

use super::numeric::{Linear, dot, interpolate, quantile};

/// The least difference between ink and paper, in grey levels.
pub(super) const MIN_CONTRAST: f32 = 8.0;
/// The swings that count as edges, as shares of the contrast: the usual one, then one for dirty
/// labels, then one for narrow elements that blur has nearly flattened.
pub(super) const SWINGS: [f32; 3] = [0.12, 0.28, 0.05];
/// The fewest edges in a span. Heavy blur leaves a short symbol little more.
const MIN_EDGES: usize = 8;
/// How much longer a quiet zone is than the longest space inside.
const QUIET_LEAD: f32 = 1.2;
/// The share of the usual swing that the small ones of a crisp span have, and their least size. A
/// lens that is far out of focus also makes even swings, but faint ones.
const CRISP: f32 = 0.62;
const CRISP_CONTRAST: f32 = 70.0;

/// Evenly spaced grey levels. Positions on it are fractional indices.
pub(super) struct Profile {
    pub levels: Vec<f32>,
    /// The part that is thought to hold bars.
    pub core: Range<usize>,
    /// The difference between ink and paper in the core.
    pub contrast: f32,
    /// Whether each end is the border of the picture.
    pub cropped: [bool; 2],
    /// From a position to the frame's `u`.
    pub axis: Linear,
    /// Positions and levels that owe nothing to interpolation, if the bars are fine enough to need them.
    pub pixels: Vec<(f32, f32)>,
}

/// Bars between two quiet zones.
#[derive(Clone)]
pub(super) struct Span {
    /// Whether the bars are lighter than the paper.
    pub inverted: bool,
    /// Where each element begins, and where the last ends.
    pub edges: Vec<f32>,
    /// The level at the heart of each element, with a quiet zone's first and last.
    pub levels: Vec<f32>,
    /// The lengths of the quiet zones.
    pub quiet: [f32; 2],
    /// Whether each quiet zone is cut short by the border of the picture.
    pub cropped: [bool; 2],
}

impl Span {
    pub(super) fn ends(&self) -> [f32; 2] {
        [self.edges[0], self.edges[self.edges.len() - 1]]
    }

    /// The level of each quiet zone.
    pub(super) fn papers(&self) -> [f32; 2] {
        [self.levels[0], self.levels[self.levels.len() - 1]]
    }

    pub(super) fn length(&self) -> f32 {
        self.ends()[1] - self.ends()[0]
    }

    /// The distance in which bar and space repeat, at this quantile.
    pub(super) fn period(&self, share: f32) -> f32 {
        quantile(self.edges.windows(3).map(|three| three[2] - three[0]), share)
    }

    /// How like a symbol the span is: many edges, room at both ends, and no long blank inside.
    /// The outermost elements are held to less, since a whole label seen as a symbol of the other
    /// polarity has its quiet zones there.
    pub(super) fn promise(&self) -> i32 {
        let period = self.period(0.5);
        let last = self.edges.len() - 2;
        let is_blank = |&i: &usize| {
            self.edges[i + 1] - self.edges[i] > period * if i == 0 || i == last { 1.2 } else { 2.0 }
        };
        let blanks = (0..=last).filter(is_blank).count();
        let cramped = self.quiet.iter().filter(|&&quiet| quiet < period).count();
        self.edges.len() as i32 - 4 * (blanks + cramped) as i32
    }

    /// How clearly its quiet zones differ from every space inside; they do not if this is negative.
    /// Sharp ones are longer. Blurred ones are lighter, since blur dims every space but the longest.
    pub(super) fn apartness(&self, contrast: f32) -> f32 {
        let ([first, last], sign) = (self.papers(), if self.inverted { -1.0 } else { 1.0 });
        let (mut widest, mut dimmed) = (0f32, f32::INFINITY);
        for space in (1..self.edges.len() - 1).step_by(2) {
            let paper =
                first + (last - first) * (self.edges[space] - self.edges[0]) / self.length();
            widest = widest.max(self.edges[space + 1] - self.edges[space]);
            dimmed = dimmed.min(sign * (paper - self.levels[space + 1]) / contrast);
        }
        let quiet = |end: usize| match self.quiet[end] {
            0.0 => 0.8 * widest,
            short if self.cropped[end] => short.max(1.3 * widest),
            quiet => quiet,
        };
        let longer = 1.0 - widest / quiet(0).min(quiet(1));
        longer.max(-0.3) + 3.0 * dimmed.clamp(-0.1, 0.2)
    }

    /// Whether `other` has the same bars at its ends, to within this share of the length.
    pub(super) fn matches(&self, other: &Self, share: f32) -> bool {
        let near =
            |end: usize| (self.ends()[end] - other.ends()[end]).abs() < share * self.length();
        self.inverted == other.inverted && near(0) && near(1)
    }

    /// How much of the usual depth of ink is left in the fainter of the two end bars, each judged
    /// against bars as wide or as narrow. Glare takes depth away, and shadow does not.
    pub(super) fn depth_at_ends(&self) -> f32 {
        let last = self.edges.len() - 2;
        let width = |bar: usize| self.edges[bar + 1] - self.edges[bar];
        let depth = |bar: usize| {
            let (ink, spaces) = (
                self.levels[bar + 1],
                &self.levels[bar.saturating_sub(4)..(bar + 7).min(last + 3)],
            );
            let depths =
                spaces.iter().step_by(2).map(|paper| (paper - ink).abs() / paper.max(ink).max(1.0));
            depths.fold(0.0, f32::max)
        };
        // A faded bar also looks thin, and must not be compared with itself alone.
        let narrow = quantile((0..=last).step_by(2).map(width), 0.25);
        let left = |end: usize| {
            let own = width(end).max(narrow);
            let alike =
                (0..=last).step_by(2).filter(|&bar| (0.6..1.6).contains(&(width(bar) / own)));
            depth(end) / quantile(alike.map(depth), 0.7)
        };
        left(0).min(left(last))
    }

    /// Whether it could be a symbol, however blurred: it has paper at both ends, and its elements
    /// vary as those of a grating do not.
    pub(super) fn is_plausible(&self) -> bool {
        let (period, count) = (self.period(0.5), self.edges.len());
        let sign = if self.inverted { -1.0 } else { 1.0 };
        let is_paper = |end: usize| {
            let level = |i: usize| sign * self.levels[if end == 0 { i } else { count - i }];
            let near = || (1..count.min(12)).map(level);
            let (dark, light) = (near().fold(f32::MAX, f32::min), near().fold(f32::MIN, f32::max));
            self.quiet[end] > 0.8 * period && level(0) > light - 0.2 * (light - dark)
        };
        (self.cropped == [true; 2] || (is_paper(0) && is_paper(1))) && !self.is_grating()
    }

    /// Whether nearly every edge swings all the way between strong ink and paper. Where elements
    /// have many widths, blur that hides some edges dims others.
    pub(super) fn is_crisp(&self) -> bool {
        let swing = |share| quantile(self.levels.windows(2).map(|it| (it[0] - it[1]).abs()), share);
        swing(0.1) > CRISP_CONTRAST.max(CRISP * swing(0.8))
    }

    /// The least depth of any element against its two neighbours, as a share of what is usual for
    /// the faint ones. A ripple of noise in a wide space has the width of a bar, but not the depth.
    pub(super) fn faintest(&self) -> f32 {
        let depths =
            self.levels.windows(3).map(|it| (it[0] - it[1]).abs().max((it[2] - it[1]).abs()));
        depths.clone().fold(f32::INFINITY, f32::min) / quantile(depths, 0.2)
    }

    /// Whether nearly every element is as wide as the last of its colour.
    pub(super) fn is_grating(&self) -> bool {
        let least = 0.12 * self.period(0.5);
        let changed = |four: &&[f32]| ((four[3] - four[2]) - (four[1] - four[0])).abs() > least;
        self.edges.windows(4).filter(changed).count() < (self.edges.len() / 6).max(4)
    }
}

/// The distance between samples for elements of this mean width. Seven samples to an element put
/// edges within a twentieth of a module, and more than two to a pixel add nothing.
pub(super) fn step_for(element: f32) -> f32 {
    (element / 7.0).max(0.5)
}

/// The peaks and troughs, in turn, between which the level swings by more than `swing`.
pub(super) fn turning_points(levels: &[f32], swing: f32) -> Vec<usize> {
    let mut points = Vec::new();
    let (mut high, mut low, mut rising) = (0, 0, None);
    for (i, &level) in levels.iter().enumerate() {
        high = if level > levels[high] { i } else { high };
        low = if level < levels[low] { i } else { low };
        if rising != Some(false) && level < levels[high] - swing {
            points.push(high);
            (low, rising) = (i, Some(false));
        } else if rising != Some(true) && level > levels[low] + swing {
            points.push(low);
            (high, rising) = (i, Some(true));
        }
    }
    points.extend(rising.map(|rising| if rising { high } else { low }));
    points
}

impl Profile {
    /// `None` if the core is blank.
    pub(super) fn new(
        levels: Vec<f32>,
        core: Range<usize>,
        cropped: [bool; 2],
        axis: Linear,
    ) -> Option<Self> {
        let core = core.start.min(levels.len())..core.end.min(levels.len());
        let level = |share| {
            quantile(levels[core.clone()].iter().copied().step_by(1 + core.len() / 256), share)
        };
        let contrast = level(0.96) - level(0.04);
        (contrast >= MIN_CONTRAST).then_some(Self {
            levels,
            core,
            contrast,
            cropped,
            axis,
            pixels: Vec::new(),
        })
    }

    /// How alike the swings of two profiles of one frame are over `range` of `u`, from -1 to 1.
    /// Levels are compared with those `lag` further on, so that uneven light does not count.
    pub(super) fn likeness(&self, other: &Self, range: [f32; 2], lag: f32) -> f32 {
        // A shorter lag would see mainly where the pixels happen to fall.
        let lag = lag.max(2.5);
        let swings = |profile: &Self| -> Vec<f32> {
            let level = |u: f32| {
                interpolate(&profile.levels, (u - profile.axis.offset) / profile.axis.slope)
            };
            let places = (0..(2.0 * (range[1] - range[0]) / lag) as usize)
                .map(|i| range[0] + lag * i as f32 / 2.0);
            places.map(|u| level(u + lag / 2.0) - level(u - lag / 2.0)).collect()
        };
        let (a, b) = (swings(self), swings(other));
        dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt().max(f32::MIN_POSITIVE)
    }

    /// The depth of the deepest mark between two positions, as a share of the contrast. A step in
    /// the light, such as a label's border, is not a mark.
    pub(super) fn deepest_mark(&self, from: f32, to: f32, inverted: bool) -> f32 {
        let index = |at: f32| (at as usize).min(self.levels.len());
        let sign = if inverted { -1.0 } else { 1.0 };
        let light: Vec<f32> = self.levels[index(from.min(to))..index(from.max(to))]
            .iter()
            .map(|it| sign * it)
            .collect();
        let lightest = |light: &[f32]| light.iter().copied().fold(f32::MIN, f32::max);
        let depth = |i: usize| lightest(&light[..=i]).min(lightest(&light[i..])) - light[i];
        (0..light.len()).step_by(1 + light.len() / 64).map(depth).fold(0.0, f32::max)
            / self.contrast
    }

    /// The edge between two turning points: the middle of the steepest part of the slope.
    fn edge(&self, from: usize, to: usize) -> f32 {
        let sign = (self.levels[to] - self.levels[from]).signum();
        let rise = |i: usize| sign * (self.levels[i + 1] - self.levels[i]);
        let steepest = (from..to).max_by(|&a, &b| rise(a).total_cmp(&rise(b))).unwrap_or(from);
        let floor = rise(steepest) / 3.0;
        let steep = |i: &usize| rise(*i) > floor;
        let slope =
            (from..steepest).rev().take_while(steep).chain((steepest..to).take_while(steep));
        let (weight, moment) = slope.fold((0.0, 0.0), |(weight, moment), i| {
            (weight + rise(i) - floor, moment + (rise(i) - floor) * (i as f32 - steepest as f32))
        });
        steepest as f32 + 0.5 + moment / weight
    }

    /// The spans that overlap the core, most promising first, counting swings of this share of the contrast.
    pub(super) fn spans(&self, swing: f32) -> Vec<Span> {
        let points = turning_points(&self.levels, swing * self.contrast);
        if points.len() < MIN_EDGES {
            return Vec::new();
        }
        // Run i lies between bounds i and i + 1. An empty run at each end serves as the quiet zone
        // of bars that touch the border, and takes the level of the nearest run of its colour.
        let (start, end) = (-0.5, self.levels.len() as f32 - 0.5);
        let inner = points.windows(2).map(|pair| self.edge(pair[0], pair[1]));
        let bounds: Vec<f32> = [start; 2].into_iter().chain(inner).chain([end; 2]).collect();
        let hearts = [&points[1..2], &points, &points[points.len() - 2..][..1]].concat();
        let levels: Vec<f32> = hearts.iter().map(|&point| self.levels[point]).collect();

        let last = levels.len() - 1;
        let length = |run: usize| bounds[run + 1] - bounds[run];
        let room =
            |run: usize| if run <= 1 || run + 1 >= last { f32::INFINITY } else { length(run) };
        // Narrow bars blurred to an even grey may be longer than a quiet zone, but are not paper.
        let as_paper = |run: usize| {
            let sign = (levels[run] - levels[run - 1]).signum();
            let near =
                levels[run.saturating_sub(6).max(run % 2)..=(run + 6).min(last)].iter().step_by(2);
            let grey = near.fold(false, |grey, level| {
                grey | (sign * (level - levels[run]) > 0.2 * self.contrast)
            });
            length(run) * if grey { 0.3 } else { 1.0 }
        };
        let mut spans = Vec::new();
        for left in 0..last {
            let mut widest = 0f32;
            for right in (left + 2..=last).step_by(2) {
                let shared = bounds[right].min(self.core.end as f32)
                    - bounds[left + 1].max(self.core.start as f32);
                if right - left >= MIN_EDGES && room(right) > QUIET_LEAD * widest && shared > 0.0 {
                    let open = [left <= 1, right + 1 >= last];
                    spans.push(Span {
                        inverted: levels[left] < levels[left + 1],
                        edges: bounds[left + 1..=right].to_vec(),
                        levels: levels[left..=right].to_vec(),
                        quiet: [length(left), length(right)],
                        cropped: [0, 1].map(|end| open[end] && self.cropped[end]),
                    });
                }
                widest = widest.max(as_paper(right));
                if room(left) <= QUIET_LEAD * widest {
                    break;
                }
            }
        }
        spans.sort_by_cached_key(|span| -span.promise());
        spans
    }
}
