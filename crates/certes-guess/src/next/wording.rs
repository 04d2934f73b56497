//! Advice in sentences. People count moves from 1.

use certes_core::text::{list, plural};

use super::report::{Advice, Change};
use crate::Position;
use crate::game::Mode;

/// The most secrets that a sentence spells out.
const MAX_SPELLED: usize = 12;

impl Advice {
    /// The secrets that remain, in one sentence.
    pub fn standing(&self) -> String {
        let names = || list(&self.candidates, "and");
        match self.remaining {
            0 => "No secret fits these replies.".to_owned(),
            _ if self.won => format!("The secret is {}.", self.best.as_deref().unwrap_or_default()),
            count if count > self.candidates.len().min(MAX_SPELLED) => {
                format!("{} still possible.", plural(count, "secret"))
            }
            count => format!("{} still possible: {}.", plural(count, "secret"), names()),
        }
    }

    /// What to guess and how sure that is, or what is probably wrong. Empty once the game is won.
    pub fn verdict(&self) -> Vec<String> {
        let Some(best) = self.choices.first() else {
            return if self.won { Vec::new() } else { self.contradiction() };
        };
        let grounds = match best.total {
            _ if self.remaining == 1 && best.may_win => "it must be the secret".to_owned(),
            _ if self.from_strategy => "the strategy's next move".to_owned(),
            Some(total) if self.proved => {
                let mean = f64::from(total) / self.remaining as f64;
                format!("proved best, with {mean:.3} guesses to go on average")
            }
            _ if self.proved => "proved best".to_owned(),
            _ => "the best found, not proved".to_owned(),
        };
        vec![format!("Guess {}: {grounds}.", best.guess)]
    }

    fn contradiction(&self) -> Vec<String> {
        let numbers = list(self.conflict.iter().map(|index| index + 1), "and");
        let mut sentences = vec![match self.conflict.len() {
            1 => format!("No secret gives the reply of move {numbers}."),
            _ => format!("Moves {numbers} contradict each other."),
        }];
        if !self.unlisted.is_empty() {
            let words = list(&self.unlisted, "or");
            sentences.push(format!(
                "The secret may be missing from the list of answers: it could be {words}."
            ));
        }
        for (rank, repair) in self.repairs.iter().enumerate() {
            let change = |Change { index, guess, given, reply }: &Change| {
                format!("move {} ({guess}={given}) should be {guess}={reply}", index + 1)
            };
            let lead = if rank > 0 {
                "Or"
            } else if self.unlisted.is_empty() {
                "Probably"
            } else {
                "Otherwise"
            };
            let (changes, left) =
                (list(repair.changes.iter().map(change), "and"), repair.remaining);
            sentences.push(format!("{lead} {changes}, which leaves {}.", plural(left, "secret")));
        }
        if self.may_be_unlisted && self.unlisted.is_empty() {
            sentences.push("Or the secret may be missing from the list.".to_owned());
        }
        sentences
    }
}

/// Names the first move that the game's mode forbids. Its reply is believed all the same.
pub(super) fn broken_rule(Position { game, moves, .. }: &Position) -> Option<String> {
    let index =
        (0..moves.len()).find(|&index| !game.allows(&moves[..index], moves[index].guess))?;
    let fault = if game.mode() == Mode::Hard {
        "breaks the rule of hard mode"
    } else {
        "could not have been the secret"
    };
    Some(format!(
        "move {} ({}) {fault}; its reply is used all the same",
        index + 1,
        game.name(moves[index].guess)
    ))
}
