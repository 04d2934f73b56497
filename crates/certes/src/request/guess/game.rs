//! The fields that choose a game.

use certes_core::text::plural;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::Error as NotAName;

use crate::guess::{Game, WordList};
use crate::request::fields::InField;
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
    /// Mastermind: the number of colours, written 1 to 9 and then A to Z [default: 6].
    #[serde(alias = "colors")]
    #[schemars(extend("x-flag" = {"alias": "colors", "value": "N", "heading": "Game"}))]
    pub colours: Option<usize>,
    /// Wordle: the words that may be the secret [default: a built-in English list].
    #[schemars(extend("x-flag" = {"heading": "Game"}))]
    pub answers: Option<File>,
    /// Wordle: further words that may be guessed.
    #[schemars(extend("x-flag" = {"heading": "Game"}))]
    pub guesses: Option<File>,
    /// Wordle: take only the words of N letters from the lists [default for the built-in one: 5].
    #[schemars(extend("x-flag" = {"value": "N", "heading": "Game"}))]
    pub length: Option<usize>,
    /// Wordle: greens must stay in place, and coloured letters must be used again.
    #[schemars(extend("x-flag" = {"heading": "Game"}))]
    pub hard: bool,
    /// Guess only what may still be the secret.
    #[schemars(extend("x-flag" = {"alias": "consistent-only", "heading": "Game"}))]
    pub consistent: bool,
}

impl GameFields {
    /// The game, and what was assumed in choosing it.
    pub(super) fn build(&self) -> Result<(Game, Vec<String>)> {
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
            GameName::Mastermind => {
                Game::mastermind(self.pegs.unwrap_or(4), self.colours.unwrap_or(6))
                    .in_field("game")?
            }
            GameName::BullsAndCows => Game::bulls_and_cows(),
            GameName::Wordle => self.wordle(&mut notes)?,
        };
        let game = if self.hard { game.hard() } else { game };
        Ok((if self.consistent { game.consistent() } else { game }, notes))
    }

    /// Checks that whatever these fields say is true of the game of a saved strategy.
    pub(super) fn check_matches(&self, saved: &Game) -> Result<()> {
        let matches = if self.consistent || self.owned().iter().any(|it| it.1) {
            self.build()?.0 == *saved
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
    fn owned(&self) -> [(&'static str, bool, GameName); 6] {
        [
            ("--pegs", self.pegs.is_some(), GameName::Mastermind),
            ("--colours", self.colours.is_some(), GameName::Mastermind),
            ("--answers", self.answers.is_some(), GameName::Wordle),
            ("--guesses", self.guesses.is_some(), GameName::Wordle),
            ("--length", self.length.is_some(), GameName::Wordle),
            ("--hard", self.hard, GameName::Wordle),
        ]
    }

    fn wordle(&self, notes: &mut Vec<String>) -> Result<Game> {
        let parse = |text: &str| match self.length {
            Some(length) => WordList::parse_dictionary(text, length),
            None => WordList::parse(text),
        };
        let read = |field, file: &Option<File>| {
            file.as_ref().map(|file| file.read_text(field, parse)).transpose()
        };
        let lists = (read("answers", &self.answers)?, read("guesses", &self.guesses)?);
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
        Game::wordle(answers.words(), guesses.as_ref().map_or(&[][..], WordList::words))
            .in_field("guesses")
    }
}
