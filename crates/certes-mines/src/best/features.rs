//! The measurable features of a guess.
//!
//! A guess's score is a weighted sum of its features, and estimates the logarithm of the chance of
//! winning after it, up to a constant. The weights are a least-squares fit to expert games that
//! were played on from rival guesses in the same position: `tuning.rs` has the method, and makes a
//! fresh fit. Features overlap, so a single weight means little on its own.

use std::ops::{Index, IndexMut};

use super::position::Position;

#[derive(Clone, Copy)]
pub(super) enum Feature {
    // Of the cell itself.
    /// The logarithm of the chance that it is safe.
    Safety,
    /// The share of layouts in which it is a mine, but in a 50/50.
    InTwins,
    /// The share in which it is a mine, but one that fences in a 50/50.
    InFence,
    /// How much likelier other 50/50s are if it is safe.
    TwinsRaised,
    /// Whether it is in a small patch of unknown cells, cut off from the rest.
    Enclosed,
    InInterior,
    OnEdge,
    InteriorAround,
    CluesAround,
    MinesAround,

    // Averages over the numbers that it may show; see `Prospects`.
    Stuck,
    RiskIfStuck,
    SpareRiskIfStuck,
    RiskIfOneSafe,
    DoubtsIfOneSafe,
    RiskIfManySafe,
    Stall,
    RiskIfStalled,
    MinesFound,
    Entropy,
    Stir,

    // Averages of the scores of the moves that would follow. Only a close look finds these.
    NextGuess,
    NextSafeCell,
}

pub(super) const FEATURES: usize = Feature::NextSafeCell as usize + 1;

/// For each feature its weight, and what is added to that at the very start of a game.
pub(super) type Weights = [[f32; 2]; FEATURES];

/// Falls from 1 to 0 as the first eighth of the board becomes known.
///
/// How to start an expert game is not how to start a sparse one: at a beginner's density these
/// weights lose a game in a hundred. So they fade out between the two densities.
pub(super) fn earliness(position: &Position) -> f32 {
    let dense = ((position.density() - 0.125) / (0.2 - 0.125)).clamp(0.0, 1.0);
    (dense * f64::max(1.0 - 8.0 * position.known_share(), 0.0)) as f32
}

#[derive(Clone, Copy, Default)]
pub(super) struct Features(pub(super) [f32; FEATURES]);

impl Features {
    pub(super) fn score(&self, weights: &Weights, position: &Position) -> f32 {
        let early = earliness(position);
        self.0
            .iter()
            .zip(weights)
            .map(|(value, [base, extra])| value * (base + early * extra))
            .sum()
    }
}

impl Index<Feature> for Features {
    type Output = f32;

    fn index(&self, name: Feature) -> &f32 {
        &self.0[name as usize]
    }
}

impl IndexMut<Feature> for Features {
    fn index_mut(&mut self, name: Feature) -> &mut f32 {
        &mut self.0[name as usize]
    }
}
