//! The four games, by their rules alone.
//!
//! Every game is a list of codes of one length over an alphabet. Codes are numbered so that the
//! secrets come first: guess `i` wins against secret `i`. Nothing here is tuned for speed or knows
//! of the search, so that it can judge what the search finds.

pub(crate) mod chess;
mod code;
mod families;
pub(crate) mod pegs;
pub(crate) mod words;

use std::fmt;
use std::sync::{Arc, OnceLock};

use certes_core::{Error, Result};
use certes_game::{Cost, Move};

pub(crate) use code::Symbol;
use code::matches;
pub use pegs::MastermindOptions;

/// Which rules give the replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Chess960,
    Mastermind,
    BullsAndCows,
    Wordle,
}

/// What a reply tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// How many places match.
    Matches,
    /// That, and how many other symbols belong elsewhere.
    Counts,
    /// For each place: right, misplaced or absent.
    Marks,
}

/// Which guesses may be made once some replies are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Any guess at any time.
    Free,
    /// Wordle's hard mode.
    Hard,
    /// Only what may still be the secret.
    Consistent,
}

/// A guessing game: its secrets, its guesses and the replies that they get.
///
/// Clones share the lists, so they are cheap.
///
/// ```
/// # use certes_guess::Game;
/// let game = Game::mastermind(4, 6)?;
/// assert_eq!(game.secret_count(), 1296);
/// assert_eq!(game.to_string(), "Mastermind, 4 pegs and 6 colours");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    kind: Kind,
    scoring: Scoring,
    mode: Mode,
    codes: Arc<Codes>,
}

#[derive(Default)]
struct Codes {
    /// In rising order, so that codes sort as their names do.
    alphabet: Vec<char>,
    length: usize,
    secrets: usize,
    /// Every guess, end to end.
    symbols: Vec<Symbol>,
    /// Whether no code may repeat a symbol.
    distinct: bool,
    /// By secret, never rising and not all equal.
    weights: Option<Vec<Cost>>,
    /// The guesses' numbers in the order of their names.
    by_name: OnceLock<Vec<u32>>,
}

impl Game {
    fn new(kind: Kind, scoring: Scoring, codes: Codes) -> Self {
        Self { kind, scoring, mode: Mode::Free, codes: Arc::new(codes) }
    }

    /// The same game, in which every guess must be a secret that is still possible.
    #[must_use]
    pub fn consistent(self) -> Self {
        Self { mode: Mode::Consistent, ..self }
    }

    /// The same game in Wordle's hard mode: greens stay in place, and each letter is used at least
    /// as often as it was coloured. The other games have no hard mode and are returned unchanged,
    /// as is a game that is already [`consistent`](Self::consistent), which is stricter.
    #[must_use]
    pub fn hard(self) -> Self {
        match (self.kind, self.mode) {
            (Kind::Wordle, Mode::Free) => Self { mode: Mode::Hard, ..self },
            _ => self,
        }
    }

    pub(crate) fn in_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Which game this is, whatever its size: `chess960`, `mastermind`, `bulls-and-cows` or `wordle`.
    pub fn family(&self) -> &'static str {
        match self.kind {
            Kind::Chess960 => "chess960",
            Kind::Mastermind => "mastermind",
            Kind::BullsAndCows => "bulls-and-cows",
            Kind::Wordle => "wordle",
        }
    }

    /// How many secrets there are.
    pub fn secret_count(&self) -> usize {
        self.codes.secrets
    }

    /// How many different guesses there are, the secrets included.
    pub fn guess_count(&self) -> usize {
        self.codes.symbols.len() / self.codes.length
    }

    /// Whether some secrets are likelier than others.
    pub fn is_weighted(&self) -> bool {
        self.codes.weights.is_some()
    }

    pub(crate) fn weights(&self) -> Option<&[Cost]> {
        self.codes.weights.as_deref()
    }

    /// The weight of all of `secrets` together: their number, if the game has no weights.
    pub(crate) fn weight(&self, secrets: &[u32]) -> Cost {
        self.weights().map_or(secrets.len() as Cost, |weights| {
            secrets.iter().map(|&secret| weights[secret as usize]).sum()
        })
    }

    /// The weight of all the secrets, if they have weights.
    pub(crate) fn whole_weight(&self) -> Option<Cost> {
        self.weights().map(|weights| weights.iter().sum())
    }

    pub(crate) fn scoring(&self) -> Scoring {
        self.scoring
    }

    pub(crate) fn is_distinct(&self) -> bool {
        self.codes.distinct
    }

    /// The colours of Mastermind, if they are not the usual digits.
    pub(crate) fn letters(&self) -> Option<String> {
        let is_usual = self.alphabet().iter().copied().eq(pegs::digits(self.alphabet().len()));
        (self.kind == Kind::Mastermind && !is_usual).then(|| self.alphabet().iter().collect())
    }

    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    /// The number of squares, pegs or letters in a guess.
    pub(crate) fn length(&self) -> usize {
        self.codes.length
    }

    /// The pieces, colours or letters, in rising order.
    pub(crate) fn alphabet(&self) -> &[char] {
        &self.codes.alphabet
    }

    #[inline]
    pub(crate) fn code(&self, guess: u32) -> &[Symbol] {
        &self.codes.symbols[guess as usize * self.codes.length..][..self.codes.length]
    }

    /// A guess as people write it: `BRNQNBKR`, `1123`, `salet`.
    pub(crate) fn name(&self, guess: u32) -> String {
        self.code(guess).iter().map(|&symbol| self.alphabet()[usize::from(symbol)]).collect()
    }

    /// The guess that `text` names, in either case. Chess960 also takes a position number.
    pub(crate) fn find(&self, text: &str) -> Result<u32> {
        let found = match self.kind {
            Kind::Chess960 => {
                self.named(&chess::numbered(text).unwrap_or_else(|| text.to_uppercase()))
            }
            Kind::Mastermind | Kind::BullsAndCows => self.named(&text.to_uppercase()),
            Kind::Wordle => self.named(text).or_else(|| self.named(&words::normal_form(text))),
        };
        found.ok_or_else(|| {
            Error::invalid(format!("`{text}` is not a guess in this game"))
                .help(self.guess_advice())
        })
    }

    fn named(&self, name: &str) -> Option<u32> {
        let symbol = |letter| self.alphabet().binary_search(&letter).ok().map(|at| at as Symbol);
        let code: Vec<Symbol> = name.chars().map(symbol).collect::<Option<_>>()?;
        let by_name = self.by_name();
        by_name.binary_search_by(|&guess| self.code(guess).cmp(&code)).ok().map(|at| by_name[at])
    }

    /// The guesses in the order of their names.
    pub(crate) fn by_name(&self) -> &[u32] {
        self.codes.by_name.get_or_init(|| {
            let mut guesses: Vec<u32> = (0..self.guess_count() as u32).collect();
            guesses.sort_by_key(|&guess| self.code(guess));
            guesses
        })
    }

    fn guess_advice(&self) -> String {
        let (length, alphabet) = (self.length(), self.alphabet());
        match self.kind {
            Kind::Chess960 => "write a position number from 0 to 959, or the pieces RNBQKBNR with \
                the bishops on opposite colours and the king between the rooks"
                .to_owned(),
            Kind::Mastermind => {
                let once = if self.is_distinct() { ", none twice" } else { "" };
                format!("write {length} of the colours {}{once}", String::from_iter(alphabet))
            }
            Kind::BullsAndCows => format!("write {length} different digits"),
            Kind::Wordle => format!("write a word of {length} letters from the game's lists"),
        }
    }

    /// The code of the reply to `guess` when `secret`, which may be any guess, is hidden: the
    /// matching squares, [`pegs::encode`] or [`words::encode`].
    pub(crate) fn reply(&self, guess: u32, secret: u32) -> u32 {
        let (guess, secret) = (self.code(guess), self.code(secret));
        match self.scoring {
            Scoring::Matches => matches(guess, secret) as u32,
            Scoring::Counts => pegs::reply(guess, secret),
            Scoring::Marks => words::reply(guess, secret),
        }
    }

    /// Whether `secret` would have given every one of these replies.
    pub(crate) fn fits(&self, moves: &[Move], secret: u32) -> bool {
        moves.iter().all(|made| self.reply(made.guess, secret) == made.reply)
    }

    /// The secrets that are still possible, in rising order.
    pub(crate) fn remaining(&self, moves: &[Move]) -> Vec<u32> {
        (0..self.secret_count() as u32).filter(|&secret| self.fits(moves, secret)).collect()
    }

    /// Whether the mode lets `guess` follow `moves`.
    pub(crate) fn allows(&self, moves: &[Move], guess: u32) -> bool {
        match self.mode {
            Mode::Free => true,
            Mode::Hard => moves
                .iter()
                .all(|made| words::uses_hints(self.code(guess), self.code(made.guess), made.reply)),
            Mode::Consistent => (guess as usize) < self.secret_count() && self.fits(moves, guess),
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use certes_core::text::plural;
        let (first, second) = match self.kind {
            Kind::Wordle => {
                let answer = if self.is_weighted() { "weighted answer" } else { "answer" };
                (plural(self.secret_count(), answer), plural(self.guess_count(), "word"))
            }
            _ => (plural(self.length(), "peg"), plural(self.alphabet().len(), "colour")),
        };
        match self.kind {
            Kind::Chess960 => write!(f, "Chess960"),
            Kind::Mastermind => write!(f, "Mastermind, {first} and {second}"),
            Kind::BullsAndCows => write!(f, "Bulls and Cows"),
            Kind::Wordle => write!(f, "Wordle, {first} among {second}"),
        }?;
        if self.kind == Kind::Mastermind {
            self.letters().map_or(Ok(()), |letters| write!(f, " ({letters})"))?;
            f.write_str(if self.is_distinct() { ", no repeats" } else { "" })?;
            f.write_str(if self.scoring == Scoring::Marks {
                ", a reply for each peg"
            } else {
                ""
            })?;
        }
        match self.mode {
            Mode::Free => Ok(()),
            Mode::Hard => write!(f, ", hard mode"),
            Mode::Consistent => write!(f, ", possible secrets only"),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({self})")
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        let shape = |game: &Self| {
            (
                game.kind,
                game.scoring,
                game.mode,
                game.length(),
                game.secret_count(),
                game.is_distinct(),
            )
        };
        shape(self) == shape(other)
            && self.alphabet() == other.alphabet()
            && self.weights() == other.weights()
            && self.codes.symbols == other.codes.symbols
    }
}

impl Eq for Game {}
