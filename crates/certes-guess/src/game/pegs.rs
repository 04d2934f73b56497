//! Mastermind, and Bulls and Cows, which is Mastermind without repeated colours.

use certes_core::{Error, Result};

use super::{Game, Kind, Symbol, matches};

/// With 20 pegs there are 230 replies, which still fit in a byte.
pub(crate) const MOST_PEGS: usize = 20;
/// Colours are written 1 to 9 and then A to Z.
pub(crate) const MOST_COLOURS: usize = 35;
/// Admits 7 pegs of 8 colours and 6 pegs of 11, far beyond what can be proved.
const MOST_CODES: usize = 1 << 21;

impl Game {
    /// Mastermind, with colours written 1 to 9 and then A to Z. The reply is the number of pegs
    /// that are right (black) and of further pegs whose colour belongs elsewhere (white).
    ///
    /// # Errors
    ///
    /// Without a peg or a colour, or with more than 20 pegs, 35 colours or 2,097,152 codes.
    pub fn mastermind(pegs: usize, colours: usize) -> Result<Self> {
        if pegs == 0 || colours == 0 {
            return Err(Error::invalid("Mastermind needs at least one peg and one colour"));
        }
        if pegs > MOST_PEGS || colours > MOST_COLOURS {
            return Err(Error::limit(format!(
                "Mastermind may have at most {MOST_PEGS} pegs and {MOST_COLOURS} colours"
            )));
        }
        if colours.checked_pow(pegs as u32).is_none_or(|codes| codes > MOST_CODES) {
            return Err(Error::limit(format!(
                "{pegs} pegs of {colours} colours make more than the limit of {MOST_CODES} codes"
            )));
        }
        let alphabet = ('1'..='9').chain('A'..='Z').take(colours).collect();
        Ok(Self::of_pegs(Kind::Mastermind, pegs, alphabet))
    }

    /// Bulls and Cows: secrets and guesses are four different digits, and may begin with 0. The
    /// reply is the number of digits in the right place (bulls) and in a wrong one (cows).
    pub fn bulls_and_cows() -> Self {
        Self::of_pegs(Kind::BullsAndCows, 4, ('0'..='9').collect())
    }

    pub(crate) fn of_pegs(kind: Kind, pegs: usize, alphabet: Vec<char>) -> Self {
        let last = alphabet.len() as Symbol - 1;
        let mut symbols = Vec::new();
        let mut code = vec![0; pegs];
        loop {
            if kind == Kind::Mastermind || (1..pegs).all(|peg| !code[..peg].contains(&code[peg])) {
                symbols.extend_from_slice(&code);
            }
            let Some(peg) = code.iter().rposition(|&colour| colour < last) else { break };
            code[peg] += 1;
            code[peg + 1..].fill(0);
        }
        Self::new(kind, alphabet, pegs, symbols.len() / pegs, symbols)
    }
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
    let mut unclaimed = [0_u8; MOST_COLOURS];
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
