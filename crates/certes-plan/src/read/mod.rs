//! From a file to a checked table: bytes, a `grid` of cells, the `frame` that holds the table in it,
//! the `layout` that says what each row and column is, and then what its `cells` allow.

mod arff;
mod build;
mod cells;
mod delimited;
mod doubts;
mod frame;
mod grid;
mod labels;
mod layout;
mod nexus;
mod numbers;
mod options;
mod texts;
mod title;
mod workbook;

use certes_core::text::decode;
use certes_core::{Error, Result};

use crate::table::Table;
pub use options::ReadOptions;

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of .xls files and of workbooks with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

impl Table {
    /// Reads cells separated by commas, semicolons or tabs, or a NEXUS or ARFF matrix.
    ///
    /// An error's line and column are the row and the column of the cell at fault.
    pub fn parse(text: &str) -> Result<Self> {
        from_text(text.as_bytes(), &ReadOptions::new())
    }

    /// Reads a file: text in any usual encoding, or an xlsx workbook. Of a workbook it reads the
    /// sheet that was open when it was saved or, if that holds no table, the first that does.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes, &ReadOptions::new())
    }

    /// Reads the sheet named `sheet` of an xlsx workbook.
    pub fn from_sheet(bytes: &[u8], sheet: &str) -> Result<Self> {
        Self::read(bytes, &ReadOptions::new().sheet(sheet))
    }

    /// Reads a file, as [`Self::from_bytes`] does, in the way that `options` say.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        if bytes.starts_with(ZIP) {
            build::table(&workbook::read(bytes, options.sheet.as_deref())?, options)
        } else if bytes.starts_with(COMPOUND_FILE) {
            let error = Error::invalid("this is an old .xls workbook, or one with a password");
            Err(error.help("save it as .xlsx without a password, or as CSV"))
        } else if options.sheet.is_some() {
            Err(Error::invalid("a sheet was named, but this is not an xlsx workbook"))
        } else {
            from_text(bytes, options)
        }
    }

    /// For an editor: the separator of delimited text, and each row that is not blank as its line
    /// and its trimmed cells, whether or not they make a table. NEXUS and ARFF have no rows.
    #[allow(clippy::type_complexity)]
    pub fn cells(text: &str) -> Result<(char, Vec<(usize, Vec<String>)>)> {
        let text = decode(text.as_bytes())?;
        if nexus::is_nexus(&text) || arff::is_arff(&text) {
            return Ok((',', Vec::new()));
        }
        let grid = delimited::read(&text)?;
        let separator = if let grid::Source::Text(byte) = grid.source { byte.into() } else { ',' };
        let cells = |row: grid::Row| (0..row.len()).map(|at| row.cell(at).to_owned()).collect();
        Ok((separator, grid.rows().map(|row| (row.line, cells(row))).collect()))
    }
}

fn from_text(bytes: &[u8], options: &ReadOptions) -> Result<Table> {
    let text = decode(bytes)?;
    let grid = if nexus::is_nexus(&text) {
        nexus::read(&text, options.literal)?
    } else if arff::is_arff(&text) {
        arff::read(&text)?
    } else {
        delimited::read(&text)?
    };
    build::table(&grid, options)
}
