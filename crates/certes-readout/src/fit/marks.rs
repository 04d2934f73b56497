//! The dots between digits: decimal points and colons.
//!
//! Makers put dots wherever they fit, so each is sought over a small area. A dot may all but
//! touch the digits beside it, and is therefore measured against the glass above and below.

use super::plane::View;
use super::row::Row;

/// The likeliest place for a dot.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub(crate) u: f32,
    pub(crate) v: f32,
    pub(crate) contrast: f32,
    /// How clearly it is parted from what lies to its left and right.
    pub(crate) dip: f32,
}

impl Spot {
    /// A dot `wide` stems across and `tall` bars high.
    fn probe(view: View, row: &Row, [u, v]: [f32; 2], [wide, tall]: [f32; 2]) -> Self {
        let patch = row.patch(u).moved(0.0, v);
        let ink =
            |places: [[f32; 2]; 4]| {
                view.samples(places.map(|[across, down]| {
                    patch.at(across * wide * row.stem, down * tall * row.bar)
                }))
            };
        let least = |inks: [f32; 4]| inks.into_iter().fold(f32::MAX, f32::min);
        let corners = ink([[-0.2, -0.2], [0.2, -0.2], [-0.2, 0.2], [0.2, 0.2]]);
        let core = corners.iter().sum::<f32>() / 4.0;
        let [high, above, below, low] = ink([-1.4, -1.0, 0.85, 1.2].map(|down| [0.0, down]));
        let is_cropped = view.depth(patch.at(0.0, 1.2 * tall * row.bar)) < 0.0;
        let glass = high.max(above).max(if is_cropped { f32::MIN } else { below.min(low) });
        let rise = (core + least(corners)) / 2.0 - glass;
        // A line has no dip at either side, and the end of a segment has none at one.
        let dip = |side: f32| {
            core - least(ink([0.5, 0.68, 0.88, 1.1].map(|across| [side * across, 0.0])))
        };
        let dip = if rise > 0.0 { dip(-1.0).min(dip(1.0)) } else { 0.0 };
        let contrast = rise.min(4.0 * dip);
        Self {
            u,
            v,
            dip,
            contrast: if view.depth(patch.at(0.0, 0.0)) > 0.0 { contrast } else { 0.0 },
        }
    }
}

/// Values from `low` to `high`, both included, at most `step` apart. If there is no such
/// interval, the value between the two.
fn span(low: f32, high: f32, step: f32) -> impl Iterator<Item = f32> + Clone {
    let steps = ((high - low) / step).ceil().max(0.0);
    (0..=steps as usize)
        .map(move |index| low + (high - low) * if steps > 0.0 { index as f32 / steps } else { 0.5 })
}

/// The places along the row that are clear of the cells centred on `left` and `right`.
fn gap(row: &Row, left: f32, right: f32) -> impl Iterator<Item = f32> + Clone {
    let clear = row.width / 2.0 + 0.85 * row.stem;
    span(left + clear, right - clear, 0.25 * row.stem)
}

/// The strongest dot at the foot of the gap between two cells.
pub(crate) fn point_between(view: View, row: &Row, left: f32, right: f32) -> Spot {
    let foot = row.height / 2.0;
    // Between digits that stand close, there is room only below the baseline.
    let is_tight = right - left < row.width + 1.8 * row.stem;
    let depths = span(
        foot + if is_tight { 0.2 } else { -0.5 } * row.bar,
        foot + (0.9 * row.bar).max(0.13 * row.height),
        0.25 * row.bar,
    );
    gap(row, left, right)
        .flat_map(|u| depths.clone().map(move |v| [u, v]))
        .flat_map(|place| {
            [[0.8, 0.85], [0.75, 1.25], [1.2, 1.2]].map(|size| Spot::probe(view, row, place, size))
        })
        .max_by(|a, b| a.contrast.total_cmp(&b.contrast))
        .unwrap_or_default()
}

/// The strongest pair of dots, one above the other, in the gap between two cells.
pub(crate) fn colon_between(view: View, row: &Row, left: f32, right: f32) -> [Spot; 2] {
    colon_among(view, row, gap(row, left, right))
}

/// The strongest pair of dots at any of `places` along the row.
pub(crate) fn colon_among(
    view: View,
    row: &Row,
    places: impl IntoIterator<Item = f32>,
) -> [Spot; 2] {
    let offsets = span(0.15 * row.height, 0.3 * row.height, 0.33 * row.bar);
    let strength = |pair: &[Spot; 2]| pair[0].contrast.max(0.0) + pair[1].contrast.max(0.0);
    places
        .into_iter()
        .flat_map(|u| {
            offsets.clone().map(move |v| [-v, v].map(|v| Spot::probe(view, row, [u, v], [1.0; 2])))
        })
        .max_by(|a, b| strength(a).total_cmp(&strength(b)))
        .unwrap_or_default()
}
