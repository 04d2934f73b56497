//! Tables as CSV, TSV or xlsx, and their plans.

#![no_main]

use certes::plan::{SolveOptions, Table, solve};
use certes_fuzz::{brief, shown};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(table) = Table::from_bytes(bytes) else { return };
    let report = shown(solve(&table, &SolveOptions::new(), &brief())).expect("no option to refuse");
    let _ = report.tree.map(|tree| (tree.to_key(), tree.to_graphviz(), tree.to_mermaid()));
});
