//! Wordle, with any word length, alphabet and lists.

use std::collections::BTreeSet;

use certes_core::text::printable;
use certes_core::{Error, Result};
use unicode_normalization::UnicodeNormalization;

use super::{Game, Kind, Symbol};

/// The 3^20 replies of this length still fit in 32 bits.
pub(crate) const LONGEST_WORD: usize = 20;
/// Several times the words of one length in any dictionary.
pub(crate) const MOST_WORDS: usize = 1 << 19;
/// As many as a [`Symbol`] can tell apart, with one to spare for "no letter".
const MOST_LETTERS: usize = Symbol::MAX as usize;

/// The colour that one letter of a guess gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Grey,
    Yellow,
    Green,
}

impl Game {
    /// Wordle with these answers. Any answer may be guessed, and so may any of `guesses`.
    ///
    /// Words may have any one length and any letters. Case, order, repeats and the way in which
    /// accents are encoded make no difference.
    ///
    /// # Errors
    ///
    /// Without an answer, with words of different lengths, or with more than 20 letters in a word
    /// or 524,288 words in a list.
    pub fn wordle(answers: &[impl AsRef<str>], guesses: &[impl AsRef<str>]) -> Result<Self> {
        let mut words = tidy(answers)?;
        let secrets = words.len();
        let mut others = tidy(guesses)?;
        others.retain(|word| words.binary_search(word).is_err());
        words.append(&mut others);
        if secrets == 0 {
            return Err(Error::invalid("the list of answers is empty"));
        }
        let length = common_length(&words)?;
        let letters = || words.iter().flat_map(|word| word.chars());
        let mut alphabet = BTreeSet::new();
        alphabet.extend(letters());
        let alphabet = Vec::from_iter(alphabet);
        if alphabet.len() > MOST_LETTERS {
            return Err(Error::limit(format!("the lists use more than {MOST_LETTERS} letters")));
        }
        if let Some(letter) = alphabet.iter().find(|&&letter| !is_letter(letter)) {
            return Err(Error::invalid(format!("a word may not hold the character {letter:?}")));
        }
        let symbol = |letter| alphabet.partition_point(|&other| other < letter) as Symbol;
        let symbols = letters().map(symbol).collect();
        Ok(Self::new(Kind::Wordle, alphabet, length, secrets, symbols))
    }
}

/// Anything that can be seen may be a letter. So words are safe to print, and to join with spaces.
pub(crate) fn is_letter(c: char) -> bool {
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

fn tidy(words: &[impl AsRef<str>]) -> Result<Vec<String>> {
    if words.len() > MOST_WORDS {
        return Err(Error::limit(format!("a list may have at most {MOST_WORDS} words")));
    }
    let mut words: Vec<String> = words.iter().map(|word| normal_form(word.as_ref())).collect();
    words.sort();
    words.dedup();
    Ok(words)
}

fn common_length(words: &[String]) -> Result<usize> {
    let first = &words[0];
    let length = first.chars().count();
    if length == 0 {
        return Err(Error::invalid("a word must have at least one letter"));
    }
    if length > LONGEST_WORD {
        return Err(Error::limit(format!("a word may have at most {LONGEST_WORD} letters")));
    }
    match words.iter().find(|word| word.chars().count() != length) {
        Some(odd) => Err(Error::invalid(format!("`{odd}` and `{first}` differ in length"))
            .help("every answer and guess must have the same number of letters")),
        None => Ok(length),
    }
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
    let mut marks = [Mark::Grey; LONGEST_WORD];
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
