//! Mastermind, and Bulls and Cows, which is Mastermind without repeated colours.

use super::code::{Symbol, matches};

/// With 20 pegs there are 230 replies, which still fit in a byte.
pub(crate) const MAX_PEGS: usize = 20;
/// Colours are written 1 to 9 and then A to Z.
pub(crate) const MAX_COLOURS: usize = 35;
/// Admits 7 pegs of 8 colours and 6 pegs of 11, far beyond what can be proved.
pub(super) const MAX_CODES: usize = 1 << 21;

/// A set of Mastermind, for [`Game::mastermind_with`](crate::Game::mastermind_with).
///
/// ```
/// # use certes_guess::{Game, MastermindOptions, Position};
/// let game = Game::mastermind_with(&MastermindOptions::new().letters("RGBYOP").no_repeats().per_peg())?;
/// assert_eq!(game.secret_count(), 360);
/// let position = Position::new(&game).after("rgby", "BW--")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MastermindOptions {
    pub(super) pegs: usize,
    pub(super) colours: usize,
    pub(super) letters: Option<String>,
    pub(super) distinct: bool,
    pub(super) per_peg: bool,
}

impl Default for MastermindOptions {
    fn default() -> Self {
        Self { pegs: 4, colours: 6, letters: None, distinct: false, per_peg: false }
    }
}

impl MastermindOptions {
    /// The classic set: 4 pegs and 6 colours, which may repeat, and a reply of two counts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Codes have `count` pegs.
    #[must_use]
    pub fn pegs(self, count: usize) -> Self {
        Self { pegs: count, ..self }
    }

    /// There are `count` colours, written 1 to 9 and then A to Z.
    #[must_use]
    pub fn colours(self, count: usize) -> Self {
        Self { colours: count, letters: None, ..self }
    }

    /// There is a colour for each of these letters or digits, in either case. Commas and spaces are ignored.
    #[must_use]
    pub fn letters(self, letters: impl Into<String>) -> Self {
        Self { letters: Some(letters.into()), ..self }
    }

    /// Neither the secret nor a guess has a colour twice.
    #[must_use]
    pub fn no_repeats(self) -> Self {
        Self { distinct: true, ..self }
    }

    /// The reply says of each peg whether it is right (`B`), belongs elsewhere (`W`) or neither (`-`).
    #[must_use]
    pub fn per_peg(self) -> Self {
        Self { per_peg: true, ..self }
    }
}

/// The usual names of `count` colours.
pub(super) fn digits(count: usize) -> impl Iterator<Item = char> {
    ('1'..='9').chain('A'..='Z').take(count)
}

/// Every code of `pegs` pegs, in order and end to end.
pub(super) fn codes(pegs: usize, colours: usize, distinct: bool) -> Vec<Symbol> {
    fn extend(
        code: &mut Vec<Symbol>,
        pegs: usize,
        colours: Symbol,
        distinct: bool,
        all: &mut Vec<Symbol>,
    ) {
        if code.len() == pegs {
            return all.extend_from_slice(code);
        }
        for colour in 0..colours {
            if !(distinct && code.contains(&colour)) {
                code.push(colour);
                extend(code, pegs, colours, distinct, all);
                code.pop();
            }
        }
    }
    let mut all = Vec::new();
    extend(&mut Vec::new(), pegs, colours as Symbol, distinct, &mut all);
    all
}

/// The code of a reply. Neither count may exceed 255.
pub(crate) fn encode(black: usize, white: usize) -> u32 {
    (black << 8 | white) as u32
}

/// The black and white pegs of a reply.
pub(crate) fn decode(reply: u32) -> (usize, usize) {
    (reply as usize >> 8, reply as usize & 0xff)
}

pub(super) fn reply(guess: &[Symbol], secret: &[Symbol]) -> u32 {
    let mut unclaimed = [0_u8; MAX_COLOURS];
    for &colour in secret {
        unclaimed[usize::from(colour)] += 1;
    }
    let mut shared = 0;
    for &colour in guess {
        let left = &mut unclaimed[usize::from(colour)];
        shared += usize::from(*left > 0);
        *left = left.saturating_sub(1);
    }
    let black = matches(guess, secret);
    encode(black, shared - black)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    #[test]
    fn repeated_colours_are_counted_once_each() {
        let game = Game::mastermind(4, 12).unwrap();
        let reply = |a, b| decode(game.reply(game.find(a).unwrap(), game.find(b).unwrap()));
        assert_eq!(reply("1122", "2211"), (0, 4));
        assert_eq!(reply("1112", "1221"), (1, 2));
        assert_eq!(reply("abc9", "ABC1"), (3, 0));
    }

    #[test]
    fn sizes_are_checked_before_any_code_is_made() {
        for (pegs, colours) in [(0, 6), (4, 0), (21, 1), (1, 36), (8, 8), (20, 35), (usize::MAX, 2)]
        {
            assert!(Game::mastermind(pegs, colours).is_err(), "{pegs} x {colours}");
        }
        assert_eq!(Game::bulls_and_cows().secret_count(), 5040);
    }
}
