//! What the search needs to know about a game.

use crate::bounds::Cost;

/// The guesses that are handled at once: one cache line of labels.
pub const LANES: usize = 64;

/// One secret's labels under [`LANES`] guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [u8; LANES]);

impl Block {
    pub(crate) const ZERO: Self = Self([0; LANES]);
}

/// A guess and the reply that it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The number of the guess.
    pub guess: u32,
    /// The game's code for the reply.
    pub reply: u32,
}

/// Which guesses may be made once some replies are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Any guess at any time.
    Free,
    /// Those that [`Rules::legal`] lists.
    Hard,
    /// Only secrets that are still possible.
    Consistent,
}

/// Given guesses one by one, says whether each is the first of its orbit. See [`Rules::orbits`].
pub type Orbits<'a> = Box<dyn FnMut(u32) -> bool + 'a>;

/// A guessing game.
///
/// Secrets and guesses are numbered from 0, and guess `i` is secret `i`, whose reply to itself no
/// other secret gives. A position is described by the guesses `made` so far and by a secret that is
/// still possible, from which their replies follow.
pub trait Rules: Sync {
    /// How many secrets there are; at least one.
    fn secret_count(&self) -> usize;

    /// How many guesses there are, the secrets included.
    fn guess_count(&self) -> usize;

    /// How likely each secret is, unless all are alike: numbers from 1 that never rise, and add up to
    /// at most [`MAX_WEIGHT`](crate::MAX_WEIGHT). The symmetries of a weighted game are not used.
    fn weights(&self) -> Option<&[Cost]> {
        None
    }

    /// Which guesses may be made.
    fn mode(&self) -> Mode;

    /// The code of the reply to `guess`.
    fn reply(&self, guess: u32, secret: u32) -> u32;

    /// How many labels [`Self::fill`] uses, at most 255, or `None` if replies do not fit in a byte.
    fn labels(&self) -> Option<usize>;

    /// Appends to `table`, for each secret in turn, the labels of its replies to `guesses`. Two
    /// secrets share a label under a guess exactly when they share a reply.
    fn fill(&self, guesses: &[[u32; LANES]], secrets: &[u32], table: &mut Vec<Block>);

    /// As [`Self::fill`], for games without [`Self::labels`].
    fn fill_wide(&self, guesses: &[u32; LANES], secrets: &[u32], table: &mut Vec<[u32; LANES]>) {
        table.extend(secrets.iter().map(|&secret| guesses.map(|guess| self.reply(guess, secret))));
    }

    /// In hard mode, the guesses that may be made next, in rising order. They include every secret
    /// that is still possible, and a further move never adds to them.
    fn legal(&self, _made: &[u32], _secret: u32) -> Vec<u32> {
        (0..self.guess_count() as u32).collect()
    }

    /// In hard mode, appends bytes to `key`. Positions that share them and a possible secret have
    /// the same legal guesses.
    fn demands(&self, _made: &[u32], _secret: u32, _key: &mut Vec<u8>) {}

    /// Whether the game is the same with its secrets numbered backwards, and its other guesses
    /// renumbered to suit. A position and its mirror image are then solved once. Not for hard mode.
    fn is_mirrored(&self) -> bool {
        false
    }

    /// The symmetries of the position in which exactly `secrets` remain, if it has any. A guess may be
    /// turned down only as the image of an earlier one, under a map that keeps `secrets` and all replies.
    fn orbits(&self, _made: &[u32], _secrets: &[u32]) -> Option<Orbits<'_>> {
        None
    }
}
