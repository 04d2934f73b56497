//! Which digit each cell of a fitted row shows.
//!
//! Every segment leans towards lit or dark by some amount. A digit costs the sum of the leanings
//! that it goes against, and must be cheaper than every other digit by a margin. So a washed-out
//! segment does no harm where the other six decide, and brings doubt where they do not.

use super::judge::Doubt;
use crate::fit::{Edges, GLYPHS, Row, STATIONS, Stroke, View, band, trust};

/// The share of full contrast at which a segment is as likely lit as dark. It is under a half
/// because glare and shadow weaken lit segments far more often than they fake one.
const EVEN: f32 = 0.33;
/// By how much, as a share of full contrast, a digit must beat the next best.
const MARGIN: f32 = 0.1;
/// A digit that costs more than this is contradicted by a segment that is plainly lit or dark.
const MAX_COST: f32 = 0.3;
/// The level segments: `a`, `d` and `g`.
const LEVEL: [usize; 3] = [0, 3, 6];

/// What the cells of a row show.
pub(super) struct Digits {
    /// For each cell a digit, a minus sign or a blank.
    pub(super) characters: Vec<char>,
    /// The share of full contrast that unlit segments have.
    pub(super) ghost: f32,
}

impl Digits {
    pub(super) fn of(view: View, row: &Row) -> Result<Self, Doubt> {
        let cells: Vec<[f32; 7]> = row.cells.iter().map(|&u| contrasts(view, row, u)).collect();
        let ghost = ghost(&cells);
        let clearest = cells.iter().map(full).fold(0.0, f32::max);
        let character = |(cell, place): (&[f32; 7], usize)| {
            let outer = cell[..6].iter().copied().fold(0.0, f32::max);
            if outer < 1.7 * ghost * clearest && cells.len() > 1 {
                return Ok(if cell[6] > 2.0 * outer { '-' } else { ' ' });
            }
            let leanings =
                shares(cell).map(|share| ((share - ghost) / (1.0 - ghost)).min(0.8) - EVEN);
            match digit(leanings, place)? {
                '8' if full(cell) < 0.4 * clearest => {
                    Err(format!("digit {place} could be a faint 8 or a blank"))
                }
                digit => Ok(digit),
            }
        };
        Ok(Self {
            characters: cells.iter().zip(1..).map(character).collect::<Result<_, _>>()?,
            ghost,
        })
    }
}

/// The contrast of each segment, wherever it is strongest near its place.
fn contrasts(view: View, row: &Row, u: f32) -> [f32; 7] {
    let patch = row.patch(u);
    row.strokes().map(|stroke| {
        let trust = trust(view, &patch, &stroke);
        let strongest = |measure: &dyn Fn(&Stroke) -> f32| {
            let reach = if stroke.is_level() { 0.35 } else { 0.2 };
            [-2.0, -1.0, 0.0, 1.0, 2.0]
                .map(|step| measure(&stroke.shifted(step * reach)))
                .into_iter()
                .fold(0.0, f32::max)
        };
        let own = strongest(&|stroke| {
            let [a, b, c] = STATIONS.map(|along| {
                let edges = Edges::probe(view, &patch, stroke, along);
                // The last stem may stand in the shadow of the window's side.
                edges.contrast(trust).max(if stroke.is_level() { 0.0 } else { 0.45 * edges.inner })
            });
            // A segment is lit along its length; ink at one station is a neighbour's or a speck.
            0.2 * (a + b + c) + 0.4 * a.min(b).min(c)
        });
        // A band may also hide a lit segment, so it cannot prove one quite dark.
        (own - strongest(&|stroke| band(view, row, &patch, stroke, trust))).max(0.2 * own)
    })
}

/// The contrast of a cell's lit segments.
fn full(contrasts: &[f32; 7]) -> f32 {
    let mut sorted = *contrasts;
    sorted.sort_by(|a, b| b.total_cmp(a));
    let lit = &sorted[..sorted.partition_point(|&contrast| contrast > 0.45 * sorted[0]).max(2)];
    (lit.iter().sum::<f32>() / lit.len() as f32).max(f32::EPSILON)
}

/// Each contrast as a share of a lit segment's. Level segments are often thinner or seen more
/// steeply than stems, so each is compared with the other two if either of those is lit.
fn shares(contrasts: &[f32; 7]) -> [f32; 7] {
    let full = full(contrasts);
    std::array::from_fn(|segment| {
        let others = LEVEL.iter().filter(|&&other| other != segment);
        let level = others.map(|&other| contrasts[other]).fold(0.0, f32::max);
        let is_thin = LEVEL.contains(&segment) && (0.35 * full..full).contains(&level);
        contrasts[segment] / if is_thin { level.max(0.55 * full) } else { full }
    })
}

/// The share of full contrast that unlit segments have on this display, if enough are unlit to tell.
fn ghost(cells: &[[f32; 7]]) -> f32 {
    let mut unlit: Vec<f32> = cells.iter().flat_map(shares).filter(|&share| share < 0.5).collect();
    unlit.sort_by(f32::total_cmp);
    if unlit.len() < 3 { 0.0 } else { unlit[(unlit.len() - 1) / 3].max(0.0) }
}

fn digit(leanings: [f32; 7], place: usize) -> Result<char, Doubt> {
    let against = |pattern: u8| -> f32 {
        let sign = |segment: usize| if pattern >> segment & 1 == 1 { -1.0 } else { 1.0 };
        (0..7).map(|segment| (sign(segment) * leanings[segment]).clamp(0.0, 0.47)).sum()
    };
    let mut ranked = GLYPHS.map(|(pattern, digit)| (against(pattern), digit));
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (cost, digit) = ranked[0];
    if cost > MAX_COST {
        return Err(format!("the segments in place {place} make no digit; one may be faulty"));
    }
    match ranked.iter().find(|(other_cost, other)| *other != digit && other_cost - cost < MARGIN) {
        Some((_, other)) => Err(format!("digit {place} could be {digit} or {other}")),
        None => Ok(digit),
    }
}
