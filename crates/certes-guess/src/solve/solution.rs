//! What a proof has found.

use certes_core::Outcome;
use certes_core::text::{list, plural};
use certes_game::{NEVER, Verdict};
use schemars::JsonSchema;
use serde::Serialize;

use super::problem::{Objective, Problem};
use crate::strategy::{Strategy, costs};

const WORDLE_GUESSES: u32 = 6;

/// The best strategy found, and how far it is proved to be the best.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Solution {
    /// `solved` when the proof, or this shard of it, is complete; `not_found` when no strategy keeps
    /// to the limit; otherwise `unfinished`.
    pub outcome: Outcome,
    /// The game, in words.
    pub game: String,
    /// How many secrets the game has.
    pub secrets: usize,
    /// The weight of all the secrets, if they have weights. Totals then count each secret's guesses
    /// as many times as its weight, so the mean is the total divided by this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u64>,
    /// What was made least.
    pub objective: Objective,
    /// The most guesses that a game may take, if that was limited.
    pub limit: Option<u32>,
    /// The strategy's opening; absent, like `total` and `worst`, if no strategy was found.
    pub first: Option<String>,
    /// Its guesses over all secrets, the winning ones included.
    pub total: Option<u64>,
    /// The length of its longest game.
    pub worst: Option<u32>,
    /// How many games take one guess, two guesses, and so on.
    pub lengths: Vec<u32>,
    /// No strategy does better than this by the objective; absent when there is no strategy at all.
    pub lower_bound: Option<u64>,
    /// How far the strategy is above the lower bound.
    pub gap: Option<u64>,
    /// Whether the strategy is proved optimal, or it is proved that there is none.
    pub proved: bool,
    /// How many openings there are, symmetric ones counting once; 0 if they were not yet listed.
    pub openings: usize,
    /// How many of them might still do better.
    pub openings_left: usize,
    /// Which shard this is, from 1, and of how many.
    pub shard: Option<(usize, usize)>,
    /// How the game was understood, where that is worth saying.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The text of a certificate, where a request asked for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<String>,
    /// The strategy itself. It has its own saved form, and is left out of the JSON.
    #[serde(skip)]
    pub strategy: Option<Strategy>,
    #[serde(skip)]
    pub(crate) problem: Problem,
}

impl Solution {
    /// `finished` says that all the work asked for was done, which for a shard is not the whole proof.
    pub(super) fn new(
        problem: &Problem,
        verdict: Verdict,
        shard: Option<(usize, usize)>,
        finished: bool,
    ) -> Self {
        let Verdict { best, floor, openings, open, .. } = verdict;
        let lengths = best.as_ref().map(|tree| tree.lengths()).unwrap_or_default();
        let total = best.as_ref().map(|tree| tree.total(problem.game.weights()));
        let worst = best.as_ref().map(|_| lengths.len() as u32);
        let value =
            if problem.objective == Objective::Total { total } else { worst.map(u64::from) };
        Self {
            outcome: match (floor, finished) {
                (NEVER, _) => Outcome::NotFound,
                (_, true) => Outcome::Solved,
                (_, false) => Outcome::Unfinished,
            },
            game: problem.game.to_string(),
            secrets: problem.game.secret_count(),
            objective: problem.objective,
            limit: problem.limit,
            first: best.as_ref().map(|tree| problem.game.name(tree.guess)),
            total,
            weight: problem.game.whole_weight(),
            notes: Vec::new(),
            certificate: None,
            worst,
            lengths,
            lower_bound: (floor < NEVER).then_some(floor),
            gap: value.map(|value| value - floor),
            proved: floor == value.unwrap_or(NEVER),
            openings,
            openings_left: open,
            shard,
            strategy: best.map(|tree| Strategy::new(problem.game.clone(), tree)),
            problem: problem.clone(),
        }
    }

    /// The question, and the strategy found.
    pub fn findings(&self) -> Vec<String> {
        let mut sentences = vec![format!("{}.", self.problem)];
        if let (Some(first), Some(total), Some(worst)) = (&self.first, self.total, self.worst) {
            sentences.push(format!(
                "Open with {first}. {}",
                costs(total, worst, self.secrets, self.weight)
            ));
            sentences
                .push(format!("Games of length 1 to {worst}: {}.", list(&self.lengths, "and")));
            if worst > WORDLE_GUESSES
                && self.limit.is_none()
                && self.problem.game.family() == "wordle"
            {
                sentences.push(format!(
                    "Wordle as published allows {WORDLE_GUESSES} guesses; `--limit {WORDLE_GUESSES}` keeps to that."
                ));
            }
        }
        sentences
    }

    /// What is proved, and what is left to do.
    pub fn verdict(&self) -> Vec<String> {
        let mut sentences = vec![match (self.lower_bound, self.gap) {
            (None, _) => "Proved impossible: no strategy always wins within the limit.".to_owned(),
            (Some(_), Some(0)) => "Proved optimal.".to_owned(),
            (Some(bound), Some(gap)) => {
                format!("Not proved optimal: the lower bound is {bound}, a gap of {gap}.")
            }
            (Some(bound), None) => {
                format!("No strategy has been found yet. The lower bound is {bound}.")
            }
        }];
        if self.openings > 1 && !self.proved {
            let openings = plural(self.openings, "opening");
            sentences.push(format!("{} of {openings} might still do better.", self.openings_left));
        }
        match (self.outcome, self.shard) {
            (Outcome::Solved, Some((number, count))) => sentences.push(format!(
                "Shard {number} of {count} is complete. Merge the checkpoints of all {count} for the proof."
            )),
            (Outcome::Unfinished, _) if self.gap == Some(0) && self.objective == Objective::Total => {
                sentences.push("Another strategy may have this total and a shorter worst case.".to_owned());
            }
            _ => {}
        }
        sentences
    }
}
