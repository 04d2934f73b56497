//! What the codes of all games have in common.

/// A letter, colour or piece, as its place in the game's alphabet.
pub(crate) type Symbol = u16;

/// The places at which two codes agree.
pub(super) fn matches(guess: &[Symbol], secret: &[Symbol]) -> usize {
    guess.iter().zip(secret).filter(|(a, b)| a == b).count()
}
