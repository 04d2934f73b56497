//! What each feature of a guess is worth. `tuning.rs` writes this file.

use super::features::Weights;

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
