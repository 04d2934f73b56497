//! Times `solve` on each board of a file, in memory and on one thread, and prints JSON lines.

use std::fs::File;
use std::hint::black_box;
use std::time::Instant;

use certes_core::{Budget, Result};
use certes_mines::{Boards, SolveOptions, solve};

/// A board's fastest run counts. The boards take turns, so the processor cannot learn one by heart.
const ROUNDS: usize = 25;

fn main() -> Result<()> {
    let budget = Budget::new().threads(1);
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let positions = Boards::new(File::open(path)?).collect::<Result<Vec<_>>>()?;
        let mut times = vec![f64::INFINITY; positions.len()];
        for _ in 0..ROUNDS {
            for (position, time) in positions.iter().zip(&mut times) {
                let start = Instant::now();
                black_box(solve(black_box(&position.board), &SolveOptions::new(), &budget)?);
                *time = time.min(start.elapsed().as_secs_f64());
            }
        }
        for (position, seconds) in positions.iter().zip(times) {
            println!("{}", serde_json::json!({ "name": position.name, "seconds": seconds }));
        }
    }
    Ok(())
}
