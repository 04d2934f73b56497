//! The measurable features of a guess, and what each is worth.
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

/// For a look one move ahead.
pub(super) const GLANCE: Weights = [
    [1.0000, 0.1153],   // Safety
    [0.6319, -0.1653],  // InTwins
    [0.5262, -0.2050],  // InFence
    [-0.7765, -1.2569], // TwinsRaised
    [-0.0197, -0.0016], // Enclosed
    [-0.0092, 0.0377],  // InInterior
    [0.0011, 0.0113],   // OnEdge
    [0.0019, 0.0043],   // InteriorAround
    [0.0002, 0.0063],   // CluesAround
    [0.0011, 0.0080],   // MinesAround
    [-0.0101, 0.0281],  // Stuck
    [-0.5699, -0.1451], // RiskIfStuck
    [-0.4315, -0.1532], // SpareRiskIfStuck
    [-0.1660, 0.1285],  // RiskIfOneSafe
    [-0.0030, -0.0005], // DoubtsIfOneSafe
    [0.0878, 0.1189],   // RiskIfManySafe
    [-0.0081, 0.0056],  // Stall
    [-0.1517, -0.2574], // RiskIfStalled
    [-0.0047, -0.0062], // MinesFound
    [-0.0106, -0.0014], // Entropy
    [-0.0161, 0.0302],  // Stir
    [0.0000, 0.0000],   // NextGuess
    [0.0000, 0.0000],   // NextSafeCell
];

/// For a look two moves ahead.
pub(super) const CLOSE_LOOK: Weights = [
    [1.0000, 0.0927],   // Safety
    [0.6779, -0.3975],  // InTwins
    [0.5676, -0.1063],  // InFence
    [-0.8043, -0.8804], // TwinsRaised
    [-0.0076, -0.0206], // Enclosed
    [-0.0073, 0.0370],  // InInterior
    [0.0009, 0.0205],   // OnEdge
    [0.0024, 0.0032],   // InteriorAround
    [0.0009, 0.0074],   // CluesAround
    [0.0011, 0.0075],   // MinesAround
    [-0.0233, -0.0004], // Stuck
    [-0.1020, -0.0535], // RiskIfStuck
    [0.0326, -0.1081],  // SpareRiskIfStuck
    [-0.0263, 0.1748],  // RiskIfOneSafe
    [0.0009, -0.0008],  // DoubtsIfOneSafe
    [0.0874, 0.1226],   // RiskIfManySafe
    [-0.0134, 0.0019],  // Stall
    [-0.0790, -0.2739], // RiskIfStalled
    [-0.0032, -0.0122], // MinesFound
    [-0.0082, -0.0005], // Entropy
    [-0.0113, 0.0400],  // Stir
    [0.7805, -0.0722],  // NextGuess
    [0.7577, -0.0230],  // NextSafeCell
];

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
