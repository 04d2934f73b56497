//! Finding the best strategy for a whole game, and proving that it is the best.

mod checkpoint;
mod options;
pub(crate) mod problem;
mod solution;

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use certes_core::{Budget, Error, Result};
use certes_game::{Proof, Task};

pub use checkpoint::Checkpoint;
pub use options::SolveOptions;
pub use problem::Objective;
pub use solution::Solution;

use crate::fast::FastRules;
use crate::game::Game;

/// The first checkpoint comes soon, and the waits then double up to the interval asked for.
const FIRST_CHECKPOINT: Duration = Duration::from_millis(500);

/// Finds the strategy with the least total or the least worst case, and proves it so.
///
/// If the budget runs out, the solution has the best strategy found, a lower bound and the gap.
/// A finished search gives the same strategy on any number of threads.
///
/// ```
/// # use certes_core::Budget;
/// # use certes_guess::{Game, SolveOptions, solve, verify};
/// let solution = solve(&Game::mastermind(3, 4)?, &SolveOptions::new(), &Budget::new())?;
/// assert_eq!((solution.total, solution.proved), (Some(206), true));
/// assert_eq!(verify(&solution.strategy.unwrap()).total, Some(206));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the opening is not a legal guess, the shard does not exist, or the checkpoint
/// to resume is of another problem.
pub fn solve(game: &Game, options: &SolveOptions, budget: &Budget) -> Result<Solution> {
    let problem = options.problem(game)?;
    let rules = FastRules::new(game);
    let task = Task { shard: options.checked_shard()?, ..problem.task(&rules) };
    let proof = Proof::new(&rules, task, budget);
    if let Some(checkpoint) = &options.resume {
        checkpoint.restore(&problem, &proof)?;
    }
    let finished = match &options.saver {
        None => proof.run(budget).is_ok(),
        Some((interval, save)) => {
            let save_now = || save(&Checkpoint::of(&problem, &proof));
            let finished = meanwhile(*interval, save_now, || proof.run(budget).is_ok())?;
            save_now();
            finished
        }
    };
    let shard = options.shard.filter(|&(_, count)| count > 1);
    Ok(Solution::new(&problem, proof.verdict(), shard, finished))
}

/// Runs `work`, while another thread calls `chore` at least every `interval`.
fn meanwhile<T>(
    interval: Duration,
    chore: impl Fn() + Send,
    work: impl FnOnce() -> T,
) -> Result<T> {
    let (working, ended) = channel::<()>();
    std::thread::scope(|scope| {
        let chores = move || {
            let mut wait = FIRST_CHECKPOINT.min(interval);
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                chore();
                wait = wait.saturating_mul(2).min(interval);
            }
        };
        let _working = working;
        let started = std::thread::Builder::new().spawn_scoped(scope, chores);
        started.map_err(|error| Error::limit(format!("no thread for checkpoints: {error}")))?;
        Ok(work())
    })
}
