//! Ranking guesses by their estimates on a sample, where there is no time to score them all.

use certes_core::Stopped;

use crate::greedy::{likely_sample, sample};
use crate::pool::Numbering;
use crate::root::Root;
use crate::rules::Rules;
use crate::sizes::estimate_of;
use crate::worker::Worker;

/// The most guesses, and the most secrets, in the first round.
const MAX_GUESSES: usize = 1 << 16;
const MAX_SECRETS: usize = 1 << 11;
/// Fewer secrets than this cannot tell good guesses apart, so fewer guesses are ranked instead.
const MIN_SECRETS: usize = 1 << 7;
/// So many of the guesses that do best in it are ranked again, on a larger sample.
const FINALISTS: usize = 32;
const FINAL_SAMPLE: usize = 1 << 13;

/// The best few guesses at `root`, at least one, having worked out only about `affordable` replies.
pub(crate) fn shortlist(
    worker: &mut Worker<'_>,
    root: &Root,
    affordable: usize,
) -> Result<Vec<u32>, Stopped> {
    let (rules, (secrets, others)) =
        (worker.rules, root.guesses().split_at(root.node().rows.len()));
    let most = (affordable / MIN_SECRETS).clamp(FINALISTS, MAX_GUESSES);
    let mut guesses = sample(secrets, most - others.len().min(most / 2));
    guesses.extend(sample(others, most - guesses.len()));
    guesses.sort_unstable();
    if worker.cuts.symmetry
        && let Some(mut is_first) = rules.orbits(&worker.made, secrets)
    {
        guesses.retain(|&guess| is_first(guess));
    }
    let judges =
        likely_sample(rules, secrets, (affordable / guesses.len()).clamp(MIN_SECRETS, MAX_SECRETS));
    let mut scores = Vec::new();
    worker.for_each_sizes(&judges, &guesses, |index, sizes| {
        scores.push((estimate_of(sizes, false), guesses[index]))
    })?;
    scores.sort_unstable();
    let best = scores.into_iter().take(FINALISTS).map(|(_, guess)| guess);
    Ok(rank(rules, best.collect(), secrets))
}

/// Sorts a few guesses by their estimates.
fn rank(rules: &dyn Rules, mut guesses: Vec<u32>, secrets: &[u32]) -> Vec<u32> {
    let (judges, mut sizes) = (likely_sample(rules, secrets, FINAL_SAMPLE), Vec::new());
    guesses.sort_by_cached_key(|&guess| {
        Numbering::default()
            .tally(judges.iter().map(|&secret| rules.reply(guess, secret)), &mut sizes);
        estimate_of(&sizes, judges.binary_search(&guess).is_ok())
    });
    guesses
}
