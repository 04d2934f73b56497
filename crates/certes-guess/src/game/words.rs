//! Wordle, with any word length, alphabet and lists.

use certes_core::text::printable;
use unicode_normalization::UnicodeNormalization;

use super::code::Symbol;

/// The 3^20 replies of this length still fit in 32 bits.
pub(crate) const MAX_LENGTH: usize = 20;
/// Several times the words of one length in any dictionary.
pub(crate) const MAX_WORDS: usize = 1 << 19;
/// As many as a [`Symbol`] can tell apart, with one to spare for "no letter".
pub(super) const MAX_ALPHABET: usize = Symbol::MAX as usize;

/// The colour that one letter of a guess gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Grey,
    Yellow,
    Green,
}

/// Anything that can be seen may be a letter. So words are safe to print, and to join with spaces.
pub(crate) fn is_letter(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_graphic();
    }
    let mut buffer = [0; 4];
    let text = &*c.encode_utf8(&mut buffer);
    !c.is_whitespace() && printable(text) == text
}

/// A word in small letters with its accents composed.
pub(crate) fn normal_form(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    // One letter must stay one letter, and the two small sigmas are the same tile.
    let small = |letter: char| match letter.to_lowercase().next() {
        Some('ς') => 'σ',
        small => small.unwrap_or(letter),
    };
    word.nfc().map(small).collect()
}

/// The code of a reply: its marks as a number in base 3, the first letter's being the highest digit.
pub(crate) fn encode(marks: &[Mark]) -> u32 {
    marks.iter().fold(0, |code, &mark| code * 3 + mark as u32)
}

/// The marks of a reply to a word of `length` letters, from the first letter to the last.
pub(crate) fn decode(reply: u32, length: usize) -> impl Iterator<Item = Mark> + Clone {
    let marks = [Mark::Grey, Mark::Yellow, Mark::Green];
    (0..length as u32).rev().map(move |digit| marks[(reply / 3_u32.pow(digit) % 3) as usize])
}

/// Greens are given first. Each other letter of the secret then turns the leftmost grey copy of
/// itself yellow.
pub(super) fn reply(guess: &[Symbol], secret: &[Symbol]) -> u32 {
    let mut marks = [Mark::Grey; MAX_LENGTH];
    let marks = &mut marks[..guess.len()];
    for (mark, (guessed, hidden)) in marks.iter_mut().zip(guess.iter().zip(secret)) {
        if guessed == hidden {
            *mark = Mark::Green;
        }
    }
    for (_, hidden) in guess.iter().zip(secret).filter(|(guessed, hidden)| guessed != hidden) {
        let mut copies = marks.iter_mut().zip(guess).filter(|&(_, guessed)| guessed == hidden);
        if let Some((mark, _)) = copies.find(|(mark, _)| **mark == Mark::Grey) {
            *mark = Mark::Yellow;
        }
    }
    encode(marks)
}

/// Whether `word` keeps the greens of `earlier` in place and has each of its letters at least as
/// often as it was coloured.
pub(super) fn uses_hints(word: &[Symbol], earlier: &[Symbol], reply: u32) -> bool {
    let marked = earlier.iter().zip(decode(reply, earlier.len()));
    marked.clone().zip(word).all(|((letter, mark), used)| {
        let coloured =
            marked.clone().filter(|&(other, mark)| other == letter && mark != Mark::Grey);
        (mark != Mark::Green || used == letter)
            && word.iter().filter(|&other| other == letter).count() >= coloured.count()
    })
}

#[cfg(test)]
mod tests {
    use certes_game::Move;

    use super::*;
    use crate::Game;

    const WORDS: [&str; 7] = ["speed", "abide", "erase", "steal", "crepe", "geese", "spend"];

    #[test]
    fn a_repeated_letter_is_coloured_as_often_as_the_secret_has_it() {
        let game = Game::wordle(&WORDS, &WORDS).unwrap();
        let marks = |guess, secret| -> String {
            let reply = game.reply(game.find(guess).unwrap(), game.find(secret).unwrap());
            decode(reply, 5).map(|mark| ['B', 'Y', 'G'][mark as usize]).collect()
        };
        assert_eq!(marks("speed", "abide"), "BBYBY");
        assert_eq!(marks("speed", "erase"), "YBYYB");
        assert_eq!(marks("speed", "steal"), "GBGBB");
        assert_eq!(marks("geese", "crepe"), "BBGBG");
    }

    #[test]
    fn hard_mode_allows_grey_letters_and_a_yellow_in_its_old_place() {
        let game = Game::wordle(&WORDS, &WORDS).unwrap().hard();
        let id = |word| game.find(word).unwrap();
        let allowed = |guess, secret| -> Vec<&str> {
            let made = Move { guess: id(guess), reply: game.reply(id(guess), id(secret)) };
            WORDS.into_iter().filter(|word| game.allows(&[made], id(word))).collect()
        };
        assert_eq!(allowed("speed", "erase"), ["speed", "erase", "geese"]);
        assert_eq!(allowed("speed", "steal"), ["speed", "steal", "spend"]);
    }

    #[test]
    fn lists_are_the_same_in_any_case_order_and_encoding() {
        let plain = Game::wordle(&["été", "mer"], &["sel"]).unwrap();
        let untidy = Game::wordle(&["MER", "E\u{301}te\u{301}", "mer"], &["Sel", "ÉTÉ"]).unwrap();
        assert_eq!(plain, untidy);
        assert!(Game::wordle(&["mer"], &["mers"]).is_err());
    }
}
