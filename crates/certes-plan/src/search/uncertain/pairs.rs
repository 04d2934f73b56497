//! Lower bounds from what it takes to tell two rows apart.
//!
//! Take two rows, each the only one of its name. A specimen of the first is tested until an outcome
//! rules out the second, or until every test in which they differ is done. The cheapest way to do that
//! takes the tests in order of cost over the chance of ruling it out (Mitten, 1960). Each row pays at
//! least that against its hardest rival. If the rows overlap, some specimen pays for all those tests.

use super::model::{Model, State};
use crate::search::amount::{Amount, Rounding};
use crate::search::graph::{Row, Test};

/// Among more rows than this, only those that overlap are hard enough to compare.
const MAX_ALL_PAIRS: usize = 4;
/// The most work for one state: some milliseconds.
const MAX_WORK: usize = 5_000_000;

/// A test that lets the rival stay in `stays` of the row's `outcomes`.
#[derive(Clone, Copy)]
struct Trial {
    test: Test,
    cost: u64,
    stays: u32,
    outcomes: u32,
}

/// Scratch space, kept to spare allocations.
pub(super) struct Pairs {
    /// The costs, unless one is too great to be multiplied exactly by two numbers of outcomes.
    costs: Option<Vec<u64>>,
    open: Vec<Test>,
    single: Vec<Row>,
    trials: Vec<Trial>,
}

impl Pairs {
    pub(super) fn new<A: Amount>(model: &Model<A>) -> Self {
        let costs = model.problem.costs.iter().map(|&cost| u32::try_from(cost).ok().map(u64::from));
        Self { costs: costs.collect(), open: Vec::new(), single: Vec::new(), trials: Vec::new() }
    }

    /// Bounds on the expected and the worst cost of `state` under `tests`, which are cheapest first.
    /// Then the work that it took.
    pub(super) fn bounds<A: Amount>(
        &mut self,
        model: &Model<A>,
        state: &State,
        tests: impl Iterator<Item = Test>,
    ) -> (A, A, usize) {
        let (Some(overlaps), Some(costs)) = (&model.overlaps, &self.costs) else {
            return (A::ZERO, A::ZERO, 0);
        };
        self.single.clear();
        self.single
            .extend(model.classes(state).filter(|class| class.len() == 1).map(|class| class[0]));
        if self.single.len() > MAX_ALL_PAIRS {
            self.single.retain(|&row| !overlaps.of(row).is_empty());
        }
        if self.single.len() < 2 {
            return (A::ZERO, A::ZERO, state.len());
        }
        self.open.clear();
        self.open.extend(tests.filter(|&test| model.is_open(state, test)));
        // Every row pays for one test at least, and the sum goes on from there.
        let cheapest = model.cost(self.open[0]);
        let (mut expected, mut worst) = (cheapest * model.weight(state, Rounding::Down), A::ZERO);
        let mut work = 10 * (state.len() + self.open.len());
        for &row in &self.single {
            let weight = model.row_weight(state, row, Rounding::Down);
            let is_rival = |&&other: &&Row| {
                other != row
                    && (self.single.len() <= MAX_ALL_PAIRS
                        || overlaps.of(row).binary_search(&other).is_ok())
            };
            let mut hardest = cheapest * weight;
            work += self.single.len();
            if work > MAX_WORK {
                break;
            }
            for &rival in self.single.iter().filter(is_rival) {
                self.trials.clear();
                for &test in &self.open {
                    let column = model.column(test);
                    if column.of_row[usize::from(row)] == column.of_row[usize::from(rival)] {
                        continue;
                    }
                    let (own, other) = (column.cell(row.into()), column.cell(rival.into()));
                    let stays =
                        own.outcomes.iter().filter(|&&outcome| other.allows(outcome)).count()
                            as u32;
                    self.trials.push(Trial {
                        test,
                        cost: costs[usize::from(test)],
                        stays,
                        outcomes: own.total(),
                    });
                    work += 10 + own.outcomes.len();
                    if stays == 0 {
                        // No dearer test would come before this one, and none is done after it.
                        break;
                    }
                }
                let (mean, most) = sequence(model, &mut self.trials, weight);
                (hardest, worst) = (hardest.max(mean), worst.max(most));
            }
            expected = expected + (hardest - cheapest * weight);
        }
        (expected, worst, work)
    }
}

/// The least weighted and the least worst cost of doing `trials` until one rules the rival out. The
/// last of them is the cheapest that is sure to, if any is.
fn sequence<A: Amount>(model: &Model<A>, trials: &mut [Trial], mut weight: A) -> (A, A) {
    let worst = match trials.last() {
        Some(sure) if sure.stays == 0 => model.cost(sure.test),
        _ => trials.iter().fold(A::ZERO, |sum, trial| sum + model.cost(trial.test)),
    };
    let price =
        |a: &Trial, b: &Trial| a.cost * u64::from(a.outcomes) * u64::from(b.outcomes - b.stays);
    let is_idle = |trial: &Trial| trial.stays == trial.outcomes;
    trials.sort_unstable_by(|a, b| {
        is_idle(a).cmp(&is_idle(b)).then_with(|| price(a, b).cmp(&price(b, a)))
    });
    let mut expected = A::ZERO;
    for trial in trials {
        expected = expected + weight * model.cost(trial.test);
        weight = weight.scaled(trial.stays, trial.outcomes, Rounding::Down);
    }
    (expected, worst)
}
