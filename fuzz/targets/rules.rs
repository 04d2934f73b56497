//! Files of counting rules, and their solution.

#![no_main]

use certes::rules::{Puzzle, SolveOptions, solve};
use certes_fuzz::{brief, shown};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(puzzle) = Puzzle::parse(text) {
        shown(solve(&puzzle, &SolveOptions::new().explain(true), &brief()));
    }
});
