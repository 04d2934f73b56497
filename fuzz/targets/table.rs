//! Tables as CSV, TSV or xlsx, and their plans. The length of the input chooses the options.

#![no_main]

use certes::plan::{ReadOptions, SolveOptions, Table, distinguish, solve};
use certes_fuzz::{brief, shown};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let is_on = |bit: u32| bytes.len() >> bit & 1 == 1;
    let options = ReadOptions::new().ranges(is_on(0)).chances(is_on(1)).transpose(is_on(2));
    let Ok(table) = Table::read(bytes, &options.no_header(is_on(3) && is_on(4))) else { return };
    let options = SolveOptions::new().allow_mistake(is_on(5) && bytes.len() < 500);
    let report = shown(solve(&table, &options, &brief())).expect("no option to refuse");
    let _ = report.tree.map(|it| (it.to_key(), it.to_dichotomous_key(), it.to_mermaid()));
    distinguish(&table, &brief());
});
