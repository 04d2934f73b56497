//! Choosing the row of digits in a photograph.
//!
//! Both polarities are searched from the largest digits down. The search ends a little below the
//! first convincing row, since a display's digits are nearly always the largest in the picture.

use certes_core::{Budget, Stopped};

use crate::fit::{Fitter, Ink, Match, Patterns, Plane, Row, View};

/// How far apart neighbouring digits may stand, in heights: enough to cross one blank cell, so
/// that a digit lost to glare is noticed.
const REACH: f32 = 1.5;
/// The evidence of two clean digits. A row with this much ends the search.
const CONVINCING: f32 = 5.0;

/// A row that might be the display.
pub(super) struct Candidate<'a> {
    fitter: Fitter<'a>,
    pub(super) row: Row,
    pub(super) matches: Vec<Match>,
    evidence: f32,
}

impl<'a> Candidate<'a> {
    fn new(fitter: Fitter<'a>, row: Row) -> Self {
        let matches = fitter.matches(&row);
        let evidence = matches.iter().map(|found| (found.lit() - 1.0) * found.fit.powi(6)).sum();
        let mut candidate = Self { fitter, row, matches, evidence };
        // A window's frame can make a large 0, and must not hide the digits within it.
        if !candidate.is_display() {
            candidate.evidence /= 4.0;
        }
        candidate
    }

    /// The upper halves of 9773 make a flawless 0777.
    fn reframed(mut self) -> Self {
        if self.fitter.reframe(&mut self.row) {
            self.fitter.grow(&mut self.row, REACH);
        }
        Self::new(self.fitter, self.row)
    }

    pub(super) fn view(&self) -> View<'a> {
        self.fitter.view(&self.row)
    }

    /// The ink at full resolution, whatever the size of the digits.
    pub(super) fn fine_view(&self) -> View<'a> {
        self.fitter.ink.full().view()
    }

    /// Size counts, or a line of small print could outvote the display.
    fn rank(&self) -> f32 {
        let strength = self.matches.iter().map(|found| found.strength).sum::<f32>();
        self.evidence * self.row.height.sqrt() * strength / self.matches.len() as f32
    }
}

/// The ink of dark segments and of bright ones.
///
/// A liquid crystal takes a share of the light behind it, so its ink is a logarithm and is the
/// same in shadow as in sun. An LED's is flatter near black, or unlit segments would stand out.
pub(super) fn inks(light: &Plane) -> [Ink; 2] {
    [(-1.0, 12.0), (1.0, 60.0)].map(|(sign, black): (f32, f32)| {
        let ink: [f32; 256] = std::array::from_fn(|level| sign * (level as f32 + black).ln());
        Ink::new(light.map(|level| ink[usize::from(level as u8)]), 0.03)
    })
}

/// The row most likely to be the display, among digits of about these heights, largest first.
pub(super) fn best_row<'a>(
    inks: &'a [Ink; 2],
    heights: impl IntoIterator<Item = f32>,
    budget: &Budget,
) -> Result<Option<Candidate<'a>>, Stopped> {
    let mut found: Vec<Candidate> = Vec::new();
    for height in heights {
        if found
            .first()
            .is_some_and(|best| best.evidence >= CONVINCING && height < 0.7 * best.row.height)
        {
            break;
        }
        for ink in inks {
            budget.check()?;
            let fitter = Fitter { ink, patterns: Patterns::Digits };
            for (mut row, digit) in fitter.digits(height) {
                if found.iter().any(|other| supersedes(other, &row, digit)) {
                    continue;
                }
                fitter.grow(&mut row, REACH);
                if row.cells.len() == 1 && fitter.reframe(&mut row) {
                    fitter.grow(&mut row, REACH);
                }
                found.push(Candidate::new(fitter, row));
            }
        }
        found.sort_by(|a, b| b.rank().total_cmp(&a.rank()));
    }
    Ok(found.into_iter().next().map(Candidate::reframed).filter(Candidate::is_display))
}

/// Whether a row already found lies over a digit and explains its place at least as well.
fn supersedes(candidate: &Candidate, digit: &Row, found: Match) -> bool {
    let row = &candidate.row;
    row.cells.iter().zip(&candidate.matches).any(|(&u, other)| {
        let [x, y] = row.patch(u).at(0.0, 0.0);
        (x - digit.origin[0]).hypot(y - digit.origin[1]) < 0.4 * row.height
            && row.height < 1.4 * digit.height
            && other.evidence() >= found.evidence()
    })
}
