//! Why each certain cell is certain.

use certes_core::text::{list, plural};
use certes_core::{Budget, Error, Outcome, Result};
use certes_count::{Argument, Nearest, Until};
use schemars::JsonSchema;
use serde::Serialize;

use crate::board::{Board, Cell, Square};
use crate::conflict::Conflict;
use crate::model::Model;
use crate::solve::Verdict;
use crate::wording::{cells, clue, clues};

/// What [`explain`] assumes and covers. By default it trusts flags and covers every certain cell.
#[derive(Clone, Debug, Default)]
pub struct ExplainOptions {
    ignore_flags: bool,
    cell: Option<Cell>,
    hint: bool,
}

impl ExplainOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Treats flags as hidden cells, so that they are explained like any other.
    #[must_use]
    pub fn ignore_flags(mut self, ignore: bool) -> Self {
        self.ignore_flags = ignore;
        self
    }

    /// Gives only the steps that this cell needs.
    #[must_use]
    pub fn cell(mut self, cell: Cell) -> Self {
        self.cell = Some(cell);
        self
    }

    /// Gives only the easiest next step, or with a [cell](Self::cell) the first step towards it.
    #[must_use]
    pub fn hint(mut self, hint: bool) -> Self {
        self.hint = hint;
        self
    }
}

/// One deduction. With the trusted flags, what it lists is enough to prove it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// The cell that it settles.
    pub cell: Cell,
    /// What that cell is.
    pub is: Verdict,
    /// The clues that it needs. Without any one of them it fails.
    pub clues: Vec<Cell>,
    /// The cells from earlier steps that it relies on.
    pub given: Vec<Cell>,
    /// Whether it needs the number of mines. If so, all the clues together would not do.
    pub uses_total: bool,
    /// The reasoning, to be read beside the board with the earlier steps marked.
    pub sentence: String,
}

/// A chain of deductions, the easiest first.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// `solved`, `contradiction`, `unfinished`, or `not_found` if the cell asked for is not certain.
    pub outcome: Outcome,
    /// The steps. Each relies only on earlier ones.
    pub steps: Vec<Step>,
    /// Why there are no steps, or not all of them; and any doubt about how the input was read.
    pub notes: Vec<String>,
    /// For a screenshot, the position as it was read, as a `WxHxM` board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// For a screenshot, the cells that could not be read with confidence. No step rests on them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubtful: Option<Vec<Cell>>,
    /// Why no layout fits, on a contradiction.
    #[serde(flatten)]
    pub conflict: Option<Conflict>,
}

/// Proves the certain cells of `board` one small step at a time.
///
/// # Errors
///
/// If the cell asked for is not a hidden cell of the board.
pub fn explain(board: &Board, options: &ExplainOptions, budget: &Budget) -> Result<Explanation> {
    let trust_flags = !options.ignore_flags;
    let model = Model::new(board, trust_flags);
    let until = match options.cell {
        Some(cell) => Until::Item(item_at(board, &model, cell)?),
        None if options.hint => Until::First,
        None => Until::All,
    };
    let narrator = Narrator { board, model: &model, placed: board.mines_shown(trust_flags) };
    let certes_count::Explanation { outcome, mut steps } =
        certes_count::explain(&model.problem, until, budget, |step| narrator.step(step));
    if options.hint {
        steps.truncate(1);
    }
    let conflict =
        (outcome == Outcome::Contradiction).then(|| Conflict::find(board, trust_flags, budget));
    let note = match (outcome, options.cell) {
        (Outcome::Solved, _) => steps.is_empty().then(|| "No hidden cell is certain.".to_owned()),
        (Outcome::NotFound, Some(cell)) => {
            Some(format!("{cell} is not certain: it is safe in some layouts and a mine in others."))
        }
        (Outcome::Unfinished, _) => {
            Some("The work did not finish, so there may be more steps.".to_owned())
        }
        _ => conflict.as_ref().map(Conflict::advice),
    };
    Ok(Explanation {
        outcome,
        steps,
        notes: note.into_iter().collect(),
        board: None,
        doubtful: None,
        conflict,
    })
}

/// The steps that prove the safe cell that is easiest to prove. None if there is no such cell.
pub(crate) fn easiest_safe_cell(board: &Board, budget: &Budget) -> Vec<Step> {
    let model = Model::new(board, true);
    let narrator = Narrator { board, model: &model, placed: board.mines_shown(true) };
    certes_count::explain(&model.problem, Until::FirstFalse, budget, |step| narrator.step(step))
        .steps
}

fn item_at(board: &Board, model: &Model, cell: Cell) -> Result<u32> {
    board.check_cell(cell)?;
    model.items.binary_search(&cell).map(|item| item as u32).map_err(|_| match board.get(cell) {
        Some(Square::Flag) => Error::invalid(format!("{cell} is flagged, and flags are trusted"))
            .help("ignore the flags to have it judged"),
        _ => Error::invalid(format!("{cell} is not hidden")),
    })
}

/// Puts the engine's steps into a player's words.
struct Narrator<'a> {
    board: &'a Board,
    model: &'a Model,
    /// The mines that the model takes as placed, and leaves out of its total.
    placed: usize,
}

impl Narrator<'_> {
    fn step(&self, step: &certes_count::Step) -> Step {
        let mut sentence = self.sentence(step);
        sentence[..1].make_ascii_uppercase();
        Step {
            cell: self.model.item_cell(step.fact),
            is: if step.fact.value { Verdict::Mine } else { Verdict::Safe },
            clues: self.model.clue_cells(&step.rules),
            given: step.given.iter().map(|&fact| self.model.item_cell(fact)).collect(),
            uses_total: step.argument.uses_total(),
            sentence,
        }
    }

    fn sentence(&self, step: &certes_count::Step) -> String {
        let (cell, mine) = (self.model.item_cell(step.fact), step.fact.value);
        let (is, were) = if mine { ("a mine", "safe") } else { ("safe", "a mine") };
        let supposed =
            |consequence| format!("if {cell} were {were}, {consequence}. So it is {is}.");
        match &step.argument {
            Argument::Alone => format!("{}, so {cell} is {is}.", self.alone(step.rules[0], mine)),
            &Argument::Overlap { main, shared, needed } => {
                let others: Vec<u32> =
                    step.rules.iter().copied().filter(|&rule| rule != main).collect();
                format!(
                    "{}, so {cell} is {is}.",
                    self.overlap(main, &others, [shared, needed], mine)
                )
            }
            Argument::Chain { links, broken, too_many } => {
                let mut parts: Vec<String> = links.iter().map(|link| self.link(link)).collect();
                let fault = if *too_many {
                    "touch too many mines"
                } else {
                    "have too few cells left for its mines"
                };
                parts.push(format!("and {} would {fault}", self.clue(*broken)));
                supposed(parts.join("; "))
            }
            Argument::Balance { more, fewer, sums, excess } => {
                format!("{}, so {cell} is {is}.", self.balance([more, fewer], *sums, excess, mine))
            }
            Argument::Cases => supposed(format!(
                "no way of placing mines would satisfy {}",
                self.clues(&step.rules)
            )),
            Argument::Total(nearest) => supposed(self.total(&step.rules, *nearest)),
        }
    }

    fn alone(&self, rule: u32, mine: bool) -> String {
        let name = self.clue(rule);
        match (self.board.get(self.model.clues[rule as usize]), mine) {
            (Some(Square::Clue(0)), _) => format!("{name} touches no mines"),
            (Some(Square::Clue(1)), false) => format!("{name} already touches its mine"),
            (Some(Square::Clue(1)), true) => format!("{name} has only one place for its mine"),
            (_, false) => format!("{name} already touches all its mines"),
            (_, true) => format!("{name} has just enough places left for its mines"),
        }
    }

    fn overlap(&self, main: u32, others: &[u32], [shared, needed]: [i32; 2], mine: bool) -> String {
        let (needs, names) = (self.needs(&[main], needed), self.clues(others));
        let s = if others.len() == 1 { "s" } else { "" };
        if mine {
            format!(
                "{needs}, and {names} allow{s} it at most {shared} in shared cells; all its other places must be mines"
            )
        } else {
            format!(
                "{needs}, and {names} put{s} that many in shared cells; it has none left for elsewhere"
            )
        }
    }

    fn balance(&self, sides: [&[u32]; 2], sums: [i32; 2], excess: &[u32], mine: bool) -> String {
        let [former, latter] = [0, 1].map(|side| self.needs(sides[side], sums[side]));
        let place = |run: &[u32]| match (self.model.items[run[0] as usize], run.len()) {
            (cell, 1) => cell.to_string(),
            (cell, times) => format!("{cell} ({times} times over)"),
        };
        let exceptions = match list(excess.chunk_by(u32::eq).map(place), "and") {
            places if places.is_empty() => places,
            places => format!(" except {places}"),
        };
        let consequence = if mine {
            "nothing else can make up the difference"
        } else {
            "that uses up the latter"
        };
        format!(
            "{former}, while {latter}. Every place for the former{exceptions} also counts for the latter; {consequence}"
        )
    }

    /// "the 3 at (0,1) still needs 2 mines", with "still" only if it has some already.
    fn needs(&self, rules: &[u32], mines: i32) -> String {
        let shown = |&rule: &u32| match self.board.get(self.model.clues[rule as usize]) {
            Some(Square::Clue(clue)) => i32::from(clue),
            _ => 0,
        };
        let still = if mines < rules.iter().map(shown).sum() { " still" } else { "" };
        let (together, need) = if rules.len() == 1 { ("", "needs") } else { (" together", "need") };
        format!("{}{together}{still} {need} {}", self.clues(rules), plural(mines, "mine"))
    }

    fn link(&self, link: &certes_count::Link) -> String {
        let forced: Vec<Cell> =
            link.items.iter().map(|&item| self.model.items[item as usize]).collect();
        let what = match (link.value, forced.len()) {
            (false, _) => "safe",
            (true, 1) => "a mine",
            (true, _) => "mines",
        };
        format!("{} would make {} {what}", self.clue(link.rule), cells(&forced))
    }

    fn total(&self, rules: &[u32], nearest: Nearest) -> String {
        let whole = |left: i64| left as usize + self.placed;
        let possible = match (nearest.below.map(whole), nearest.above.map(whole)) {
            (Some(below), Some(above)) => format!("at most {below} or at least {above} mines"),
            (Some(below), None) => format!("at most {}", plural(below, "mine")),
            (None, above) => format!("at least {}", plural(above.unwrap_or(0), "mine")),
        };
        let cause = match rules {
            [] => "the board would hold".to_owned(),
            _ => format!("{} would leave the board with", self.clues(rules)),
        };
        format!("{cause} {possible}, not {}", self.board.total().unwrap_or(0))
    }

    fn clue(&self, rule: u32) -> String {
        clue(self.board, self.model.clues[rule as usize])
    }

    fn clues(&self, rules: &[u32]) -> String {
        list(clues(self.board, &self.model.clue_cells(rules)), "and")
    }
}
