//! Several boards at once, as in Dordle and Quordle: each has a secret, and all answer every guess.

use certes_core::text::{list, plural};
use certes_core::{Budget, Error, Outcome, Result};
use certes_game::{MAX_TURNS, Move, advise_boards};
use schemars::JsonSchema;
use serde::Serialize;

use crate::fast::FastRules;
use crate::game::{Mode, Scoring};
use crate::next::{NextOptions, next, wording};
use crate::position::Position;

/// As many as the largest of these puzzles has.
const MAX_BOARDS: usize = 64;
/// The guesses that advice names, and the candidates that it lists for a board.
const MAX_GUESSES: usize = 5;
const MAX_CANDIDATES: usize = 100;

/// A game on several boards, and the moves so far.
///
/// ```
/// # use certes_core::Budget;
/// # use certes_guess::{Boards, Game, Position, next_on_boards};
/// let game = Game::wordle(&["bat", "cat", "cot", "dog"], &["bat"])?;
/// let boards = Boards::new(&Position::new(&game), 2)?.after_move("cat=BGG/GBG")?;
/// let advice = next_on_boards(&boards, &Budget::new());
/// assert_eq!((advice.best.as_deref(), advice.at_most), (Some("bat"), Some(2.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Boards {
    /// The game with every word that has been played, and no moves.
    start: Position,
    /// By board, up to the one that solves it.
    moves: Vec<Vec<Move>>,
}

/// What remains on each board, and what to guess.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BoardsAdvice {
    /// `solved` if the guess is proved best, `unfinished` if it is only the best found, and
    /// `contradiction` if no secret fits some board.
    pub outcome: Outcome,
    /// The game, in words.
    pub game: String,
    /// The boards, in the order given.
    pub boards: Vec<Board>,
    /// Whether every secret has been guessed.
    pub won: bool,
    /// The guess to make; absent once the game is won, and after a contradiction.
    pub best: Option<String>,
    /// Other good guesses.
    pub alternatives: Vec<String>,
    /// Whether no guess finishes all the boards sooner on average.
    pub proved: bool,
    /// No play takes fewer further guesses than this on average.
    pub at_least: Option<f64>,
    /// Some play that begins with `best` takes no more than this on average.
    pub at_most: Option<f64>,
    /// What is assumed, and anything odd about the position.
    pub notes: Vec<String>,
}

/// One of several boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Board {
    /// How many secrets fit its replies.
    pub remaining: usize,
    /// The first 100 of them, the likeliest first.
    pub candidates: Vec<String>,
    /// Whether its secret has been guessed.
    pub won: bool,
}

impl Boards {
    /// `count` boards, each at `position`.
    ///
    /// # Errors
    ///
    /// Without a board or with more than 64, and in a game that restricts its guesses.
    pub fn new(position: &Position, count: usize) -> Result<Self> {
        if !(1..=MAX_BOARDS).contains(&count) {
            return Err(Error::limit(format!("there may be from 1 to {MAX_BOARDS} boards")));
        }
        if position.game.mode() != Mode::Free {
            return Err(Error::invalid("on several boards any guess may be made")
                .help("leave out hard mode and consistent guesses"));
        }
        Ok(Self { start: position.earlier(0), moves: vec![position.moves.clone(); count] })
    }

    /// As many boards as `first_move` has replies, before that move.
    pub fn for_move(position: &Position, first_move: &str) -> Result<Self> {
        Self::new(position, split(position, first_move)?.1.len())
    }

    /// The boards after `GUESS=REPLY/REPLY...`. Solved boards are all left out, or each given as `-`.
    pub fn after_move(&self, text: &str) -> Result<Self> {
        let (guess, mut replies) = split(&self.start, text)?;
        let is_open = |board: usize| !self.is_won(board);
        let open: Vec<usize> = (0..self.moves.len()).filter(|&board| is_open(board)).collect();
        if replies.len() == self.moves.len() {
            let mut solved = (0..replies.len()).filter(|&board| !is_open(board));
            if let Some(board) = solved.find(|&board| !matches!(replies[board].trim(), "" | "-")) {
                return Err(Error::invalid(format!(
                    "board {} was solved before `{guess}`",
                    board + 1
                ))
                .help("write - for its reply"));
            }
            replies = open.iter().map(|&board| replies[board]).collect();
        }
        if replies.len() != open.len() || open.is_empty() {
            let (found, open) =
                (plural(replies.len(), "reply"), plural(open.len(), "unsolved board"));
            return Err(Error::invalid(format!("`{text}` has {found} for {open}"))
                .help("put / between the boards' replies"));
        }
        let mut boards = self.clone();
        for (board, reply) in open.into_iter().zip(replies) {
            if boards.moves[board].len() >= MAX_TURNS as usize {
                return Err(Error::limit(format!("a game may have at most {MAX_TURNS} moves")));
            }
            let played = boards.start.after(guess, reply)?;
            boards.moves[board].push(played.moves[0]);
            boards.start = played.earlier(0);
        }
        Ok(boards)
    }

    fn is_won(&self, board: usize) -> bool {
        self.moves[board]
            .last()
            .is_some_and(|made| made.reply == self.start.game.reply(made.guess, made.guess))
    }

    fn position(&self, board: usize) -> Position {
        let mut position = self.start.clone();
        position.moves.clone_from(&self.moves[board]);
        position
    }
}

/// The guess and the replies. Rows of marks may also have commas or spaces between them.
fn split<'a>(position: &Position, text: &'a str) -> Result<(&'a str, Vec<&'a str>)> {
    let halves = text.rsplit_once('=').or_else(|| text.trim().split_once(char::is_whitespace));
    let (guess, replies) = halves
        .ok_or_else(|| Error::invalid(format!("expected GUESS=REPLY/REPLY, found `{text}`")))?;
    let is_one =
        || position.game.scoring() == Scoring::Counts || position.game.find_reply(replies).is_ok();
    Ok((
        guess,
        if replies.contains('/') || is_one() {
            replies.split('/').collect()
        } else {
            replies.split([',', ' ']).filter(|reply| !reply.is_empty()).collect()
        },
    ))
}

/// Finds the guess that finishes all the boards in the fewest guesses on average, their secrets being
/// independent. In Wordle, if no answer fits a board, every secret may be any allowed word.
///
/// Only the ends of games can be proved. Before that, the advice brackets the mean of the best play.
pub fn next_on_boards(boards: &Boards, budget: &Budget) -> BoardsAdvice {
    let mut notes = vec![
        "the secrets are taken to be independent, so two boards may have the same one".to_owned(),
    ];
    let mut positions: Vec<Position> =
        (0..boards.moves.len()).map(|board| boards.position(board)).collect();
    let mut secrets = remaining(&positions);
    if let Some(board) = secrets.iter().position(Vec::is_empty)
        && let Some(wider) = positions[board].widened(budget)
    {
        notes.push(format!("on board {} {}", board + 1, wording::widened(&wider)));
        positions = positions.iter().map(|position| position.in_game(&wider.game)).collect();
        secrets = remaining(&positions);
    }
    let game = &positions[0].game;
    let board = |(board, secrets): (usize, &Vec<u32>)| Board {
        remaining: secrets.len(),
        candidates: secrets.iter().take(MAX_CANDIDATES).map(|&secret| game.name(secret)).collect(),
        won: boards.is_won(board) && !secrets.is_empty(),
    };
    let shown: Vec<Board> = secrets.iter().enumerate().map(board).collect();
    let won = shown.iter().all(|board| board.won);
    let mut advice = BoardsAdvice {
        outcome: Outcome::Solved,
        game: format!("{game}, on {}", plural(shown.len(), "board")),
        won,
        best: None,
        alternatives: Vec::new(),
        proved: won,
        at_least: None,
        at_most: None,
        boards: shown,
        notes,
    };
    if let Some(board) = secrets.iter().position(Vec::is_empty) {
        let causes = next(&positions[board], &NextOptions::new(), budget)
            .map(|advice| advice.verdict())
            .unwrap_or_default();
        advice
            .notes
            .extend(causes.iter().take(2).map(|cause| format!("board {}: {cause}", board + 1)));
        advice.outcome = Outcome::Contradiction;
    } else if !won {
        let open: Vec<Vec<u32>> = secrets
            .into_iter()
            .zip(&advice.boards)
            .filter(|(_, board)| !board.won)
            .map(|(secrets, _)| secrets)
            .collect();
        let found = advise_boards(&FastRules::new(game), &open, MAX_GUESSES, budget);
        let mut names = found.guesses.iter().map(|&guess| game.name(guess));
        (advice.best, advice.alternatives) = (names.next(), names.collect());
        (advice.proved, advice.at_least, advice.at_most) =
            (found.proved, Some(found.at_least), found.at_most);
        advice.outcome = if found.proved { Outcome::Solved } else { Outcome::Unfinished };
    }
    advice
}

/// The secrets that fit each position. All have the same first guess, whose replies are found once.
fn remaining(positions: &[Position]) -> Vec<Vec<u32>> {
    let Position { game, moves, .. } = &positions[0];
    let secrets = 0..game.secret_count() as u32;
    let replies: Vec<Option<u32>> = secrets
        .clone()
        .map(|secret| moves.first().map(|made| game.reply(made.guess, secret)))
        .collect();
    let fitting = |Position { moves, .. }: &Position| {
        let first = moves.first().map(|made| made.reply);
        secrets
            .clone()
            .filter(|&secret| replies[secret as usize] == first && game.fits(moves, secret))
            .collect()
    };
    positions.iter().map(fitting).collect()
}

impl BoardsAdvice {
    /// A sentence for each board.
    pub fn standing(&self) -> Vec<String> {
        let sentence = |(number, board): (usize, &Board)| match board.remaining {
            0 => format!("Board {number}: no secret fits."),
            _ if board.won => format!("Board {number}: solved, {}.", board.candidates[0]),
            1..=MAX_GUESSES => format!("Board {number}: {}.", list(&board.candidates, "or")),
            count => format!("Board {number}: {} still possible.", plural(count, "secret")),
        };
        (1..).zip(&self.boards).map(sentence).collect()
    }

    /// What to guess, and how sure that is. Empty if there is nothing to guess.
    pub fn verdict(&self) -> Vec<String> {
        let Some(best) = &self.best else { return Vec::new() };
        match self.at_least.zip(self.at_most) {
            Some((least, most)) if self.proved && least == most => {
                vec![format!("Guess {best}: proved best, with {most:.3} guesses to go on average.")]
            }
            bounds => {
                let grounds =
                    if self.proved { "proved best" } else { "the best found, not proved" };
                [format!("Guess {best}: {grounds}.")]
                    .into_iter()
                    .chain(bounds.map(|(least, most)| wording::bracket(least, most)))
                    .collect()
            }
        }
    }
}
