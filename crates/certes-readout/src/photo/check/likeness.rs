//! Telling a display from what print, frames, edges and texture can imitate.
//!
//! Several digits in step are evidence enough. One or two must also stand clear of other ink, and
//! show the joints between their segments.

use super::search::Candidate;
use crate::fit::{Edges, Stroke};

/// One or two digits must be this many pixels tall, or print cannot be told from segments.
const MIN_LONE_HEIGHT: f32 = 24.0;
/// The mean step in ink along a stem, as a share of its contrast. Real digits reach 0.05, and
/// barcodes seen end on start at 0.11.
const ROUGHEST: f32 = 0.1;
/// For each side of a digit, the sign of its offset and the bits of its two stems.
const SIDES: [(f32, u8); 2] = [(-1.0, 0x30), (1.0, 0x06)];

impl Candidate<'_> {
    pub(super) fn is_display(&self) -> bool {
        let (row, count) = (&self.row, self.matches.len());
        let fit = self.matches.iter().map(|found| found.fit).sum::<f32>() / count as f32;
        let is_close_up = row.height > 0.5 * self.view().height();
        // These fits part the digits from the scraps of scenery among the pictures we have.
        let least_fit = match count {
            1 if !is_close_up => 0.94,
            2 if !is_close_up => 0.88,
            _ => 0.82,
        };
        let stands_alone =
            row.height >= MIN_LONE_HEIGHT && (count > 1 && fit > 0.95 || self.crowding() <= 0.3);
        let is_upright = (-0.2..0.35).contains(&(row.slant + row.tilt));
        let end =
            |v: f32| row.patch(row.first()).at(row.width / 2.0 - row.stem / 2.0, v * row.height);
        let is_whole = self.view().depth(end(-0.45)).min(self.view().depth(end(0.45))) > 0.0;
        let only_ones = self.matches.iter().all(|found| found.lit() == 2.0);
        fit >= least_fit
            && !self.overruns()
            && (count > 2 || stands_alone)
            && (!only_ones || is_upright && is_whole && (is_close_up || count > 1))
            && (!only_ones || (0..count).all(|index| self.is_solid(index)))
            && (!only_ones && count > 1 || (0..count).all(|index| self.has_waist(index)))
    }

    /// Whether the stems run on above or below the row, as those of taller things would.
    fn overruns(&self) -> bool {
        let row = &self.row;
        let runs_on = |u: f32, contrast: f32, end: f32| {
            SIDES.iter().any(|(side, _)| {
                let centre = [side * row.width / 2.0, end * (0.68 * row.height + row.bar / 2.0)];
                let stroke =
                    Stroke { centre, reach: [0.0, 0.1 * row.height], outward: [row.stem, 0.0] };
                let patch = row.patch(u);
                self.view().depth(patch.at(centre[0], centre[1])) > 0.0
                    && [-0.5, 0.0, 0.5].iter().any(|&shift| {
                        Edges::least_ridge(self.view(), &patch, &stroke.shifted(shift))
                            > 0.4 * contrast
                    })
            })
        };
        [-1.0, 1.0].into_iter().any(|end| {
            let cells = row.cells.iter().zip(&self.matches);
            2 * cells.filter(|&(&u, found)| runs_on(u, found.contrast(), end)).count()
                >= row.cells.len()
        })
    }

    /// How much of the glass just beside the row is inked: on the worse side, or by a line that
    /// runs right through.
    fn crowding(&self) -> f32 {
        let (view, row) = (self.view(), &self.row);
        let inked = |cell: f32, sign: f32, v: f32| {
            let patch = row.patch(cell);
            let limit = view.sample(patch.at(0.0, (row.height / 4.0).copysign(v)))
                + 0.5 * self.matches[0].contrast();
            let beside =
                (0..10).map(|step| row.width / 2.0 + row.stem + 0.03 * step as f32 * row.height);
            let is_inked =
                |&point: &[f32; 2]| view.depth(point) > row.stem && view.sample(point) > limit;
            beside.map(|u| patch.at(sign * u, v)).filter(is_inked).count() as f32 / 10.0
        };
        let sides = |v: f32| [inked(row.first(), -1.0, v), inked(row.last(), 1.0, v)];
        let [upper, middle, lower] = [-0.25, 0.0, 0.25].map(|share| sides(share * row.height));
        ((upper[0] + lower[0]).max(upper[1] + lower[1]) / 2.0).max(middle[0].min(middle[1]))
    }

    /// Whether the stems of a 1 are inked all along. From afar, stripes or print make stems too.
    fn is_solid(&self, index: usize) -> bool {
        const STATIONS: usize = 32;
        let (view, patch) = (self.fine_view(), self.row.patch(self.row.cells[index]));
        let [_, upper, lower, ..] = self.row.strokes();
        let roughness = |stem: Stroke| {
            let ink: [f32; STATIONS] = std::array::from_fn(|station| {
                let along = 1.6 * station as f32 / (STATIONS - 1) as f32 - 0.8;
                let across = [-0.24, -0.08, 0.08, 0.24].map(|across| stem.at(along, across));
                view.samples(across.map(|[u, v]| patch.at(u, v))).iter().sum::<f32>() / 4.0
            });
            ink.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f32>() / STATIONS as f32
        };
        roughness(upper).max(roughness(lower)) < ROUGHEST * self.matches[index].contrast()
    }

    /// Whether each full side of a digit narrows where its two segments meet, as a line does not.
    fn has_waist(&self, index: usize) -> bool {
        let (row, found) = (&self.row, self.matches[index]);
        let patch = row.patch(row.cells[index]);
        let mut full_sides = SIDES.iter().filter(|(_, stems)| found.pattern & stems == *stems);
        full_sides.all(|(side, _)| {
            let ink = |v: f32| {
                let across = [-0.25, 0.0, 0.25, 0.45]
                    .map(|across| side * (row.width / 2.0 + across * row.stem));
                self.view().samples(across.map(|u| patch.at(u, v * row.height))).iter().sum::<f32>()
                    / 4.0
            };
            let dip = |v: f32| (ink(v - 0.16) + ink(v + 0.16)) / 2.0 - ink(v);
            (-5..=5).any(|step| dip(0.025 * step as f32) > 0.08 * found.contrast())
        })
    }
}
