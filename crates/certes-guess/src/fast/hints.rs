//! Hard mode's legal guesses, as intersections of sets of words.
//!
//! Every hint is a fact about the secret: a letter in its place, or so many copies of a letter. The
//! hints so far are thus two masks over the places of any secret that is still possible.

use std::sync::OnceLock;

use crate::game::{Game, Symbol};

/// Something that a word may be required to have.
#[derive(Clone, Copy)]
enum Hint {
    /// This letter in this place.
    Placed(Symbol, usize),
    /// More than this many copies of this letter.
    Repeated(Symbol, usize),
}

pub(super) struct Hints<'a> {
    game: &'a Game,
    /// For each hint, a bit for each guess that has it, made when first needed.
    words: Vec<OnceLock<Vec<u64>>>,
}

impl<'a> Hints<'a> {
    pub(super) fn new(game: &'a Game) -> Self {
        Self { game, words: vec![OnceLock::new(); 2 * game.alphabet().len() * game.length()] }
    }

    /// The places of `secret` whose letters were shown green, and those that were coloured at all.
    /// Of several copies of a letter, it is the first ones that count as coloured.
    fn shown(&self, made: &[u32], secret: &[Symbol]) -> (u32, u32) {
        let (mut green, mut coloured) = (0, 0);
        for (place, &letter) in secret.iter().enumerate() {
            let before = copies(&secret[..place], letter);
            for guess in made.iter().map(|&guess| self.game.code(guess)) {
                green |= u32::from(guess[place] == letter) << place;
                coloured |= u32::from(copies(guess, letter) > before) << place;
            }
        }
        (green, coloured)
    }

    /// The guesses that use every hint that `secret` gave to those `made`.
    pub(super) fn legal(&self, made: &[u32], secret: u32) -> Vec<u32> {
        let (secret, count) = (self.game.code(secret), self.game.guess_count());
        let (green, coloured) = self.shown(made, secret);
        let mut bits = vec![u64::MAX; count.div_ceil(64)];
        for hint in hints(secret, green, coloured) {
            let (Hint::Placed(letter, number) | Hint::Repeated(letter, number)) = hint;
            let slot = 2 * (usize::from(letter) * secret.len() + number)
                + usize::from(matches!(hint, Hint::Placed(..)));
            let words = self.words[slot].get_or_init(|| self.words_with(hint));
            bits.iter_mut().zip(words).for_each(|(bits, words)| *bits &= words);
        }
        let mut legal =
            Vec::with_capacity(bits.iter().map(|bits| bits.count_ones() as usize).sum());
        for (first, mut bits) in (0..).step_by(64).zip(bits) {
            while bits != 0 {
                legal.push(first + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        legal.truncate(count);
        legal
    }

    /// Appends the green places and the coloured letters, which determine the hints.
    pub(super) fn spell(&self, made: &[u32], secret: u32, key: &mut Vec<u8>) {
        let secret = self.game.code(secret);
        let (green, coloured) = self.shown(made, secret);
        key.extend(green.to_le_bytes());
        let start = key.len();
        key.extend(places(coloured, secret).flat_map(|place| secret[place].to_le_bytes()));
        key[start..].as_chunks_mut::<2>().0.sort_unstable();
    }

    fn words_with(&self, hint: Hint) -> Vec<u64> {
        let mut bits = vec![0; self.game.guess_count().div_ceil(64)];
        for guess in 0..self.game.guess_count() {
            let word = self.game.code(guess as u32);
            let has = match hint {
                Hint::Placed(letter, place) => word[place] == letter,
                Hint::Repeated(letter, before) => copies(word, letter) > before,
            };
            bits[guess / 64] |= u64::from(has) << (guess % 64);
        }
        bits
    }
}

fn copies(word: &[Symbol], letter: Symbol) -> usize {
    word.iter().filter(|&&other| other == letter).count()
}

fn places(mask: u32, word: &[Symbol]) -> impl Iterator<Item = usize> {
    (0..word.len()).filter(move |place| mask >> place & 1 == 1)
}

fn hints(secret: &[Symbol], green: u32, coloured: u32) -> impl Iterator<Item = Hint> {
    let placed = |place| Hint::Placed(secret[place], place);
    let repeated = |place| Hint::Repeated(secret[place], copies(&secret[..place], secret[place]));
    places(green, secret).map(placed).chain(places(coloured, secret).map(repeated))
}
