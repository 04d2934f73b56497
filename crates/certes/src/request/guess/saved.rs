//! `guess/verify`, `guess/check` and `guess/merge`, which read what `guess/solve` saved.

use schemars::JsonSchema;
use serde::Deserialize;

use super::game::{GameFields, GameName, SecretPrior};
use crate::guess::{self, Check, Checkpoint, Game, Solution, Strategy, Verification};
use crate::request::contract::{Extras, Request};
use crate::request::file::{File, Input};
use crate::{Budget, Error, Result};

/// Replay a saved strategy against every secret.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GuessVerify {
    /// A strategy that `guess solve -o` saved.
    pub text: Option<String>,
    /// The strategy, in place of `text`.
    pub file: Option<File>,
}

impl Request for GuessVerify {
    type Problem = Strategy;
    type Report = Verification;

    fn read(&self) -> Result<Strategy> {
        Input::of(self.text.as_deref(), self.file.as_ref())?.read_text(Strategy::parse)
    }

    fn solve(&self, strategy: &Strategy, _: &Budget) -> Result<Verification> {
        Ok(guess::verify(strategy))
    }
}

impl Extras for GuessVerify {}

/// Check a certificate: that its strategy costs what it says, and that none costs less than its bound.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GuessCheck {
    /// A certificate that `guess solve --certificate` saved.
    pub text: Option<String>,
    /// The certificate, in place of `text`.
    pub file: Option<File>,
    /// Accept it only if these are its answers.
    pub answers: Option<File>,
    /// Accept it only if these, and the answers, are its guesses.
    pub guesses: Option<File>,
}

impl Request for GuessCheck {
    /// The game that the certificate must be about. The certificate itself is read as it is checked.
    type Problem = Option<Game>;
    type Report = Check;

    fn read(&self) -> Result<Option<Game>> {
        let (answers, guesses) = (self.answers.clone(), self.guesses.clone());
        let lists =
            GameFields { game: Some(GameName::Wordle), answers, guesses, ..GameFields::default() };
        (!lists.uses_built_in_words()).then(|| Ok(lists.build(SecretPrior::Equal)?.0)).transpose()
    }

    fn solve(&self, game: &Option<Game>, budget: &Budget) -> Result<Check> {
        Input::of(self.text.as_deref(), self.file.as_ref())?
            .read_text(|text| guess::check(text, game.as_ref(), budget))
    }
}

impl Extras for GuessCheck {}

/// Join the checkpoints of a proof that was divided into shards.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["files"]))]
#[non_exhaustive]
pub struct GuessMerge {
    /// What `guess solve --checkpoint` saved.
    pub files: Vec<File>,
}

impl Request for GuessMerge {
    /// The checkpoints, joined.
    type Problem = Checkpoint;
    type Report = Solution;

    fn read(&self) -> Result<Checkpoint> {
        let (first, rest) = self
            .files
            .split_first()
            .ok_or_else(|| Error::malformed("the request has no `files`"))?;
        rest.iter().try_fold(first.read_text("files", Checkpoint::parse)?, |joined, file| {
            file.read_text("files", |text| joined.merge(&Checkpoint::parse(text)?))
        })
    }

    fn solve(&self, joined: &Checkpoint, _: &Budget) -> Result<Solution> {
        Ok(joined.solution())
    }
}

impl Extras for GuessMerge {}
