//! A game as strategies and checkpoints hold it.

use certes_core::{Error, Result};
use serde::{Deserialize, Serialize};

use super::bounded::Bounded;
use crate::game::words::MAX_WORDS;
use crate::game::{Game, Kind, MastermindOptions, Mode, Scoring};
use crate::word_list::WordList;

/// The version of strategies and checkpoints whose games have more than version 1 can say. Others
/// are still written as version 1, which earlier releases read.
pub(super) const LATEST_VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedGame {
    name: Name,
    mode: SavedMode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pegs: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colours: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answers: Option<Bounded<String, MAX_WORDS>>,
    /// The guesses that are not answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    guesses: Option<Bounded<String, MAX_WORDS>>,
    /// One for each answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Bounded<u64, MAX_WORDS>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    no_repeats: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    per_peg: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Name {
    Chess960,
    Mastermind,
    BullsAndCows,
    Wordle,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedMode {
    Normal,
    Hard,
    Consistent,
}

impl SavedGame {
    pub(crate) fn of(game: &Game) -> Self {
        let name = match game.kind() {
            Kind::Chess960 => Name::Chess960,
            Kind::Mastermind => Name::Mastermind,
            Kind::BullsAndCows => Name::BullsAndCows,
            Kind::Wordle => Name::Wordle,
        };
        let mode = match game.mode() {
            Mode::Free => SavedMode::Normal,
            Mode::Hard => SavedMode::Hard,
            Mode::Consistent => SavedMode::Consistent,
        };
        let size = |size: usize| (game.kind() == Kind::Mastermind).then_some(size);
        let words = |from: usize, to: usize| {
            (game.kind() == Kind::Wordle)
                .then(|| Bounded((from..to).map(|word| game.name(word as u32)).collect()))
        };
        Self {
            name,
            mode,
            pegs: size(game.length()),
            colours: size(game.alphabet().len()),
            answers: words(0, game.secret_count()),
            guesses: words(game.secret_count(), game.guess_count()),
            weights: game.weights().map(|weights| Bounded(weights.to_vec())),
            letters: game.letters(),
            no_repeats: game.kind() == Kind::Mastermind && game.is_distinct(),
            per_peg: game.kind() == Kind::Mastermind && game.scoring() == Scoring::Marks,
        }
    }

    pub(crate) fn version(&self) -> u64 {
        if self.weights.is_some() || self.has_peg_options() { LATEST_VERSION } else { 1 }
    }

    fn has_peg_options(&self) -> bool {
        self.letters.is_some() || self.no_repeats || self.per_peg
    }

    pub(crate) fn build(self) -> Result<Game> {
        let has_options = self.has_peg_options();
        let game = match (
            self.name,
            self.pegs.zip(self.colours),
            self.answers.zip(self.guesses),
            self.weights,
        ) {
            (Name::Chess960, None, None, None) if !has_options => Game::chess960(),
            (Name::BullsAndCows, None, None, None) if !has_options => Game::bulls_and_cows(),
            (Name::Mastermind, Some((pegs, colours)), None, None) => {
                let options = MastermindOptions::new().pegs(pegs).colours(colours);
                let options = self.letters.into_iter().fold(options, MastermindOptions::letters);
                let options = if self.no_repeats { options.no_repeats() } else { options };
                Game::mastermind_with(&if self.per_peg { options.per_peg() } else { options })?
            }
            (Name::Wordle, None, Some((answers, guesses)), None) if !has_options => {
                Game::wordle(&answers.0, &guesses.0)?
            }
            (Name::Wordle, None, Some((answers, guesses)), Some(weights))
                if !has_options && weights.0.len() == answers.0.len() =>
            {
                let words =
                    answers.0.iter().zip(weights.0).chain(guesses.0.iter().map(|word| (word, 0)));
                Game::from_lists(&WordList::weighted(&Vec::from_iter(words))?, None)?
            }
            _ => {
                let error = Error::invalid("the game's fields do not suit its name");
                return Err(error.help(
                    "Mastermind has `pegs` and `colours`; Wordle has `answers` and `guesses`",
                ));
            }
        };
        match self.mode {
            SavedMode::Normal => Ok(game),
            SavedMode::Consistent => Ok(game.consistent()),
            SavedMode::Hard if game.kind() == Kind::Wordle => Ok(game.hard()),
            SavedMode::Hard => Err(Error::invalid("only Wordle has a hard mode")),
        }
    }
}
