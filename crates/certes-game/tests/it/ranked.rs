//! A game large enough for its table to be ranked.

use certes_core::Budget;
use certes_game::{Block, Cuts, LANES, Mode, Proof, Rules, Task};
use fastrand::Rng;

const SECRETS: usize = 640;
const WIN: u8 = 240;

/// By guess and then by secret. A fifth of each guess's replies are one, as a Wordle's greys are.
struct Skewed(Vec<Vec<u8>>);

impl Rules for Skewed {
    fn secret_count(&self) -> usize {
        SECRETS
    }

    fn guess_count(&self) -> usize {
        self.0.len()
    }

    fn mode(&self) -> Mode {
        Mode::Free
    }

    fn reply(&self, guess: u32, secret: u32) -> u32 {
        if guess == secret { WIN } else { self.0[guess as usize][secret as usize] }.into()
    }

    fn labels(&self) -> Option<usize> {
        Some(usize::from(WIN) + 1)
    }

    fn fill(&self, guesses: &[[u32; LANES]], secrets: &[u32], table: &mut Vec<Block>) {
        for &secret in secrets {
            let block = |lanes: &[u32; LANES]| Block(lanes.map(|it| self.reply(it, secret) as u8));
            table.extend(guesses.iter().map(block));
        }
    }
}

#[test]
fn a_ranked_table_gives_the_strategy_of_scalar_scans() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::new().threads(1));
    for _ in 0..3 {
        let replies = |_| {
            let used = rng.u8(20..WIN);
            (0..SECRETS).map(|_| if rng.u8(..5) == 0 { 7 } else { rng.u8(..used) }).collect()
        };
        let game = Skewed((0..2 * SECRETS).map(replies).collect());
        let [ranked, scalar] = [true, false].map(|vectors| {
            let task = Task::new(&game);
            let task = Task { cuts: Cuts { vectors, ..task.cuts }, shard: (0, 16), ..task };
            let proof = Proof::new(&game, task, &budget);
            proof.run(&budget).unwrap();
            proof.verdict().best.unwrap()
        });
        assert_eq!(ranked, scalar);
    }
}
