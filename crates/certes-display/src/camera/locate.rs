//! Finding the display in a recording.
//!
//! The search runs on all segments that are ever lit, where the fastest digit is nearly a whole 8.
//! A row grown from there fixes the viewpoint and the shape of a digit, and `lattice` then finds
//! the place of every digit, lit or not. Nothing else in a still scene changes as a display does,
//! so a placement must also account for whatever changes in line with it.

use super::lattice::{Lattices, Placement};
use crate::fit::{self, Fitter, Ink, Move, Patterns, Plane, Row, Stroke};
use crate::layout::Layout;

/// The grey levels of noise that survive in the extremes of a recording.
const NOISE: f32 = 2.0;
/// How far apart digits that light may stand, in heights: across two dead digits and a colon.
const REACH: f32 = 2.6;
/// A display with this many changing segments, and a close fit, ends the search.
const CONVINCING: f32 = 3.5;
/// How much more a changing segment counts, beyond a steady one.
const CHANGE_WEIGHT: f32 = 1.0;

/// A display that the recording may show.
pub(super) struct Located {
    pub(super) placement: Placement,
    /// Turns light into ink: 1 if lit segments are bright, and -1 if they are dark.
    pub(super) sign: f32,
    pub(super) change: Change,
}

impl Located {
    /// Scaled by size, since half a digit can be fitted with as many segments as a whole one.
    fn score(&self) -> f32 {
        let changing = self.change.explained - 2.0 * self.change.missed;
        (self.placement.score + CHANGE_WEIGHT * changing * self.placement.strength())
            * self.placement.row.height
    }

    fn is_convincing(&self) -> bool {
        self.change.explained >= CONVINCING
            && self.change.missed < 0.3
            && self.placement.fit() > 0.9
    }
}

/// The best placement of `layout`, or of any usual layout. `inks` are the recording's extremes.
pub(super) fn locate(inks: [Plane; 2], layout: Option<&Layout>) -> Option<Located> {
    let change = Ink::new(inks[0].zip(&inks[1], |bright, dark| bright + dark), NOISE);
    let inks = inks.map(|plane| Ink::new(plane, NOISE));
    let [bright, dark, changing] =
        [&inks[0], &inks[1], &change].map(|ink| Fitter { ink, patterns: Patterns::Any });
    let polarities = [(bright, 1.0), (dark, -1.0)];
    let mut best: Option<Located> = None;
    // What changes is free of clutter, so it is tried first. It lacks the segments that stay as
    // they are, though, and may be nothing at all.
    for sources in [&[changing][..], &[bright, dark]] {
        for height in fit::heights(change.full()) {
            if best.as_ref().is_some_and(|best| {
                best.is_convincing() && height < 0.85 * best.placement.row.height
            }) {
                return best;
            }
            for (digit, _) in sources.iter().flat_map(|source| source.digits(height)) {
                let evidence = polarities.map(|(fitter, _)| fitter.matches(&digit)[0].merit());
                let (fitter, sign) = polarities[usize::from(evidence[1] > evidence[0])];
                let Some(placement) = place(fitter, digit, layout) else { continue };
                let found =
                    Located { change: Change::around(&placement, changing), placement, sign };
                if best.as_ref().is_none_or(|best| found.score() > best.score()) {
                    best = Some(found);
                }
            }
        }
    }
    best
}

/// The display that a single digit is part of.
fn place(fitter: Fitter, mut digit: Row, layout: Option<&Layout>) -> Option<Placement> {
    if fitter.matches(&digit)[0].evidence() < 1.6 {
        return None;
    }
    fitter.polish(&mut digit, &[0.05, 0.025]);
    fitter.grow(&mut digit, REACH);
    if let Some(mut taller) = reframed(fitter, &digit) {
        fitter.grow(&mut taller, REACH);
        digit = taller;
    }
    Lattices::over(fitter, digit).best(layout)
}

/// A better row, if this one has hold of only the upper or lower halves of the digits, or of too
/// little width. When any pattern is allowed, those fit well too.
fn reframed(fitter: Fitter, row: &Row) -> Option<Row> {
    let size = |row: &Row| {
        fitter.matches(row).iter().map(|found| found.merit()).sum::<f32>() * row.height.sqrt()
    };
    let (half, third) = (row.height / 2.0, row.width / 3.0);
    let changes: [&[(Move, f32)]; 7] = [
        &[(Move::Down, half)],
        &[(Move::Down, -half)],
        &[(Move::Bottom, row.height)],
        &[(Move::Top, -row.height)],
        &[(Move::Top, -row.bar), (Move::Bottom, row.bar)],
        &[(Move::Left, -third)],
        &[(Move::Right, third)],
    ];
    let trials = changes.into_iter().map(|moves| {
        let mut trial = row.clone();
        moves.iter().for_each(|&(change, step)| trial.apply(change, step));
        fitter.climb(&mut trial, &Move::SHAPE, &[0.05]);
        (size(&trial), trial)
    });
    let (best, trial) = trials.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (best > 1.05 * size(row)).then_some(trial)
}

/// The area that changes in line with a display, in segments.
#[derive(Default)]
pub(super) struct Change {
    /// On its segments.
    pub(super) explained: f32,
    /// Anywhere else.
    pub(super) missed: f32,
}

impl Change {
    fn around(placement: &Placement, changing: Fitter) -> Self {
        let row = &placement.row;
        let (view, strokes) = (changing.view(row), row.strokes());
        let (step, least) = (0.06 * row.height, 0.45 * placement.contrast());
        let area = step * step / (0.4 * row.height * row.stem);
        let places = (0..).map(|nth| row.first() - 1.5 * row.height + nth as f32 * step);
        let mut change = Self::default();
        for u in places.take_while(|&u| u < row.last() + 1.5 * row.height) {
            let patch = row.patch(u);
            for v in (-15..=15).map(|nth| nth as f32 * step) {
                let point = patch.at(0.0, v);
                if view.depth(point) < 0.0 || view.sample(point) < least {
                    continue;
                }
                let is_on = |stroke: &Stroke, cell: f32| {
                    let (du, dv) =
                        ((u - cell - stroke.centre[0]).abs(), (v - stroke.centre[1]).abs());
                    du < stroke.reach[0] + 0.9 * row.stem && dv < stroke.reach[1] + 0.9 * row.bar
                };
                let is_explained =
                    row.cells.iter().any(|&cell| strokes.iter().any(|stroke| is_on(stroke, cell)))
                        || placement
                            .dots
                            .iter()
                            .any(|dot| (u - dot.u).hypot(v - dot.v) < 1.2 * row.stem);
                *if is_explained { &mut change.explained } else { &mut change.missed } += area;
            }
        }
        change
    }
}
