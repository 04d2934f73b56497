//! Games: fields, playing one by hand, self-play, and fields that need no guess.
//!
//! Each game of a series has a field that depends only on the seed and the game's number, and the
//! player's choices depend only on what it has seen. Results are added up in order of number, so a
//! series that is stopped early reports the first so many games, with no bias towards short ones.

mod field;
mod game;
mod generate;

use certes_core::parallel::for_each_in_order;
use certes_core::{Budget, Error, Outcome, Progress, Result, Stopped};
use schemars::JsonSchema;
use serde::Serialize;

use self::field::SplitMix64;
pub use self::field::{Field, Start};
pub use self::game::{Game, GameState};
pub use self::generate::{GenerateOptions, Generated, generate};
use crate::best::{Advice, Book, Effort, Move, Player};
use crate::board::Cell;
use crate::size::Size;

/// The most games in one series: enough for a win rate to 0.01%.
const MAX_GAMES: u64 = 100_000_000;

/// The most games that a thread takes at a time: about a tenth of a second of expert games.
const BATCH: u64 = 32;

/// The normal distribution has 95% of its weight within this many standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;

/// What [`play`] plays.
#[derive(Clone, Debug)]
pub struct PlayOptions {
    start: Start,
    games: u64,
    seed: u64,
    effort: Effort,
}

impl PlayOptions {
    /// A thousand classic games from seed 0, at [`Effort::Quick`].
    pub fn new() -> Self {
        Self { start: Start::Corner, games: 1000, seed: 0, effort: Effort::Quick }
    }

    /// The rule for the first click.
    #[must_use]
    pub fn start(mut self, start: Start) -> Self {
        self.start = start;
        self
    }

    /// How many games to play.
    #[must_use]
    pub fn games(mut self, games: u64) -> Self {
        self.games = games;
        self
    }

    /// Chooses the fields. A seed gives the same fields in every release.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// How long to think about each guess.
    #[must_use]
    pub fn effort(mut self, effort: Effort) -> Self {
        self.effort = effort;
        self
    }
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// The result of self-play.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Score {
    /// `solved`, or `unfinished` if the budget ran out before the last game.
    pub outcome: Outcome,
    /// The shape of the games.
    pub size: Size,
    /// The rule for the first click.
    pub start: Start,
    /// How many games were played to the end.
    pub games: u64,
    /// How many of them were won.
    pub wins: u64,
    /// `wins / games`, unless no game was finished.
    pub win_rate: Option<f64>,
    /// The 95% Wilson confidence interval of the win rate.
    pub interval: [f64; 2],
    /// How many guesses those games took in all, first clicks not counted.
    pub guesses: u64,
    /// For a given field, the course of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<Replay>,
}

/// The course of one game.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Replay {
    /// The first click.
    pub first: Cell,
    /// Each guess, with its reason. If the game was lost, the last was a mine.
    pub guesses: Vec<Advice>,
    /// What the player saw at the end, as a `WxHxM` board.
    pub board: String,
}

/// Plays seeded games, each move chosen as [`SolveOptions::best`](crate::SolveOptions::best)
/// chooses it, from what a player would see.
///
/// ```
/// use certes_core::Budget;
/// use certes_mines::{PlayOptions, Size, play};
///
/// let score = play(Size::BEGINNER, &PlayOptions::new().games(200), &Budget::new())?;
/// assert!(score.wins > 160);
/// # Ok::<(), certes_core::Error>(())
/// ```
///
/// # Errors
///
/// If the number of games is 0 or over 100 million, or an opening would leave no room for the
/// mines.
pub fn play(size: Size, options: &PlayOptions, budget: &Budget) -> Result<Score> {
    let &PlayOptions { start, games, seed, effort } = options;
    start.check(size)?;
    if games == 0 {
        return Err(Error::invalid("a series needs at least one game"));
    }
    if games > MAX_GAMES {
        return Err(Error::limit(format!("a series may have at most {MAX_GAMES} games")));
    }
    let (first, book) = (start.first_click(size), Book::default());
    let play_game = |game| {
        let field = Field::random(size, start, first, &mut SplitMix64::new(seed, game));
        play_out(&field, first, Player::new(size, effort).sharing(&book), budget, |_, _| ())
    };
    let threads = budget.thread_count().min(budget.memory() / Player::memory(size, effort)).max(1);
    let batch = (games / (8 * threads as u64)).clamp(1, BATCH);
    let batches: Vec<u64> = (0..games).step_by(batch as usize).collect();
    let range = |&from: &u64| from..games.min(from + batch);
    let mut tally = Tally::default();
    let finished = for_each_in_order(
        &batches,
        threads,
        |from| {
            range(from).map_while(|game| play_game(game).ok()).fold(Tally::default(), Tally::add)
        },
        |from, played| {
            tally = tally.add(played);
            budget.report(|| Progress::new(format!("{} won", tally.wins), tally.games, games));
            if tally.games == range(from).end { Ok(()) } else { Err(Stopped) }
        },
    );
    Ok(tally.score(finished, size, start))
}

/// Plays one given field, and tells the course of the game. Of `options`, only the start and the
/// effort count.
///
/// The promise about the first click is kept without moving a mine: if the usual cell is not safe,
/// or not a zero for [`Start::Opening`], the nearest that is takes its place.
pub fn play_field(field: &Field, options: &PlayOptions, budget: &Budget) -> Score {
    let (size, start) = (field.size(), options.start);
    let usual = start.first_click(size);
    let rank = |&cell: &Cell| {
        let broken = field.number(cell).map(|number| start == Start::Opening && number > 0);
        (
            broken.map_or(2, u8::from),
            cell.row.abs_diff(usual.row) + cell.column.abs_diff(usual.column),
        )
    };
    let cells = (0..size.width() * size.height()).map(|index| field.solution().cell(index));
    let first = cells.min_by_key(rank).unwrap_or(usual);
    let (mut game, mut guesses) = (Game::on(field.clone()), Vec::new());
    let watch = |cell, advice| {
        game.reveal(cell).expect("the player clicks only on the board");
        guesses.extend(advice);
    };
    let tally =
        play_out(field, first, Player::new(size, options.effort).explaining(), budget, watch);
    let replay = Some(Replay { first, guesses, board: game.view().to_string() });
    Score { replay, ..tally.unwrap_or_default().score(tally.map(drop), size, start) }
}

/// Plays one game. The player never holds the field: it is told the number of each cell it opens.
fn play_out(
    field: &Field,
    first: Cell,
    mut player: Player<'_>,
    budget: &Budget,
    mut watch: impl FnMut(Cell, Option<Advice>),
) -> std::result::Result<Tally, Stopped> {
    budget.check()?;
    let mut tally = Tally { games: 1, wins: 0, guesses: 0 };
    let mut cell = first;
    watch(cell, None);
    while let Some(number) = field.number(cell) {
        player.see(cell, number);
        match player.next_move(budget)? {
            None => return Ok(Tally { wins: 1, ..tally }),
            Some(Move::Safe(safe)) => {
                cell = safe;
                watch(cell, None);
            }
            Some(Move::Guess(advice)) => {
                cell = advice.choice.cell;
                tally.guesses += 1;
                watch(cell, Some(*advice));
            }
        }
    }
    Ok(tally)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    games: u64,
    wins: u64,
    guesses: u64,
}

impl Tally {
    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            guesses: self.guesses + other.guesses,
        }
    }

    fn score(self, finished: std::result::Result<(), Stopped>, size: Size, start: Start) -> Score {
        let Self { games, wins, guesses } = self;
        Score {
            outcome: if finished.is_ok() { Outcome::Solved } else { Outcome::Unfinished },
            size,
            start,
            games,
            wins,
            win_rate: (games > 0).then(|| wins as f64 / games as f64),
            interval: self.interval(),
            guesses,
            replay: None,
        }
    }

    /// Wilson's interval, which unlike the usual one stays honest near 0% and 100%.
    fn interval(self) -> [f64; 2] {
        let (games, wins, z2) = (self.games as f64, self.wins as f64, Z_95 * Z_95);
        let spread = Z_95 * (wins * (games - wins) / games.max(1.0) + z2 / 4.0).sqrt();
        [-spread, spread].map(|side| ((wins + z2 / 2.0 + side) / (games + z2)).clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_book_changes_no_move() {
        let (size, start, book) = (Size::INTERMEDIATE, Start::Corner, Book::default());
        let first = start.first_click(size);
        for game in 0..300 {
            let field = Field::random(size, start, first, &mut SplitMix64::new(1, game));
            let player = || Player::new(size, Effort::Quick);
            let [alone, sharing] = [player(), player().sharing(&book)].map(|player| {
                let mut moves = Vec::new();
                let watch = |cell, advice| moves.push((cell, advice));
                play_out(&field, first, player, &Budget::new(), watch).unwrap();
                moves
            });
            assert_eq!(alone, sharing);
        }
    }
}
