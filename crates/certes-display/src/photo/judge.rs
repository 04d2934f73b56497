//! Turning a fitted row into text, or into a reason to be unsure.
//!
//! The fit only proposes. Here each digit must beat every other digit by a margin, each dot must
//! be plainly there or plainly not, and nothing that looks like part of a digit may be left over
//! in line with the row.

use super::search::Candidate;
use crate::fit::{
    Cell, Edges, GLYPHS, Match, Patterns, Row, STATIONS, Stroke, View, band, colon_between,
    point_between, trust,
};

/// The share of a digit's contrast at which a segment is as likely lit as dark. It is under a
/// half because glare and shadow weaken lit segments far more often than they fake one.
const EVEN: [f32; 7] = [0.2, 0.32, 0.32, 0.2, 0.32, 0.32, 0.2];
/// By how much contrast, as a share, a digit must beat the next best.
const MARGIN: f32 = 0.08;
/// A mark with less than the first share of the digits' contrast is absent; with more than the
/// second it is present.
const MARK: [f32; 2] = [0.24, 0.36];

/// Why a picture was not read.
pub(super) type Doubt = String;

/// The text of the best of `candidates`, which come best first.
pub(super) fn verdict(candidates: &[Candidate]) -> Result<String, Doubt> {
    let best = candidates.first().ok_or("no seven-segment digits were found")?;
    text(best)
}

/// The text of a row.
fn text(candidate: &Candidate) -> Result<String, Doubt> {
    let judge = Judge {
        view: candidate.fitter.view(&candidate.row),
        row: &candidate.row,
        matches: &candidate.matches,
    };
    judge.check_is_display()?;
    let mut text = judge.prefix()?;
    for index in 0..judge.matches.len() {
        if index > 0 {
            text.extend(judge.mark_before(index)?);
        }
        text.push(judge.digit(index)?);
    }
    judge.check_ends()?;
    Ok(text)
}

struct Judge<'a> {
    view: View<'a>,
    row: &'a Row,
    matches: &'a [Match],
}

/// Whether a mark is there, given its share of the digits' contrast.
pub(super) fn is_present(share: f32, what: impl Fn() -> String) -> Result<bool, Doubt> {
    if (MARK[0]..MARK[1]).contains(&share) {
        return Err(format!("there may be {}", what()));
    }
    Ok(share >= MARK[1])
}

impl Judge<'_> {
    /// Refuses what printed text, edges and texture can imitate.
    fn check_is_display(&self) -> Result<(), Doubt> {
        let count = self.matches.len();
        let fit = self.matches.iter().map(|found| found.fit).sum::<f32>() / count as f32;
        let is_close_up = self.view.depth(self.row.origin) < 1.1 * self.row.height;
        let least_fit = match (is_close_up, count) {
            (true, _) => 0.55,
            (false, 1) => 0.88,
            (false, 2) => 0.8,
            (false, _) => 0.72,
        };
        let only_ones = self.matches.iter().all(|found| found.pattern.count_ones() == 2);
        if fit < least_fit || only_ones && !(is_close_up || count > 1) {
            return Err("nothing in the picture is clearly a seven-segment display".into());
        }
        if only_ones && !(0..count).all(|index| self.has_waist(index)) {
            return Err("the only strokes found could be a 1 or just a line".into());
        }
        Ok(())
    }

    /// Whether a 1 narrows where its two segments meet, as a line does not.
    fn has_waist(&self, index: usize) -> bool {
        let row = self.row;
        let patch = row.patch(row.cells[index]);
        let ink = |v: f32| {
            let across =
                [-0.5, -0.25, 0.0, 0.25, 0.5].map(|across| row.width / 2.0 + across * row.stem);
            across.map(|u| self.view.sample(patch.at(u, v * row.height))).iter().sum::<f32>() / 5.0
        };
        let dip = |v: f32| (ink(v - 0.16) + ink(v + 0.16)) / 2.0 - ink(v);
        (-5..=5).any(|step| dip(0.025 * step as f32) > 0.1 * self.matches[index].contrast())
    }

    /// The contrast of each segment, wherever it is strongest near its place.
    fn segments(&self, index: usize) -> [f32; 7] {
        let patch = self.row.patch(self.row.cells[index]);
        let strokes = self.row.strokes();
        std::array::from_fn(|segment| {
            let trust = trust(self.view, &patch, &strokes[segment]);
            let at = |shift: f32| {
                let stroke = strokes[segment].shifted(shift);
                let probe = |along| Edges::probe(self.view, &patch, &stroke, along).contrast(trust);
                let [a, b, c] = STATIONS.map(probe);
                // A segment is lit along its length; ink at one station is a neighbour's or a speck.
                0.2 * (a + b + c) + 0.4 * a.min(b).min(c)
                    - band(self.view, self.row, &patch, &stroke, trust)
            };
            [-0.4, -0.2, 0.0, 0.2, 0.4].map(at).into_iter().fold(0.0, f32::max)
        })
    }

    fn digit(&self, index: usize) -> Result<char, Doubt> {
        let contrasts = self.segments(index);
        let mut sorted = contrasts;
        sorted.sort_by(|a, b| b.total_cmp(a));
        let lit = &sorted[..sorted.partition_point(|&contrast| contrast > 0.45 * sorted[0]).max(2)];
        let full = lit.iter().sum::<f32>() / lit.len() as f32;
        let leaning = std::array::from_fn::<_, 7, _>(|segment| {
            (contrasts[segment] / full).min(0.8) - EVEN[segment]
        });
        let against = |pattern: u8| -> f32 {
            let sign = |segment: usize| if pattern >> segment & 1 == 1 { -1.0 } else { 1.0 };
            (0..7).map(|segment| (sign(segment) * leaning[segment]).max(0.0)).sum()
        };
        let mut ranked = GLYPHS.map(|(pattern, digit)| (against(pattern), digit));
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (cost, digit) = ranked[0];
        if cost > 0.22 {
            return Err(format!(
                "the segments in place {} make no digit; one may be faulty",
                index + 1
            ));
        }
        match ranked
            .iter()
            .find(|(other_cost, other)| *other != digit && other_cost - cost < MARGIN)
        {
            Some((_, other)) => Err(format!("digit {} could be {digit} or {other}", index + 1)),
            None => Ok(digit),
        }
    }

    /// The point or colon between a digit and the one before.
    fn mark_before(&self, index: usize) -> Result<Option<char>, Doubt> {
        let (view, row) = (self.view, self.row);
        let (left, right) = (row.cells[index - 1], row.cells[index]);
        let contrast = (self.matches[index - 1].contrast() + self.matches[index].contrast()) / 2.0;
        let [upper, lower] = colon_between(view, row, left, right);
        let colon = is_present(upper.contrast.min(lower.contrast) / contrast, || {
            format!("a colon after digit {index}")
        })?;
        let pitch =
            row.cells.windows(2).map(|pair| pair[1] - pair[0]).fold(1.15 * row.height, f32::min);
        if !colon && right - left > 1.75 * pitch
            || self.has_fragment(left, right - left - row.least_pitch(), contrast)
        {
            return Err(format!("a digit may be missing after digit {index}"));
        }
        if colon {
            return Ok(Some(':'));
        }
        let point = point_between(view, row, left, right);
        Ok(is_present(point.contrast / contrast, || format!("a point after digit {index}"))?
            .then_some('.'))
    }

    /// The sign and point before the first digit.
    fn prefix(&self) -> Result<String, Doubt> {
        let (row, contrast) = (self.row, self.matches[0].contrast());
        let mut prefix = String::new();
        if is_present(self.minus() / contrast, || "a minus sign".into())? {
            prefix.push('-');
        }
        let point =
            point_between(self.view, row, row.first() - row.width - 3.0 * row.stem, row.first());
        // A dot at the border belongs to a digit that was cropped away.
        let is_inside = self.view.depth(row.patch(point.u).at(-row.width / 2.0, 0.0)) > 0.0;
        if is_inside
            && is_present(point.contrast.min(point.dip) / contrast, || {
                "a point before the first digit".into()
            })?
        {
            prefix.push('.');
        }
        Ok(prefix)
    }

    /// The contrast of the best short level stroke at half height before the first digit.
    fn minus(&self) -> f32 {
        let row = self.row;
        let stroke =
            Stroke { centre: [0.0; 2], reach: [0.3 * row.width, 0.0], outward: [0.0, row.bar] };
        let nearest = row.first() - 0.8 * row.width - 0.5 * row.stem;
        let places = (0..).map(|step| nearest - step as f32 * row.stem / 2.0);
        let strength = |u: f32, v: f32| {
            let patch = row.patch(u).moved(0.0, v * row.bar);
            let ridge = |along| Edges::probe(self.view, &patch, &stroke, along).ridge();
            // It must end inside the picture, or it is a line or part of a cropped digit.
            let is_inside = self.view.depth(patch.at(-0.6 * row.width, 0.0)) > 0.0;
            let overrun = ridge(-3.0).min(ridge(3.0)).max(0.0);
            if is_inside { Edges::least_ridge(self.view, &patch, &stroke) - overrun } else { 0.0 }
        };
        places
            .take_while(|u| nearest - u < 1.1 * row.height)
            .flat_map(|u| [-0.5, 0.0, 0.5].map(|v| strength(u, v)))
            .fold(0.0, f32::max)
    }

    fn check_ends(&self) -> Result<(), Doubt> {
        let (row, reach) = (self.row, self.row.width + 0.8 * self.row.height);
        if self.has_fragment(row.first(), -reach, self.matches[0].contrast()) {
            return Err("there may be another digit before the first".into());
        }
        if self.has_fragment(row.last(), reach, self.matches[self.matches.len() - 1].contrast()) {
            return Err("there may be another digit after the last".into());
        }
        Ok(())
    }

    /// Whether two or more segments of a further digit lie within `reach` of the cell at `from`.
    fn has_fragment(&self, from: f32, reach: f32, contrast: f32) -> bool {
        let row = self.row;
        let distances = (0..).map(|step| row.least_pitch() + step as f32 * 0.4 * row.stem);
        distances.take_while(|&distance| distance < reach.abs()).any(|distance| {
            let patch = row.patch(from + distance.copysign(reach));
            let cell = Cell::probe(self.view, row, &patch);
            let is_solid = |stroke: &&Stroke| {
                let ridge = |along| Edges::probe(self.view, &patch, stroke, along).ridge();
                let least = Edges::least_ridge(self.view, &patch, stroke);
                // The side of a window runs on above or below the digits.
                let past = 0.4 * row.height / stroke.reach[1];
                let overrun = if stroke.reach[1] > 0.0 {
                    ridge(past.copysign(stroke.centre[1])).max(0.0)
                } else {
                    0.0
                };
                least - overrun > 0.22 * contrast
            };
            self.view.depth(patch.at(0.0, 0.0)) > 0.0
                && cell.best(Patterns::Any).fit > 0.4
                && row.strokes().iter().filter(is_solid).count() >= 2
        })
    }
}
