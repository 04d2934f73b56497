//! From a problem to its answers, by the cheapest means that suffices.
//!
//! 1. Propagation settles what single rules force.
//! 2. A sweep along each component is tried in a little memory. It serves any played position.
//! 3. Failing that, search settles what it can. That loosens the tangle, and stands as the answer if
//!    nothing later finishes.
//! 4. A plan is searched for, and followed in all the memory allowed.
//! 5. Failing that, search goes on for longer.

use certes_core::{Budget, Outcome, Progress, Stopped};

use crate::circuit::Circuit;
use crate::failure::Failure;
use crate::measure::{Answers, Measure};
use crate::network::Network;
use crate::packing::Packing;
use crate::plan;
use crate::problem::Problem;
use crate::propagate::Assignment;
use crate::search::{Search, Verdict};

/// Bytes for the sweep: enough for any game in progress, and spent in about the time that planning takes.
const SWEEP_ROOM: usize = 48 << 10;
const SWEEP_ROOM_PER_GROUP: usize = 256;
/// Conflicts for the first search, before planning, and one more for each item.
const FIRST_SEARCH: u64 = 20_000;
/// Conflicts for the last search when there is no time limit: some ten seconds.
const LAST_SEARCH: u64 = 300_000;

/// What to find besides the certainties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Nothing.
    Certainties,
    /// The number of solutions, and probabilities with every solution equally likely.
    Counts,
    /// The same, and each probability as a fraction.
    Fractions,
    /// Probabilities if each item is true with this chance, strictly between 0 and 1, before the
    /// rules are seen. A total makes it irrelevant.
    Density(f64),
}

/// What a problem implies. When it is unfinished, whatever is present is still right.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Solved, contradiction or unfinished.
    pub outcome: Outcome,
    /// For each item, its value in every solution. All `None` on a contradiction.
    pub values: Vec<Option<bool>>,
    /// For each item, the chance that it is true: 0 or 1 only if it is certain.
    pub probability: Option<Vec<f64>>,
    /// The number of solutions, in decimal.
    pub count: Option<String>,
    /// For each item, the chance as `a/b` in lowest terms, `0` or `1`.
    pub fractions: Option<Vec<String>>,
}

/// The possible totals on either side of one that is impossible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nearest {
    /// The greatest below it.
    pub below: Option<i64>,
    /// The least above it.
    pub above: Option<i64>,
}

/// Finds the certain items of `problem`, and what `goal` asks for.
pub fn solve(problem: &Problem, goal: Goal, budget: &Budget) -> Solution {
    let mut assignment = Assignment::new(problem);
    let mut solution = Solution {
        outcome: Outcome::Solved,
        values: Vec::new(),
        probability: None,
        count: None,
        fractions: None,
    };
    let result = answer(&mut assignment, goal, budget, &mut solution);
    solution.outcome = match result {
        Ok(()) => Outcome::Solved,
        Err(Failure::Clash) => Outcome::Contradiction,
        Err(_) if Packing::overrunning(&assignment).is_some() => Outcome::Contradiction,
        Err(Failure::TooLarge | Failure::Stopped) => Outcome::Unfinished,
    };
    solution.values = assignment.values;
    if solution.outcome == Outcome::Contradiction {
        solution.values.fill(None);
    }
    solution
}

/// Whether `problem` has a solution. It stops, too, if that is beyond the memory budget.
pub fn is_possible(problem: &Problem, budget: &Budget) -> Result<bool, Stopped> {
    Ok(gaps(problem, budget)? == [Some(0); 2])
}

/// The totals nearest to the impossible one of `problem` under which it would have a solution.
pub fn nearest_totals(problem: &Problem, budget: &Budget) -> Result<Nearest, Stopped> {
    let Some(total) = problem.total else { return Ok(Nearest::default()) };
    let [down, up] = gaps(problem, budget)?;
    Ok(Nearest { below: down.map(|gap| total - gap), above: up.map(|gap| total + gap) })
}

/// [`Measure::gaps`] for a whole problem; neither if its rules clash.
fn gaps(problem: &Problem, budget: &Budget) -> Result<[Option<i64>; 2], Stopped> {
    let mut assignment = Assignment::new(problem);
    let gaps =
        factor(&mut assignment, Need::Possibility, budget).and_then(|factored| match factored {
            Some((network, circuit)) => {
                Measure::new(&network, &circuit, assignment.total_left(), budget)?.gaps()
            }
            None => Ok([Some(0); 2]),
        });
    match gaps {
        Ok(gaps) => Ok(gaps),
        Err(Failure::Clash) => Ok([None; 2]),
        Err(Failure::TooLarge | Failure::Stopped) => Err(Stopped),
    }
}

/// Fills in `assignment` and `solution`, the most valuable answers first.
fn answer(
    assignment: &mut Assignment,
    goal: Goal,
    budget: &Budget,
    solution: &mut Solution,
) -> Result<(), Failure> {
    let need = if goal == Goal::Certainties { Need::Certainties } else { Need::Numbers };
    let Some((network, circuit)) = factor(assignment, need, budget)? else { return Ok(()) };
    let total = assignment.total_left();
    let measure = Measure::new(&network, &circuit, total, budget)?;
    let certainties = measure.certainties()?;
    for (item, &place) in (0..).zip(&network.places) {
        if let Some(&Some(value)) = certainties.at(place) {
            assignment.set(item, value);
        }
    }

    let items = || assignment.values.iter().zip(&network.places);
    let probability = |chances: &Answers<f64>| {
        let chance = |(value, &place): (&Option<bool>, _)| match (value, chances.at(place)) {
            (None, Some(chance)) => chance.clamp(f64::MIN_POSITIVE, 1f64.next_down()),
            _ => f64::from(*value == Some(true)),
        };
        Some(items().map(chance).collect())
    };
    match goal {
        Goal::Certainties => return Ok(()),
        Goal::Density(density) if total.is_none() => {
            solution.probability = probability(&measure.chances_at(density)?);
            return Ok(());
        }
        _ => {}
    }
    let estimate = measure.estimate()?;
    solution.probability = probability(&estimate.chances);
    let counts = measure.counts(&estimate)?;
    let count = measure.solutions(&counts);
    solution.count = Some(count.to_string());
    if goal == Goal::Fractions {
        let fractions = measure.fractions(&counts, &count)?;
        let fraction = |(&value, &place): (&Option<bool>, _)| {
            fractions
                .at(place)
                .cloned()
                .unwrap_or_else(|| u8::from(value == Some(true)).to_string())
        };
        solution.fractions = Some(items().map(fraction).collect());
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Possibility,
    Certainties,
    Numbers,
}

/// The circuit of what `assignment` leaves open, or `None` if search alone has met the need.
fn factor(
    assignment: &mut Assignment,
    need: Need,
    budget: &Budget,
) -> Result<Option<(Network, Circuit)>, Failure> {
    let ticker = &mut budget.ticker();
    // Growing lists may be half empty, and evaluation takes the other half of the budget.
    let room = budget.memory() / 4;
    assignment.propagate()?;
    // On the largest problems each stage of the set-up takes a tenth of a second.
    ticker.tick()?;
    let network = Network::new(assignment);
    let sweep_room = room.min(SWEEP_ROOM + SWEEP_ROOM_PER_GROUP * network.sizes.len());
    match Circuit::compile(&network, &plan::sweep(&network), sweep_room, ticker) {
        Err(Failure::TooLarge) => {}
        swept => return Ok(Some((network, swept?))),
    }

    let graded = assignment.problem.total.is_some();
    let search_suffices = !graded && need != Need::Numbers;
    let finished = search(assignment, need, FIRST_SEARCH + assignment.values.len() as u64, budget)?;
    if finished && search_suffices {
        return Ok(None);
    }

    budget.check()?;
    budget.report(|| Progress::new("planning the count", 0, 0));
    let network = Network::new(assignment);
    let planned =
        plan::search(&network, graded && need != Need::Possibility, ticker).and_then(|steps| {
            budget.report(|| Progress::new("counting", 0, 0));
            Circuit::compile(&network, &steps, room, ticker)
        });
    match planned {
        Err(Failure::TooLarge) if !finished => {}
        planned => return Ok(Some((network, planned?))),
    }

    let allowance = if budget.time_left().is_some() { u64::MAX } else { LAST_SEARCH };
    if search(assignment, need, allowance, budget)? && search_suffices {
        Ok(None)
    } else {
        Err(Failure::TooLarge)
    }
}

/// Whether a search of so many conflicts does all that a search can for `need`.
fn search(
    assignment: &mut Assignment,
    need: Need,
    allowance: u64,
    budget: &Budget,
) -> Result<bool, Failure> {
    budget.report(|| Progress::new("searching for certainties", 0, 0));
    let (mut search, ticker) =
        (Search::new(assignment, allowance, budget.memory()), &mut budget.ticker());
    let verdict =
        if need == Need::Possibility { search.solve(ticker) } else { search.settle_all(ticker) };
    match verdict? {
        Verdict::Impossible => Err(Failure::Clash),
        verdict => Ok(verdict == Verdict::Possible),
    }
}
