//! The guesses of the first few moves, which the games of a series meet again and again.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::advice::Advice;
use super::position::{Position, State};

/// A position is kept if no more than this many of its cells are known. Later ones seldom recur.
const MAX_KNOWN: usize = 16;
/// Some 20 MB.
const MAX_POSITIONS: usize = 30_000;

/// Each known spot, with its state and what it still needs.
type Key = Vec<(usize, State, usize)>;

/// For games of one size and effort. It holds only what a player would work out anyway.
#[derive(Default)]
pub(crate) struct Book(Mutex<FxHashMap<Key, Advice>>);

impl Book {
    /// The guess in `position`, by `choose` unless it has been chosen before.
    pub(super) fn guess(&self, position: &Position, choose: impl FnOnce() -> Advice) -> Advice {
        if position.known_count() > MAX_KNOWN {
            return choose();
        }
        let entry = |spot| (spot, position.state(spot), position.need(spot));
        let is_known = |it: &(_, State, _)| !matches!(it.1, State::Unknown | State::Wall);
        let key: Key = (0..position.spots()).map(entry).filter(is_known).collect();
        let guesses = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(advice) = guesses().get(&key) {
            return advice.clone();
        }
        let (advice, mut guesses) = (choose(), guesses());
        if guesses.len() < MAX_POSITIONS {
            guesses.insert(key, advice.clone());
        }
        advice
    }
}
