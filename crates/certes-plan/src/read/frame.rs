//! The rectangle of a grid that holds the table, turned so that the tests are its columns.
//!
//! Row 0 is the header. Places in messages are those of the file, whichever way it was turned.

use certes_core::text::plural;
use certes_core::{Error, Result};
use rustc_hash::FxHashSet;

use super::grid::{Grid, Place, Row, Source};
use super::labels::{Label, is_numeric, matches};
use super::options::ReadOptions;
use super::title::{split_title, stands_out};
use crate::names::find;

/// Enough rows to show which outcomes a column has.
const SAMPLED_ROWS: usize = 500;

pub(super) struct Frame<'a> {
    pub grid: &'a Grid,
    pub title: Option<String>,
    pub transposed: bool,
    /// The file has no header, and row 0 is empty.
    pub headless: bool,
    /// Whether `ReadOptions::name` has chosen the names of the tests.
    pub name_is_spent: bool,
    /// The labels of the file's columns that were left out.
    pub left_out: Vec<String>,
    pub notes: Vec<String>,
    rows: Vec<Row<'a>>,
    columns: Vec<usize>,
}

impl<'a> Frame<'a> {
    pub(super) fn of(grid: &'a Grid, options: &ReadOptions) -> Result<Self> {
        let (is_matrix, all) = (grid.source == Source::Matrix, grid.rows().collect());
        let (title, rows) = if is_matrix { (Vec::new(), all) } else { split_title(all) };
        let Some(&header) = rows.first() else {
            return Err(Error::invalid("the table is empty").at(1, 1));
        };
        if let Some((place, _)) = grid.merged.iter().find(|&&(_, last)| last >= header.line) {
            return Err(place
                .error("the table has merged cells")
                .help("unmerge them and fill in each"));
        }
        let first = rows.iter().filter_map(|row| row.filled().next()).min().unwrap_or(0);
        let mut frame = Self {
            grid,
            title: title
                .first()
                .map(|row| row.filled().map(|at| row.cell(at)).collect::<Vec<_>>().join(", ")),
            transposed: options.transpose,
            headless: options.no_header,
            name_is_spent: false,
            left_out: Vec::new(),
            notes: Vec::new(),
            columns: [first].into_iter().chain(header.filled().filter(|&at| at > first)).collect(),
            rows,
        };
        if !title.is_empty() {
            frame.notes.push(format!(
                "took row {} for the header, and what is above it for a title",
                header.line
            ));
        }
        if !is_matrix && !options.transpose && !options.no_header && options.name.is_none() {
            frame.judge_shape();
        }
        if frame.headless {
            frame.columns = (first..frame.rows.iter().map(Row::width).max().unwrap_or(0)).collect();
        }
        if frame.columns.len() > 1 {
            frame.rows[1..].iter().try_for_each(|row| frame.check_row(row))?;
        }
        frame.leave_out(|label| options.ignore.iter().any(|pattern| matches(pattern, label)));
        if frame.transposed {
            frame.find_test_names(options);
        }
        if frame.columns.is_empty() {
            return Err(header.place(first).error("every column is left out"));
        }
        Ok(frame)
    }

    /// Notices a table that has no header, or whose rows are the tests.
    fn judge_shape(&mut self) {
        let (header, body, tests) = (self.rows[0], &self.rows[1..], &self.columns[1..]);
        let (corner, line) = (Label::of(header.cell(self.columns[0])), header.line);
        let heads = |wanted| tests.iter().any(|&at| Label::of(header.cell(at)) == wanted);
        let leads = |wanted| body.iter().any(|row| Label::of(row.cell(self.columns[0])) == wanted);
        let is_turned = (heads(Label::Cost) && !leads(Label::Cost))
            || (leads(Label::Prior) && !heads(Label::Prior));
        if is_turned && corner == Label::Test {
            self.transposed = true;
            let label = header.cell(self.columns[0]);
            self.notes.push(format!("read the rows as tests, as --transpose does; `--name {label}` reads them as hypotheses"));
        } else if is_turned || corner == Label::Test {
            self.notes
                .push("the rows are read as hypotheses; if they are tests, use --transpose".into());
        } else if let [second, others @ ..] = body
            && Label::of(second.cell(self.columns[0])) != Label::Cost
            && stands_out(second, others)
        {
            self.notes.push(format!(
                "row {} is read as a hypothesis; if it is the header, remove the title",
                second.line
            ));
        } else if corner == Label::Other
            && !header.cell(self.columns[0]).is_empty()
            && !heads(Label::Prior)
        {
            let recurs = |&&at: &&usize| {
                body.iter().take(SAMPLED_ROWS).any(|row| row.cell(at) == header.cell(at))
            };
            let recurring: Vec<&str> =
                tests.iter().filter(recurs).map(|&at| header.cell(at)).collect();
            if 2 * recurring.len() <= tests.len() {
                return;
            }
            // Tests may be numbered, but not twice alike.
            let repeats = recurring.iter().collect::<FxHashSet<_>>().len() < recurring.len();
            self.headless =
                recurring.len() > 1 && (repeats || !recurring.iter().any(|cell| is_numeric(cell)));
            self.notes.push(if self.headless {
                let label = header.cell(self.columns[0]);
                format!("row {line} holds outcomes, so it is read as a hypothesis, as --no-header does; `--name {label}` makes it the header")
            } else {
                format!("row {line} is read as the header; if it is a hypothesis, use --no-header")
            });
        }
    }

    fn check_row(&self, row: &Row) -> Result<()> {
        let (header, first) = (self.rows[0], self.columns[0]);
        // A row of costs or priors may stop before the columns in which it has nothing to say.
        let needed = |&at: &usize| matches!(Label::of(header.cell(at)), Label::Other | Label::Test);
        let is_numbers = || matches!(Label::of(row.cell(first)), Label::Cost | Label::Prior);
        let is_short = row.len() < header.width()
            && !(is_numbers()
                && self.columns.iter().filter(|&&at| at >= row.len()).all(|at| !needed(at)));
        // A separator at the end of one row and not the others may be a shifted cell.
        let usual =
            self.rows[1..].iter().take(2).find(|row| Label::of(row.cell(first)) != Label::Cost);
        let is_long = row.len() > header.len().max(usual.map_or(0, Row::len)) && !is_numbers();
        if (is_short || is_long || row.width() > header.len())
            && self.grid.source != Source::Workbook
        {
            let (found, expected) = (plural(row.len(), "cell"), header.width());
            let message = format!(
                "the row has {found}, but the header in row {} has {expected}",
                header.line
            );
            let advice =
                "give each row one cell for each column, and quote cells that hold the separator";
            return Err(row.place(row.len().min(expected)).error(message).help(advice));
        }
        let has_gaps =
            !self.headless && self.columns.len() < row.width().max(header.width()) - first;
        if has_gaps
            && let Some(column) = row.filled().find(|&at| at > first && header.cell(at).is_empty())
        {
            let message =
                format!("this column has no name in the header, which is row {}", header.line);
            return Err(row.place(column).error(message));
        }
        Ok(())
    }

    /// Drops the file's columns whose headings are unwanted.
    fn leave_out(&mut self, is_unwanted: impl Fn(&str) -> bool) {
        let header = self.rows[0];
        if !self.headless {
            let dropped = self.columns.extract_if(.., |&mut at| is_unwanted(header.cell(at)));
            self.left_out.extend(dropped.map(|at| header.cell(at).to_owned()));
        }
    }

    /// Moves the names of the tests to the first column. Columns before them say more of each test,
    /// as do those whose headings are comments.
    fn find_test_names(&mut self, options: &ReadOptions) {
        let header = self.rows[0];
        let headings = self.columns.iter().map(|&at| header.cell(at));
        let is_kept = |label: &str| options.keep.iter().any(|pattern| matches(pattern, label));
        let is_comment = |label: &str| label.starts_with('#') || Label::of(label) == Label::Notes;
        let named = options.name.as_ref().and_then(|name| find(headings.clone(), name));
        self.name_is_spent = named.is_some();

        let leading = headings
            .take_while(|&label| is_comment(label) || Label::of(label) == Label::Id)
            .count();
        let variety = |&index: &usize| {
            let cells = self.rows.iter().map(|row| row.cell(self.columns[index]));
            (cells.clone().all(|cell| !cell.is_empty()), cells.collect::<FxHashSet<_>>().len())
        };
        let after_ids = self
            .columns
            .get(leading)
            .filter(|&&at| matches!(Label::of(header.cell(at)), Label::Test | Label::Name));
        let guess =
            || after_ids.map(|_| leading).or_else(|| (0..leading).rev().max_by_key(variety));
        let index = named.or_else(guess).unwrap_or(0);
        if index >= self.columns.len() {
            return;
        }
        let (names, before) = (self.columns.remove(index), self.left_out.len());
        let earlier: Vec<&str> = self.columns[..index].iter().map(|&at| header.cell(at)).collect();
        self.leave_out(|label| (is_comment(label) || earlier.contains(&label)) && !is_kept(label));
        self.columns.insert(0, names);
        if self.left_out.len() > before {
            self.notes.push(format!(
                "took the tests' names from `{}`, and left out {} about the tests; --name and --keep change that",
                header.cell(names),
                plural(self.left_out.len() - before, "column"),
            ));
        }
    }

    /// The number of rows, with the header.
    pub(super) fn height(&self) -> usize {
        usize::from(self.headless)
            + if self.transposed { self.columns.len() } else { self.rows.len() }
    }

    pub(super) fn width(&self) -> usize {
        if self.transposed { self.rows.len() } else { self.columns.len() }
    }

    fn locate(&self, row: usize, column: usize) -> (&Row<'a>, usize) {
        let row = row.saturating_sub(usize::from(self.headless));
        let (row, column) = if self.transposed { (column, row) } else { (row, column) };
        (&self.rows[row], self.columns[column])
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> &'a str {
        let (line, at) = self.locate(row, column);
        if self.headless && row == 0 { "" } else { line.cell(at) }
    }

    /// The cell as a number in full, which a workbook may show rounded or with a unit.
    pub(super) fn value(&self, row: usize, column: usize) -> &'a str {
        let place = self.place(row, column);
        self.grid
            .values
            .get(&(place.line, place.column))
            .map_or(self.cell(row, column), String::as_str)
    }

    pub(super) fn place(&self, row: usize, column: usize) -> Place {
        let (line, at) = self.locate(row, column);
        line.place(at)
    }

    /// The heading of a column, or its place where there is no header.
    pub(super) fn heading(&self, column: usize) -> String {
        let place = self.place(0, column);
        match (self.headless, self.transposed) {
            (false, _) => self.cell(0, column).to_owned(),
            (true, false) => format!("column {}", place.column + 1),
            (true, true) => format!("row {}", place.line),
        }
    }
}
