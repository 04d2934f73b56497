//! What [`next`](super::next) returns.

use certes_core::Outcome;
use certes_game as engine;
use schemars::JsonSchema;
use serde::Serialize;

use crate::game::Game;

/// What remains and what to guess, or which reply is probably wrong. Moves count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Advice {
    /// `solved` if the guess is proved best or comes from a strategy, `unfinished` if it is only
    /// the best found, and `contradiction` if no secret fits the replies.
    pub outcome: Outcome,
    /// The game, in words.
    pub game: String,
    /// How many secrets fit the replies.
    pub remaining: usize,
    /// The first of those secrets.
    pub candidates: Vec<String>,
    /// The chance of each of `candidates`, which come likeliest first; empty if all are alike.
    pub chances: Vec<f64>,
    /// Whether no answer fits, so that the secret is taken to be another word. `repairs` then says
    /// how a reply may instead have been mistyped.
    pub widened: bool,
    /// Whether the secret has been guessed.
    pub won: bool,
    /// The guess to make, or the secret once it is won; absent after a contradiction.
    pub best: Option<String>,
    /// Whether no guess wins sooner on average.
    pub proved: bool,
    /// No play takes fewer further guesses than this on average; absent if there was no search.
    pub at_least: Option<f64>,
    /// The mean of the best play found, which begins with `best`; absent if none was completed.
    pub at_most: Option<f64>,
    /// Whether the guess was read from the strategy given.
    pub from_strategy: bool,
    /// The best guess and then its alternatives.
    pub choices: Vec<Choice>,
    /// After a contradiction: each move that some smallest repair changes, in rising order.
    pub suspects: Vec<usize>,
    /// After a contradiction: moves that cannot all be right, none of which can be spared.
    pub conflict: Vec<usize>,
    /// After a contradiction: the smallest repairs, the likeliest slip first.
    pub repairs: Vec<Repair>,
    /// After a contradiction in Wordle: the secret may be a word that is not among the answers.
    pub may_be_unlisted: bool,
    /// The first of the words that fit every reply but are not among the answers.
    pub unlisted: Vec<String>,
    /// Anything odd about the position.
    pub notes: Vec<String>,
}

/// A guess worth making.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    /// The guess.
    pub guess: String,
    /// Whether it may be the secret.
    pub may_win: bool,
    /// How many different replies it may get.
    pub replies: u32,
    /// The most secrets that any reply leaves.
    pub most_left: u32,
    /// The mean number of secrets that it leaves; a win leaves none.
    pub mean_left: f64,
    /// The least sum of guesses from here over the secrets that remain, where that is proved
    /// and they have no weights.
    pub total: Option<u32>,
    /// The least mean of guesses from here, this one included, where that is proved.
    pub mean: Option<f64>,
}

/// Other replies with which some secrets would fit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Repair {
    /// The replies to change.
    pub changes: Vec<Change>,
    /// How many secrets would then fit.
    pub remaining: usize,
}

/// Another reply for one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    /// The move's index.
    pub index: usize,
    /// Its guess.
    pub guess: String,
    /// The reply that was given.
    pub given: String,
    /// The reply that would fit.
    pub reply: String,
}

impl Advice {
    pub(super) fn new(game: &Game, secrets: &[u32], listed: usize) -> Self {
        let weight = game.weight(secrets) as f64;
        let chances = secrets
            .iter()
            .take(if game.is_weighted() { listed } else { 0 })
            .map(|&secret| game.weight(&[secret]) as f64 / weight);
        Self {
            outcome: Outcome::Contradiction,
            game: game.to_string(),
            remaining: secrets.len(),
            candidates: secrets.iter().take(listed).map(|&secret| game.name(secret)).collect(),
            chances: chances.collect(),
            widened: false,
            at_least: None,
            at_most: None,
            won: false,
            best: None,
            proved: false,
            from_strategy: false,
            choices: Vec::new(),
            suspects: Vec::new(),
            conflict: Vec::new(),
            repairs: Vec::new(),
            may_be_unlisted: false,
            unlisted: Vec::new(),
            notes: Vec::new(),
        }
    }
}

impl Choice {
    pub(super) fn new(game: &Game, choice: &engine::Choice, weight: f64) -> Self {
        Self {
            guess: game.name(choice.guess),
            may_win: choice.may_win,
            replies: choice.parts,
            most_left: choice.largest,
            mean_left: choice.squares as f64 / weight,
            total: choice.total.filter(|_| !game.is_weighted()).map(|total| total as u32),
            mean: choice.total.map(|total| total as f64 / weight),
        }
    }
}
