//! What a board proves, and how likely the rest is.

use certes_core::text::{check_chance, plural};
use certes_core::{Budget, Error, Outcome, Result};
use certes_count::Goal;
use schemars::JsonSchema;
use serde::Serialize;

use crate::best::{Advice, Counted, Effort, advise};
use crate::board::{Board, Cell};
use crate::conflict::Conflict;
use crate::probabilities::Probabilities;
use crate::reduced::Reduced;

/// The most hidden cells for which fractions are given. Each may have thousands of digits.
pub(crate) const MAX_EXACT_CELLS: usize = 20_000;

/// What [`solve`] assumes and finds. By default it trusts flags and gives everything but fractions.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    ignore_flags: bool,
    certain_only: bool,
    exact: bool,
    density: Option<f64>,
    best: Option<Effort>,
}

impl SolveOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Treats flags as hidden cells, so that they are judged like any other.
    #[must_use]
    pub fn ignore_flags(mut self, ignore: bool) -> Self {
        self.ignore_flags = ignore;
        self
    }

    /// Leaves out the number of layouts and the probabilities.
    #[must_use]
    pub fn certain_only(mut self, only: bool) -> Self {
        self.certain_only = only;
        self
    }

    /// Gives each probability as a fraction too. That needs a total.
    #[must_use]
    pub fn exact(mut self, exact: bool) -> Self {
        self.exact = exact;
        self
    }

    /// For a board with no total, assumes that each cell was given a mine with this chance.
    #[must_use]
    pub fn density(mut self, density: f64) -> Self {
        self.density = Some(density);
        self
    }

    /// Also finds the move most likely to win the game, thinking this hard about a guess.
    #[must_use]
    pub fn best(mut self, effort: Effort) -> Self {
        self.best = Some(effort);
        self
    }

    fn goal(&self, board: &Board, hidden: usize) -> Result<Goal> {
        self.density.map(check_chance).transpose()?;
        match board.total() {
            _ if self.certain_only => Ok(Goal::Certainties),
            None if self.exact => {
                Err(Error::invalid("exact probabilities need the number of mines"))
            }
            None => Ok(self.density.map_or(Goal::Certainties, Goal::Density)),
            Some(_) if !self.exact => Ok(Goal::Counts),
            Some(_) if hidden <= MAX_EXACT_CELLS => Ok(Goal::Fractions),
            Some(_) => Err(Error::limit(format!(
                "exact probabilities are given for at most {MAX_EXACT_CELLS} hidden cells"
            ))),
        }
    }
}

/// What a cell is proved to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It holds no mine.
    Safe,
    /// It holds a mine.
    Mine,
}

/// Everything that [`solve`] found. When it is unfinished, what is here is still right.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// `solved`, `contradiction` or `unfinished`.
    pub outcome: Outcome,
    /// The hidden cells that are proved safe, in reading order.
    pub safe: Vec<Cell>,
    /// The hidden cells that are proved to be mines, in reading order. Trusted flags are not listed.
    pub mines: Vec<Cell>,
    /// The number of ways to place the mines, in decimal. It needs a total.
    #[schemars(extend("format" = "integer"))]
    pub layouts: Option<String>,
    /// The chance of a mine in each cell. It needs a total or a density.
    pub probability: Option<Probabilities>,
    /// What the probabilities assume.
    pub prior: Option<String>,
    /// The cell to open next, if that was asked for and a safe cell is still hidden.
    pub best: Option<Cell>,
    /// Why that cell was chosen, and the runners-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<Advice>,
    /// For a screenshot, the position as it was read, as a `WxHxM` board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// For a screenshot, the cells that could not be read with confidence. No certainty rests on them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubtful: Option<Vec<Cell>>,
    /// Where the input could be read in two ways: how it was read, and how to settle that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Why no layout fits, on a contradiction.
    #[serde(flatten)]
    pub conflict: Option<Conflict>,
}

impl Analysis {
    /// What `cell` is proved to be, if it is in [`safe`](Self::safe) or [`mines`](Self::mines).
    pub fn verdict(&self, cell: Cell) -> Option<Verdict> {
        let is_in = |cells: &[Cell], verdict| cells.binary_search(&cell).ok().map(|_| verdict);
        is_in(&self.safe, Verdict::Safe).or_else(|| is_in(&self.mines, Verdict::Mine))
    }
}

/// Finds every certain cell of `board`, the number of layouts, and each cell's probability.
///
/// # Errors
///
/// If the density is out of range, or fractions are asked for with no total or for more than
/// 20,000 hidden cells.
pub fn solve(board: &Board, options: &SolveOptions, budget: &Budget) -> Result<Analysis> {
    let reduced = Reduced::new(board, !options.ignore_flags);
    let goal = options.goal(board, reduced.hidden)?;
    let solution = certes_count::solve(&reduced.problem, goal, budget);
    let clashes = solution.outcome == Outcome::Contradiction;
    let [safe, mines] = match clashes {
        true => Default::default(),
        false => reduced.certain_cells(board, &solution.values),
    };
    let prior = solution.probability.as_ref().map(|_| match goal {
        Goal::Density(density) => format!("each cell was given a mine with probability {density}"),
        _ => "every layout is equally likely".to_owned(),
    });
    let mut analysis = Analysis {
        outcome: solution.outcome,
        safe,
        mines,
        layouts: if clashes { Some("0".to_owned()) } else { solution.count },
        probability: solution
            .probability
            .map(|chances| Probabilities::new(board, &reduced, chances, solution.fractions)),
        prior,
        best: None,
        advice: None,
        board: None,
        doubtful: None,
        notes: Vec::new(),
        conflict: clashes.then(|| Conflict::find(board, !options.ignore_flags, budget)),
    };
    if let Some(effort) = options.best.filter(|_| !clashes) {
        let trust_flags = !options.ignore_flags;
        let Analysis { safe, mines, probability, .. } = &analysis;
        let counted = Counted { safe, mines, chances: probability.as_ref() };
        analysis.advice = advise(board, &counted, trust_flags, options.density, effort, budget);
        analysis.best = analysis.advice.as_ref().map(|advice| advice.choice.cell);
        if analysis.safe.is_empty() && budget.check().is_err() {
            analysis.outcome = Outcome::Unfinished;
        }
    }
    Ok(analysis)
}

impl Analysis {
    /// The findings in a sentence or two.
    pub fn summary(&self) -> String {
        if let Some(conflict) = &self.conflict {
            return conflict.advice();
        }
        let mut summary = match (self.safe.len(), self.mines.len()) {
            (0, 0) if self.outcome == Outcome::Solved => "No hidden cell is certain.".to_owned(),
            (safe, mines) => {
                format!("Proved: {} and {}.", plural(safe, "safe cell"), plural(mines, "mine"))
            }
        };
        if self.outcome == Outcome::Unfinished {
            summary += match self.probability {
                Some(_) if self.layouts.is_some() && self.best.is_some() => {
                    " The search for the best move did not finish."
                }
                Some(_) => " The exact count did not finish.",
                None => " The work did not finish, so more may be certain.",
            };
        }
        summary
    }
}
