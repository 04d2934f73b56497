//! Advice in sentences. People count moves from 1.

use certes_core::text::{list, plural};

use super::report::{Advice, Change, Repair};
use crate::game::Mode;
use crate::position::Position;

/// The most secrets that a sentence spells out.
const MAX_SPELLED: usize = 12;
/// How many it names, with their chances, where some are likelier than others.
const MAX_LIKELIEST: usize = 5;

/// A chance that is neither 0 nor 1, never rounded to either.
fn percent(chance: f64) -> String {
    match 100.0 * chance {
        ..0.05 => "under 0.1%".to_owned(),
        99.95.. => "over 99.9%".to_owned(),
        share => format!("{share:.1}%"),
    }
}

impl Advice {
    /// The secrets that remain, in one sentence.
    pub fn standing(&self) -> String {
        let names = || list(&self.candidates, "and");
        match self.remaining {
            0 => "No secret fits these replies.".to_owned(),
            _ if self.won => format!("The secret is {}.", self.best.as_deref().unwrap_or_default()),
            count if count > 1 && !self.chances.is_empty() => {
                let shown = if count <= self.chances.len().min(MAX_LIKELIEST + 1) {
                    count
                } else {
                    MAX_LIKELIEST
                };
                let named = self
                    .candidates
                    .iter()
                    .zip(&self.chances)
                    .take(shown)
                    .map(|(name, &chance)| format!("{name} ({})", percent(chance)));
                let lead = if shown < count { ", among the likeliest" } else { ":" };
                format!("{} still possible{lead} {}.", plural(count, "secret"), list(named, "and"))
            }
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
        let grounds = match best.mean {
            _ if self.remaining == 1 && best.may_win => "it must be the secret".to_owned(),
            _ if self.from_strategy => "the strategy's next move".to_owned(),
            Some(mean) if self.proved => {
                format!("proved best, with {mean:.3} guesses to go on average")
            }
            _ if self.proved => "proved best".to_owned(),
            _ => "the best found, not proved".to_owned(),
        };
        let mut sentences = vec![format!("Guess {}: {grounds}.", best.guess)];
        if let (false, Some(least), Some(most)) = (self.proved, self.at_least, self.at_most) {
            sentences.push(bracket(least, most));
        }
        sentences.extend(
            self.repairs.first().map(|repair| mend("Or a reply is mistyped: perhaps", repair)),
        );
        sentences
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
            let lead = if rank > 0 {
                "Or"
            } else if self.unlisted.is_empty() {
                "Probably"
            } else {
                "Otherwise"
            };
            sentences.push(mend(lead, repair));
        }
        if self.may_be_unlisted && self.unlisted.is_empty() {
            sentences.push("Or the secret may be missing from the list.".to_owned());
        }
        sentences
    }
}

fn mend(lead: &str, repair: &Repair) -> String {
    let change = |Change { index, guess, given, reply }: &Change| {
        format!("move {} ({guess}={given}) should be {guess}={reply}", index + 1)
    };
    let changes = list(repair.changes.iter().map(change), "and");
    format!("{lead} {changes}, which leaves {}.", plural(repair.remaining, "secret"))
}

/// Bounds on a mean, rounded outwards.
pub(crate) fn bracket(least: f64, most: f64) -> String {
    let (least, most) = ((least * 1000.0).floor() / 1000.0, (most * 1000.0).ceil() / 1000.0);
    format!("The best play takes from {least:.3} to {most:.3} more guesses on average.")
}

/// Says that the secret is no longer taken from the answers.
pub(crate) fn widened(wider: &Position) -> String {
    let prior = if wider.game.is_weighted() { ", a common one being likelier" } else { "" };
    format!(
        "no listed answer fits, so the secret is taken to be any of {}{prior}",
        plural(wider.game.secret_count(), "word")
    )
}

/// Names the first move that the game's mode forbids. Its reply is believed all the same.
pub(crate) fn broken_rule(Position { game, moves, .. }: &Position) -> Option<String> {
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
