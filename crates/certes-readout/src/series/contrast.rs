//! What the pixels of a row say without being read: how strong its digits are, and whether it has
//! changed. Both take a hundredth of the time of a reading.

use certes_vision::{Point, Rgb};

use crate::rows::{Character, Quad};

/// A thumbnail's cells in the height of a digit. A decimal point fills a third of one at least.
const CELLS: f32 = 12.0;
/// How far a thumbnail runs past each end of the row, in heights: as far as the reader looks.
const MARGIN: f32 = 1.7;
/// A change in any cell by this share of the faintest digit's contrast needs a new reading.
const NOTICEABLE: f32 = 0.15;

fn level(picture: Rgb<'_>, at: Point) -> f32 {
    picture.sample(at.x, at.y).iter().sum::<f32>() / 3.0
}

/// The difference between a character's strokes and the glass, in a row that runs `along`. It is the
/// median over lines across the cell, so that a slope of light counts for little.
pub(super) fn contrast(picture: Rgb<'_>, character: &Character, along: Point) -> f32 {
    let down = along.perpendicular() - along * character.slant;
    let mut swings = [-0.3, -0.22, -0.14, 0.14, 0.22, 0.3].map(|v: f32| {
        let middle = character.centre + down * (v * character.height);
        let levels = (-12..=12)
            .map(|u| level(picture, middle + along * (u as f32 / 20.0 * character.width)));
        let (low, high) =
            levels.fold((f32::MAX, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        high - low
    });
    swings.sort_by(f32::total_cmp);
    swings[3]
}

/// The levels in and around a row, coarsely.
pub(super) struct Thumbnail {
    place: Quad,
    cells: Vec<f32>,
}

impl Thumbnail {
    pub(super) fn new(picture: Rgb<'_>, place: Quad) -> Self {
        let side = place.height() / CELLS;
        let [right, down] = [place.along(), place.along().perpendicular()].map(|it| it * side);
        let columns = (place.length() / side / 2.0 + MARGIN * CELLS) as i32;
        let rows = (0.65 * CELLS) as i32;
        let cell = |(x, y): (i32, i32)| {
            let quarters = [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]];
            let at =
                |[u, v]: [f32; 2]| place.centre() + right * (x as f32 + u) + down * (y as f32 + v);
            quarters.map(|quarter| level(picture, at(quarter))).iter().sum::<f32>() / 4.0
        };
        let grid = (-rows..=rows).flat_map(|y| (-columns..=columns).map(move |x| (x, y)));
        Self { place, cells: grid.map(cell).collect() }
    }

    /// Whether `picture` looks the same here, to digits of this `contrast`.
    pub(super) fn matches(&self, picture: Rgb<'_>, contrast: f32) -> bool {
        let now = Self::new(picture, self.place).cells;
        self.cells.iter().zip(now).all(|(before, now)| (before - now).abs() < NOTICEABLE * contrast)
    }
}
