//! A strategy, as plain data.

use crate::bounds::Cost;

/// What to guess, and how to go on after each wrong reply.
///
/// Guesses are numbered as in the game's rules, so a guess is also the number of the secret it wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// The guess to make.
    pub guess: u32,
    /// Whether the guess may be the secret.
    pub wins: bool,
    /// Each wrong reply that can occur, in rising order, with what to do next.
    pub branches: Vec<(u32, Tree)>,
}

impl Tree {
    /// The strategy for a single secret: guess it.
    pub fn leaf(secret: u32) -> Self {
        Self { guess: secret, wins: true, branches: Vec::new() }
    }

    /// How many games take one guess, two guesses, and so on.
    pub fn lengths(&self) -> Vec<u32> {
        let mut lengths = Vec::new();
        self.count_lengths(0, &mut lengths);
        lengths
    }

    fn count_lengths(&self, made: usize, lengths: &mut Vec<u32>) {
        lengths.resize(lengths.len().max(made + 1), 0);
        lengths[made] += u32::from(self.wins);
        self.branches.iter().for_each(|(_, next)| next.count_lengths(made + 1, lengths));
    }

    /// The guesses summed over all secrets, the winning ones included, each times its secret's weight.
    pub fn total(&self, weights: Option<&[Cost]>) -> Cost {
        self.total_from(1, weights)
    }

    fn total_from(&self, turn: Cost, weights: Option<&[Cost]>) -> Cost {
        let won =
            if self.wins { weights.map_or(1, |weights| weights[self.guess as usize]) } else { 0 };
        turn * won
            + self.branches.iter().map(|(_, next)| next.total_from(turn + 1, weights)).sum::<Cost>()
    }

    /// The length of the longest game.
    pub fn worst(&self) -> u32 {
        self.lengths().len() as u32
    }
}
