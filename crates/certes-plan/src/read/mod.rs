//! From a file to a checked table: bytes, then a grid of cells, then what each row and column is.

mod build;
mod delimited;
mod grid;
mod layout;
mod numbers;
mod slips;
mod workbook;

use certes_core::text::decode;
use certes_core::{Error, Result};

use crate::Table;

/// Ten times the largest tables in ordinary use. The search numbers hypotheses in 16 bits.
const MOST_HYPOTHESES: usize = 60_000;
/// No plan is deeper than its table is wide, so this also bounds every recursion over a plan.
const MOST_TESTS: usize = 3_000;
const MOST_CELLS: usize = 20_000_000;
/// In bytes. Graphviz refuses strings past 16,384, and escapes can make text five times as long.
const LONGEST_CELL: usize = 2_000;

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of .xls files and of workbooks with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) fn file(bytes: &[u8], sheet: Option<&str>) -> Result<Table> {
    if bytes.starts_with(ZIP) {
        build::table(workbook::read(bytes, sheet)?)
    } else if bytes.starts_with(COMPOUND_FILE) {
        let error = Error::invalid("this is an old .xls workbook, or one with a password");
        Err(error.help("save it as .xlsx without a password, or as CSV"))
    } else if sheet.is_some() {
        Err(Error::invalid("a sheet was named, but this is not an xlsx workbook"))
    } else {
        text(bytes)
    }
}

pub(crate) fn text(bytes: &[u8]) -> Result<Table> {
    let grid = delimited::read(&decode(bytes)?)?;
    build::table(grid)
}

fn past_limit(limit: usize, things: &str) -> Error {
    Error::limit(format!("the table has more than {limit} {things}"))
}
