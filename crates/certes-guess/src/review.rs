//! Going over a game that has been played: what each guess cost, and how much was luck.
//!
//! A position's value is the mean number of guesses that best play still takes. A guess *costs* what
//! its own mean is above that, and its reply is *lucky* by what it leaves less than that mean expected.
//! So in a game that is won, the guesses taken are the first value, plus the costs, less the luck.

use certes_core::text::plural;
use certes_core::{Budget, Outcome};
use certes_game::{Proof, Task};
use schemars::JsonSchema;
use serde::Serialize;

use crate::fast::FastRules;
use crate::next::{search, wording};
use crate::position::Position;

/// A game, move by move.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Review {
    /// `solved` if every figure is proved, `contradiction` if no secret fits the replies, and
    /// otherwise `unfinished`.
    pub outcome: Outcome,
    /// The game, in words.
    pub game: String,
    /// Whether the secret has been guessed.
    pub won: bool,
    /// One for each guess.
    pub moves: Vec<ReviewedMove>,
    /// Anything odd about the game.
    pub notes: Vec<String>,
}

/// One guess and its reply. Means count further guesses, and are absent where time ran out, the
/// rules forbid the guess, or the game was already over.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The guess that was made.
    pub guess: String,
    /// Its reply.
    pub reply: String,
    /// How many secrets were possible before it.
    pub before: usize,
    /// How many fit its reply too.
    pub after: usize,
    /// The best guess: the one made, if none is better.
    pub best: Option<String>,
    /// The mean with the best guess, it included.
    pub best_mean: Option<f64>,
    /// The mean with the guess that was made, and best play after it.
    pub mean: Option<f64>,
    /// How far `mean` is above `best_mean`.
    pub cost: Option<f64>,
    /// How many guesses the reply saved against `mean`; negative for bad luck.
    pub luck: Option<f64>,
    /// Whether these figures are proved. Otherwise they are those of the best strategies found.
    pub proved: bool,
}

/// A mean, and whether it is proved to be the least.
type Value = Option<(f64, bool)>;

/// The position after some moves, in the widened game once no answer fits.
struct Stage {
    position: Position,
    secrets: Vec<u32>,
}

/// Judges each move of `position` against the best. In Wordle, once no answer fits the replies, the
/// secret is taken to be any other word that does.
///
/// Give it a time limit of some seconds, since the openings of large games cannot be proved.
///
/// ```
/// # use certes_core::Budget;
/// # use certes_guess::{Game, Position, review};
/// let game = Position::new(&Game::mastermind(2, 3)?).after("11", "0,0")?.after("23", "2,0")?;
/// let moves = review(&game, &Budget::new()).moves;
/// assert_eq!((moves[0].before, moves[0].after, moves[0].best.as_deref()), (9, 4, Some("12")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review(position: &Position, budget: &Budget) -> Review {
    let mut notes = Vec::from_iter(wording::broken_rule(position));
    let stages = stages(position, &mut notes, budget);
    let (count, last) = (position.moves.len(), &stages[position.moves.len()]);
    // From the end, so that the time which small positions do not need goes to the large ones.
    let share = |searches: usize| {
        budget
            .time_left()
            .into_iter()
            .fold(budget.clone(), |budget, left| budget.time_limit(left / searches as u32))
    };
    let mut later = if last.is_won() {
        Some((0.0, true))
    } else {
        last.best(&share(2 * count + 1)).and_then(|(_, value)| value)
    };
    let mut moves = Vec::new();
    for (index, (guess, reply)) in
        position.moves().collect::<Vec<_>>().into_iter().enumerate().rev()
    {
        let (stage, next) = (&stages[index], &stages[index + 1]);
        let (mut best, mut played) = (None, None);
        if let Ok(made) = stage.position.game.find(&guess)
            && !stage.is_won()
        {
            best = stage.best(&share(3 * index + 3));
            if let Some((rival, value @ (None | Some((_, false))))) = &mut best {
                // So that the two guesses are judged alike.
                *value = lower(*value, stage.value_of(*rival, &share(3 * index + 2)));
            }
            played = match best {
                Some((rival, value)) if rival == made => value,
                _ => stage.value_of(made, &share(3 * index + 1)),
            };
            best = match (best, played) {
                (Some((_, value)), Some((mean, _)))
                    if value.is_none_or(|(least, _)| mean <= least) =>
                {
                    Some((made, Some((mean, value.is_some_and(|(_, proved)| proved)))))
                }
                _ => best,
            };
        }
        let value = best.and_then(|(_, value)| value);
        moves.push(ReviewedMove {
            guess,
            reply,
            before: stage.secrets.len(),
            after: next.secrets.len(),
            best: best.map(|(guess, _)| stage.position.game.name(guess)),
            best_mean: value.map(|(mean, _)| mean),
            mean: played.map(|(mean, _)| mean),
            cost: played.zip(value).map(|(played, value)| played.0 - value.0),
            luck: played.zip(later).map(|(played, later)| played.0 - 1.0 - later.0),
            proved: stage.is_won()
                || [value, played.or(value.filter(|_| !stage.allows_next(next))), later]
                    .iter()
                    .all(|value| matches!(value, Some((_, true)))),
        });
        later = if stage.is_won() { Some((0.0, true)) } else { value };
    }
    moves.reverse();
    let outcome = match (last.secrets.is_empty(), moves.iter().all(|made| made.proved)) {
        (true, _) => Outcome::Contradiction,
        (false, true) => Outcome::Solved,
        (false, false) => Outcome::Unfinished,
    };
    Review { outcome, game: position.game.to_string(), won: last.is_won(), moves, notes }
}

/// The best value found for a position. That it is proved for one guess does not prove it the least.
fn lower(one: Value, other: Value) -> Value {
    one.into_iter().chain(other).map(|(mean, _)| mean).reduce(f64::min).map(|mean| (mean, false))
}

fn stages(position: &Position, notes: &mut Vec<String>, budget: &Budget) -> Vec<Stage> {
    let (mut whole, mut secrets) = (position.clone(), position.game.remaining(&[]));
    let mut stages = Vec::new();
    for count in 0..=position.moves.len() {
        secrets.retain(|&secret| {
            whole.game.fits(&whole.moves[count.saturating_sub(1)..count], secret)
        });
        let is_first_dead_end = secrets.is_empty()
            && stages.last().is_some_and(|stage: &Stage| !stage.secrets.is_empty());
        if let Some(wider) = is_first_dead_end.then(|| position.widened(budget)).flatten() {
            notes.push(format!("after move {count} {}", wording::widened(&wider)));
            (secrets, whole) = (wider.game.remaining(&wider.moves[..count]), wider);
        }
        stages.push(Stage { position: whole.earlier(count), secrets: secrets.clone() });
    }
    stages
}

impl Stage {
    fn is_won(&self) -> bool {
        self.position.moves.iter().any(|made| self.secrets == [made.guess])
    }

    /// Whether the rules allow the move that leads to `next`.
    fn allows_next(&self, next: &Self) -> bool {
        let (Position { game, moves, .. }, later) = (&self.position, &next.position);
        game.find(&later.game.name(later.moves[moves.len()].guess))
            .is_ok_and(|guess| game.allows(moves, guess))
    }

    fn mean(&self, total: u64) -> f64 {
        total as f64 / self.position.game.weight(&self.secrets) as f64
    }

    fn best(&self, budget: &Budget) -> Option<(u32, Value)> {
        (!self.secrets.is_empty() && budget.check().is_ok()).then_some(())?;
        let found = search(&self.position, &self.secrets, None, 1, budget);
        Some((found.choices[0].guess, found.attained.map(|total| (self.mean(total), found.proved))))
    }

    fn value_of(&self, guess: u32, budget: &Budget) -> Value {
        let Position { game, moves, .. } = &self.position;
        (!self.secrets.is_empty() && game.allows(moves, guess) && budget.check().is_ok())
            .then_some(())?;
        let (rules, made) = (FastRules::new(game), moves.iter().map(|made| made.guess).collect());
        let proof = Proof::new(
            &rules,
            Task { made, secrets: self.secrets.clone(), first: Some(guess), ..Task::new(&rules) },
            budget,
        );
        // A proof that is stopped still has its best strategy.
        let _ = proof.run(budget);
        let verdict = proof.verdict();
        let total = verdict.best?.total(game.weights());
        Some((self.mean(total), total == verdict.floor))
    }
}

impl Review {
    /// How the game went as a whole.
    pub fn summary(&self) -> Vec<String> {
        if self.outcome == Outcome::Contradiction {
            return vec![
                "No secret fits these replies; `guess next` says which may be mistyped.".to_owned(),
            ];
        }
        let guesses = plural(self.moves.len(), "guess");
        let mut sentences = vec![if self.won {
            format!("Won in {guesses}.")
        } else {
            format!("Not yet won after {guesses}.")
        }];
        let sum = |figure: fn(&ReviewedMove) -> Option<f64>| {
            self.moves.iter().map(figure).sum::<Option<f64>>()
        };
        let par = self.moves.first().and_then(|first| first.best_mean);
        if let (Some(par), Some(cost), Some(luck)) =
            (par, sum(|made| made.cost), sum(|made| made.luck))
        {
            let fortune = if luck < 0.0 { "bad luck cost" } else { "luck saved" };
            sentences[0] += &format!(
                " Best play takes {par:.2} on average; the choices cost {cost:.2}, and {fortune} {:.2}.",
                luck.abs()
            );
        }
        if self.outcome == Outcome::Unfinished {
            sentences.push("A figure marked ~ is not proved: it is that of the best strategy found in the time.".to_owned());
        }
        sentences
    }
}
