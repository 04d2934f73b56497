//! `/guess/next`.

use certes::guess::{self, Advice, Game, NextOptions, Position, WordList};
use certes::{Budget, Error};
use serde::Deserialize;
use serde_json::json;

use super::upload::Upload;
use super::{Answer, WithExtras};
use crate::refusal::Blame;

#[derive(Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
enum Name {
    Chess960,
    Mastermind,
    BullsAndCows,
    Wordle,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NextRequest {
    game: Name,
    pegs: Option<usize>,
    colours: Option<usize>,
    answers: Option<Upload>,
    guesses: Option<Upload>,
    #[serde(default)]
    hard: bool,
    #[serde(default)]
    consistent: bool,
    /// Each a guess and its reply.
    #[serde(default)]
    moves: Vec<(String, String)>,
    #[serde(default)]
    extras: bool,
}

impl NextRequest {
    fn game(&self) -> Answer<Game> {
        let is_sized = self.pegs.or(self.colours).is_some();
        let is_worded = self.hard || self.answers.is_some() || self.guesses.is_some();
        if is_sized && self.game != Name::Mastermind {
            return Err(Error::invalid("pegs and colours apply only to Mastermind")).blame("game");
        }
        if is_worded && self.game != Name::Wordle {
            return Err(Error::invalid("word lists and hard mode apply only to Wordle"))
                .blame("game");
        }
        let game = match self.game {
            Name::Chess960 => Game::chess960(),
            Name::Mastermind => {
                Game::mastermind(self.pegs.unwrap_or(4), self.colours.unwrap_or(6)).blame("game")?
            }
            Name::BullsAndCows => Game::bulls_and_cows(),
            Name::Wordle => self.wordle()?,
        };
        let game = if self.hard { game.hard() } else { game };
        Ok(if self.consistent { game.consistent() } else { game })
    }

    fn wordle(&self) -> Answer<Game> {
        let parse = |bytes: &[u8]| WordList::parse(&certes::decode_text(bytes)?);
        let read = |file: &Option<Upload>, field| file.as_ref().map(|f| f.read(field, parse));
        let guesses = read(&self.guesses, "guesses").transpose()?;
        let answers = match read(&self.answers, "answers").transpose()?.or(guesses.clone()) {
            Some(answers) => answers,
            None => WordList::english(5)?,
        };
        Game::wordle(answers.words(), guesses.as_ref().map_or(&[], WordList::words))
            .blame("guesses")
    }
}

pub(super) fn next(request: NextRequest, budget: &Budget) -> Answer<WithExtras<Advice>> {
    let mut position = Position::new(&request.game()?);
    if request.guesses.is_none() {
        position = position.with_any_word();
    }
    for (guess, reply) in &request.moves {
        position = position.after(guess, reply).blame("moves")?;
    }
    let advice = guess::next(&position, &NextOptions::new(), budget)?;
    Ok(WithExtras::new(advice, request.extras, |advice| {
        let built_in = matches!(request.game, Name::Wordle)
            && request.answers.is_none()
            && request.guesses.is_none();
        json!({
            "standing": advice.standing(),
            "verdict": advice.verdict(),
            "moves": position.moves().collect::<Vec<_>>(),
            "word_source": built_in.then_some(WordList::ENGLISH_SOURCE),
        })
    }))
}
