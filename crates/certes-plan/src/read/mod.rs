//! From a file to a checked table: bytes, then a grid of cells, then what each row and column is.

mod build;
mod delimited;
mod grid;
mod layout;
mod limits;
mod numbers;
mod slips;
mod workbook;

use certes_core::text::decode;
use certes_core::{Error, Result};

use crate::Table;

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of .xls files and of workbooks with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

impl Table {
    /// Reads cells separated by commas, semicolons or tabs.
    ///
    /// An error's line and column are the row and the column of the cell at fault.
    pub fn parse(text: &str) -> Result<Self> {
        delimited_text(text.as_bytes())
    }

    /// Reads a file: text in any usual encoding, or the first visible sheet of an xlsx workbook
    /// that holds a table.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        file(bytes, None)
    }

    /// Reads the sheet named `sheet` of an xlsx workbook.
    pub fn from_sheet(bytes: &[u8], sheet: &str) -> Result<Self> {
        file(bytes, Some(sheet))
    }
}

fn file(bytes: &[u8], sheet: Option<&str>) -> Result<Table> {
    if bytes.starts_with(ZIP) {
        build::table(workbook::read(bytes, sheet)?)
    } else if bytes.starts_with(COMPOUND_FILE) {
        let error = Error::invalid("this is an old .xls workbook, or one with a password");
        Err(error.help("save it as .xlsx without a password, or as CSV"))
    } else if sheet.is_some() {
        Err(Error::invalid("a sheet was named, but this is not an xlsx workbook"))
    } else {
        delimited_text(bytes)
    }
}

fn delimited_text(bytes: &[u8]) -> Result<Table> {
    let grid = delimited::read(&decode(bytes)?)?;
    build::table(grid)
}
