//! Turning a fitted row into text, or into a reason to be unsure.
//!
//! The fit only proposes. Here each digit must beat every other digit by a margin, each dot must
//! be plainly there or plainly not, and nothing that looks like part of a digit may be left over
//! in line with the row.

use certes_display::MAX_DIGITS;

use super::digits::Digits;
use super::search::Candidate;
use crate::fit::{Cell, Edges, Match, Patterns, Row, Stroke, View, colon_between, point_between};

/// A digit that explains less than this of its cell is a doubt, whichever digit it is nearest.
const MIN_FIT: f32 = 0.74;
/// A mark with less than the first share of the digits' contrast is absent; with more than the
/// second it is present.
const MARK: [f32; 2] = [0.2, 0.36];

pub(super) const NO_DIGITS: &str =
    "nothing in the picture is clearly a row of seven-segment digits";

/// Why a picture was not read.
pub(super) type Doubt = String;

/// The text of a row.
pub(super) fn verdict(candidate: &Candidate) -> Result<String, Doubt> {
    let (view, row) = (candidate.view(), &candidate.row);
    let Digits { characters, ghost } = Digits::of(view, row)?;
    // Ghosts may have brought blank cells, or the sign's, into the row.
    let first = characters.iter().position(char::is_ascii_digit).ok_or(NO_DIGITS)?;
    let end = characters.iter().rposition(char::is_ascii_digit).map_or(first, |last| last + 1);
    let row = Row { cells: row.cells[first..end].to_vec(), ..row.clone() };
    Judge { view, row: &row, matches: &candidate.matches[first..end], ghost }
        .text(&characters[first..end])
}

struct Judge<'a> {
    view: View<'a>,
    row: &'a Row,
    matches: &'a [Match],
    /// The share of full contrast that unlit segments have.
    ghost: f32,
}

impl Judge<'_> {
    fn text(&self, digits: &[char]) -> Result<String, Doubt> {
        if digits.len() > MAX_DIGITS {
            return Err(format!("the row has more than {MAX_DIGITS} digits"));
        }
        let mut text = self.prefix()?;
        for (index, &digit) in digits.iter().enumerate() {
            if !digit.is_ascii_digit() {
                return Err(format!("there is a gap after digit {index}"));
            }
            if self.matches[index].fit < MIN_FIT {
                return Err(format!("digit {} is not clear", index + 1));
            }
            if index > 0 {
                text.extend(self.mark_before(index)?);
            }
            text.push(digit);
        }
        self.check_ends()?;
        Ok(text)
    }

    /// Whether a mark is there, given its share of the digits' contrast.
    fn is_present(&self, share: f32, what: &str) -> Result<bool, Doubt> {
        let share = (share - self.ghost) / (1.0 - self.ghost);
        if (MARK[0]..MARK[1]).contains(&share) {
            return Err(format!("there may be {what}"));
        }
        Ok(share >= MARK[1])
    }

    /// The point or colon between a digit and the one before.
    fn mark_before(&self, index: usize) -> Result<Option<char>, Doubt> {
        let (view, row) = (self.view, self.row);
        let (left, right) = (row.cells[index - 1], row.cells[index]);
        let contrast = (self.matches[index - 1].contrast() + self.matches[index].contrast()) / 2.0;
        // A 1 leaves most of its cell free, and says little about where that begins.
        let free = right + if self.matches[index].lit() == 2.0 { 0.6 * row.width } else { 0.0 };
        let [upper, lower] = colon_between(view, row, left, free);
        let colon = self.is_present(
            (upper.contrast + lower.contrast) / (1.6 * contrast),
            &format!("a colon after digit {index}"),
        )?;
        let pitch =
            row.cells.windows(2).map(|pair| pair[1] - pair[0]).fold(1.15 * row.height, f32::min);
        if !colon && right - left > 1.75 * pitch || self.has_stem(left, right, contrast) {
            return Err(format!("a digit may be missing after digit {index}"));
        }
        if colon && upper.contrast.min(lower.contrast) < 0.3 * upper.contrast.max(lower.contrast) {
            return Err(format!("there is half a colon after digit {index}"));
        }
        if colon {
            return Ok(Some(':'));
        }
        let point = point_between(view, row, left, free);
        Ok(self
            .is_present(point.contrast / contrast, &format!("a point after digit {index}"))?
            .then_some('.'))
    }

    /// The sign and point before the first digit.
    fn prefix(&self) -> Result<String, Doubt> {
        let (row, contrast) = (self.row, self.matches[0].contrast());
        let mut prefix = String::new();
        if self.is_present(self.minus() / contrast, "a minus sign")? {
            prefix.push('-');
        }
        let point =
            point_between(self.view, row, row.first() - row.width - 3.0 * row.stem, row.first());
        // A dot at the border belongs to a digit that was cropped away.
        let is_inside = self.view.depth(row.patch(point.u).at(-row.width / 2.0, 0.0)) > 0.0;
        if is_inside
            && self.is_present(
                point.contrast.min(point.dip) / contrast,
                "a point before the first digit",
            )?
        {
            prefix.push('.');
        }
        Ok(prefix)
    }

    /// The contrast of the best short level stroke at half height before the first digit.
    fn minus(&self) -> f32 {
        let row = self.row;
        let stroke = Stroke {
            centre: [0.0; 2],
            reach: [(0.3 * row.width).min(0.15 * row.height), 0.0],
            outward: [0.0, row.bar],
        };
        let nearest = row.first()
            - if self.matches[0].lit() == 2.0 {
                0.3 * row.height
            } else {
                0.8 * row.width + 0.5 * row.stem
            };
        let places = (0..).map(|step| nearest - step as f32 * row.stem / 2.0);
        let strength = |u: f32, v: f32| {
            let patch = row.patch(u).moved(0.0, v * row.height);
            let ridge = |along| Edges::probe(self.view, &patch, &stroke, along).ridge();
            // It must end inside the picture, or it is a line or part of a cropped digit.
            let is_inside = self.view.depth(patch.at(-0.6 * row.width, 0.0)) > 0.0;
            let overrun = ridge(-3.0).min(ridge(3.0)).max(0.0);
            if is_inside { Edges::least_ridge(self.view, &patch, &stroke) - overrun } else { 0.0 }
        };
        places
            .take_while(|u| nearest - u < 1.25 * row.height)
            .flat_map(|u| [-0.12, -0.08, -0.04, 0.0, 0.04, 0.08, 0.12].map(|v| strength(u, v)))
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

    /// Whether an upright segment stands in the gap between two cells.
    fn has_stem(&self, left: f32, right: f32, contrast: f32) -> bool {
        let row = self.row;
        let [_, upper, lower, ..] = row.strokes();
        let cells = (0..).map(|step| left + (1.5 + 0.4 * step as f32) * row.stem);
        cells.take_while(|&u| u < right - row.width - 1.5 * row.stem).any(|u| {
            [upper, lower]
                .iter()
                .any(|stem| Edges::least_ridge(self.view, &row.patch(u), stem) > 0.45 * contrast)
        })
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
                least - overrun > (1.4 * self.ghost).clamp(0.2, 0.36) * contrast
            };
            self.view.depth(patch.at(0.0, 0.0)) > 0.0
                && cell.best(Patterns::Any).fit > 0.35
                && row.strokes().iter().filter(is_solid).count() >= 2
        })
    }
}
