//! NEXUS and ARFF matrices, and their plans. Every input is given the first words of each format.

#![no_main]

use certes::plan::{SolveOptions, Table, solve};
use certes_fuzz::{brief, shown};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for start in [&b"#NEXUS "[..], b"@relation "] {
        if let Ok(table) = Table::from_bytes(&[start, bytes].concat()) {
            shown(solve(&table, &SolveOptions::new(), &brief())).expect("no option to refuse");
        }
    }
});
