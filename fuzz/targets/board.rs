//! Minesweeper positions in every notation, and their analysis.

#![no_main]

use certes::mines::{Boards, Effort, ExplainOptions, SolveOptions, explain, solve};
use certes_fuzz::{brief, shown};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for position in Boards::new(bytes).flatten() {
        shown(solve(&position.board, &SolveOptions::new().best(Effort::Quick), &brief()));
        shown(explain(&position.board, &ExplainOptions::new(), &brief()));
    }
});
