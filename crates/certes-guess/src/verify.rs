//! Plays a strategy against every secret, by the game's rules alone.
//!
//! Nothing here comes from the search, and nothing that the strategy says of itself is believed.

use std::collections::BTreeMap;

use certes_core::Outcome;
use certes_core::text::{list, plural};
use certes_game::{Move, Tree};
use schemars::JsonSchema;
use serde::Serialize;

use crate::game::Game;
use crate::strategy::{Strategy, branch, costs};

const CAVEAT: &str = "Replayed by the rules alone. This proves its cost, not its optimality.";

/// What a strategy really does. This proves its cost, and not that no strategy costs less.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verification {
    /// `solved` if the strategy is legal, finds every secret and costs what it claims; otherwise
    /// `contradiction`.
    pub outcome: Outcome,
    /// The game, in words.
    pub game: String,
    /// How many secrets the game has.
    pub secrets: usize,
    /// The weight of all the secrets, if they have weights. The total is then weighted too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u64>,
    /// The opening guess.
    pub first: String,
    /// The guesses over all secrets, the winning ones included; absent unless every game is won legally.
    pub total: Option<u64>,
    /// The length of the longest game; absent when `total` is.
    pub worst: Option<u32>,
    /// How many games take one guess, two guesses, and so on; empty when `total` is absent.
    pub lengths: Vec<u32>,
    /// The first thing found wrong.
    pub reason: Option<String>,
    /// What a replay does and does not prove.
    pub notes: Vec<String>,
}

/// Replays `strategy` against every secret, checking that each guess is allowed when it is made.
pub fn verify(strategy: &Strategy) -> Verification {
    let game = strategy.game();
    let mut replay = Replay { game, moves: Vec::new(), lengths: Vec::new(), total: 0 };
    let played = replay.play(&strategy.tree, (0..game.secret_count() as u32).collect());
    let lengths = if played.is_ok() { replay.lengths } else { Vec::new() };
    let total = replay.total;
    let worst = lengths.len() as u32;
    let (claimed_total, claimed_worst) = strategy.claimed;
    let misstated = ((total, worst) != strategy.claimed).then(|| {
        format!(
            "It claims a total of {claimed_total} and a worst case of {claimed_worst}, but takes {total} and {worst}."
        )
    });
    let fault = played.clone().err().or(misstated);
    Verification {
        outcome: if fault.is_none() { Outcome::Solved } else { Outcome::Contradiction },
        game: game.to_string(),
        secrets: game.secret_count(),
        weight: game.whole_weight(),
        first: game.name(strategy.tree.guess),
        total: played.is_ok().then_some(total),
        worst: played.is_ok().then_some(worst),
        lengths,
        reason: fault,
        notes: vec![CAVEAT.to_owned()],
    }
}

struct Replay<'a> {
    game: &'a Game,
    moves: Vec<Move>,
    total: u64,
    lengths: Vec<u32>,
}

impl Replay<'_> {
    /// Plays `tree` against `secrets`, which are those that give the replies in `moves`.
    fn play(&mut self, tree: &Tree, secrets: Vec<u32>) -> Result<(), String> {
        let (game, guess) = (self.game, tree.guess);
        if !game.allows(&self.moves, guess) {
            return Err(format!(
                "The rules do not allow {} {}.",
                game.name(guess),
                self.position()
            ));
        }
        self.lengths.resize(self.lengths.len().max(self.moves.len() + 1), 0);
        let mut parts: BTreeMap<u32, Vec<u32>> =
            tree.branches.iter().map(|&(reply, _)| (reply, Vec::new())).collect();
        for secret in secrets {
            if secret == guess {
                self.lengths[self.moves.len()] += 1;
                self.total += (self.moves.len() as u64 + 1) * game.weight(&[secret]);
            } else {
                parts.entry(game.reply(guess, secret)).or_default().push(secret);
            }
        }
        for (reply, part) in parts {
            self.moves.push(Move { guess, reply });
            match (branch(tree, reply), part.first()) {
                (Some(next), Some(_)) => self.play(next, part)?,
                (None, Some(&lost)) => {
                    return Err(format!(
                        "It never finds {}: it has no guess {}.",
                        game.name(lost),
                        self.position()
                    ));
                }
                (_, None) => {
                    return Err(format!(
                        "It goes on {}, which no secret leads to.",
                        self.position()
                    ));
                }
            }
            self.moves.pop();
        }
        Ok(())
    }

    fn position(&self) -> String {
        let name = |made: &Move| {
            format!("{}={}", self.game.name(made.guess), self.game.reply_name(made.reply))
        };
        if self.moves.is_empty() {
            "as the opening".to_owned()
        } else {
            format!("after {}", list(self.moves.iter().map(name), "and"))
        }
    }
}

impl Verification {
    /// What was checked and found, and what that does not show.
    pub fn sentences(&self) -> Vec<String> {
        let (None, Some(total), Some(worst)) = (&self.reason, self.total, self.worst) else {
            let heading = format!("This strategy for {} is wrong.", self.game);
            return [heading].into_iter().chain(self.reason.clone()).collect();
        };
        let secrets = plural(self.secrets, "secret");
        vec![
            format!(
                "{}: the strategy opens with {} and finds all {secrets}.",
                self.game, self.first
            ),
            costs(total, worst, self.secrets, self.weight),
            format!("Games of length 1 to {worst}: {}.", list(&self.lengths, "and")),
            CAVEAT.to_owned(),
        ]
    }
}
