//! Making each kind of game.

use std::collections::BTreeSet;

use certes_core::{Error, Result};

use super::chess::{PIECES, POSITIONS, rank};
use super::pegs::{MAX_CODES, MAX_COLOURS, MAX_PEGS};
use super::words::{MAX_ALPHABET, MAX_LENGTH, MAX_WORDS, is_letter, normal_form};
use super::{Game, Kind, Symbol};

impl Game {
    /// Guess one of the 960 starting ranks of Fischer random chess. The reply is the number of
    /// squares that hold the right piece.
    pub fn chess960() -> Self {
        let symbol = |piece| PIECES.partition_point(|&other| other < piece) as Symbol;
        // A rank's mirror image is legal too. Guesses `i` and `959 - i` are images of each other.
        let king_side = || (0..POSITIONS).map(rank).filter(|rank| rank[4..].contains(&'K'));
        let ranks = king_side().flatten().chain(king_side().flatten().rev());
        Self::new(Kind::Chess960, PIECES.to_vec(), 8, POSITIONS, ranks.map(symbol).collect())
    }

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
        if pegs > MAX_PEGS || colours > MAX_COLOURS {
            return Err(Error::limit(format!(
                "Mastermind may have at most {MAX_PEGS} pegs and {MAX_COLOURS} colours"
            )));
        }
        if colours.checked_pow(pegs as u32).is_none_or(|codes| codes > MAX_CODES) {
            return Err(Error::limit(format!(
                "{pegs} pegs of {colours} colours make more than the limit of {MAX_CODES} codes"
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
        if alphabet.len() > MAX_ALPHABET {
            return Err(Error::limit(format!("the lists use more than {MAX_ALPHABET} letters")));
        }
        if let Some(letter) = alphabet.iter().find(|&&letter| !is_letter(letter)) {
            return Err(Error::invalid(format!("a word may not hold the character {letter:?}")));
        }
        let symbol = |letter| alphabet.partition_point(|&other| other < letter) as Symbol;
        let symbols = letters().map(symbol).collect();
        Ok(Self::new(Kind::Wordle, alphabet, length, secrets, symbols))
    }
}

fn tidy(words: &[impl AsRef<str>]) -> Result<Vec<String>> {
    if words.len() > MAX_WORDS {
        return Err(Error::limit(format!("a list may have at most {MAX_WORDS} words")));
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
    if length > MAX_LENGTH {
        return Err(Error::limit(format!("a word may have at most {MAX_LENGTH} letters")));
    }
    match words.iter().find(|word| word.chars().count() != length) {
        Some(odd) => Err(Error::invalid(format!("`{odd}` and `{first}` differ in length"))
            .help("every answer and guess must have the same number of letters")),
        None => Ok(length),
    }
}
