//! What one cell looks like: the colour of its face, the shading of its rim, and the mark on it.

use std::array::from_fn;
use std::ops::Range;

use certes_vision::Rgb;

use super::glyph::{Chances, Shape, blots, enclosing};
use super::lattice::{Lines, Place};

/// A cell is sampled this many times along each side.
const SIDE: usize = 28;
/// The samples along each side that belong to the rim: a seventh of the cell, which holds any bevel.
const RIM: usize = 4;
/// A mark reaches into the samples that are at least this far from every side.
const CORE: usize = 9;
/// The least contrast of a mark. The classic grey 8 has 64, and a glossy tile varies by 30.
const MIN_CONTRAST: f32 = 36.0;
/// The share of its greatest contrast at which a mark ends.
const INK: f32 = 0.45;

pub(super) type Colour = [f32; 3];

/// The root mean square of the differences, in levels.
pub(super) fn distance<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    (a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>() / N as f32).sqrt()
}

pub(super) fn median(mut values: Vec<f32>) -> Option<f32> {
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

#[derive(Clone)]
pub(super) struct Tile {
    pub face: Colour,
    /// On the left, right, top and bottom: how much brighter than the face the rim is.
    rim: [f32; 4],
    pub mark: Option<Mark>,
}

#[derive(Clone)]
pub(super) struct Mark {
    pub shape: Shape,
    pub chances: Chances,
    pub ink: Colour,
    /// As shares of the cell: its height, and how far its centre is from the cell's.
    pub height: f32,
    pub offset: f32,
    /// Whether it runs from rim to rim, as a part of a frame does.
    pub is_cut: bool,
    /// Whether much of it is red, as most flags are.
    pub is_red: bool,
}

impl Tile {
    pub(super) fn at(picture: Rgb, lines: [Lines; 2], place: Place) -> Self {
        let samples = sample(picture, lines, place);
        let face = face(&samples);
        let rim = from_fn(|side| {
            let lead = |(depth, along): (usize, usize)| {
                let across = if side % 2 == 0 { depth } else { SIDE - 1 - depth };
                let colour =
                    samples[if side < 2 { along * SIDE + across } else { across * SIDE + along }];
                (0..3).map(|channel| colour[channel] - face[channel]).sum::<f32>() / 3.0
            };
            let strip =
                (1..RIM - 1).flat_map(|depth| (RIM..SIDE - RIM).map(move |along| (depth, along)));
            median(strip.map(lead).collect()).unwrap_or(0.0)
        });
        let contrast =
            |index: usize| if depth(index) < RIM { 0.0 } else { distance(samples[index], face) };
        let contrasts: Vec<f32> = (0..SIDE * SIDE).map(contrast).collect();
        let core = (0..SIDE * SIDE).filter(|&index| depth(index) >= CORE - 1);
        let strongest = core.map(|index| contrasts[index]).fold(0.0, f32::max);
        let mark = (strongest >= MIN_CONTRAST).then(|| Mark::of(&samples, &contrasts, strongest));
        Self { face, rim, mark: mark.flatten() }
    }

    /// How unlike two tiles are, their marks aside, in levels.
    pub(super) fn unlikeness(&self, other: &Self) -> f32 {
        distance(self.face, other.face) + 0.7 * distance(self.rim, other.rim)
    }
}

/// How many samples lie between one and the nearest side.
fn depth(index: usize) -> usize {
    let (x, y) = (index % SIDE, index / SIDE);
    x.min(y).min(SIDE - 1 - x.max(y))
}

/// The colour just inside the rim; or, if a bold mark reaches that far, the colour of the rim.
fn face(samples: &[Colour]) -> Colour {
    let ring = |depths: Range<usize>| {
        (0..SIDE * SIDE)
            .filter(move |&index| depths.contains(&depth(index)))
            .map(|index| samples[index])
    };
    let middle = |depths: Range<usize>| -> Colour {
        from_fn(|channel| {
            median(ring(depths.clone()).map(|colour| colour[channel]).collect()).unwrap_or(0.0)
        })
    };
    let share = |depths: Range<usize>, colour: Colour| {
        ring(depths.clone()).filter(|&other| distance(other, colour) < MIN_CONTRAST).count() as f32
            / ring(depths).count() as f32
    };
    let inner = middle(RIM - 1..RIM + 1);
    if share(RIM - 1..RIM + 1, inner) > 0.8 {
        return inner;
    }
    let outer = middle(1..RIM - 1);
    if share(RIM..SIDE, outer) > 0.1 && share(1..RIM - 1, outer) > 0.6 { outer } else { inner }
}

/// The cell's colours, row by row. In a large cell each is the mean of four.
fn sample(picture: Rgb, lines: [Lines; 2], place: Place) -> Vec<Colour> {
    let at = |axis: usize, sample: f32| {
        lines[axis].at(place[axis] as f32 + (sample + 0.5) / SIDE as f32)
    };
    let is_large = lines[0].pitch > 2.0 * SIDE as f32;
    let colour = |index: usize| {
        let (x, y) = ((index % SIDE) as f32, (index / SIDE) as f32);
        if !is_large {
            return picture.sample(at(0, x), at(1, y));
        }
        let four = [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]]
            .map(|[a, b]| picture.sample(at(0, x + a), at(1, y + b)));
        from_fn(|channel| four.iter().map(|colour| colour[channel] / 4.0).sum())
    };
    (0..SIDE * SIDE).map(colour).collect()
}

impl Mark {
    /// The ink that reaches the core. What lies only near the rim is a bevel or a shadow.
    fn of(samples: &[Colour], contrasts: &[f32], strongest: f32) -> Option<Self> {
        let in_core = |&index: &usize| {
            [index % SIDE, index / SIDE].iter().all(|at| (CORE - 2..SIDE - CORE + 2).contains(at))
        };
        let mask = contrasts.iter().map(|&contrast| contrast > INK * strongest).collect();
        let blots: Vec<_> = blots(mask, SIDE)
            .filter(|blot| blot.pixels.len() > 3 && blot.pixels.iter().any(in_core))
            .collect();
        let bounds = blots
            .iter()
            .map(|blot| blot.bounds.clone())
            .reduce(|a, b| [enclosing(&a[0], &b[0]), enclosing(&a[1], &b[1])])?;
        let is_near = |index: usize| {
            [index % SIDE, index / SIDE]
                .iter()
                .zip(&bounds)
                .all(|(&at, bounds)| at + 1 >= bounds.start && at <= bounds.end)
        };
        let ink: Vec<f32> = (0..SIDE * SIDE)
            .map(|index| if is_near(index) { contrasts[index] / strongest } else { 0.0 })
            .collect();
        let solid: Vec<usize> = blots
            .iter()
            .flat_map(|blot| &blot.pixels)
            .copied()
            .filter(|&index| ink[index] > 0.7)
            .collect();
        let shape = Shape::fit(&ink, SIDE, &bounds);
        let offset = |axis: usize| {
            (bounds[axis].start + bounds[axis].end).abs_diff(SIDE) as f32 / (2 * SIDE) as f32
        };
        let is_red =
            |&&index: &&usize| samples[index][0] > 70.0 + samples[index][1].max(samples[index][2]);
        let pixels = || blots.iter().flat_map(|blot| &blot.pixels);
        Some(Self {
            is_red: 4 * pixels().filter(is_red).count() > pixels().count(),
            chances: shape.chances(),
            shape,
            ink: from_fn(|channel| {
                solid.iter().map(|&index| samples[index][channel]).sum::<f32>()
                    / solid.len().max(1) as f32
            }),
            height: bounds[1].len() as f32 / SIDE as f32,
            offset: offset(0).max(offset(1)),
            is_cut: bounds.iter().any(|bounds| bounds.len() == SIDE - 2 * RIM),
        })
    }
}
