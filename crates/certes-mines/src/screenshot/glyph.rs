//! Names a mark by its shape alone, with a network of one hidden layer.
//!
//! `bench/mines_train.py` makes the weights from drawings of type, blocky digits, flags and clutter.
//! The network only proposes: the game's logic has to bear it out.

use std::ops::Range;
use std::sync::LazyLock;

use certes_vision::Sampler;

/// The side of the square into which a mark is fitted.
const SIDE: usize = 16;
const HIDDEN: usize = 96;
const CLASSES: usize = 14;
const FLAG: usize = 10;

/// What a mark can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glyph {
    Digit(u8),
    Flag,
    Question,
    Slash,
    Other,
}

/// The chance of each digit, and then of each other kind of [`Glyph`].
#[derive(Clone, Copy, Default)]
pub(super) struct Chances(pub [f32; CLASSES]);

impl Chances {
    pub(super) fn of_flag(&self) -> f32 {
        self.0[FLAG]
    }

    /// The chances once it is known that the mark is neither a flag nor a question mark. What the
    /// network all but rules out stays unlikely.
    pub(super) fn on_open_tile(mut self) -> Self {
        self.0[FLAG..=FLAG + 1].fill(0.0);
        let sum = self.0.iter().sum::<f32>() + 0.01;
        Self(self.0.map(|chance| chance / sum))
    }

    pub(super) fn likeliest(&self) -> (Glyph, f32) {
        let class = (0..CLASSES).max_by(|&a, &b| self.0[a].total_cmp(&self.0[b])).unwrap_or(0);
        let glyph = match class {
            ..FLAG => Glyph::Digit(class as u8),
            FLAG => Glyph::Flag,
            11 => Glyph::Question,
            12 => Glyph::Slash,
            _ => Glyph::Other,
        };
        (glyph, self.0[class])
    }
}

/// A mark, fitted into a square without stretching: from 0 for paper to 1 for ink.
#[derive(Clone)]
pub(super) struct Shape([f32; SIDE * SIDE]);

impl Shape {
    /// The part of `ink`, in rows of `width`, that lies within `bounds` (columns, then rows).
    /// `ink` is 1 at the mark's strongest, and has a clear margin.
    pub(super) fn fit(ink: &[f32], width: usize, bounds: &[Range<usize>; 2]) -> Self {
        let sampler = Sampler::new(ink, width, ink.len() / width);
        let step = bounds[0].len().max(bounds[1].len()) as f32 / SIDE as f32;
        let place = |axis: usize, at: f32| {
            (bounds[axis].start + bounds[axis].end - 1) as f32 / 2.0
                + (at - (SIDE - 1) as f32 / 2.0) * step
        };
        Self(std::array::from_fn(|index| {
            let (x, y) = ((index % SIDE) as f32, (index / SIDE) as f32);
            let points = [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]]
                .map(|[a, b]| [place(0, x + a), place(1, y + b)]);
            sampler.points(points).iter().map(|ink| (2.0 * ink - 0.5).clamp(0.0, 1.0) / 4.0).sum()
        }))
    }

    /// From 0 for the same shape to 1 for shapes with no ink in common.
    pub(super) fn difference(&self, other: &Self) -> f32 {
        let pairs = self.0.iter().zip(&other.0);
        let (apart, both) = pairs.fold((0.0, 1e-6), |(apart, both), (a, b)| {
            (apart + (a - b) * (a - b), both + a * a + b * b)
        });
        apart / both
    }

    pub(super) fn chances(&self) -> Chances {
        static NETWORK: LazyLock<[Layer; 2]> = LazyLock::new(|| {
            let mut bytes = &include_bytes!("network.bin")[..];
            [(SIDE * SIDE, HIDDEN), (HIDDEN, CLASSES)].map(|shape| Layer::read(&mut bytes, shape))
        });
        let scores = NETWORK[1].apply(&NETWORK[0].apply(&self.0));
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let sum: f32 = scores.iter().map(|score| (score - top).exp()).sum();
        Chances(std::array::from_fn(|class| (scores[class] - top).exp() / sum))
    }
}

struct Layer {
    biases: Vec<f32>,
    /// A row for each input.
    weights: Vec<f32>,
}

impl Layer {
    fn read(bytes: &mut &[u8], (inputs, outputs): (usize, usize)) -> Self {
        let (floats, rest) = bytes.split_at(4 * (1 + outputs));
        let (weights, rest) = rest.split_at(inputs * outputs);
        *bytes = rest;
        let mut biases: Vec<f32> =
            floats.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
        let scale = biases.remove(0);
        Self {
            biases,
            weights: weights.iter().map(|&weight| scale * f32::from(weight as i8)).collect(),
        }
    }

    /// Inputs below zero count as zero, which is the hidden layer's activation.
    fn apply(&self, inputs: &[f32]) -> Vec<f32> {
        let mut sums = self.biases.clone();
        for (input, row) in
            inputs.iter().zip(self.weights.chunks(sums.len())).filter(|(input, _)| **input > 0.0)
        {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }
}

/// Connected pixels of ink.
pub(super) struct Blot {
    pub pixels: Vec<usize>,
    /// Its columns and its rows.
    pub bounds: [Range<usize>; 2],
}

/// The blots of a mask in rows of `width`. Pixels that touch at a corner are connected.
pub(super) fn blots(mut mask: Vec<bool>, width: usize) -> impl Iterator<Item = Blot> {
    let height = mask.len() / width;
    (0..mask.len()).filter_map(move |start| {
        if !std::mem::take(&mut mask[start]) {
            return None;
        }
        let (mut pixels, mut next) = (vec![start], 0);
        let mut bounds = [start % width, start / width].map(|at| at..at + 1);
        while let Some(&pixel) = pixels.get(next) {
            let (x, y) = (pixel % width, pixel / width);
            bounds = [enclosing(&bounds[0], &(x..x + 1)), enclosing(&bounds[1], &(y..y + 1))];
            for row in y.saturating_sub(1)..(y + 2).min(height) {
                let near = row * width + x.saturating_sub(1)..row * width + (x + 2).min(width);
                pixels.extend(near.filter(|&other| std::mem::take(&mut mask[other])));
            }
            next += 1;
        }
        Some(Blot { pixels, bounds })
    })
}

pub(super) fn enclosing(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}
