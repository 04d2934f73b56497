//! The arguments that choose a game.

use std::path::{Path, PathBuf};

use certes::Error;
use certes::guess::{Game, WordList};
use certes_core::text::plural;
use clap::ValueEnum;

use crate::shell::{Failure, Input, note};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Name {
    /// Guess a Chess960 back rank; the reply is the number of matching squares
    Chess960,
    /// The reply is the number of black and of white pegs
    Mastermind,
    /// Four different digits; the reply is the number of bulls and of cows
    BullsAndCows,
    /// Words of any length; the reply is a colour for each letter
    Wordle,
}

#[derive(clap::Args, Clone, Debug)]
pub(super) struct GameArgs {
    /// The game
    #[arg(value_enum, ignore_case = true, required = true)]
    game: Option<Name>,
    /// Mastermind: the length of a code [default: 4]
    #[arg(long, value_name = "N", help_heading = "Game")]
    pegs: Option<usize>,
    /// Mastermind: the number of colours, written 1 to 9 and then A to Z [default: 6]
    #[arg(long, alias = "colors", value_name = "N", help_heading = "Game")]
    colours: Option<usize>,
    /// Wordle: the words that may be the secret [default: a built-in English list]
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    answers: Option<PathBuf>,
    /// Wordle: further words that may be guessed
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    guesses: Option<PathBuf>,
    /// Wordle: take only the words of N letters from the lists [default for the built-in one: 5]
    #[arg(long, value_name = "N", help_heading = "Game")]
    length: Option<usize>,
    /// Wordle: greens must stay in place, and coloured letters must be used again
    #[arg(long, help_heading = "Game")]
    hard: bool,
    /// Guess only what may still be the secret
    #[arg(long, visible_alias = "consistent-only", help_heading = "Game")]
    consistent: bool,
}

impl GameArgs {
    pub(super) fn build(&self) -> Result<Game, Failure> {
        self.check_flags()?;
        let game = match self.game.ok_or_else(|| Failure::usage("name a game"))? {
            Name::Chess960 => Game::chess960(),
            Name::Mastermind => {
                Game::mastermind(self.pegs.unwrap_or(4), self.colours.unwrap_or(6))?
            }
            Name::BullsAndCows => Game::bulls_and_cows(),
            Name::Wordle => self.wordle()?,
        };
        let game = if self.hard { game.hard() } else { game };
        Ok(if self.consistent { game.consistent() } else { game })
    }

    /// Whether a word that is in no list is a mistake, and not a sign that the lists are short.
    pub(super) fn lists_every_guess(&self) -> bool {
        self.guesses.is_some()
    }

    /// Checks that whatever these arguments say is true of the game of a saved strategy.
    pub(super) fn check_matches(&self, saved: &Game) -> Result<(), Failure> {
        let matches = if self.consistent || self.flags().iter().any(|&(_, given, _)| given) {
            self.build()? == *saved
        } else {
            self.game.is_none_or(|name| Name::from_str(saved.family(), false) == Ok(name))
        };
        let error = Error::invalid(format!("the strategy is for another game: {saved}"));
        if matches {
            Ok(())
        } else {
            Err(error.help("a strategy needs no options for its game").into())
        }
    }

    /// Each flag that belongs to one game, and whether it was given.
    fn flags(&self) -> [(&'static str, bool, Name); 6] {
        [
            ("--pegs", self.pegs.is_some(), Name::Mastermind),
            ("--colours", self.colours.is_some(), Name::Mastermind),
            ("--answers", self.answers.is_some(), Name::Wordle),
            ("--guesses", self.guesses.is_some(), Name::Wordle),
            ("--length", self.length.is_some(), Name::Wordle),
            ("--hard", self.hard, Name::Wordle),
        ]
    }

    fn check_flags(&self) -> Result<(), Failure> {
        match self.flags().into_iter().find(|&(_, given, owner)| given && self.game != Some(owner))
        {
            Some((flag, _, owner)) => {
                Err(Failure::usage(format!("{flag} applies only to {owner:?}")))
            }
            None => Ok(()),
        }
    }

    fn wordle(&self) -> Result<Game, Failure> {
        let read =
            |path: &Option<PathBuf>| path.as_deref().map(|path| self.word_list(path)).transpose();
        let (answers, guesses) = match (read(&self.answers)?, read(&self.guesses)?) {
            (Some(answers), guesses) => (answers, guesses),
            (None, Some(guesses)) => {
                note("without --answers, any word that may be guessed may be the secret");
                (guesses, None)
            }
            (None, None) => (self.built_in()?, None),
        };
        Ok(Game::wordle(answers.words(), guesses.as_ref().map_or(&[][..], WordList::words))?)
    }

    fn built_in(&self) -> Result<WordList, Error> {
        let list = WordList::english(self.length.unwrap_or(5))?;
        let (words, source) = (plural(list.words().len(), "word"), WordList::ENGLISH_SOURCE);
        note(format!("using {words} from {source}; --answers FILE gives another list"));
        Ok(list)
    }

    fn word_list(&self, path: &Path) -> Result<WordList, Failure> {
        let input = Input::new(Some(path));
        let list = input.text().and_then(|text| match self.length {
            Some(length) => WordList::parse_dictionary(&text, length),
            None => WordList::parse(&text),
        });
        list.map_err(|error| input.failure(error))
    }
}
