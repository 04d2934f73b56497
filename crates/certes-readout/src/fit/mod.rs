//! Finding a row of seven-segment digits in a picture, for recordings and photographs alike.
//!
//! There is no threshold and no cutting into characters. A model of the row (`row`) is fitted
//! to the picture's ink (`plane`) so as to explain what probes across its segments see (`cell`).
//! Rough single digits (`seed`) are polished, the best grow into rows, and the caller chooses
//! among those.

mod cell;
mod marks;
mod plane;
mod row;
mod seed;
mod window;

use certes_display::MAX_DIGITS;

pub(crate) use cell::{Cell, Edges, GLYPHS, Match, Patterns, STATIONS, band, trust};
pub(crate) use marks::{Spot, colon_among, colon_between, point_between};
pub(crate) use plane::{Ink, Plane, View};
pub(crate) use row::{Move, Patch, Row, Stroke, colons_up_to};

pub use window::Crop;
pub(crate) use window::Window;

/// Below this many pixels, a digit's strokes and the gaps between them run together.
const MIN_HEIGHT: f32 = 11.0;
/// The smallest digits sought, as a share of the picture's mean side.
const MIN_SHARE: f32 = 1.0 / 30.0;
/// The ratio between the heights tried. A seed forgives an eighth either way.
const HEIGHT_RATIO: f32 = 1.24;
/// The least fit at which a cell is taken for a digit while a row grows.
const MIN_FIT: f32 = 0.66;

/// The step in tilt, in radians, with which a neighbour is sought.
const DRIFT: f32 = 0.045;

/// The digit heights worth trying in a picture, largest first.
pub(crate) fn heights(plane: &Plane) -> impl Iterator<Item = f32> + use<> {
    let (width, height) = (plane.width as f32, plane.height as f32);
    let least = MIN_HEIGHT.max((width * height).sqrt() * MIN_SHARE);
    std::iter::successors(Some(0.84 * height.min(2.0 * width)), |height| {
        Some(height / HEIGHT_RATIO)
    })
    .take_while(move |&height| height >= least)
}

/// Fits rows to one plane of ink.
#[derive(Clone, Copy)]
pub(crate) struct Fitter<'a> {
    pub(crate) ink: &'a Ink,
    pub(crate) patterns: Patterns,
}

impl<'a> Fitter<'a> {
    /// The level at which a row's strokes are a few pixels thick.
    pub(crate) fn view(&self, row: &Row) -> View<'a> {
        self.ink.view(row.height / 26.0)
    }

    fn matched(&self, view: View, row: &Row, patch: &Patch) -> Match {
        Cell::probe(view, row, patch).best(self.patterns)
    }

    /// What each cell of a row shows.
    pub(crate) fn matches(&self, row: &Row) -> Vec<Match> {
        row.cells.iter().map(|&u| self.matched(self.view(row), row, &row.patch(u))).collect()
    }

    /// Adjusts a row to explain more of the ink.
    pub(crate) fn climb(&self, row: &mut Row, moves: &[Move], steps: &[f32]) {
        let view = self.view(row);
        row.climb(moves, steps, |row| {
            let merits = row.cells.iter().map(|&u| self.matched(view, row, &row.patch(u)).merit());
            merits.sum::<f32>() * row.likelihood()
        });
    }

    /// The best few single digits about `height` tall. Each round of polishing drops the worst.
    pub(crate) fn digits(&self, height: f32) -> Vec<(Row, Match)> {
        const ROUNDS: [(&[f32], usize); 3] = [(&[], 6), (&[0.08], 3), (&[0.05, 0.025], 2)];
        let seeds = seed::seeds(self.ink, height, 20);
        let mut digits: Vec<_> = seeds.into_iter().map(|row| (row, Match::default())).collect();
        for (steps, survivors) in ROUNDS {
            for (row, found) in &mut digits {
                self.climb(row, &Move::SHAPE, steps);
                *found = self.matches(row)[0];
            }
            digits.sort_by(|a, b| b.1.evidence().total_cmp(&a.1.evidence()));
            digits.truncate(survivors);
        }
        digits.retain(|(_, found)| found.fit >= MIN_FIT);
        digits
    }

    /// Tries the leaps that a climb cannot make, for a row that has hold of only part of its
    /// digits: one loop of an 8, or the 3 within a 9. Returns whether one was better.
    pub(crate) fn reframe(&self, row: &mut Row) -> bool {
        let size = |row: &Row| {
            self.matches(row).iter().map(|found| found.merit()).sum::<f32>() * row.height.sqrt()
        };
        let (half, third) = (row.height / 2.0, row.width / 3.0);
        let leaps: [&[(Move, f32)]; 8] = [
            &[(Move::Down, half)],
            &[(Move::Down, -half)],
            &[(Move::Bottom, row.height)],
            &[(Move::Top, -row.height)],
            &[(Move::Top, -row.bar), (Move::Bottom, row.bar)],
            &[(Move::Left, -third)],
            &[(Move::Left, -2.0 * third)],
            &[(Move::Right, third)],
        ];
        let trials = leaps.into_iter().map(|moves| {
            let mut trial = row.clone();
            moves.iter().for_each(|&(change, step)| trial.apply(change, step));
            self.climb(&mut trial, &Move::SHAPE, &[0.05]);
            (size(&trial), trial)
        });
        let better = trials
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|(reached, _)| *reached > 1.03 * size(row));
        better.map(|(_, trial)| *row = trial).is_some()
    }

    /// Adds digits at both ends of a row for as long as there are any within `reach` heights.
    pub(crate) fn grow(&self, row: &mut Row, reach: f32) {
        let mut open = [true, true];
        while open.contains(&true) && row.cells.len() <= MAX_DIGITS {
            for (end, side) in [1.0, -1.0].into_iter().enumerate() {
                open[end] = open[end] && self.extend(row, side, reach);
            }
        }
        self.trim(row);
        self.polish(row, &[0.03]);
        self.fill(row);
        self.polish(row, &[0.015]);
    }

    /// Adds the digits that were stepped over while the row's shape was still rough.
    fn fill(&self, row: &mut Row) {
        for index in (1..row.cells.len()).rev() {
            let room = row.cells[index] - row.cells[index - 1] - row.least_pitch();
            if room > 0.0
                && let Some([u, _]) = self.neighbour(row, index - 1, room, 0)
            {
                row.cells.insert(index, u);
            }
        }
    }

    /// Drops the cells at either end that fit much worse than the rest: labels and bezels.
    fn trim(&self, row: &mut Row) {
        let matches = self.matches(row);
        let best = matches.iter().map(|found| found.fit).fold(0.0, f32::max);
        let is_poor = |found: &&Match| found.fit < 0.82 * best;
        row.cells.truncate(matches.len() - matches.iter().rev().take_while(is_poor).count());
        row.cells.drain(..matches.iter().take_while(is_poor).count());
        row.recentre();
    }

    fn extend(&self, row: &mut Row, side: f32, reach: f32) -> bool {
        let end = if side > 0.0 { row.cells.len() - 1 } else { 0 };
        // One digit says little about the tilt.
        let drift = if row.cells.len() == 1 { 4 } else { 1 };
        let reach = side * (row.width + reach * row.height);
        let Some([u, v]) = self.neighbour(row, end, reach, drift) else { return false };
        // Turn the row about its origin so that it passes through the new digit.
        let turn = v / u * if row.cells.len() > 2 { 0.5 } else { 1.0 };
        row.tilt += turn;
        row.slant -= turn;
        row.cells.insert(if side > 0.0 { row.cells.len() } else { 0 }, u);
        row.recentre();
        self.polish(row, &[0.03]);
        true
    }

    /// The place of the nearest digit within `reach` pixels of cell `from`; leftwards if that is
    /// negative. It may lie up to `drift` steps above or below the row.
    fn neighbour(&self, row: &Row, from: usize, reach: f32, drift: i8) -> Option<[f32; 2]> {
        let (view, from, side) = (self.view(row), row.cells[from], reach.signum());
        let contrast = self.matched(view, row, &row.patch(from)).contrast();
        let (mut distance, mut limit) = (row.least_pitch(), reach.abs());
        let mut best: Option<([f32; 2], f32)> = None;
        while distance < limit {
            let u = from + side * distance;
            let patch = row.patch(u);
            if view.depth(patch.at(-side * row.width / 2.0, 0.0)) < 0.0 {
                break;
            }
            for drift in (-drift..=drift).map(f32::from) {
                let v = drift * DRIFT * distance;
                let found = self.matched(view, row, &patch.moved(0.0, v));
                let merit = found.merit() * (1.0 - 0.02 * drift.abs());
                let is_digit = found.fit >= MIN_FIT && found.contrast() > 0.25 * contrast;
                if is_digit && best.is_none_or(|best| merit > best.1) {
                    // Half of a digit can pass for a whole one, so look on until past this cell.
                    if best.is_none() {
                        limit = limit.min(distance + row.width + 0.5 * row.stem);
                    }
                    best = Some(([u, v], merit));
                }
            }
            distance += 0.4 * row.stem;
        }
        best.map(|(place, _)| place)
    }

    /// Refits the shared shape, and then each cell's place.
    pub(crate) fn polish(&self, row: &mut Row, steps: &[f32]) {
        let mut moves = Move::SHAPE.to_vec();
        if row.cells.len() > 2 {
            moves.extend([Move::Taper, Move::Fan]);
        }
        let view = self.view(row);
        for step in steps.chunks(1) {
            for index in 0..row.cells.len() {
                let merit =
                    |row: &Row| self.matched(view, row, &row.patch(row.cells[index])).merit();
                row.climb(&[Move::Cell(index)], step, merit);
            }
            self.climb(row, &moves, step);
        }
    }
}
