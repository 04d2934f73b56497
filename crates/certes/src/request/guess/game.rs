//! The fields that choose a game.

use certes_core::text::plural;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::Error as NotAName;

use crate::guess::{Game, MastermindOptions, Position, WordList};
use crate::request::fields::{InField, OrText, Pair, With, word};
use crate::request::file::File;
use crate::{Error, Result};

/// A family of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GameName {
    /// Guess a Chess960 back rank; the reply is the number of matching squares.
    Chess960,
    /// The reply is the number of black and of white pegs.
    Mastermind,
    /// Four different digits; the reply is the number of bulls and of cows.
    BullsAndCows,
    /// Words of any length; the reply is a colour for each letter.
    Wordle,
}

/// How likely each answer of Wordle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SecretPrior {
    /// Common English words are likelier than rare ones.
    Common,
    /// All are equally likely.
    Equal,
}

/// A guessing game and its rules.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct GameFields {
    /// The game.
    #[schemars(extend("x-flag" = {"place": 1}))]
    pub game: Option<GameName>,
    /// Mastermind: the length of a code [default: 4].
    #[schemars(extend("x-flag" = {"value": "N", "heading": "Game"}))]
    pub pegs: Option<usize>,
    /// Mastermind: how many colours, written 1 to 9 and then A to Z, or their letters: RGBYOP [default: 6].
    #[serde(alias = "colors", deserialize_with = "word")]
    #[schemars(with = "Option<OrText<u64>>")]
    #[schemars(extend("x-flag" = {"alias": "colors", "value": "N", "heading": "Game"}))]
    pub colours: Option<String>,
    /// Mastermind: no code has a colour twice.
    #[schemars(extend("x-flag" = {"heading": "Game"}))]
    pub no_repeats: bool,
    /// Mastermind: the reply has a sign for each peg, as in BW--.
    #[schemars(extend("x-flag" = {"heading": "Game"}))]
    pub per_peg: bool,
    /// Wordle: the words that may be the secret, with weights or without [default: a built-in English list].
    #[schemars(extend("x-flag" = {"heading": "Game"}))]
    pub answers: Option<File>,
    /// Wordle: further words that may be guessed.
    #[schemars(extend("x-flag" = {"heading": "Game"}))]
    pub guesses: Option<File>,
    /// Wordle: take only the words of N letters from the lists [default for the built-in one: 5].
    #[schemars(extend("x-flag" = {"value": "N", "heading": "Game"}))]
    pub length: Option<usize>,
    /// Wordle: how likely each answer is [default: as the list says; the built-in one is common for advice].
    #[schemars(extend("x-flag" = {"heading": "Game"}))]
    pub prior: Option<SecretPrior>,
    /// Wordle: greens must stay in place, and coloured letters must be used again.
    #[schemars(extend("x-flag" = {"heading": "Game"}))]
    pub hard: bool,
    /// Guess only what may still be the secret.
    #[schemars(extend("x-flag" = {"alias": "consistent-only", "heading": "Game"}))]
    pub consistent: bool,
}

impl GameFields {
    /// The start of the game as it is played, and what was assumed in choosing it.
    pub(super) fn start(&self) -> Result<(Position, Vec<String>)> {
        let (game, notes) = self.build(SecretPrior::Common)?;
        Ok((self.position(&game), notes))
    }

    /// Without a list of guesses, a word that is in no list shows only that the lists are short.
    pub(super) fn position(&self, game: &Game) -> Position {
        let position = Position::new(game);
        if self.guesses.is_none() { position.with_any_word() } else { position }
    }

    /// The game, and what was assumed in choosing it. `usual` is the prior of the built-in words.
    pub(super) fn build(&self, usual: SecretPrior) -> Result<(Game, Vec<String>)> {
        let mut notes = Vec::new();
        let Some(name) = self.game else {
            let message = "name a game: chess960, mastermind, bulls-and-cows or wordle";
            return Err(Error::malformed(message));
        };
        if let Some((flag, _, owner)) = self.owned().iter().find(|it| it.1 && it.2 != name) {
            return Err(
                Error::invalid(format!("{flag} applies only to {owner:?}")).in_field("game")
            );
        }
        let game = match name {
            GameName::Chess960 => Game::chess960(),
            GameName::Mastermind => self.mastermind().in_field("game")?,
            GameName::BullsAndCows => Game::bulls_and_cows(),
            GameName::Wordle => self.wordle(usual, &mut notes)?,
        };
        let game = if self.hard { game.hard() } else { game };
        Ok((if self.consistent { game.consistent() } else { game }, notes))
    }

    /// Checks that whatever these fields say is true of the game of a saved strategy.
    pub(super) fn check_matches(&self, saved: &Game) -> Result<()> {
        let matches = if self.consistent || self.owned().iter().any(|it| it.1) {
            self.build(if saved.is_weighted() { SecretPrior::Common } else { SecretPrior::Equal })?
                .0
                == *saved
        } else {
            let family: Result<_, NotAName> =
                GameName::deserialize(saved.family().into_deserializer());
            self.game.is_none_or(|name| family == Ok(name))
        };
        if matches {
            return Ok(());
        }
        let error = Error::invalid(format!("the strategy is for another game: {saved}"));
        Err(error.help("a strategy needs no options for its game").in_field("game"))
    }

    pub(super) fn uses_built_in_words(&self) -> bool {
        self.game == Some(GameName::Wordle) && self.answers.is_none() && self.guesses.is_none()
    }

    /// Each flag that belongs to one game, and whether it was given.
    fn owned(&self) -> [(&'static str, bool, GameName); 9] {
        [
            ("--pegs", self.pegs.is_some(), GameName::Mastermind),
            ("--colours", self.colours.is_some(), GameName::Mastermind),
            ("--no-repeats", self.no_repeats, GameName::Mastermind),
            ("--per-peg", self.per_peg, GameName::Mastermind),
            ("--prior", self.prior.is_some(), GameName::Wordle),
            ("--answers", self.answers.is_some(), GameName::Wordle),
            ("--guesses", self.guesses.is_some(), GameName::Wordle),
            ("--length", self.length.is_some(), GameName::Wordle),
            ("--hard", self.hard, GameName::Wordle),
        ]
    }

    fn mastermind(&self) -> Result<Game> {
        let colours = |options: MastermindOptions, text: &String| {
            let is_count =
                text.trim_start_matches(['+', '-']).bytes().all(|sign| sign.is_ascii_digit());
            if is_count {
                options.colours(text.parse().unwrap_or(0))
            } else {
                options.letters(text)
            }
        };
        let options = MastermindOptions::new()
            .with(self.pegs, MastermindOptions::pegs)
            .with(&self.colours, colours);
        let options = if self.no_repeats { options.no_repeats() } else { options };
        Game::mastermind_with(&if self.per_peg { options.per_peg() } else { options })
    }

    fn wordle(&self, usual: SecretPrior, notes: &mut Vec<String>) -> Result<Game> {
        let parse = |text: &str| match self.length {
            Some(length) => WordList::parse_dictionary(text, length),
            None => WordList::parse(text),
        };
        let read = |field, file: &Option<File>| {
            file.as_ref().map(|file| file.read_text(field, parse)).transpose()
        };
        let lists = (read("answers", &self.answers)?, read("guesses", &self.guesses)?);
        for (flag, list) in [("--answers", &lists.0), ("--guesses", &lists.1)] {
            notes.extend(
                list.iter().flat_map(WordList::notes).map(|note| format!("{flag}: {note}")),
            );
        }
        if lists.0.is_some() && lists.1.as_ref().is_some_and(|guesses| guesses.weights().is_some())
        {
            notes.push("only the weights in --answers are used".into());
        }
        let (answers, guesses) = match lists {
            (Some(answers), guesses) => (answers, guesses),
            (None, Some(guesses)) => {
                notes.push(
                    "without --answers, any word that may be guessed may be the secret".into(),
                );
                (guesses, None)
            }
            (None, None) => {
                let list = WordList::english(self.length.unwrap_or(5)).in_field("length")?;
                let (words, source) =
                    (plural(list.words().len(), "word"), WordList::ENGLISH_SOURCE);
                notes.push(format!(
                    "using {words} from {source}; --answers FILE gives another list"
                ));
                (list, None)
            }
        };
        let answers = match self.prior.or(self.uses_built_in_words().then_some(usual)) {
            Some(SecretPrior::Common) => {
                let source = WordList::COMMONNESS_SOURCE;
                notes.push(format!("common words are taken to be likelier, by {source}; --prior equal makes all alike"));
                answers.by_commonness()
            }
            Some(SecretPrior::Equal) => answers.unweighted(),
            None => answers,
        };
        Game::from_lists(&answers, guesses.as_ref()).in_field("guesses")
    }
}

/// The position after `moves`.
pub(super) fn after(start: Position, moves: &[Pair]) -> Result<Position> {
    let play = |position: Position, made: &Pair| match made {
        Pair::Apart(guess, reply) => position.after(guess, reply),
        Pair::Joined(text) => position.after_move(text),
    };
    moves.iter().try_fold(start, play).in_field("moves")
}
