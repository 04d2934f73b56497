//! Several boards, each with its own secret, that all answer every guess.
//!
//! The cost is the number of guesses until every secret has been guessed. The secrets are taken to
//! be independent, and any guess may be made. Boards that have had the same replies have the same
//! candidates, and otherwise none in common.
//!
//! A board with one candidate is finished at once: that guess must be made some time, and making it
//! sooner only tells more. Other guesses are ranked by their estimates, summed over the boards. With
//! few candidates, a branch and bound over all their combinations then finds the best, in integers.

use certes_core::{Budget, Stopped, Ticker};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bounds::Cost;
use crate::greedy::{self, likely_sample, sample};
use crate::pool::Numbering;
use crate::proof::Proof;
use crate::rules::Rules;
use crate::sizes;
use crate::task::Task;
use crate::weights;

/// The most guesses that are ranked, and the most candidates of a board on which they are judged.
const MAX_RANKED: usize = 1 << 14;
const MAX_JUDGES: usize = 1 << 10;
/// The exact search is tried with at most so many candidates in all, and combinations of them.
const MAX_CANDIDATES: usize = 48;
const MAX_COMBINATIONS: u128 = 4096;
/// The most that all combinations may weigh, so that totals fit in 128 bits.
const MAX_JOINT_WEIGHT: u128 = 1 << 112;

/// The candidates of each unsolved board, each list rising, and the lists in order.
type Boards = Vec<Vec<u32>>;

/// What to guess on several boards.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardsAdvice {
    /// Good guesses, the best first; at least one.
    pub guesses: Vec<u32>,
    /// Whether no guess is better than the first.
    pub proved: bool,
    /// No way of playing takes fewer further guesses on average.
    pub at_least: f64,
    /// Some way of playing that begins with the first guess takes no more on average.
    pub at_most: Option<f64>,
}

/// Up to `count` good guesses for `boards`, each of which lists its candidates in rising order.
pub fn advise_boards(
    rules: &dyn Rules,
    boards: &[Vec<u32>],
    count: usize,
    budget: &Budget,
) -> BoardsAdvice {
    let mut boards = boards.to_vec();
    boards.sort_unstable();
    let mut search = Search { rules, ticker: budget.ticker(), known: FxHashMap::default() };
    let mut guesses = rank(rules, &boards, budget);
    let forced = boards.iter().find(|board| board.len() == 1).map(|board| board[0]);
    let lead = |guesses: &mut Vec<u32>, best| {
        guesses.retain(|&guess| guess != best);
        guesses.insert(0, best);
    };
    forced.into_iter().for_each(|forced| lead(&mut guesses, forced));
    let mut advice = BoardsAdvice {
        proved: forced.is_some(),
        at_least: search.least_mean(&boards),
        at_most: one_after_another(rules, &boards, guesses[0], budget),
        guesses: Vec::new(),
    };
    if search.is_in_reach(&boards) {
        let mut all = guesses.clone();
        let ranked: FxHashSet<u32> = guesses.iter().copied().collect();
        all.extend((0..rules.guess_count() as u32).filter(|guess| !ranked.contains(guess)));
        if let Ok((total, best)) = search.best(&boards, &all) {
            let mean = total as f64 / search.joint_weight(&boards) as f64;
            (advice.proved, advice.at_least, advice.at_most) = (true, mean, Some(mean));
            lead(&mut guesses, best);
        }
    }
    guesses.truncate(count.max(1));
    BoardsAdvice { guesses, ..advice }
}

/// Guesses by the sum over the boards of their estimated means. Boards that time does not reach are left out.
fn rank(rules: &dyn Rules, boards: &Boards, budget: &Budget) -> Vec<u32> {
    let mut guesses = sample(&Vec::from_iter(0..rules.guess_count() as u32), MAX_RANKED);
    guesses.extend(boards.iter().flat_map(|board| likely_sample(rules, board, MAX_CANDIDATES)));
    guesses.sort_unstable();
    guesses.dedup();
    let (mut sums, mut scores) = (vec![0; guesses.len()], vec![0; guesses.len()]);
    let proof = Proof::new(rules, Task { secrets: boards[0].clone(), ..Task::new(rules) }, budget);
    for alike in boards.chunk_by(Vec::eq) {
        let board = &alike[0];
        let may_win = |index: usize| board.binary_search(&guesses[index]).is_ok();
        let scored = proof.work(budget, |worker| {
            match rules.weights().filter(|_| board.len() <= MAX_JUDGES) {
                Some(weights) => {
                    let sum: Cost = board.iter().map(|&secret| weights[secret as usize]).sum();
                    worker.for_each_masses(board, weights, &guesses, |index, parts| {
                        let won = if may_win(index) { weights[guesses[index] as usize] } else { 0 };
                        scores[index] =
                            (weights::estimate_of(parts.iter().copied(), won) << 12) / sum;
                    })
                }
                None => {
                    let judges = likely_sample(rules, board, MAX_JUDGES);
                    worker.for_each_sizes(&judges, &guesses, |index, parts| {
                        scores[index] =
                            (sizes::estimate_of(parts, may_win(index)) << 12) / judges.len() as u64;
                    })
                }
            }
        });
        if scored.is_err() {
            break;
        }
        sums.iter_mut().zip(&scores).for_each(|(sum, score)| *sum += score * alike.len() as u64);
    }
    let is_candidate = |guess| boards.iter().any(|board| board.binary_search(&guess).is_ok());
    let mut ranked: Vec<_> = sums
        .into_iter()
        .zip(guesses)
        .map(|(sum, guess)| (sum, !is_candidate(guess), guess))
        .collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, _, guess)| guess).collect()
}

/// The mean of making `first` and then finishing each board in turn, as if it were alone.
fn one_after_another(
    rules: &dyn Rules,
    boards: &Boards,
    first: u32,
    budget: &Budget,
) -> Option<f64> {
    let rest = |(index, alike): (usize, &[Vec<u32>])| {
        (index == 0 || alike[0].len() <= MAX_JUDGES || budget.check().is_ok()).then_some(())?;
        let total = greedy::strategy(rules, &alike[0], Some(first), budget)?.total(rules.weights());
        Some(alike.len() as f64 * (total as f64 / weight(rules, &alike[0]) as f64 - 1.0))
    };
    Some(1.0 + boards.chunk_by(Vec::eq).enumerate().map(rest).sum::<Option<f64>>()?)
}

fn weight(rules: &dyn Rules, secrets: &[u32]) -> u128 {
    secrets
        .iter()
        .map(|&secret| rules.weights().map_or(1, |weights| u128::from(weights[secret as usize])))
        .sum()
}

/// A total here is the sum, over all combinations of secrets, of their weights' product times the guesses.
struct Search<'a> {
    rules: &'a dyn Rules,
    ticker: Ticker<'a>,
    known: FxHashMap<Boards, u128>,
}

impl Search<'_> {
    fn is_in_reach(&self, boards: &Boards) -> bool {
        let product = |factor: &dyn Fn(&Vec<u32>) -> u128| {
            boards.iter().map(factor).fold(1, u128::saturating_mul)
        };
        boards.iter().map(Vec::len).sum::<usize>() <= MAX_CANDIDATES
            && product(&|board| board.len() as u128) <= MAX_COMBINATIONS
            && product(&|board| weight(self.rules, board)) <= MAX_JOINT_WEIGHT
    }

    fn joint_weight(&self, boards: &Boards) -> u128 {
        boards.iter().map(|board| weight(self.rules, board)).product()
    }

    /// Each different secret takes a guess, and the next guess is one more unless it is one of them.
    fn least_mean(&self, boards: &Boards) -> f64 {
        let (mut different, mut hit) = (0.0, 0.0_f64);
        for alike in boards.chunk_by(Vec::eq) {
            let sum = weight(self.rules, &alike[0]) as f64;
            let occurs = |&secret: &u32| {
                1.0 - (1.0 - weight(self.rules, &[secret]) as f64 / sum).powi(alike.len() as i32)
            };
            different += alike[0].iter().map(occurs).sum::<f64>();
            hit = hit.max(occurs(&alike[0][0]));
        }
        different + 1.0 - hit
    }

    /// As [`Self::least_mean`] for a total, counting boards that are alike as one secret.
    fn floor(&self, boards: &Boards) -> u128 {
        let joint = self.joint_weight(boards);
        let hits = boards.chunk_by(Vec::eq).map(|alike| {
            let hit = joint / weight(self.rules, &alike[0]) * weight(self.rules, &alike[0][..1]);
            joint.min(hit * alike.len() as u128)
        });
        hits.clone().max().map_or(0, |hit| joint * (hits.count() as u128 + 1) - hit)
    }

    /// The least total, and the first of `guesses` that is found to attain it.
    fn best(&mut self, boards: &Boards, guesses: &[u32]) -> Result<(u128, u32), Stopped> {
        let guesses = self.different(boards, guesses)?;
        let forced = boards.iter().find(|board| board.len() == 1);
        let (joint, mut tries) = (self.joint_weight(boards), Vec::new());
        for &guess in forced.unwrap_or(&guesses) {
            let outcomes = self.outcomes(boards, guess)?;
            tries.push((
                joint
                    + outcomes.iter().map(|(factor, next)| factor * self.floor(next)).sum::<u128>(),
                guess,
            ));
        }
        tries.sort_by_key(|&(floor, _)| floor);
        let mut best = (u128::MAX, boards[0][0]);
        for (mut total, guess) in tries {
            if total >= best.0 {
                break;
            }
            for (factor, next) in self.outcomes(boards, guess)? {
                if total < best.0 && !next.is_empty() {
                    total += factor * (self.total(&next, &guesses)? - self.floor(&next));
                }
            }
            best = if total < best.0 { (total, guess) } else { best };
        }
        Ok(best)
    }

    fn total(&mut self, boards: &Boards, guesses: &[u32]) -> Result<u128, Stopped> {
        if let Some(&total) = self.known.get(boards) {
            return Ok(total);
        }
        let (total, _) = self.best(boards, guesses)?;
        self.known.insert(boards.clone(), total);
        Ok(total)
    }

    /// Those of `guesses` that may win, or divide the boards at all and unlike any before them.
    fn different(&mut self, boards: &Boards, guesses: &[u32]) -> Result<Vec<u32>, Stopped> {
        let (mut numbering, mut kept) = (Numbering::default(), Vec::new());
        let mut seen = FxHashSet::from_iter([vec![0; boards.iter().map(Vec::len).sum()]]);
        for &guess in guesses {
            self.ticker.tick()?;
            let mut pattern = Vec::new();
            for board in boards {
                numbering.clear();
                let label = |&secret| {
                    if secret == guess {
                        u32::MAX
                    } else {
                        numbering.of(self.rules.reply(guess, secret))
                    }
                };
                pattern.extend(board.iter().map(label));
            }
            kept.extend(seen.insert(pattern).then_some(guess));
        }
        Ok(kept)
    }

    /// The boards that each combination of replies to `guess` leaves, with the weight of the secrets
    /// that it has found.
    fn outcomes(&mut self, boards: &Boards, guess: u32) -> Result<Vec<(u128, Boards)>, Stopped> {
        let mut outcomes = vec![(1, Boards::new())];
        for board in boards {
            let mut sorted = board.clone();
            sorted.sort_by_cached_key(|&secret| self.rules.reply(guess, secret));
            let parts: Vec<&[u32]> = sorted
                .chunk_by(|&a, &b| self.rules.reply(guess, a) == self.rules.reply(guess, b))
                .collect();
            let extended = |(factor, before): &(u128, Boards), part: &[u32]| match part {
                &[secret] if secret == guess => (factor * weight(self.rules, part), before.clone()),
                _ => (*factor, before.iter().cloned().chain([part.to_vec()]).collect()),
            };
            outcomes = outcomes
                .iter()
                .flat_map(|outcome| parts.iter().map(move |part| extended(outcome, part)))
                .collect();
        }
        self.ticker.spend(outcomes.len() as u64)?;
        outcomes.iter_mut().for_each(|(_, boards)| boards.sort_unstable());
        Ok(outcomes)
    }
}
