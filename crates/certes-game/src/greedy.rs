//! A fair strategy at once, so that even a search that is stopped straight away has one to give,
//! unless the game is very large.
//!
//! It guesses only possible secrets, which every mode allows: the best of a few, judged on a sample.

use certes_core::{Budget, Ticker};

use crate::bounds::estimate;
use crate::rules::Rules;
use crate::task::MAX_TURNS;
use crate::tree::Tree;

/// Enough to come within a few percent of the best, in a fiftieth of the time of the quickest proofs.
const CANDIDATES: usize = 6;
const SAMPLE: usize = 64;
/// Replies worked out before the budget is first looked at: enough for some 40,000 secrets.
const GRACE: usize = 1 << 20;

/// A strategy for `secrets` that opens with `first`, unless some game would be absurdly long or the
/// budget runs out.
pub(crate) fn strategy(
    rules: &dyn Rules,
    secrets: &[u32],
    first: Option<u32>,
    budget: &Budget,
) -> Option<Tree> {
    let grace = if secrets.len() <= GRACE / 16 { GRACE } else { 0 };
    grow(rules, secrets, first, MAX_TURNS, &mut (grace, budget.ticker()))
}

fn grow(
    rules: &dyn Rules,
    secrets: &[u32],
    first: Option<u32>,
    left: u32,
    allowance: &mut (usize, Ticker<'_>),
) -> Option<Tree> {
    let left = left.checked_sub(1)?;
    let (grace, ticker) = allowance;
    let judged = if secrets.len() > 2 {
        CANDIDATES.min(secrets.len()) * SAMPLE.min(secrets.len())
    } else {
        0
    };
    *grace = grace.saturating_sub(secrets.len() + judged);
    if *grace == 0 {
        ticker.spend((secrets.len() + judged) as u64).ok()?;
    }
    let guess = first.unwrap_or_else(|| choose(rules, secrets));
    let others = secrets.iter().filter(|&&secret| secret != guess);
    let mut replies: Vec<_> = others.map(|&secret| (rules.reply(guess, secret), secret)).collect();
    replies.sort_unstable();
    let branch = |part: &[(u32, u32)]| {
        let secrets: Vec<u32> = part.iter().map(|&(_, secret)| secret).collect();
        Some((part[0].0, grow(rules, &secrets, None, left, allowance)?))
    };
    let branches = replies.chunk_by(|a, b| a.0 == b.0).map(branch).collect::<Option<_>>()?;
    Some(Tree { guess, wins: replies.len() < secrets.len(), branches })
}

fn choose(rules: &dyn Rules, secrets: &[u32]) -> u32 {
    if secrets.len() <= 2 {
        return secrets[0];
    }
    let sample = likely_sample(rules, secrets, SAMPLE);
    let cost = |&guess: &u32| -> u64 {
        let mut replies: Vec<u32> =
            sample.iter().map(|&secret| rules.reply(guess, secret)).collect();
        replies.sort_unstable();
        replies.chunk_by(u32::eq).map(|part| estimate(part.len() as u32)).sum()
    };
    likely_sample(rules, secrets, CANDIDATES).into_iter().min_by_key(cost).unwrap_or(secrets[0])
}

/// About `count` of `secrets`, in order, each as often as its weight deserves.
pub(crate) fn likely_sample(rules: &dyn Rules, secrets: &[u32], count: usize) -> Vec<u32> {
    let Some(weights) = rules.weights() else { return sample(secrets, count) };
    let count = count.min(4 * secrets.len()) as u64;
    let sum: u64 = secrets.iter().map(|&secret| weights[secret as usize]).sum();
    let (mut sample, mut passed) = (Vec::new(), 0);
    for &secret in secrets {
        passed += weights[secret as usize];
        sample.resize(((passed * count + sum / 2) / sum) as usize, secret);
    }
    sample
}

/// At most `count` of `items`, in order: one from each of that many stretches, at a place within
/// it that follows no pattern, since lists of codes are periodic.
pub(crate) fn sample(items: &[u32], count: usize) -> Vec<u32> {
    let count = count.min(items.len());
    let edge = |stretch: usize| (stretch as u64 * items.len() as u64 / count as u64) as usize;
    let one_of = |stretch: usize| {
        let scatter = (stretch as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        items[edge(stretch) + scatter as usize % (edge(stretch + 1) - edge(stretch))]
    };
    (0..count).map(one_of).collect()
}
