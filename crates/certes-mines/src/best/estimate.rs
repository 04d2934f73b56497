//! The safest cell of a position that is too tangled to look ahead in.
//!
//! If even the probabilities could not be counted, they are estimated by proportional fitting: the
//! cells are taken to be independent, and each clue in turn, and then the total, rescales the
//! chances of its cells until they add up to what it needs.

use certes_core::Budget;

use super::advice::{Advice, Choice, Method};
use super::choose::OFFERED;
use super::position::{Position, Prior};
use super::survey::is_cut_short;
use crate::Probabilities;

/// The order of the cells has settled long before this many rounds.
const ROUNDS: usize = 24;

/// An estimate never comes closer than this to a certainty.
const DOUBT: f64 = 0.001;

/// The position must have an unknown cell.
pub(super) fn safest(
    position: &Position,
    chances: Option<&Probabilities>,
    budget: &Budget,
) -> Advice {
    let estimates = if chances.is_none() { estimate(position, budget) } else { Vec::new() };
    let risk = |spot| match chances {
        Some(chances) => chances.get(position.cell(spot)).unwrap_or(1.0),
        None => estimates[spot],
    };
    // Of equally safe cells, the one with fewest unknown neighbours is likeliest to settle them.
    let mut cells: Vec<_> =
        position.unknown().map(|s| (risk(s), position.unknown_count_around(s), s)).collect();
    let order = |a: &(f64, usize, usize), b: &(f64, usize, usize)| {
        a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2)))
    };
    if cells.len() > OFFERED {
        cells.select_nth_unstable_by(OFFERED, order);
        cells.truncate(OFFERED);
    }
    cells.sort_by(order);
    let choices = cells.iter().map(|&(risk, _, s)| Choice::new(position.cell(s), risk));
    Advice::of_risks(
        if chances.is_some() { Method::Safest } else { Method::Estimate },
        choices.collect(),
    )
}

fn estimate(position: &Position, budget: &Budget) -> Vec<f64> {
    let mut risks = vec![0.5; position.spots()];
    if let Prior::Density(density) = position.prior() {
        risks.fill(density.clamp(DOUBT, 1.0 - DOUBT));
    }
    for _ in 0..ROUNDS {
        if let Prior::Left(left) = position.prior() {
            rescale(&mut risks, || position.unknown(), left);
        }
        for clue in position.clues() {
            rescale(&mut risks, || position.unknown_around(clue), position.need(clue));
        }
        if is_cut_short(position.spots(), budget) {
            break;
        }
    }
    risks
}

/// Multiplies the odds of all `cells` by one factor, so that they expect more nearly `mines`.
fn rescale<I: Iterator<Item = usize>>(risks: &mut [f64], cells: impl Fn() -> I, mines: usize) {
    let (count, expected) = cells().fold((0.0, 0.0), |(n, sum), cell| (n + 1.0, sum + risks[cell]));
    let odds = |mines: f64| mines.max(DOUBT) / f64::max(count - mines, DOUBT);
    let factor = odds(mines as f64) / odds(expected);
    for cell in cells() {
        let mined = risks[cell] * factor;
        risks[cell] = (mined / (mined + 1.0 - risks[cell])).clamp(DOUBT, 1.0 - DOUBT);
    }
}
