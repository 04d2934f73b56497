//! From a puzzle to its report.

use certes_core::text::check_chance;
use certes_core::{Budget, Error, Outcome, Result};
use certes_count::{Goal, Solution, Until, is_possible};
use unicode_normalization::UnicodeNormalization;

use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::report::{Conflict, Item, Repair, Report, Rule};
use crate::wording::Narrator;

/// The most rules of a conflict that are tried as the single mistake. Each try solves the puzzle.
const MAX_SUSPECTS: usize = 64;

/// What [`solve`] assumes and finds. By default: certainties, the count and probabilities.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    certain_only: bool,
    exact: bool,
    density: Option<f64>,
    explain: bool,
    item: Option<String>,
}

impl SolveOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out the number of solutions and the probabilities.
    #[must_use]
    pub fn certain_only(mut self, only: bool) -> Self {
        self.certain_only = only;
        self
    }

    /// Gives each probability as a fraction too. That cannot be done under a density.
    #[must_use]
    pub fn exact(mut self, exact: bool) -> Self {
        self.exact = exact;
        self
    }

    /// Assumes that, before any rule, each item is true with this chance. It replaces the puzzle's own.
    #[must_use]
    pub fn density(mut self, density: f64) -> Self {
        self.density = Some(density);
        self
    }

    /// Adds a chain of steps that proves every certain item.
    #[must_use]
    pub fn explain(mut self, explain: bool) -> Self {
        self.explain = explain;
        self
    }

    /// Adds only the steps that this item needs.
    #[must_use]
    pub fn explain_item(mut self, name: impl Into<String>) -> Self {
        self.item = Some(name.into().nfc().collect());
        self
    }

    fn until(&self, puzzle: &Puzzle) -> Result<Option<Until>> {
        let Some(name) = &self.item else { return Ok(self.explain.then_some(Until::All)) };
        let item = puzzle.items().position(|item| item == name);
        let item =
            item.ok_or_else(|| Error::invalid(format!("`{name}` is not one of the items")))?;
        Ok(Some(Until::Item(item as u32)))
    }
}

/// Finds the certain items of `puzzle`, the number of its solutions, and each item's probability.
///
/// # Errors
///
/// If the density is out of range or comes with a request for fractions, or the item to explain
/// does not exist.
pub fn solve(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Result<Report> {
    let density = options.density.or(puzzle.density).map(check_chance).transpose()?;
    if options.exact && density.is_some() {
        return Err(Error::invalid("exact fractions cannot be given under a density"));
    }
    let until = options.until(puzzle)?;
    let model = Model::new(puzzle, None);
    let solution = count(&model, options, density, budget);

    let narrator = Narrator { puzzle, model: &model };
    let (mut outcome, mut steps) = (solution.outcome, Vec::new());
    if let Some(until) = until.filter(|_| outcome != Outcome::Contradiction) {
        let explanation =
            certes_count::explain(&model.problem, until, budget, |step| narrator.step(step));
        steps = explanation.steps;
        if matches!(explanation.outcome, Outcome::Unfinished | Outcome::NotFound) {
            outcome = explanation.outcome;
        }
    }
    let item = |(index, name): (usize, &String)| Item {
        name: name.clone(),
        is: solution.values[index],
        probability: solution.probability.as_ref().map(|chances| chances[index]),
        fraction: solution.fractions.as_ref().map(|fractions| fractions[index].clone()),
    };
    let items: Vec<Item> = puzzle.names.iter().enumerate().map(item).collect();
    let proved = |value| {
        items.iter().filter(|item| item.is == Some(value)).map(|item| item.name.clone()).collect()
    };
    let clashes = outcome == Outcome::Contradiction;
    let mut report = Report {
        outcome,
        summary: String::new(),
        certainly_true: proved(true),
        certainly_false: proved(false),
        solutions: if clashes { Some("0".to_owned()) } else { solution.count },
        items,
        prior: solution.probability.map(|_| narrator.prior(density)),
        steps,
        notes: puzzle.notes.clone(),
        conflict: clashes.then(|| conflict(puzzle, &model, budget)),
    };
    report.summary = narrator.summary(&report);
    Ok(report)
}

/// Under a density, the probabilities and the number of solutions take a pass each.
fn count(model: &Model, options: &SolveOptions, density: Option<f64>, budget: &Budget) -> Solution {
    let solve = |goal| certes_count::solve(&model.problem, goal, budget);
    let mut solution = solve(match density {
        _ if options.certain_only => Goal::Certainties,
        _ if options.exact => Goal::Fractions,
        Some(density) => Goal::Density(density),
        None => Goal::Counts,
    });
    if solution.outcome == Outcome::Solved && solution.count.is_none() && !options.certain_only {
        Solution { outcome: solution.outcome, count: solution.count, .. } = solve(Goal::Counts);
    }
    solution
}

fn conflict(puzzle: &Puzzle, model: &Model, budget: &Budget) -> Conflict {
    let found = certes_count::conflict(&model.problem, &[], budget);
    let constraints = model.constraints(&found.rules, found.uses_total);
    // A single mistake must be in every conflict, so only this one's rules are tried.
    let mends = |&line: &usize| {
        budget.check().and_then(|()| is_possible(&Model::new(puzzle, Some(line)).problem, budget))
            == Ok(true)
    };
    Conflict {
        repairs: constraints
            .iter()
            .take(MAX_SUSPECTS)
            .map(|constraint| constraint.line)
            .filter(mends)
            .map(|line| Repair::Drop { line })
            .collect(),
        rules: constraints
            .iter()
            .map(|constraint| Rule {
                line: constraint.line,
                label: constraint.label.clone(),
                text: constraint.text.clone(),
            })
            .collect(),
        irreducible: found.irreducible,
    }
}
