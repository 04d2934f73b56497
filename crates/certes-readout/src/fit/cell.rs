//! What one digit cell shows, and how much that looks like a glyph.
//!
//! Each segment is probed at three stations. A station compares the ink on the segment with the
//! ink on either side, so uneven light cancels. The side towards the digit's middle is always
//! plain glass and is trusted; the other may be bezel, shadow or off the picture, and can only
//! lower the result. A pattern's *fit* is the share of everything the probes saw that its lit
//! segments explain: 1 for a clean glyph at any contrast, little for text, edges and texture.
//!
//! Contrasts are softened first. Otherwise a fit would gain more by dodging a faint segment than
//! by explaining it, and a 9 in shadow would come out as a perfect 4.

use certes_display::{GLYPH_VARIANTS, STANDARD_GLYPHS};

use super::plane::View;
use super::row::{Patch, Row, Stroke};

/// Where the stations lie, as shares of a segment's reach.
pub(crate) const STATIONS: [f32; 3] = [-0.62, 0.0, 0.62];
/// Where a segment is sampled, in thicknesses either side of its middle.
const CORE: f32 = 0.24;
/// Where its background is sampled: just clear of a blurred edge.
const FLANK: f32 = 0.85;
/// Above this share of a cell's strongest contrast, softening is like a square root.
const KNEE: f32 = 0.25;

/// The digits with the variants of 6, 7 and 9, as `gfedcba` bits.
pub(crate) const GLYPHS: [(u8, char); 13] = {
    let mut glyphs = [(0, ' '); 13];
    let mut index = 0;
    while index < glyphs.len() {
        let (_, digit, change) =
            if index < 10 { ("", index as u8, 0) } else { GLYPH_VARIANTS[index - 10] };
        glyphs[index] = (STANDARD_GLYPHS[digit as usize] ^ change, (b'0' + digit) as char);
        index += 1;
    }
    glyphs
};

/// Which patterns a cell may show.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Patterns {
    Digits,
    /// Any two or more segments, as on a faulty display.
    Any,
}

/// How far the ink on a stroke stands above the ink on its inner and outer sides.
#[derive(Clone, Copy)]
pub(crate) struct Edges {
    pub(crate) inner: f32,
    pub(crate) outer: f32,
}

impl Edges {
    #[inline(always)]
    pub(crate) fn probe(view: View, patch: &Patch, stroke: &Stroke, along: f32) -> Self {
        let [u, v] = stroke.at(along, 0.0);
        let (middle, [du, dv]) = (patch.moved(u, v), stroke.outward);
        let point = |across: f32| middle.at(du * across, dv * across);
        let [inner, near, far, outer] =
            view.samples([point(-FLANK), point(-CORE), point(CORE), point(FLANK)]);
        let core = (near + far) / 2.0;
        Self { inner: core - inner, outer: core - outer }
    }

    /// The contrast that both sides confirm at every station.
    pub(crate) fn least_ridge(view: View, patch: &Patch, stroke: &Stroke) -> f32 {
        STATIONS
            .map(|along| Self::probe(view, patch, stroke, along).ridge())
            .into_iter()
            .fold(f32::MAX, f32::min)
    }

    /// The contrast that both sides confirm.
    pub(crate) fn ridge(self) -> f32 {
        self.inner.min(self.outer)
    }

    /// The contrast of a stroke whose outer side counts for only `trust`, from 0 to 1.
    pub(crate) fn contrast(self, trust: f32) -> f32 {
        self.inner.min(self.inner + trust * (self.outer - self.inner)).max(0.0)
    }
}

/// How far the outer side of a segment can be expected to be glass. Bezels shade the top and the
/// bottom of a display, and past the border nothing is known.
pub(crate) fn trust(view: View, patch: &Patch, stroke: &Stroke) -> f32 {
    let [u, v] = stroke.at(0.0, FLANK);
    match stroke.centre {
        _ if view.depth(patch.at(u, v)) < 0.0 => 0.35,
        [0.0, 0.0] => 1.0,
        [0.0, _] => 0.55,
        _ => 0.9,
    }
}

/// The contrast that a top segment owes to a band running on past the digit's left side,
/// such as the shadow of a bezel. Where the picture ends first, most of what reaches its border.
pub(crate) fn band(view: View, row: &Row, patch: &Patch, stroke: &Stroke, trust: f32) -> f32 {
    if !stroke.is_level() || stroke.centre[1] >= 0.0 {
        return 0.0;
    }
    let past = row.width / 2.0 + 0.8 * row.stem;
    let room = view.depth(patch.at(-past, 0.0)).min(0.0);
    let contrast =
        Edges::probe(view, patch, stroke, -(past + room) / stroke.reach[0]).contrast(trust);
    if room < 0.0 { 0.7 * contrast } else { contrast }
}

/// The measurements of one cell, softened.
pub(crate) struct Cell {
    /// The mean over each segment's stations.
    segments: [f32; 7],
    /// The sum of the squares of all that the probes saw, explained or not, in segments.
    energy: f32,
}

/// A pattern of lit segments, and how well it explains a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Match {
    pub(crate) pattern: u8,
    pub(crate) fit: f32,
    /// The mean of the lit segments' softened contrasts.
    pub(crate) strength: f32,
}

impl Match {
    pub(crate) fn lit(self) -> f32 {
        self.pattern.count_ones() as f32
    }

    /// The weight of evidence that a digit is here. More segments are harder to match by chance.
    pub(crate) fn evidence(self) -> f32 {
        self.fit * self.fit * self.lit()
    }

    /// What a climb raises. Contrast breaks ties, which centres the probes on the strokes.
    pub(crate) fn merit(self) -> f32 {
        self.evidence() * self.strength
    }

    /// About the contrast of the lit segments before it was softened.
    pub(crate) fn contrast(self) -> f32 {
        (1.0 + KNEE) * self.strength.powi(2)
    }
}

impl Cell {
    pub(crate) fn probe(view: View, row: &Row, patch: &Patch) -> Self {
        // By station: the contrast; a step, which is the edge of something else; and ink on the
        // inner side, which is a misfit.
        let [mut contrasts, mut steps, mut misfits] = [[0.0; 21]; 3];
        let mut hidden = 0.0;
        for (segment, stroke) in row.strokes().iter().enumerate() {
            let [u, v] = stroke.at(0.0, -CORE);
            if view.depth(patch.at(u, v)) < 0.0 {
                hidden += 1.0;
                continue;
            }
            let trust = trust(view, patch, stroke);
            let band = band(view, row, patch, stroke, trust);
            for (at, along) in (3 * segment..).zip(STATIONS) {
                let edges = Edges::probe(view, patch, stroke, along);
                contrasts[at] = (edges.contrast(trust) - band).max(0.0);
                misfits[at] = (-edges.inner).max(0.0);
                steps[at] = (edges.inner - edges.outer.max(0.0)).max(0.0) * trust * trust;
            }
        }
        let means = |values: &[f32; 21]| {
            std::array::from_fn(|at| values[3 * at..][..3].iter().sum::<f32>() / 3.0)
        };
        let raw: [f32; 7] = means(&contrasts);
        let strongest = raw.into_iter().fold(view.noise, f32::max);
        let squared = |contrast: f32| contrast * contrast / (contrast + KNEE * strongest);
        let total = |values: &[f32]| values.iter().map(|&value| squared(value)).sum::<f32>();
        let seen = total(&contrasts)
            + 0.5 * total(&steps)
            + 0.3 * total(&misfits)
            + 1.5 * total(&strays(view, row, patch));
        Self {
            segments: means(&contrasts.map(|contrast| squared(contrast).sqrt())),
            energy: seen / 3.0 + 4.0 * squared(view.noise) + 0.07 * hidden * strongest,
        }
    }

    /// Unlit segments may show faintly, all alike. What they all have is explained too.
    fn with_ghost(&self, found: Match) -> Match {
        let unlit = (0..7).filter(|segment| found.pattern >> segment & 1 == 0);
        let ghost =
            unlit.map(|segment| self.segments[segment]).fold(0.6 * found.strength, f32::min);
        Match {
            fit: found.fit + (6.0 - found.lit()).max(0.0) * ghost * ghost / self.energy,
            ..found
        }
    }

    pub(crate) fn best(&self, patterns: Patterns) -> Match {
        match patterns {
            Patterns::Digits => self.with_ghost(best_digit(&self.segments, self.energy)),
            Patterns::Any => best_pattern(&self.segments, self.energy),
        }
    }
}

/// The ink where a digit has none: strokes that run on past its sides, and anything uneven
/// within its two loops.
fn strays(view: View, row: &Row, patch: &Patch) -> [f32; 14] {
    // The ridge at a place, and the step across it.
    let probe = |u: f32, v: f32, du: f32, dv: f32| {
        let middle = patch.at(u, v);
        let [core, _, before, after] =
            view.samples([middle, middle, patch.at(u - du, v - dv), patch.at(u + du, v + dv)]);
        ((core - before.max(after)).max(0.0), (before - after).abs())
    };
    let ridge = |u, v, du, dv| probe(u, v, du, dv).0;
    let (side, top) = (row.width / 2.0, row.height / 2.0);
    let inside = side - FLANK * row.stem;
    let half = |sign: f32| {
        let (u, v) =
            (sign * (side + FLANK * row.stem), sign * (top + 0.5 * row.bar + 0.07 * row.height));
        let (stem, step) = probe(0.0, sign * top / 2.0, inside, 0.0);
        let overrun = |u: f32| {
            if view.depth(patch.at(u, v)) > 0.0 { ridge(u, v, row.stem, 0.0) } else { 0.0 }
        };
        [
            overrun(-side),
            overrun(side),
            step,
            ridge(u, -top, 0.0, row.bar),
            ridge(u, 0.0, 0.0, row.bar),
            stem,
            ridge(0.0, sign * top / 2.0, 0.0, top / 2.0 - FLANK * row.bar),
        ]
    };
    let halves = [half(-1.0), half(1.0)];
    std::array::from_fn(|at| halves[at / 7][at % 7])
}

fn matched(pattern: u8, lit_total: f32, energy: f32) -> Match {
    let strength = lit_total / pattern.count_ones() as f32;
    Match { pattern, fit: lit_total * strength / energy, strength }
}

/// For each segment, its weight in each glyph; a glyph's weights make a unit vector.
const WEIGHTS: [[f32; 16]; 7] = {
    /// One over the square roots of 0 to 7.
    const UNIT: [f32; 8] = [0.0, 1.0, 0.707, 0.577, 0.5, 0.447, 0.408, 0.378];
    let mut weights = [[0.0; 16]; 7];
    let mut index = 0;
    while index < 7 * GLYPHS.len() {
        let (segment, pattern) = (index % 7, GLYPHS[index / 7].0);
        if pattern >> segment & 1 == 1 {
            weights[segment][index / 7] = UNIT[pattern.count_ones() as usize];
        }
        index += 1;
    }
    weights
};

/// The digit that explains most of the segments' contrasts.
#[inline]
pub(crate) fn best_digit(segments: &[f32; 7], energy: f32) -> Match {
    let mut sums = [0.0; 16];
    for (weights, contrast) in WEIGHTS.iter().zip(segments) {
        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * contrast);
    }
    let best = (1..GLYPHS.len())
        .fold(0, |best, glyph| if sums[glyph] > sums[best] { glyph } else { best });
    let pattern = GLYPHS[best].0;
    matched(pattern, sums[best] * (pattern.count_ones() as f32).sqrt(), energy)
}

/// The best pattern of all is some number of the strongest segments.
fn best_pattern(segments: &[f32; 7], energy: f32) -> Match {
    let mut order = [0, 1, 2, 3, 4, 5, 6];
    order.sort_unstable_by(|&a, &b| segments[b].total_cmp(&segments[a]));
    let (mut pattern, mut total) = (1 << order[0], segments[order[0]]);
    let mut best = Match::default();
    for segment in &order[1..] {
        pattern |= 1 << segment;
        total += segments[*segment];
        let candidate = matched(pattern, total, energy);
        if candidate.fit >= best.fit {
            best = candidate;
        }
    }
    best
}
