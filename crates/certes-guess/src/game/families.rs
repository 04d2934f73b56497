//! Making each kind of game.

use std::cmp::Reverse;

use certes_core::{Error, Result};
use certes_game::Cost;

use super::chess::{PIECES, POSITIONS, rank};
use super::pegs::{self, MAX_CODES, MAX_COLOURS, MAX_PEGS, MastermindOptions};
use super::words::{MAX_ALPHABET, MAX_LENGTH, MAX_WORDS, is_letter, normal_form};
use super::{Codes, Game, Kind, Scoring, Symbol};
use crate::word_list::WordList;

impl Game {
    /// Guess one of the 960 starting ranks of Fischer random chess. The reply is the number of
    /// squares that hold the right piece.
    pub fn chess960() -> Self {
        let symbol = |piece| PIECES.partition_point(|&other| other < piece) as Symbol;
        // A rank's mirror image is legal too. Guesses `i` and `959 - i` are images of each other.
        let king_side = || (0..POSITIONS).map(rank).filter(|rank| rank[4..].contains(&'K'));
        let ranks = king_side().flatten().chain(king_side().flatten().rev());
        let (alphabet, symbols) = (PIECES.to_vec(), ranks.map(symbol).collect());
        Self::new(
            Kind::Chess960,
            Scoring::Matches,
            Codes { alphabet, length: 8, secrets: POSITIONS, symbols, ..Codes::default() },
        )
    }

    /// Mastermind, with colours written 1 to 9 and then A to Z. The reply is the number of pegs
    /// that are right (black) and of further pegs whose colour belongs elsewhere (white).
    ///
    /// # Errors
    ///
    /// Without a peg or a colour, or with more than 20 pegs, 35 colours or 2,097,152 codes.
    pub fn mastermind(pegs: usize, colours: usize) -> Result<Self> {
        Self::mastermind_with(&MastermindOptions::new().pegs(pegs).colours(colours))
    }

    /// Mastermind with colours named by letters, without repeats, or with a reply for each peg.
    ///
    /// # Errors
    ///
    /// As [`Self::mastermind`], and if two colours have one letter, or there are too few for no repeats.
    pub fn mastermind_with(options: &MastermindOptions) -> Result<Self> {
        let &MastermindOptions { pegs, distinct, per_peg, .. } = options;
        let letters = options.letters.as_deref().map(colour_letters).transpose()?;
        let colours = letters.as_ref().map_or(options.colours, Vec::len);
        if pegs == 0 || colours == 0 {
            return Err(Error::invalid("Mastermind needs at least one peg and one colour"));
        }
        if pegs > MAX_PEGS || colours > MAX_COLOURS {
            return Err(Error::limit(format!(
                "Mastermind may have at most {MAX_PEGS} pegs and {MAX_COLOURS} colours"
            )));
        }
        if distinct && colours < pegs {
            return Err(Error::invalid(format!(
                "without repeats, {pegs} pegs need at least {pegs} colours"
            )));
        }
        let choices = (0..pegs).map(|peg| if distinct { colours - peg } else { colours });
        if choices.fold(1, usize::saturating_mul) > MAX_CODES {
            return Err(Error::limit(format!(
                "{pegs} pegs of {colours} colours make more than the limit of {MAX_CODES} codes"
            )));
        }
        let alphabet = letters.unwrap_or_else(|| pegs::digits(colours).collect());
        let scoring = if per_peg { Scoring::Marks } else { Scoring::Counts };
        Ok(Self { scoring, ..Self::of_pegs(Kind::Mastermind, pegs, alphabet, distinct) })
    }

    /// Bulls and Cows: secrets and guesses are four different digits, and may begin with 0. The
    /// reply is the number of digits in the right place (bulls) and in a wrong one (cows).
    pub fn bulls_and_cows() -> Self {
        Self::of_pegs(Kind::BullsAndCows, 4, ('0'..='9').collect(), true)
    }

    pub(crate) fn of_pegs(kind: Kind, length: usize, alphabet: Vec<char>, distinct: bool) -> Self {
        let symbols = pegs::codes(length, alphabet.len(), distinct);
        let secrets = symbols.len() / length;
        Self::new(
            kind,
            Scoring::Counts,
            Codes { alphabet, length, secrets, symbols, distinct, ..Codes::default() },
        )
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
        Self::of_words(&tidy(answers)?, None, &tidy(guesses)?)
    }

    /// As [`Self::wordle`], and if `answers` has weights, each is the secret in proportion to its own.
    /// Totals then count each secret's guesses as many times as its weight.
    ///
    /// # Errors
    ///
    /// As [`Self::wordle`].
    pub fn from_lists(answers: &WordList, guesses: Option<&WordList>) -> Result<Self> {
        Self::of_words(answers.words(), answers.weights(), guesses.map_or(&[], WordList::words))
    }

    /// Both lists are in order, in normal form, and without repeats.
    fn of_words(answers: &[String], weights: Option<&[Cost]>, guesses: &[String]) -> Result<Self> {
        let weight = |at: usize| weights.map_or(1, |weights| weights[at]);
        let (mut likely, excluded): (Vec<usize>, Vec<usize>) =
            (0..answers.len()).partition(|&at| weight(at) > 0);
        likely.sort_by_key(|&at| Reverse(weight(at)));
        let (Some(&heaviest), Some(&lightest)) = (likely.first(), likely.last()) else {
            return Err(Error::invalid(if answers.is_empty() {
                "the list of answers is empty"
            } else {
                "every answer has a weight of 0"
            }));
        };
        let weights = (weight(heaviest) > weight(lightest))
            .then(|| likely.iter().map(|&at| weight(at)).collect());
        let mut listed = answers.iter().peekable();
        let is_new = |word: &&String| {
            while listed.next_if(|answer| answer < word).is_some() {}
            listed.peek() != Some(word)
        };
        let mut others: Vec<&String> =
            guesses.iter().filter(is_new).chain(excluded.iter().map(|&at| &answers[at])).collect();
        others.sort();
        let words: Vec<&String> = likely.iter().map(|&at| &answers[at]).chain(others).collect();
        let length = common_length(&words)?;
        let letters: Vec<char> = words.iter().flat_map(|word| word.chars()).collect();
        let (alphabet, symbols) = spell(&letters)?;
        Ok(Self::new(
            Kind::Wordle,
            Scoring::Marks,
            Codes { alphabet, length, secrets: likely.len(), symbols, weights, ..Codes::default() },
        ))
    }

    /// The same game with one more guess, numbered last. `word` is new, and in normal form.
    pub(crate) fn with_guess(&self, word: &str) -> Result<Self> {
        let old = self.codes.symbols.iter().map(|&symbol| self.alphabet()[usize::from(symbol)]);
        let (alphabet, symbols) = spell(&Vec::from_iter(old.chain(word.chars())))?;
        let Codes { length, secrets, ref weights, .. } = *self.codes;
        let codes = Codes {
            alphabet,
            length,
            secrets,
            symbols,
            weights: weights.clone(),
            ..Codes::default()
        };
        Ok(Self { mode: self.mode, ..Self::new(self.kind, self.scoring, codes) })
    }
}

/// The different `letters` in order, and each as its place among those.
fn spell(letters: &[char]) -> Result<(Vec<char>, Vec<Symbol>)> {
    let mut symbols: Vec<Option<Symbol>> =
        vec![None; letters.iter().max().map_or(0, |&last| last as usize + 1)];
    letters.iter().for_each(|&letter| symbols[letter as usize] = Some(0));
    let used = (0..).zip(&symbols).filter(|(_, symbol)| symbol.is_some());
    let alphabet: Vec<char> = used.filter_map(|(letter, _)| char::from_u32(letter)).collect();
    if alphabet.len() > MAX_ALPHABET {
        return Err(Error::limit(format!("the lists use more than {MAX_ALPHABET} letters")));
    }
    if let Some(letter) = alphabet.iter().find(|&&letter| !is_letter(letter)) {
        return Err(Error::invalid(format!("a word may not hold the character {letter:?}")));
    }
    alphabet
        .iter()
        .zip(0..=Symbol::MAX)
        .for_each(|(&letter, symbol)| symbols[letter as usize] = Some(symbol));
    Ok((alphabet, letters.iter().map(|&letter| symbols[letter as usize].unwrap_or(0)).collect()))
}

/// The colours that `text` names, in capitals and in order.
fn colour_letters(text: &str) -> Result<Vec<char>> {
    let mut letters: Vec<char> =
        text.to_uppercase().chars().filter(|&sign| sign != ',' && !sign.is_whitespace()).collect();
    letters.sort_unstable();
    let advice = "give each colour one letter of its own, as in RGBYOP; K is usual for black";
    let is_name = |piece: &str| piece.trim().chars().count() > 1;
    if letters.iter().any(|letter| !letter.is_alphanumeric())
        || (text.trim().contains([',', ' ']) && text.split([',', ' ']).any(is_name))
    {
        return Err(
            Error::invalid(format!("`{text}` is not a letter for each colour")).help(advice)
        );
    }
    match letters.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => {
            Err(Error::invalid(format!("two colours have the letter {}", pair[0])).help(advice))
        }
        None => Ok(letters),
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

fn common_length(words: &[&String]) -> Result<usize> {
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
