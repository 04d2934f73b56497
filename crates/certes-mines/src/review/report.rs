//! A reviewed game, as plain data.

use certes_core::Outcome;
use certes_core::text::plural;
use schemars::JsonSchema;
use serde::Serialize;

use crate::best::percentage;
use crate::board::Cell;
use crate::explain::Step;
use crate::play::GameState;
use crate::size::Size;

/// What [`review`](crate::review) found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Review {
    /// `solved`, or `unfinished` if some moves are missing or could not be judged.
    pub outcome: Outcome,
    /// The findings in a few sentences.
    pub summary: String,
    /// The file's format: `avf`, `rmv`, `evf`, `mvf` or `rawvf`.
    pub format: String,
    /// The columns, rows and mines.
    pub size: Size,
    /// The mines, in reading order.
    pub field: Vec<Cell>,
    /// How the game stood after its last move.
    pub result: GameState,
    /// The time from the first move to the last.
    pub seconds: f64,
    /// For a lost game: whether a cell was proved safe when the mine was opened.
    pub avoidable: Option<bool>,
    /// Every cell that the player chose to open, in order.
    pub moves: Vec<ReviewedMove>,
    /// What the player saw at the end, as a `WxHxM` board.
    pub board: String,
    /// What the risks assume.
    pub prior: String,
    /// Where the file and the playing of it disagree.
    pub notes: Vec<String>,
}

/// One cell that was opened.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Where it is.
    pub cell: Cell,
    /// The seconds since the first move.
    pub time: f64,
    /// Whether a chord opened it. All the cells of a chord are judged by the position before it.
    pub chord: bool,
    /// What the numbers in view proved. Flags count for nothing.
    pub verdict: Judgement,
    /// Its chance of being a mine: 0 or 1 only if that is proved. Null if it could not be counted.
    pub risk: Option<f64>,
    /// Whether it was a mine.
    pub mine: bool,
    /// For a guess, the best move. After a needless one, that is the safe cell that is easiest to prove.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Cell>,
    /// The chance of a mine in the best move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_risk: Option<f64>,
    /// Why that move is best, or why it is safe.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The proof of the safe cell that was missed, from the numbers alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// For a guess, the position before it, as a `WxHxM` board without flags.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
}

/// What kind of move a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Judgement {
    /// The cell was proved safe.
    Safe,
    /// Nothing was open yet. Its risk leaves aside that most games protect the first click.
    First,
    /// No cell was proved safe.
    ForcedGuess,
    /// Another cell was proved safe, and this one was not.
    NeedlessGuess,
    /// The position was too tangled to tell.
    Unknown,
}

impl Review {
    pub(super) fn summarise(&self) -> String {
        let count = |verdict| self.moves.iter().filter(|it| it.verdict == verdict).count();
        let guesses = |verdict, kind| {
            format!(
                "{} {kind} {}",
                count(verdict),
                if count(verdict) == 1 { "guess" } else { "guesses" }
            )
        };
        let ending = match self.result {
            GameState::Won => "Won",
            GameState::Lost => "Lost",
            GameState::Playing => "Left unfinished",
        };
        let mut summary = format!(
            "{ending} after {:.2} s. {} proved safe, {} and {}.",
            self.seconds,
            plural(count(Judgement::Safe), "move"),
            guesses(Judgement::ForcedGuess, "forced"),
            guesses(Judgement::NeedlessGuess, "needless"),
        );
        if let Some(last) = self.moves.last().filter(|last| last.mine) {
            summary += &last.loss();
        }
        if self.outcome == Outcome::Unfinished {
            summary += " Not every move was judged.";
        }
        summary
    }
}

impl ReviewedMove {
    fn loss(&self) -> String {
        let Self { cell, risk, .. } = *self;
        let was = match risk {
            Some(1.0) => format!("{cell} was proved to be a mine"),
            Some(risk) => format!("{cell} had a risk of {}", percentage(risk)),
            None => format!("{cell} was not proved safe"),
        };
        match (self.verdict, self.best.zip(self.best_risk)) {
            (Judgement::NeedlessGuess, Some((best, _))) => {
                format!(" The loss was avoidable: {was}, and {best} was proved safe.")
            }
            (Judgement::ForcedGuess, Some((best, risk))) if best != cell => {
                format!(
                    " A guess was forced. {was}; the best move, {best}, had a risk of {}.",
                    percentage(risk)
                )
            }
            (Judgement::ForcedGuess, _) => {
                format!(" The loss was bad luck: a guess was forced, and {was}.")
            }
            _ => String::new(),
        }
    }
}
