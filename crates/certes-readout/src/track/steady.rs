//! Undoing what a fixed camera still does between frames: a little shake, and a change of exposure.
//!
//! The shift is the one that best lines up edges. A segment that is lit in one frame and dark in
//! the other adds nothing at any shift, so the changing display cannot pull the frames apart.

use crate::fit::Plane;

/// The shift is first sought in a copy whose longer side is at most this.
const COARSEST: usize = 100;
/// The most pixels that the shift may move at each size.
const MAX_STEPS: usize = 4;
/// How far a knock is followed, in pixels of the coarsest copy: less than the pitch of the digits.
const KNOCK: isize = 7;

/// The frame that the others are matched to.
pub(crate) struct Reference {
    light: Plane,
    /// Coarsest first.
    edges: Vec<Plane>,
}

impl Reference {
    pub(crate) fn new(light: Plane) -> Self {
        Self { edges: edge_pyramid(&light), light }
    }

    pub(crate) fn light(&self) -> &Plane {
        &self.light
    }

    /// `frame` as it would be with the reference's viewpoint and exposure.
    pub(crate) fn steady(&self, frame: &Plane) -> Plane {
        let edges = edge_pyramid(frame);
        let mut shift = rough_shift(&self.edges[0], &edges[0]);
        for (fixed, moving) in self.edges.iter().zip(&edges).skip(1) {
            shift = align(fixed, moving, shift.map(|coarse| (2.0 * coarse).round() as isize));
        }
        // The finest edges are at half size.
        let [right, down] = shift.map(|half| 2.0 * half);
        let places = |count: usize, shift: f32| (0..count).map(move |at| at as f32 + shift);
        let moved = frame.resampled(places(frame.width, right), places(frame.height, down));
        let gain = self.gain(&moved);
        moved.map(|light| light * gain)
    }

    fn gain(&self, frame: &Plane) -> f32 {
        /// Keeps the ratio of two all but black pixels near 1.
        const BLACK: f32 = 4.0;
        let pairs =
            self.light.values.iter().zip(&frame.values).step_by((frame.values.len() / 1000) | 1);
        median(pairs.map(|(fixed, moving)| (fixed + BLACK) / (moving + BLACK))).unwrap_or(1.0)
    }
}

pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

/// From half size down, each pixel's difference from its neighbours two pixels away.
fn edge_pyramid(light: &Plane) -> Vec<Plane> {
    let halve = |plane: &Plane| (plane.width.max(plane.height) > COARSEST).then(|| plane.halved());
    let edges = |plane: Plane| {
        let (right, bottom) = (plane.width - 1, plane.height - 1);
        Plane::from_fn(plane.width, plane.height, |x, y| {
            let row = plane.row(y);
            let beside = row[x.saturating_sub(2)] + row[(x + 2).min(right)];
            4.0 * row[x]
                - beside
                - plane.row(y.saturating_sub(2))[x]
                - plane.row((y + 2).min(bottom))[x]
        })
    };
    let mut pyramid: Vec<Plane> =
        std::iter::successors(Some(light.halved()), halve).map(edges).collect();
    pyramid.reverse();
    pyramid
}

/// The nearest peak of agreement or, if the camera has been knocked, a far higher one further off.
fn rough_shift(fixed: &Plane, moving: &Plane) -> [f32; 2] {
    let near = align(fixed, moving, [0; 2]);
    let score = agreement(fixed, moving, near.map(|shift| shift.round() as isize));
    if 2.0 * score > agreement(fixed, fixed, [0; 2]) {
        return near;
    }
    let shifts = (-KNOCK..=KNOCK).flat_map(|x| (-KNOCK..=KNOCK).map(move |y| [x, y]));
    let scored = shifts.map(|shift| (agreement(fixed, moving, shift), shift));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > 1.5 * score.abs());
    best.map_or(near, |(_, shift)| align(fixed, moving, shift))
}

/// Climbs from `shift` to the nearest peak of agreement, and places it between pixels.
fn align(fixed: &Plane, moving: &Plane, mut shift: [isize; 2]) -> [f32; 2] {
    for _ in 0..MAX_STEPS {
        let [x, y] = shift;
        let places = [[x, y], [x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
        let scores = places.map(|place| agreement(fixed, moving, place));
        let best =
            (1..5).fold(0, |best, place| if scores[place] > scores[best] { place } else { best });
        if best == 0 {
            let peak = |before: f32, after: f32| {
                (after - before) / (4.0 * scores[0] - 2.0 * (before + after)).max(1e-6)
            };
            return [x as f32 + peak(scores[1], scores[2]), y as f32 + peak(scores[3], scores[4])];
        }
        shift = places[best];
    }
    shift.map(|whole| whole as f32)
}

/// The sum of products of `fixed` and `moving` shifted, where they overlap.
fn agreement(fixed: &Plane, moving: &Plane, [right, down]: [isize; 2]) -> f32 {
    let skip = |shift: isize| (shift.max(0) as usize).min(fixed.width);
    let rows = (0..fixed.height)
        .filter_map(|y| Some((y, y.checked_add_signed(down).filter(|&y| y < fixed.height)?)));
    rows.map(|(y, moved)| {
        let pairs = fixed.row(y)[skip(-right)..].iter().zip(&moving.row(moved)[skip(right)..]);
        pairs.map(|(a, b)| a * b).sum::<f32>()
    })
    .sum()
}

/// The brightest and darkest that each pixel gets, leaving out a few frames at each extreme so
/// that a passing hand or a flash leaves no trace.
pub(crate) struct Extremes {
    /// The brightest first.
    bright: Vec<Plane>,
    /// The same for the negated light.
    dark: Vec<Plane>,
}

impl Extremes {
    /// Ready for `frames` frames like `like`.
    pub(crate) fn new(like: &Plane, frames: usize) -> Self {
        let ranks = vec![like.map(|_| f32::MIN); (1 + frames / 8).min(3)];
        Self { bright: ranks.clone(), dark: ranks }
    }

    pub(crate) fn add(&mut self, frame: &Plane) {
        for (ranks, sign) in [(&mut self.bright, 1.0), (&mut self.dark, -1.0)] {
            let mut carried = frame.map(|light| sign * light);
            for rank in ranks {
                for (kept, carried) in rank.values.iter_mut().zip(&mut carried.values) {
                    (*kept, *carried) = (kept.max(*carried), kept.min(*carried));
                }
            }
        }
    }

    /// Every segment that is ever lit, as ink: if segments are bright, and if they are dark.
    pub(crate) fn into_inks(self) -> [Plane; 2] {
        [self.bright, self.dark].map(|mut ranks| ranks.swap_remove(ranks.len() - 1))
    }
}
