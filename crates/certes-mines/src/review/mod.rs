//! A recorded game, judged move by move.
//!
//! `formats` reads a file into `events`, `playback` turns those into opened cells, and each cell is
//! judged by the numbers that were in view. A cell that is proved safe stays so, and a position is
//! therefore solved only when the player leaves the cells that are proved already.

mod events;
mod formats;
mod playback;
mod report;

use certes_core::{Budget, Error, Outcome, Progress, Result};

use self::events::Log;
use self::playback::{Click, Playback};
pub use self::report::{Judgement, Review, ReviewedMove};
use crate::best::Effort;
use crate::board::{Board, Cell};
use crate::explain::easiest_safe_cell;
use crate::play::{Field, GameState};
use crate::solve::{SolveOptions, solve};

/// The positions and proofs in a report stop at this many cells of positions in all.
const MAX_SHOWN_CELLS: usize = 20_000_000;

/// A game as a clone of Minesweeper recorded it.
#[derive(Clone, Debug)]
pub struct Recording {
    format: &'static str,
    log: Log,
}

impl Recording {
    /// Reads an `.avf`, `.rmv`, `.evf`, `.mvf` or `.rawvf` file.
    ///
    /// # Errors
    ///
    /// If it is none of those, is damaged, or has over 64 MiB.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        formats::parse(bytes).map(|(format, log)| Self { format, log })
    }

    /// Where the mines were.
    pub fn field(&self) -> &Field {
        &self.log.field
    }
}

/// Judges each cell that the player of a recorded game opened. `effort` goes into the best move
/// wherever a guess was forced.
///
/// # Errors
///
/// If the recording opens no cell.
pub fn review(recording: &Recording, effort: Effort, budget: &Budget) -> Result<Review> {
    let Recording { format, log } = recording;
    let mut playback = Playback::new(log);
    let clicks: Vec<Click> = log.events.iter().filter_map(|event| playback.step(event)).collect();
    let first = clicks.first().ok_or_else(|| Error::invalid("the replay opens no cell"))?;
    let time =
        |click: &Click| click.milliseconds.saturating_sub(first.milliseconds) as f64 / 1000.0;
    let size = log.field.size();
    let safe = vec![false; size.width() * size.height()];
    let mut judge = Judge { field: &log.field, view: size.board(), safe, shown: 0, effort, budget };
    let (mut moves, mut outcome) = (Vec::new(), Outcome::Solved);
    for (done, click) in clicks.iter().enumerate() {
        budget.report(|| Progress::new("judging moves", done as u64, clicks.len() as u64));
        let judged = judge.click(click, done == 0, time(click))?;
        if budget.check().is_err() {
            outcome = Outcome::Unfinished;
            break;
        }
        moves.extend(judged);
    }
    if moves.iter().any(|it| it.risk.is_none()) {
        outcome = Outcome::Unfinished;
    }
    let fatal = moves.last().filter(|last| last.mine && last.verdict != Judgement::Unknown);
    let disagrees = log.says_won && playback.state != GameState::Won;
    let note = "the file says that the game was won, but its clicks do not win under the standard \
                rules, so the moves may not be those that were played";
    let mut review = Review {
        outcome,
        summary: String::new(),
        format: (*format).to_owned(),
        size,
        field: log.field.mines().collect(),
        result: playback.state,
        seconds: clicks.last().map_or(0.0, time),
        avoidable: fatal.map(|last| last.verdict == Judgement::NeedlessGuess),
        moves,
        board: playback.view.to_string(),
        prior: "every layout that fits the numbers in view is equally likely".to_owned(),
        notes: disagrees.then(|| note.to_owned()).into_iter().collect(),
    };
    review.summary = review.summarise();
    Ok(review)
}

struct Judge<'a> {
    field: &'a Field,
    /// The numbers in view, without flags.
    view: Board,
    /// The cells that are known to be proved safe.
    safe: Vec<bool>,
    /// The cells of the positions that the report holds so far.
    shown: usize,
    effort: Effort,
    budget: &'a Budget,
}

impl Judge<'_> {
    fn click(&mut self, click: &Click, is_first: bool, time: f64) -> Result<Vec<ReviewedMove>> {
        if !click.cells.iter().all(|&cell| self.is_safe(cell)) {
            let proved = solve(&self.view, &SolveOptions::new().certain_only(true), self.budget)?;
            proved.safe.iter().for_each(|&cell| self.safe[self.view.index(cell)] = true);
        }
        let mut moves = Vec::new();
        for &cell in &click.cells {
            let mut judged = ReviewedMove {
                cell,
                time,
                chord: click.is_chord,
                verdict: Judgement::Safe,
                risk: Some(0.0),
                mine: self.field.number(cell).is_none(),
                best: None,
                best_risk: None,
                reason: None,
                steps: Vec::new(),
                board: None,
            };
            match self.is_safe(cell) {
                true => {}
                false if is_first => {
                    let risk = self.field.size().mines() as f64 / self.safe.len() as f64;
                    (judged.verdict, judged.risk) = (Judgement::First, Some(risk));
                }
                false => self.guess(&mut judged)?,
            }
            moves.push(judged);
        }
        for &cell in &click.opened {
            self.view.put(cell, self.field.solution().squares()[self.view.index(cell)]);
        }
        Ok(moves)
    }

    fn is_safe(&self, cell: Cell) -> bool {
        self.safe[self.view.index(cell)]
    }

    /// Judges a cell that was not proved safe.
    fn guess(&mut self, judged: &mut ReviewedMove) -> Result<()> {
        let analysis = solve(&self.view, &SolveOptions::new().best(self.effort), self.budget)?;
        judged.risk = analysis.probability.as_ref().and_then(|chances| chances.get(judged.cell));
        // The chances come only after all the certainties.
        judged.verdict = match judged.risk {
            None => Judgement::Unknown,
            Some(_) if analysis.safe.is_empty() => Judgement::ForcedGuess,
            Some(_) => Judgement::NeedlessGuess,
        };
        if let Some(advice) = analysis.advice {
            (judged.best, judged.best_risk) = (Some(advice.choice.cell), Some(advice.choice.risk));
            judged.reason = Some(advice.reason);
        }
        self.shown = self.shown.saturating_add(self.safe.len());
        if self.shown > MAX_SHOWN_CELLS && !judged.mine {
            return Ok(());
        }
        judged.board = Some(self.view.to_string());
        if judged.verdict == Judgement::NeedlessGuess {
            judged.steps = easiest_safe_cell(&self.view, self.budget);
            if let Some(last) = judged.steps.last() {
                (judged.best, judged.reason) = (Some(last.cell), Some(last.sentence.clone()));
            }
        }
        Ok(())
    }
}
