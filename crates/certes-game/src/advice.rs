//! The best next guess, and the runners-up, in whatever time there is.
//!
//! If every guess can be scored in a fraction of the time, a proof is begun and its best opening is
//! the advice, finished or not. Otherwise guesses are ranked by their estimates on a sample, and
//! the time that remains goes to ever wider inexact searches of the best few.

use certes_core::{Budget, Stopped};
use rustc_hash::FxHashMap;

use crate::bounds::{Cost, NEVER};
use crate::ledger::Origin;
use crate::proof::Proof;
use crate::ranking::shortlist;
use crate::root::Root;
use crate::rules::Rules;
use crate::task::Task;
use crate::worker::Worker;

/// Replies scored in a second, on the slowest path for games whose replies fit in a byte.
const REPLIES_PER_SECOND: usize = 300_000_000;
/// How much slower replies are when they do not.
const WIDE_SLOWDOWN: usize = 8;
/// The most replies worked out to rank guesses, or describe them, once time is up: a tenth of a second.
const GRACE: usize = 1 << 21;

/// A guess worth making.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The guess.
    pub guess: u32,
    /// Whether it may be the secret.
    pub may_win: bool,
    /// How many different replies it may get.
    pub parts: u32,
    /// The most secrets that any reply leaves.
    pub largest: u32,
    /// The secrets left after a wrong reply, summed over all secrets by their weights.
    pub squares: u64,
    /// The least total of further guesses if this one is made, it included, where that is proved.
    pub total: Option<Cost>,
}

impl Choice {
    /// What `guess` does to `secrets`, which rise.
    pub fn new(rules: &dyn Rules, guess: u32, secrets: &[u32]) -> Self {
        let weight = |secret: u32| rules.weights().map_or(1, |weights| weights[secret as usize]);
        let mut parts: FxHashMap<u32, (u32, Cost)> = FxHashMap::default();
        for &secret in secrets {
            let (size, sum) = parts.entry(rules.reply(guess, secret)).or_default();
            (*size, *sum) = (*size + 1, *sum + weight(secret));
        }
        let may_win = secrets.binary_search(&guess).is_ok();
        let squares: u64 = parts.values().map(|&(size, sum)| u64::from(size) * sum).sum();
        Self {
            guess,
            may_win,
            parts: parts.len() as u32,
            largest: parts.values().map(|&(size, _)| size).max().unwrap_or(0),
            squares: squares - if may_win { weight(guess) } else { 0 },
            total: None,
        }
    }
}

/// Guesses, the best first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// At least one.
    pub choices: Vec<Choice>,
    /// Whether the first is proved to give the least total.
    pub proved: bool,
    /// Whether it is proved that no way of playing keeps to the limit.
    pub impossible: bool,
    /// No way of playing has a lower total.
    pub floor: Cost,
    /// The total of the best strategy found, which begins with the first choice.
    pub attained: Option<Cost>,
}

/// Up to `count` good guesses for the least total in the position of `task`.
pub fn advise(rules: &dyn Rules, task: &Task, count: usize, budget: &Budget) -> Advice {
    let count = count.max(1);
    let (proof, mut root) = (Proof::new(rules, task.clone(), budget), Root::new(rules, task));
    let slowdown = if rules.labels().is_some() { 1 } else { WIDE_SLOWDOWN };
    let rate = REPLIES_PER_SECOND / slowdown;
    // A third of the time goes to ranking; with no deadline there is time for everything.
    let affordable = budget
        .time_left()
        .map_or(usize::MAX, |left| (left.as_secs_f64() * rate as f64 / 3.0) as usize);
    let is_affordable = task.secrets.len().saturating_mul(root.guesses().len()) <= affordable;
    let finished = match is_affordable.then(|| proof.root(budget)) {
        Some(Ok(listed)) => {
            root = listed;
            proof.run_from(&root, budget).is_ok()
        }
        _ => {
            // A short ranking that nothing stops is far better than a long one that is cut off.
            let short = |worker: &mut Worker<'_>| shortlist(worker, &root, GRACE / slowdown);
            let long = budget
                .check()
                .and_then(|()| proof.work(budget, |worker| shortlist(worker, &root, affordable)));
            let guesses =
                long.or_else(|Stopped| proof.work(&Budget::new(), short)).unwrap_or_default();
            root.open_with(&guesses);
            // Finished or not, it leaves the best that it found.
            let _ = proof.sketch(&root, budget);
            false
        }
    };
    let is_in_time = |&(rank, _): &(usize, _)| {
        (rank + 1) * task.secrets.len() <= GRACE / slowdown || rank == 0 || budget.check().is_ok()
    };
    let ranked = rank(&proof, &root, finished, count, budget)
        .into_iter()
        .take(count)
        .enumerate()
        .take_while(is_in_time);
    let choices = ranked
        .map(|(_, (guess, total))| Choice { total, ..Choice::new(rules, guess, &task.secrets) });
    let mut choices: Vec<Choice> =
        choices.filter(|choice| choice.may_win || choice.parts > 1).collect();
    if choices.is_empty() {
        choices.push(Choice::new(rules, task.secrets[0], &task.secrets));
    }
    let floor = proof.verdict().floor;
    let attained = proof.ledger().best.as_ref().map(|best| best.total);
    Advice { choices, proved: attained == Some(floor), impossible: floor == NEVER, floor, attained }
}

/// The best opening and then others, each with its total where that is proved.
fn rank(
    proof: &Proof<'_>,
    root: &Root,
    finished: bool,
    count: usize,
    budget: &Budget,
) -> Vec<(u32, Option<Cost>)> {
    let (best, node) = (proof.ledger().best.clone(), root.node());
    let mut ranked = Vec::new();
    if let Some(best) = &best {
        ranked.push((best.tree.guess, (best.origin == Origin::Exact).then_some(best.total)));
    }
    let is_other = |&&column: &&u32| {
        best.as_ref().is_none_or(|best| best.tree.guess != node.pool.guess(column))
    };
    let others = root.columns.iter().filter(is_other).take(2 * (count - ranked.len()));
    proof.work(budget, |worker| {
        for &column in others {
            let total = finished.then(|| worker.attempt(node, column, NEVER).ok()).flatten();
            ranked.push((node.pool.guess(column), total.filter(|&total| total < NEVER)));
        }
    });
    ranked[usize::from(best.is_some())..].sort_by_key(|&(_, total)| total.unwrap_or(NEVER));
    ranked
}
