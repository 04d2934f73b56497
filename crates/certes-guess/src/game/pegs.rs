//! Mastermind, and Bulls and Cows, which is Mastermind without repeated colours.

use super::code::{Symbol, matches};

/// With 20 pegs there are 230 replies, which still fit in a byte.
pub(crate) const MAX_PEGS: usize = 20;
/// Colours are written 1 to 9 and then A to Z.
pub(crate) const MAX_COLOURS: usize = 35;
/// Admits 7 pegs of 8 colours and 6 pegs of 11, far beyond what can be proved.
pub(super) const MAX_CODES: usize = 1 << 21;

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
