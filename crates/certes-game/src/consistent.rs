//! A game in which only possible secrets are guessed.
//!
//! Every mode allows such guesses, so a strategy for it is one for the game itself. Where guesses
//! have few replies it is nearly as good, and far quicker to find, having so few guesses to score.

use crate::bounds::Cost;
use crate::rules::{Block, LANES, Mode, Orbits, Rules};

pub(crate) struct Consistent<'a>(pub &'a dyn Rules);

impl Rules for Consistent<'_> {
    fn mode(&self) -> Mode {
        Mode::Consistent
    }

    fn secret_count(&self) -> usize {
        self.0.secret_count()
    }

    fn guess_count(&self) -> usize {
        self.0.guess_count()
    }

    fn weights(&self) -> Option<&[Cost]> {
        self.0.weights()
    }

    fn reply(&self, guess: u32, secret: u32) -> u32 {
        self.0.reply(guess, secret)
    }

    fn labels(&self) -> Option<usize> {
        self.0.labels()
    }

    fn fill(&self, guesses: &[[u32; LANES]], secrets: &[u32], table: &mut Vec<Block>) {
        self.0.fill(guesses, secrets, table);
    }

    fn orbits(&self, made: &[u32], secrets: &[u32]) -> Option<Orbits<'_>> {
        self.0.orbits(made, secrets)
    }
}
