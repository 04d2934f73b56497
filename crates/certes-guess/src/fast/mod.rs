//! The games as the search sees them: replies by the thousand, legal guesses and symmetries.
//!
//! Everything here is a faster way to say what [`Game`] says, and is tested against it.

mod hints;
mod replies;
pub(crate) mod symmetry;

use certes_game::{self as engine, Block, Cost, LANES, Orbits, Rules};
use rustc_hash::FxHashSet;

use crate::game::{Game, Kind, Mode, Scoring};
use hints::Hints;
use replies::MAX_NARROW_LENGTH;

/// A game, prepared for the search.
pub(crate) struct FastRules<'a> {
    game: &'a Game,
    /// In hard mode, which words have which letters.
    hints: Option<Hints<'a>>,
}

impl<'a> FastRules<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        Self { game, hints: (game.mode() == Mode::Hard).then(|| Hints::new(game)) }
    }

    /// Whether each letter fits in a byte, with one value to spare.
    fn has_small_alphabet(&self) -> bool {
        self.game.alphabet().len() <= usize::from(u8::MAX)
    }
}

impl Rules for FastRules<'_> {
    fn secret_count(&self) -> usize {
        self.game.secret_count()
    }

    fn guess_count(&self) -> usize {
        self.game.guess_count()
    }

    fn weights(&self) -> Option<&[Cost]> {
        self.game.weights()
    }

    fn mode(&self) -> engine::Mode {
        match self.game.mode() {
            Mode::Free => engine::Mode::Free,
            Mode::Hard => engine::Mode::Hard,
            Mode::Consistent => engine::Mode::Consistent,
        }
    }

    fn reply(&self, guess: u32, secret: u32) -> u32 {
        self.game.reply(guess, secret)
    }

    fn labels(&self) -> Option<usize> {
        let length = self.game.length();
        match self.game.scoring() {
            Scoring::Matches => Some(length),
            Scoring::Counts => Some((length + 1) * (length + 2) / 2 - 1),
            Scoring::Marks => (length <= MAX_NARROW_LENGTH && self.has_small_alphabet())
                .then(|| 3_usize.pow(length as u32)),
        }
    }

    fn fill(&self, guesses: &[[u32; LANES]], secrets: &[u32], table: &mut Vec<Block>) {
        replies::fill(self.game, guesses, secrets, table);
    }

    fn fill_wide(&self, guesses: &[u32; LANES], secrets: &[u32], table: &mut Vec<[u32; LANES]>) {
        if self.has_small_alphabet() {
            replies::fill_long_words(self.game, guesses, secrets, table);
        } else {
            table.extend(
                secrets.iter().map(|&secret| guesses.map(|guess| self.reply(guess, secret))),
            );
        }
    }

    fn legal(&self, made: &[u32], secret: u32) -> Vec<u32> {
        self.hints.as_ref().map_or_else(Vec::new, |hints| hints.legal(made, secret))
    }

    fn demands(&self, made: &[u32], secret: u32, key: &mut Vec<u8>) {
        if let Some(hints) = &self.hints {
            hints.spell(made, secret, key);
        }
    }

    fn is_mirrored(&self) -> bool {
        self.game.kind() == Kind::Chess960
    }

    fn orbits(&self, made: &[u32], secrets: &[u32]) -> Option<Orbits<'_>> {
        match self.game.kind() {
            Kind::Chess960 if made.is_empty() => {
                let (last, mut seen) = (self.secret_count() as u32 - 1, FxHashSet::default());
                Some(Box::new(move |guess| seen.insert(guess.min(last - guess))))
            }
            Kind::Mastermind | Kind::BullsAndCows => symmetry::of_pegs(self.game, made, secrets),
            Kind::Chess960 | Kind::Wordle => None,
        }
    }
}

#[cfg(test)]
mod tests;
