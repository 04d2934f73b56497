//! The best next guess, and the runners-up, in whatever time there is.
//!
//! If every guess can be scored in a fraction of the time, a proof is begun and its best opening is
//! the advice, finished or not. Otherwise guesses are ranked by their estimates on a sample.

use certes_core::{Budget, Stopped};

use crate::bounds::NEVER;
use crate::greedy::sample;
use crate::ledger::Origin;
use crate::pool::{Numbering, Pool};
use crate::proof::{Proof, Root};
use crate::rules::Rules;
use crate::sizes::estimate_of;
use crate::task::Task;

/// Replies scored in a second, on the slowest path for games whose replies fit in a byte.
const REPLIES_PER_SECOND: usize = 300_000_000;
/// How much slower replies are when they do not.
const WIDE_SLOWDOWN: usize = 8;
/// The most guesses ranked on a sample.
const MAX_SAMPLED_GUESSES: usize = 1 << 16;
/// So many of the guesses that do best on the sample are ranked again, on a larger one.
const FINALISTS: usize = 32;
const FINAL_SAMPLE: usize = 1 << 13;
/// The most replies worked out to describe alternatives once time is up: a tenth of a second.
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
    /// The secrets left after a wrong reply, summed over all secrets.
    pub squares: u64,
    /// The least total of further guesses if this one is made, it included, where that is proved.
    pub total: Option<u32>,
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
}

/// Up to `count` good guesses for the least total in the position of `task`.
pub fn advise(rules: &dyn Rules, task: &Task, count: usize, budget: &Budget) -> Advice {
    let count = count.max(1);
    let pool = Pool::at(rules, &task.made, task.secrets.clone());
    let rate = REPLIES_PER_SECOND / if rules.labels().is_some() { 1 } else { WIDE_SLOWDOWN };
    // A third of the time goes to ranking; with no deadline there is time for everything.
    let affordable =
        budget.time_left().map(|left| (left.as_secs_f64() * rate as f64 / 3.0) as usize);
    let proof = Proof::new(rules, task.clone(), budget);
    let ranked = match affordable {
        Some(affordable) if task.secrets.len().saturating_mul(pool.guesses.len()) > affordable => {
            rank_on_sample(&proof, rules, task, &pool, affordable, budget).map(unproved)
        }
        _ => proof.root(budget).map(|root| rank_by_proof(&proof, &root, count, budget)),
    };
    let fallback = || unproved(rank(rules, sample(&task.secrets, FINALISTS), &task.secrets));
    let (ranked, proved) = ranked.unwrap_or_else(|Stopped| fallback());
    let choice = |(guess, total)| {
        let (sizes, may_win) = sizes(rules, guess, &task.secrets);
        let squares: u64 = sizes.iter().map(|&size| u64::from(size).pow(2)).sum();
        let (parts, largest) = (sizes.len() as u32, sizes.into_iter().max().unwrap_or(0));
        Choice { guess, may_win, parts, largest, squares: squares - u64::from(may_win), total }
    };
    let is_useful = |choice: &Choice| choice.may_win || choice.parts > 1;
    let is_in_time = |&(rank, _): &(usize, _)| {
        (rank + 1) * task.secrets.len() <= GRACE || rank == 0 || budget.check().is_ok()
    };
    let ranked = ranked.into_iter().take(count).enumerate().take_while(is_in_time);
    let mut choices: Vec<Choice> =
        ranked.map(|(_, ranked)| choice(ranked)).filter(is_useful).collect();
    if choices.is_empty() {
        choices.push(choice((task.secrets[0], None)));
    }
    Advice { choices, proved, impossible: proof.verdict().floor == NEVER }
}

/// Guesses with their totals where proved, and whether the first is proved best.
type Ranking = (Vec<(u32, Option<u32>)>, bool);

fn unproved(guesses: Vec<u32>) -> Ranking {
    (guesses.into_iter().map(|guess| (guess, None)).collect(), false)
}

fn rank_by_proof(proof: &Proof<'_>, root: &Root, count: usize, budget: &Budget) -> Ranking {
    let finished = proof.run_from(root, budget).is_ok();
    let proved = proof.verdict();
    let best = proof.ledger().best.clone();
    let node = root.node();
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
    (ranked, best.is_some_and(|best| best.total == proved.floor))
}

/// Ranks guesses while working out only about `affordable` replies.
fn rank_on_sample(
    proof: &Proof<'_>,
    rules: &dyn Rules,
    task: &Task,
    pool: &Pool,
    affordable: usize,
    budget: &Budget,
) -> Result<Vec<u32>, Stopped> {
    let mut guesses = sample(&task.secrets, MAX_SAMPLED_GUESSES / 2);
    guesses.extend(sample(&pool.guesses[pool.secret_count..], MAX_SAMPLED_GUESSES - guesses.len()));
    guesses.sort_unstable();
    if let Some(mut is_first) = rules.orbits(&task.made, &task.secrets) {
        guesses.retain(|&guess| is_first(guess));
    }
    let secrets = sample(&task.secrets, (affordable / guesses.len()).max(2));
    let mut scores = Vec::new();
    proof.work(budget, |worker| {
        worker.for_each_sizes(&secrets, &guesses, |index, sizes| {
            scores.push((estimate_of(sizes, false), guesses[index]));
        })
    })?;
    scores.sort_unstable();
    let best = scores.into_iter().take(FINALISTS).map(|(_, guess)| guess);
    Ok(rank(rules, best.collect(), &task.secrets))
}

/// Sorts a few guesses by their estimates.
fn rank(rules: &dyn Rules, mut guesses: Vec<u32>, secrets: &[u32]) -> Vec<u32> {
    let sample = sample(secrets, FINAL_SAMPLE);
    guesses.sort_by_cached_key(|&guess| {
        let (sizes, may_win) = sizes(rules, guess, &sample);
        estimate_of(&sizes, may_win)
    });
    guesses
}

/// The sizes of the parts of a guess, and whether it may win.
fn sizes(rules: &dyn Rules, guess: u32, secrets: &[u32]) -> (Vec<u32>, bool) {
    let mut sizes = Vec::new();
    Numbering::default()
        .tally(secrets.iter().map(|&secret| rules.reply(guess, secret)), &mut sizes);
    (sizes, secrets.binary_search(&guess).is_ok())
}
