//! What remains in a position, and what to guess next.

mod report;
mod suspects;
pub(crate) mod wording;

use certes_core::{Budget, Error, Outcome, Result};
use certes_game::{self as engine, Task};

pub use report::{Advice, Change, Choice, Repair};

use crate::fast::FastRules;
use crate::position::Position;
use crate::strategy::Strategy;

/// More than anyone reads; each takes a search of its own.
const MAX_CHOICES: usize = 1_000;

/// How [`next`] chooses, and how much it lists.
#[derive(Clone, Debug)]
pub struct NextOptions {
    limit: Option<u32>,
    alternatives: usize,
    candidates: usize,
    strategy: Option<Strategy>,
    widen: bool,
}

impl Default for NextOptions {
    fn default() -> Self {
        Self { limit: None, alternatives: 4, candidates: 100, strategy: None, widen: false }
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

    /// In Wordle, when no answer fits the replies but other words do, goes on with those as the
    /// possible secrets, and says so.
    #[must_use]
    pub fn widen(mut self) -> Self {
        self.widen = true;
        self
    }

    /// Follows `strategy` without searching, for as long as the moves do.
    #[must_use]
    pub fn strategy(mut self, strategy: &Strategy) -> Self {
        self.strategy = Some(strategy.clone());
        self
    }
}

/// Finds the guess that wins in the fewest guesses on average, each secret being as likely as its
/// weight, or all alike.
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
        let Some(wider) = options.widen.then(|| position.widened(budget)).flatten() else {
            return Ok(advice);
        };
        let Advice { suspects, conflict, repairs, unlisted, .. } = advice;
        let mut advice = next(&wider, &NextOptions { strategy: None, ..options.clone() }, budget)?;
        advice.notes.insert(0, wording::widened(&wider));
        return Ok(Advice {
            widened: true,
            may_be_unlisted: true,
            suspects,
            conflict,
            repairs,
            unlisted,
            ..advice
        });
    }
    let weight = game.weight(&secrets) as f64;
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
        vec![engine::Choice::new(&FastRules::new(game), tree.guess, &secrets)]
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
        advice.at_least = Some(found.floor as f64 / weight);
        advice.at_most = found.attained.map(|total| total as f64 / weight);
        found.choices
    };
    advice.outcome =
        if advice.proved || advice.from_strategy { Outcome::Solved } else { Outcome::Unfinished };
    advice.best = Some(game.name(choices.first().map_or(secrets[0], |choice| choice.guess)));
    advice.choices = choices.iter().map(|choice| Choice::new(game, choice, weight)).collect();
    Ok(advice)
}

/// Every part of an optimal strategy is optimal, so the stored one can finish what time cut short.
pub(crate) fn search(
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
        let total = tree.total(None);
        found.choices.retain(|choice| choice.guess != tree.guess);
        found.choices.insert(
            0,
            engine::Choice {
                total: Some(total),
                ..engine::Choice::new(&rules, tree.guess, secrets)
            },
        );
        found.choices.truncate(count);
        (found.proved, found.floor, found.attained) = (true, total, Some(total));
    }
    found
}
