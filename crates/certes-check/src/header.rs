//! Reading all that comes before the claims: the game, the statement, the strategy and the symmetries.

use std::iter::Peekable;

use certes_core::text::{Line, Token};
use certes_core::{Error, Result};

use crate::game::{self, Code, Game, Mode, Scoring};

/// The most symmetries times guesses, each of which takes four bytes.
const MAX_IMAGES: usize = 1 << 26;
/// The most words in a list.
const MAX_WORDS: usize = 1 << 19;
/// The most guesses in one game of the strategy, and the most moves that lead to a claim.
pub(crate) const MAX_TURNS: usize = 100;

/// Which game a certificate is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Chess960 guessing.
    Chess960,
    /// Mastermind and its kin.
    Pegs {
        /// The length of a code.
        pegs: usize,
        /// The symbols of a code.
        colours: String,
        /// Whether no code repeats a colour.
        distinct: bool,
        /// Whether each peg gets a reply of its own.
        per_peg: bool,
    },
    /// Wordle.
    Words {
        /// The secrets.
        answers: Vec<String>,
        /// The other guesses.
        guesses: Vec<String>,
    },
}

/// What a certificate sets out to prove.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// The game.
    pub rules: Rules,
    /// How many secrets it has.
    pub secrets: usize,
    /// `normal`, `hard` or `consistent`.
    pub mode: String,
    /// Whether the bound is on the longest game, and not on the total.
    pub is_worst: bool,
    /// Only strategies that always win within so many guesses are considered.
    pub limit: Option<u32>,
    /// Only strategies that open with this guess are considered.
    pub first: Option<String>,
    /// The total and the longest game of the strategy given, if one is.
    pub cost: Option<(u32, u32)>,
    /// No strategy does better; `None` says that there is no strategy at all.
    pub bound: Option<u32>,
}

pub(crate) struct Header {
    pub statement: Statement,
    pub game: Game,
    pub first: Option<usize>,
    /// For each secret, the guesses that the strategy makes against it.
    pub plays: Vec<Vec<usize>>,
    /// For each symmetry, the image of each guess, or why the map is no symmetry of the game.
    pub symmetries: Vec<Result<Vec<u32>, String>>,
    /// The symmetry under which every claim also holds for its image.
    pub mirror: Option<usize>,
    /// The symmetries that the statement's own bound uses.
    pub cited: Vec<u32>,
}

/// Lines that each begin with a keyword.
struct Reader<'a, I: Iterator<Item = Line<'a>>>(Peekable<I>);

impl<'a, I: Iterator<Item = Line<'a>>> Reader<'a, I> {
    /// The next line's words, `keyword` first, if it begins with that.
    fn maybe(&mut self, keyword: &str) -> Option<Vec<Token<'a>>> {
        let line =
            self.0.next_if(|line| line.tokens().next().is_some_and(|word| word.text == keyword))?;
        Some(line.tokens().take(MAX_WORDS + 2).collect())
    }

    fn line(&mut self, keyword: &str) -> Result<Vec<Token<'a>>> {
        self.maybe(keyword).ok_or_else(|| {
            let error = Error::invalid(format!("expected a line that begins with `{keyword}`"));
            self.0.peek().map_or(error.clone(), |line| line.blame(error))
        })
    }

    fn value(&mut self, keyword: &str) -> Result<Token<'a>> {
        only_value(&self.line(keyword)?)
    }

    fn maybe_value(&mut self, keyword: &str) -> Result<Option<Token<'a>>> {
        self.maybe(keyword).map(|words| only_value(&words)).transpose()
    }

    fn list(&mut self, keyword: &str) -> Result<Vec<String>> {
        let mut list = Vec::new();
        while let Some(words) = self.maybe(keyword) {
            list.extend(words[1..].iter().map(|word| word.text.to_owned()));
            if list.len() > MAX_WORDS {
                return Err(words[0]
                    .blame(Error::limit(format!("a list may have at most {MAX_WORDS} words"))));
            }
        }
        Ok(list)
    }

    fn rules(&mut self) -> Result<Rules> {
        let name = self.value("game")?;
        Ok(match name.text {
            "chess960" => Rules::Chess960,
            "pegs" => Rules::Pegs {
                pegs: self.value("length")?.parse("a number of pegs")?,
                colours: self.value("colours")?.text.to_owned(),
                distinct: either(self.value("repeats")?, ["yes", "no"])?,
                per_peg: either(self.value("replies")?, ["counts", "marks"])?,
            },
            "words" => {
                Rules::Words { answers: self.list("answers")?, guesses: self.list("guesses")? }
            }
            _ => return Err(name.expected("`chess960`, `pegs` or `words`")),
        })
    }
}

fn only_value<'a>(words: &[Token<'a>]) -> Result<Token<'a>> {
    match words {
        [_, value] => Ok(*value),
        _ => Err(words[0].error(format!("expected one value after `{}`", words[0].text))),
    }
}

/// Whether `word` is the second of two choices.
fn either(word: Token<'_>, [one, other]: [&str; 2]) -> Result<bool> {
    if word.text != one && word.text != other {
        return Err(word.expected(&format!("`{one}` or `{other}`")));
    }
    Ok(word.text == other)
}

/// A bound, or `None` for `inf`.
pub(crate) fn bound(word: Token<'_>) -> Result<Option<u32>> {
    (word.text != "inf").then(|| word.parse("a number or `inf`")).transpose()
}

/// A number under `count`.
pub(crate) fn index(word: Token<'_>, count: usize, what: &str) -> Result<usize> {
    let number = word.text.parse().ok().filter(|&number| number < count);
    number.ok_or_else(|| word.expected(&format!("the number of {what}, under {count}")))
}

impl Rules {
    fn game(&self) -> Result<Game> {
        match self {
            Self::Chess960 => Game::new(game::chess960()?, 960, Scoring::Matches),
            Self::Pegs { pegs, colours, distinct, per_peg } => {
                let is_allowed = |code: &[char]| {
                    !(*distinct && code[..code.len() - 1].contains(&code[code.len() - 1]))
                };
                let codes = game::codes(&Code::from_iter(colours.chars()), *pegs, is_allowed)?;
                let (secrets, scoring) =
                    (codes.len(), if *per_peg { Scoring::Marks } else { Scoring::Counts });
                Game::new(codes, secrets, scoring)
            }
            Self::Words { answers, guesses } => {
                let codes = answers.iter().chain(guesses).map(|word| word.chars().collect());
                Game::new(codes.collect(), answers.len(), Scoring::Marks)
            }
        }
    }
}

impl Header {
    /// Reads up to and including the line `claims`.
    pub(crate) fn read<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Self> {
        let mut reader = Reader(lines.filter(|line| !line.is_blank()).peekable());
        let advice = "`certes guess solve GAME --certificate FILE` saves a certificate";
        let version = reader.value("certes-certificate").map_err(|error| error.help(advice))?;
        if version.text != "1" {
            return Err(version.expected("version 1").help("a newer Certes may read it"));
        }
        let rules = reader.rules()?;
        let (mut game, mode) = (rules.game()?, reader.value("mode")?);
        game.mode = match mode.text {
            "normal" => Mode::Normal,
            "consistent" => Mode::Consistent,
            "hard" if matches!(rules, Rules::Words { .. }) => Mode::Hard,
            _ => return Err(mode.expected("`normal`, `consistent` or, for words, `hard`")),
        };
        let guess = |word: &Token<'_>| {
            game.number(&Code::from_iter(word.text.chars()))
                .ok_or_else(|| word.expected("a guess of the game"))
        };
        let is_worst = either(reader.value("objective")?, ["total", "worst"])?;
        let limit = reader.maybe_value("limit")?.map(|word| word.parse("a number")).transpose()?;
        let first = reader.maybe_value("first")?.as_ref().map(guess).transpose()?;
        let bound = bound(reader.value("bound")?)?;
        let cost = match reader.maybe_value("total")? {
            Some(total) => {
                Some((total.parse("a number")?, reader.value("worst")?.parse("a number")?))
            }
            None => None,
        };
        let mut plays = Vec::new();
        while let Some(words) = reader.maybe("play") {
            if !(2..=MAX_TURNS + 1).contains(&words.len()) || plays.len() == game.secrets {
                return Err(words[0].error(format!(
                    "expected a `play` of 1 to {MAX_TURNS} guesses for each secret"
                )));
            }
            plays.push(words[1..].iter().map(guess).collect::<Result<_>>()?);
        }
        let mut symmetries = Vec::new();
        while let Some(words) = reader.maybe("symmetry") {
            if (symmetries.len() + 1) * game.codes.len() > MAX_IMAGES {
                return Err(words[0].blame(Error::limit("the certificate has too many symmetries")));
            }
            symmetries.push(symmetry(&game, &words)?);
        }
        let cite = |word: Token<'_>| index(word, symmetries.len(), "a symmetry");
        let mirror = reader.maybe_value("mirror")?.map(cite).transpose()?;
        let cited = reader.line("claims")?[1..]
            .iter()
            .map(|&word| Ok(cite(word)? as u32))
            .collect::<Result<_>>()?;
        let (mode, opening) = (mode.text.to_owned(), first.map(|first| game.name(first)));
        let statement = Statement {
            rules,
            secrets: game.secrets,
            mode,
            is_worst,
            limit,
            first: opening,
            cost,
            bound,
        };
        Ok(Self { statement, game, first, plays, symmetries, mirror, cited })
    }
}

/// Reads `symmetry FROM TO PLACE...`: place `i` of an image holds what the `i`th of the places held,
/// with each symbol of `FROM` changed to its partner in `TO`.
///
/// Exchanging places and symbols in both guess and secret keeps which secrets share a reply. So the
/// map is a symmetry if it is such an exchange, and takes secrets to secrets and guesses to guesses.
fn symmetry(game: &Game, words: &[Token<'_>]) -> Result<Result<Vec<u32>, String>> {
    let length = game.codes[0].len();
    if words.len() != 3 + length {
        return Err(words[0].error(format!("expected two lists of symbols and {length} places")));
    }
    let [from, to] = [1, 2].map(|at| Code::from_iter(words[at].text.chars()));
    let places: Vec<usize> =
        words[3..].iter().map(|&word| index(word, length, "a place")).collect::<Result<_>>()?;
    let is_exchange =
        is_reordering(&from, &to) && is_reordering(&Vec::from_iter(0..length), &places);
    let image = |(guess, code): (usize, &Code)| {
        let renamed = |&at: &usize| {
            from.iter().position(|&old| old == code[at]).map_or(code[at], |found| to[found])
        };
        let image = game.number(&Code::from_iter(places.iter().map(renamed)))?;
        ((image < game.secrets) == (guess < game.secrets)).then_some(image as u32)
    };
    let images = (is_exchange && game.mode != Mode::Hard)
        .then(|| game.codes.iter().enumerate().map(image).collect());
    Ok(images.flatten().ok_or_else(|| {
        format!("The map on line {} is no symmetry of the game.", words[0].line.number)
    }))
}

/// Whether both lists hold the same items, each once.
fn is_reordering<T: Ord + Clone>(one: &[T], other: &[T]) -> bool {
    let [mut one, mut other] = [one.to_vec(), other.to_vec()];
    one.sort();
    other.sort();
    one == other && one.is_sorted_by(|a, b| a < b)
}
