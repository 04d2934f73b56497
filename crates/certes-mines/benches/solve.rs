//! Times `solve` on each board of a file, in memory and on one thread, and prints JSON lines.

use std::fs::File;
use std::hint::black_box;
use std::time::{Duration, Instant};

use certes_core::Budget;
use certes_mines::{Positions, SolveOptions, solve};

/// Each board is solved for about this long, and its fastest run counts.
const PATIENCE: Duration = Duration::from_millis(5);
const FEWEST_RUNS: usize = 5;

fn main() -> certes_core::Result<()> {
    let budget = Budget::new().threads(1);
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        for position in Positions::new(File::open(path)?) {
            let position = position?;
            let (started, mut times) = (Instant::now(), Vec::new());
            while times.len() < FEWEST_RUNS || started.elapsed() < PATIENCE {
                let start = Instant::now();
                black_box(solve(black_box(&position.board), &SolveOptions::new(), &budget)?);
                times.push(start.elapsed());
            }
            let seconds = times.iter().min().map(Duration::as_secs_f64);
            println!("{}", serde_json::json!({ "name": position.name, "seconds": seconds }));
        }
    }
    Ok(())
}
