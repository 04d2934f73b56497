//! The cells of a file, trimmed, before anything is known of their meaning.

use std::ops::Range;

use certes_core::text::MAX_TEXT_BYTES;
use certes_core::{Error, Result};
use rustc_hash::FxHashMap;

use crate::limits::{MAX_CELL_LEN, MAX_CELLS, MAX_HYPOTHESES, MAX_TESTS, past_limit};

/// The rows and columns allowed for titles, margins, names, costs and priors.
const SPARE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// Text with this separator.
    Text(u8),
    Workbook,
    /// NEXUS or ARFF, which say where the header is and which cells are uncertain.
    Matrix,
}

/// Separates the outcomes of a cell of a matrix, in which `|` is plain text.
pub(super) const MATRIX_EITHER: &str = "\u{1f}";

/// Blank rows are left out.
pub(super) struct Grid {
    pub source: Source,
    pub notes: Vec<String>,
    /// The first cell of each merged region, and its last line.
    pub merged: Vec<(Place, usize)>,
    /// The column of names, if the format says which it is.
    pub names: Option<usize>,
    /// By line and column, the numbers that a workbook shows in some other form.
    pub values: FxHashMap<(usize, usize), String>,
    text: String,
    /// Where each cell begins in `text`, and where the last one ends.
    starts: Vec<u32>,
    /// Each row's line and cells.
    rows: Vec<(usize, Range<usize>)>,
}

/// A line counted from 1, and a column counted from 0.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: usize,
    text: &'a str,
    starts: &'a [u32],
}

impl Grid {
    pub(super) fn new(source: Source) -> Self {
        let (notes, merged, rows) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            source,
            notes,
            merged,
            names: None,
            values: FxHashMap::default(),
            text: String::new(),
            starts: vec![0],
            rows,
        }
    }

    /// The number of cells pushed since the last row ended.
    pub(super) fn open_cells(&self) -> usize {
        self.starts.len() - 1 - self.rows.last().map_or(0, |(_, cells)| cells.end)
    }

    #[inline]
    pub(super) fn push(&mut self, line: usize, cell: &str) -> Result<()> {
        let place = Place { line, column: self.open_cells() };
        let is_solid = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
        let is_trim = is_solid(cell.as_bytes().first()) && is_solid(cell.as_bytes().last());
        let cell = if is_trim { cell } else { cell.trim() };
        if cell.len() > MAX_CELL_LEN {
            return Err(place.blame(cell_too_long()));
        } else if place.column >= MAX_TESTS + SPARE {
            // Spreadsheets pad rows to the last column that was ever formatted.
            return if cell.is_empty() {
                Ok(())
            } else {
                Err(place.blame(past_limit(MAX_TESTS, "tests")))
            };
        } else if self.starts.len() > MAX_CELLS {
            return Err(place.blame(past_limit(MAX_CELLS, "cells")));
        } else if self.text.len() > MAX_TEXT_BYTES {
            return Err(place.blame(past_limit(MAX_TEXT_BYTES >> 20, "MiB of text")));
        }
        self.text.push_str(cell);
        self.starts.push(self.text.len() as u32);
        Ok(())
    }

    pub(super) fn end_row(&mut self, line: usize) -> Result<()> {
        let end = self.starts.len() - 1;
        let start = end - self.open_cells();
        if self.starts[start] == self.starts[end] {
            self.starts.truncate(start + 1);
        } else if self.rows.len() < MAX_HYPOTHESES + SPARE {
            self.rows.push((line, start..end));
        } else {
            return Err(past_limit(MAX_HYPOTHESES, "hypotheses").at(line, 1));
        }
        Ok(())
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().map(|(line, cells)| Row {
            line: *line,
            text: &self.text,
            starts: &self.starts[cells.start..=cells.end],
        })
    }
}

pub(super) fn cell_too_long() -> Error {
    Error::limit(format!("the cell is longer than {MAX_CELL_LEN} bytes"))
}

impl<'a> Row<'a> {
    /// The number of cells, empty ones included.
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The cell's text; empty past the end of the row.
    #[inline]
    pub(super) fn cell(&self, column: usize) -> &'a str {
        self.starts
            .get(column..column + 2)
            .map_or("", |ends| &self.text[ends[0] as usize..ends[1] as usize])
    }

    /// The columns whose cells are not empty.
    pub(super) fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.len()).filter(|&column| self.starts[column] < self.starts[column + 1])
    }

    /// The number of cells up to the last that is not empty.
    pub(super) fn width(&self) -> usize {
        self.filled().next_back().map_or(0, |last| last + 1)
    }

    pub(super) fn place(&self, column: usize) -> Place {
        Place { line: self.line, column }
    }
}

impl Place {
    /// The cell's name in a spreadsheet, such as `C7`.
    pub(super) fn name(self) -> String {
        let mut name = self.line.to_string();
        let mut rest = self.column + 1;
        while rest > 0 {
            name.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        name
    }

    pub(super) fn blame(self, error: Error) -> Error {
        error.at(self.line, self.column + 1)
    }

    pub(super) fn error(self, message: impl AsRef<str>) -> Error {
        self.blame(Error::invalid(format!("cell {}: {}", self.name(), message.as_ref())))
    }
}
