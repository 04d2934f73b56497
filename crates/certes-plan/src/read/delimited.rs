//! Text whose cells are separated by commas, semicolons or tabs.
//!
//! The separator is the one that gives the most rows of equal length. Cells are read one at a time,
//! quoted ones with `csv-core`, which lets them follow a space and an unclosed quote be noticed.

use certes_core::{Error, Result};
use csv_core::{ReadFieldResult, ReaderBuilder};

use super::grid::{Grid, Place, Source, cell_too_long};
use crate::limits::MAX_CELL_LEN;

/// Enough rows to outvote any title.
const SAMPLE_ROWS: usize = 40;
/// Enough for forty rows of the widest table.
const SAMPLE_BYTES: usize = 2 << 20;

/// `text` has `\n` line endings, the last line included.
pub(super) fn read(text: &str) -> Result<Grid> {
    let (text, line, declared) = without_wrapping(text);
    let separator = declared.map_or_else(|| detect(text), Ok)?;
    let mut grid = Grid::new(Source::Text(separator));
    fill(&mut grid, text, line, separator, usize::MAX)?;
    Ok(grid)
}

/// Drops a Markdown fence and Excel's `sep=;`. Returns the rest, its first line and the separator.
fn without_wrapping(text: &str) -> (&str, usize, Option<u8>) {
    let (first, rest) = text.trim_start().split_once('\n').unwrap_or_default();
    let line = 1 + text[..text.len() - rest.len()].matches('\n').count();
    if first.starts_with("```") {
        return (rest.trim_end().strip_suffix("```").unwrap_or(rest), line, None);
    }
    match first.trim_end_matches(' ').trim_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', separator] => (rest, line, Some(*separator)),
        _ => (text, 1, None),
    }
}

fn detect(text: &str) -> Result<u8> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let [comma, semicolon, tab] =
        [b',', b';', b'\t'].map(|separator| regularity(sample, separator));
    if tab.0 > 0 && tab > comma.max(semicolon) {
        Ok(b'\t')
    } else if comma == semicolon && comma.0 > 0 {
        let error =
            Error::invalid("commas and semicolons could equally be what separates the cells");
        Err(error.at(1, 1).help("add a first line that says `sep=;` or `sep=,`"))
    } else {
        Ok(if semicolon > comma { b';' } else { b',' })
    }
}

/// How many of the first rows share a length of two cells or more, and that length.
fn regularity(sample: &str, separator: u8) -> (usize, usize) {
    let mut grid = Grid::new(Source::Text(separator));
    // A fault ends the sample. If this separator wins, reading with it reports the fault.
    let faulty = fill(&mut grid, sample, 1, separator, SAMPLE_ROWS).is_err();
    let mut lengths: Vec<usize> =
        grid.rows().filter(|row| row.width() > 1).map(|row| row.len()).collect();
    lengths.extend(Some(grid.open_cells()).filter(|&cells| faulty && cells > 1));
    let votes =
        |&length: &usize| (lengths.iter().filter(|&&other| other == length).count(), length);
    lengths.iter().map(votes).max().unwrap_or_default()
}

fn fill(
    grid: &mut Grid,
    text: &str,
    mut line: usize,
    separator: u8,
    most_rows: usize,
) -> Result<()> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut buffer = [0; 2 * MAX_CELL_LEN];
    let mut rest = text.as_bytes();
    let mut row_line = line;
    while grid.rows().len() < most_rows {
        let row_begins = grid.open_cells() == 0;
        while let [byte, after @ ..] = rest
            && (*byte == b' ' || (*byte == b'\n' && row_begins))
        {
            line += usize::from(*byte == b'\n');
            rest = after;
        }
        if row_begins {
            row_line = line;
        }
        if rest.is_empty() {
            return grid.end_row(row_line);
        } else if rest[0] != b'"' {
            let length = rest
                .iter()
                .position(|&byte| byte == separator || byte == b'\n')
                .unwrap_or(rest.len());
            grid.push(row_line, &text[text.len() - rest.len()..][..length])?;
            if rest.get(length) != Some(&separator) {
                grid.end_row(row_line)?;
                line += 1;
            }
            rest = rest.get(length + 1..).unwrap_or_default();
            continue;
        }
        let place = Place { line: row_line, column: grid.open_cells() };
        let (result, taken, written) = reader.read_field(rest, &mut buffer);
        let (raw, after) = rest.split_at(taken);
        let count = |wanted: u8| raw.iter().filter(|&&byte| byte == wanted).count();
        if count(b'"') % 2 == 1 && (count(b'\n') > 0 || after.is_empty()) {
            let error = place.error("the quotation mark that opens this cell is not closed");
            return Err(error.help("inside a quoted cell, write a quotation mark twice"));
        }
        let row_ends = match result {
            ReadFieldResult::End => break,
            ReadFieldResult::OutputFull => return Err(place.blame(cell_too_long())),
            ReadFieldResult::InputEmpty => true,
            ReadFieldResult::Field { record_end } => record_end,
        };
        grid.push(row_line, &String::from_utf8_lossy(&buffer[..written]))?;
        if row_ends {
            grid.end_row(row_line)?;
        }
        line += count(b'\n');
        rest = after;
    }
    Ok(())
}
