//! Finding the display in a recording.
//!
//! The search runs on all segments that are ever lit, where the fastest digit is nearly a whole 8.
//! A row grown from there fixes the viewpoint and the shape of a digit, and `lattice` then finds
//! the place of every digit, lit or not. Nothing else in a still scene changes as a display does,
//! so a placement must also account for whatever changes in line with it.

use certes_display::Layout;

use super::lattice::{Lattices, Placement};
use crate::fit::{self, Fitter, Ink, Patterns, Plane, Row, View};

/// The grey levels of noise that survive in the extremes of a recording.
const NOISE: f32 = 2.0;
/// How far apart digits that light may stand, in heights: across two dead digits and a colon.
const REACH: f32 = 2.6;
/// A display with a close fit and this many changing segments, or four times as many steady
/// ones, ends the search.
const CONVINCING: f32 = 3.5;
/// How much more a changing segment counts, beyond a steady one.
const CHANGE_WEIGHT: f32 = 1.0;

/// A display that the recording may show.
pub(super) struct Located {
    pub(super) placement: Placement,
    /// Turns light into ink: 1 if lit segments are bright, and -1 if they are dark.
    pub(super) sign: f32,
    account: Account,
}

impl Located {
    /// A display that changes comes before any that does not, such as a second one in view.
    fn rank(&self) -> (bool, f32) {
        (self.account.explained > 0.7 && self.is_display(), self.score())
    }

    /// Gives up the segments of any doubtful digit that has a stray stroke beside it, since that
    /// may well be one of them.
    fn distrusting_strays(mut self) -> Self {
        let digits = self.placement.strokes.iter_mut().zip(&self.placement.matches);
        for ((strokes, found), &stray) in digits.zip(&self.account.strays) {
            if stray > 0.3 && found.fit < 0.85 {
                *strokes = [None; 7];
            }
        }
        self
    }

    /// Scaled by size, since half a digit can be fitted with as many segments as a whole one.
    fn score(&self) -> f32 {
        let changing = self.account.explained - 2.0 * (self.account.missed + self.account.stray());
        (self.placement.score + CHANGE_WEIGHT * changing * self.placement.strength())
            * self.placement.row.height
    }

    /// Any scene has a few lines that fit a digit. A display has many, or some that change.
    pub(super) fn is_display(&self) -> bool {
        let (least_fit, least_evidence) =
            if self.account.explained > 2.0 { (0.85, 4.0) } else { (0.88, 7.0) };
        self.placement.fit() > least_fit && self.placement.evidence() > least_evidence
    }

    /// Whether so little is left over that the layout can be trusted.
    pub(super) fn is_whole(&self) -> bool {
        self.account.missed < 0.5 + 0.3 * self.account.explained && self.account.stray() < 2.0
    }

    fn is_convincing(&self, must_change: bool) -> bool {
        (self.account.explained >= CONVINCING
            || !must_change && self.placement.evidence() >= 4.0 * CONVINCING)
            && self.account.missed + self.account.stray() < 0.3
            && self.placement.strokes.iter().flatten().all(Option::is_some)
            && self.placement.fit() > 0.92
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
    'search: for (sources, must_change) in [(&[changing][..], true), (&[bright, dark], false)] {
        for height in fit::heights(change.full()) {
            if best.as_ref().is_some_and(|best| {
                best.is_convincing(must_change) && height < 0.85 * best.placement.row.height
            }) {
                break 'search;
            }
            for (digit, _) in sources.iter().flat_map(|source| source.digits(height)) {
                let evidence = polarities.map(|(fitter, _)| fitter.matches(&digit)[0].merit());
                let (fitter, sign) = polarities[usize::from(evidence[1] > evidence[0])];
                let Some(placement) = place(fitter, digit, layout) else { continue };
                let found =
                    Located { account: Account::of(&placement, fitter, changing), placement, sign };
                if best.as_ref().is_none_or(|best| found.rank() > best.rank()) {
                    best = Some(found);
                }
            }
        }
    }
    best.map(Located::distrusting_strays)
}

/// The display that a single digit is part of.
fn place(fitter: Fitter, mut digit: Row, layout: Option<&Layout>) -> Option<Placement> {
    if fitter.matches(&digit)[0].evidence() < 1.6 {
        return None;
    }
    fitter.polish(&mut digit, &[0.05, 0.025]);
    fitter.grow(&mut digit, REACH);
    if fitter.reframe(&mut digit) {
        fitter.grow(&mut digit, REACH);
    }
    Lattices::over(fitter, digit).best(layout)
}

/// How much of the ink in line with a display it accounts for. Areas are in segments.
struct Account {
    /// What changes, on its segments.
    explained: f32,
    /// What changes anywhere else.
    missed: f32,
    /// By the nearest digit, strokes that are none of its segments.
    strays: Vec<f32>,
}

impl Account {
    fn stray(&self) -> f32 {
        self.strays.iter().sum()
    }

    fn of(placement: &Placement, lit: Fitter, changing: Fitter) -> Self {
        let row = &placement.row;
        let (lit, changing) = (lit.view(row), changing.view(row));
        let (step, least) = (0.06 * row.height, 0.4 * placement.contrast());
        let clear = (1.1 * row.stem).max(0.15 * row.height);
        let area = step * step / (0.4 * row.height * row.stem);
        let places = (0..).map(|nth| row.first() - 1.5 * row.height + nth as f32 * step);
        let mut account = Self { explained: 0.0, missed: 0.0, strays: vec![0.0; row.cells.len()] };
        for u in places.take_while(|&u| u < row.last() + 1.5 * row.height) {
            let patch = row.patch(u);
            let nearest = row.cells.windows(2).filter(|pair| pair[0] + pair[1] < 2.0 * u).count();
            let is_among = (row.first() - row.width..row.last() + row.width).contains(&u);
            for v in (-15..=15)
                .map(|nth| nth as f32 * step)
                .filter(|&v| lit.depth(patch.at(0.0, v)) > 0.0)
            {
                // Only strokes count: a backlight that flickers changes the whole window.
                let is_stroke = |view: View| {
                    let around = [[-clear, 0.0], [clear, 0.0], [0.0, -clear], [0.0, clear]];
                    let [left, right, above, below] =
                        view.samples(around.map(|[du, dv]| patch.at(du, v + dv)));
                    view.sample(patch.at(0.0, v)) - left.max(right).min(above.max(below)) > least
                };
                if changing.sample(patch.at(0.0, v)) > least && is_stroke(changing) {
                    *if placement.covers(u, v) {
                        &mut account.explained
                    } else {
                        &mut account.missed
                    } += area;
                } else if is_among
                    && v.abs() < 0.7 * row.height
                    && !placement.covers(u, v)
                    && is_stroke(lit)
                {
                    account.strays[nearest] += area;
                }
            }
        }
        account
    }
}
