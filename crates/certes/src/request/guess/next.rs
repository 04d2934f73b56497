//! `guess/next`.

use std::num::NonZeroU32;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::{GameFields, SecretPrior, after};
use crate::guess::{self, Advice, Game, NextOptions, Position, Strategy, WordList};
use crate::request::contract::{Extras, Request, or_within};
use crate::request::fields::{Pair, With};
use crate::request::file::File;
use crate::{Budget, Error, Result};

/// With start-up and the figures for the alternatives, an answer takes about a second.
pub(super) const DEFAULT_TIME_LIMIT: Duration = Duration::from_millis(900);

/// The guesses that Wordle as published allows.
const WORDLE_GUESSES: u32 = 6;

/// Say what remains after some guesses, and what to guess next.
///
/// With no time limit, the search stops after about a second.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GuessNext {
    /// The game, which a `strategy` makes needless.
    #[serde(flatten)]
    pub rules: GameFields,
    /// The moves so far. A reply is 3 (squares), 1,2 (black, white) or BYGBB, 01200 or squares.
    #[schemars(extend("x-flag" = {"place": 2, "value": "GUESS=REPLY"}))]
    pub moves: Vec<Pair>,
    /// Follow a strategy that `guess solve -o` saved; it brings its own game and word lists.
    #[schemars(extend("x-flag" = {"alias": "tree", "value": "TREE"}))]
    pub strategy: Option<File>,
    /// Always win within N guesses, those already made included; the daily Wordle has 6 by itself.
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub limit: Option<NonZeroU32>,
    /// Show up to N other good guesses [default: 4].
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub alternatives: Option<usize>,
    /// List every secret that remains.
    pub list: bool,
    /// Wordle: if no answer fits, report a contradiction and do not go on with other words.
    pub no_widen: bool,
}

/// A game in progress, as it was understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// The game.
    pub game: Game,
    /// The moves so far. Replace it to ask about a later turn.
    pub position: Position,
    /// What was assumed in choosing the game.
    pub notes: Vec<String>,
    strategy: Option<Strategy>,
}

impl Request for GuessNext {
    type Problem = Turn;
    type Report = Advice;

    fn read(&self) -> Result<Turn> {
        let strategy =
            self.strategy.as_ref().map(|file| file.read_text("strategy", sound_strategy));
        let strategy = strategy.transpose()?;
        let (game, mut notes) = match &strategy {
            Some(strategy) => {
                self.rules.check_matches(strategy.game())?;
                (strategy.game().clone(), Vec::new())
            }
            None => self.rules.build(SecretPrior::Common)?,
        };
        if self.limit.is_none() && self.is_daily_wordle() {
            notes.push(format!("after the opening, play is kept within {WORDLE_GUESSES} guesses where it can be; --limit changes that"));
        }
        let position = after(self.rules.position(&game), &self.moves)?;
        Ok(Turn { game, position, notes, strategy })
    }

    fn solve(&self, turn: &Turn, budget: &Budget) -> Result<Advice> {
        // No search in reach could show that an opening keeps every rare word within the limit.
        let is_limited = self.is_daily_wordle()
            && (1..WORDLE_GUESSES as usize).contains(&turn.position.moves().len());
        let limit = self.limit.map(u32::from).or(is_limited.then_some(WORDLE_GUESSES));
        let options = NextOptions::new()
            .with(self.alternatives, NextOptions::alternatives)
            .with(limit, NextOptions::limit)
            .with(self.list.then_some(usize::MAX), NextOptions::candidates)
            .with(&turn.strategy, NextOptions::strategy);
        let options = if self.no_widen { options } else { options.widen() };
        let mut advice =
            guess::next(&turn.position, &options, &or_within(budget, DEFAULT_TIME_LIMIT))?;
        advice.notes.splice(..0, turn.notes.iter().cloned());
        Ok(advice)
    }
}

impl GuessNext {
    /// Whether this is Wordle with nothing said about its words or rules.
    fn is_daily_wordle(&self) -> bool {
        let GameFields { length, prior, hard, consistent, .. } = self.rules;
        let is_usual = length.is_none_or(|length| length == 5) && prior != Some(SecretPrior::Equal);
        self.rules.uses_built_in_words()
            && self.strategy.is_none()
            && is_usual
            && !hard
            && !consistent
    }
}

fn sound_strategy(text: &str) -> Result<Strategy> {
    let strategy = Strategy::parse(text)?;
    match guess::verify(&strategy).reason {
        Some(fault) => Err(Error::invalid("the strategy is wrong").help(fault)),
        None => Ok(strategy),
    }
}

impl Extras for GuessNext {
    fn extras(&self, turn: &Turn, advice: &Advice) -> Value {
        json!({
            "standing": advice.standing(),
            "verdict": advice.verdict(),
            "moves": turn.position.moves().collect::<Vec<_>>(),
            "word_source": self.rules.uses_built_in_words().then_some(WordList::ENGLISH_SOURCE),
        })
    }
}
