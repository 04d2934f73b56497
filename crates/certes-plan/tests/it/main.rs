//! Tables, through the public interface.

mod keys;
mod matrices;
mod plans;
mod specimens;
mod text;
mod untidy;
mod workbooks;

use certes_core::Budget;
use certes_plan::{Report, SolveOptions, Table, solve};

/// Has a decimal, an accent, an empty outcome, twin rows and a redundant test.
const LAMP: &str = "\
fault,lamp,fusé,click,glow,prior
cost,1,2.5,4,3,
none,on,ok,yes,yes,0.5
bulb,off,ok,yes,no,0.25
wire,off,ok,yes,no,0.05
fuse,off,open,,no,0.125
switch,off,ok,no,no,0.075
";

fn solved(table: &Table) -> Report {
    solve(table, &SolveOptions::new(), &Budget::new()).unwrap()
}

/// The report for a file, without the notes on how it was read.
fn report_of(file: impl AsRef<[u8]>) -> Report {
    let mut report = solved(&Table::from_bytes(file.as_ref()).unwrap());
    (report.notes, report.reading) = Default::default();
    report
}

/// Checks that a file is refused at a row and column, with a message that holds `cause`.
#[track_caller]
fn refused(file: impl AsRef<[u8]>, place: (usize, usize), cause: &str) {
    let error = Table::from_bytes(file.as_ref()).unwrap_err();
    assert!(error.message().contains(cause), "{error}");
    assert_eq!(error.line().zip(error.column()), Some(place), "{error}");
}
