//! What remains in a position, and what to guess next.

mod report;
mod suspects;
mod wording;

use std::collections::BTreeMap;

use certes_core::{Budget, Error, Outcome, Result};
use certes_game::{self as engine, Task, Tree};

pub use report::{Advice, Change, Choice, Repair};

use crate::fast::FastRules;
use crate::{Game, Position, Strategy};

/// More than anyone reads; each takes a search of its own.
const MAX_CHOICES: usize = 1_000;

/// How [`next`] chooses, and how much it lists.
#[derive(Clone, Debug)]
pub struct NextOptions {
    limit: Option<u32>,
    alternatives: usize,
    candidates: usize,
    strategy: Option<Strategy>,
}

impl Default for NextOptions {
    fn default() -> Self {
        Self { limit: None, alternatives: 4, candidates: 100, strategy: None }
    }
}

impl NextOptions {
    /// The fewest guesses on average, with 4 alternatives and up to 100 candidates listed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Considers only play that always wins within `guesses`, those already made included.
    #[must_use]
    pub fn limit(mut self, guesses: u32) -> Self {
        self.limit = Some(guesses);
        self
    }

    /// Lists up to `count` other good guesses.
    #[must_use]
    pub fn alternatives(mut self, count: usize) -> Self {
        self.alternatives = count.min(MAX_CHOICES);
        self
    }

    /// Lists up to `count` of the secrets that remain.
    #[must_use]
    pub fn candidates(mut self, count: usize) -> Self {
        self.candidates = count;
        self
    }

    /// Follows `strategy` without searching, for as long as the moves do.
    #[must_use]
    pub fn strategy(mut self, strategy: &Strategy) -> Self {
        self.strategy = Some(strategy.clone());
        self
    }
}

/// Finds the guess that wins in the fewest guesses on average, all secrets being equally likely.
///
/// Give it a time limit of a second or so: early positions of large games cannot be proved, and
/// then the advice is the best found. It fails only if the moves have used up the options' limit.
pub fn next(position: &Position, options: &NextOptions, budget: &Budget) -> Result<Advice> {
    let Position { game, moves, .. } = position;
    let secrets = game.remaining(moves);
    let mut advice = Advice::new(game, &secrets, options.candidates);
    advice.notes.extend(wording::broken_rule(position));
    if secrets.is_empty() {
        suspects::explain(position, &mut advice, budget);
        return Ok(advice);
    }
    advice.won = moves.iter().any(|made| made.guess == secrets[0]);
    let left = options.limit.map(|limit| limit.saturating_sub(moves.len() as u32));
    if left == Some(0) && !advice.won {
        return Err(Error::invalid("the moves have used every guess that the limit allows"));
    }
    let loaded = options.strategy.as_ref().filter(|strategy| strategy.game() == game);
    let choices = if advice.won {
        advice.proved = true;
        Vec::new()
    } else if let Some(tree) = loaded.and_then(|strategy| strategy.after(moves)) {
        (advice.from_strategy, advice.proved) = (true, secrets == [tree.guess]);
        vec![choice_of(game, tree, &secrets)]
    } else {
        if options.strategy.is_some() {
            advice
                .notes
                .push("the moves have left the strategy, so this guess comes from a search".into());
        }
        let search = |left| search(position, &secrets, left, options.alternatives + 1, budget);
        let mut found = search(left);
        if found.impossible {
            advice.notes.push("no play is sure to win within the limit, so it is ignored".into());
            found = search(None);
        }
        advice.proved = found.proved;
        found.choices
    };
    advice.outcome =
        if advice.proved || advice.from_strategy { Outcome::Solved } else { Outcome::Unfinished };
    advice.best = Some(game.name(choices.first().map_or(secrets[0], |choice| choice.guess)));
    advice.choices =
        choices.iter().map(|choice| Choice::new(game, choice, secrets.len())).collect();
    Ok(advice)
}

/// Every part of an optimal strategy is optimal, so the stored one can finish what time cut short.
fn search(
    position: &Position,
    secrets: &[u32],
    left: Option<u32>,
    count: usize,
    budget: &Budget,
) -> engine::Advice {
    let Position { game, moves, .. } = position;
    let (rules, made) = (FastRules::new(game), moves.iter().map(|made| made.guess).collect());
    let task = Task { made, secrets: secrets.to_vec(), limit: left, ..Task::new(&rules) };
    let mut found = engine::advise(&rules, &task, count, budget);
    if !found.proved
        && let Some(stored) = Strategy::stored_for(game)
        && let Some(tree) =
            stored.after(moves).filter(|tree| left.is_none_or(|left| tree.worst() <= left))
    {
        found.choices.retain(|choice| choice.guess != tree.guess);
        found.choices.insert(
            0,
            engine::Choice { total: Some(tree.total()), ..choice_of(game, tree, secrets) },
        );
        found.choices.truncate(count);
        found.proved = true;
    }
    found
}

fn choice_of(game: &Game, tree: &Tree, secrets: &[u32]) -> engine::Choice {
    let mut sizes: BTreeMap<u32, u32> = BTreeMap::new();
    secrets
        .iter()
        .for_each(|&secret| *sizes.entry(game.reply(tree.guess, secret)).or_default() += 1);
    engine::Choice {
        guess: tree.guess,
        may_win: tree.wins,
        parts: sizes.len() as u32,
        largest: sizes.values().copied().max().unwrap_or(0),
        squares: sizes.values().map(|&size| u64::from(size).pow(2)).sum::<u64>()
            - u64::from(tree.wins),
        total: None,
    }
}
