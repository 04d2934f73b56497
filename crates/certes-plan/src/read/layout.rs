//! What each row and column of a grid is: title, header, costs, priors, names or outcomes.

use certes_core::text::plural;
use certes_core::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::{Grid, Place, Row, Source};
use super::limits::{MAX_HYPOTHESES, MAX_TESTS, past_limit};
use crate::names::{identity, likeness};

/// The most rows of title, not counting blank ones.
const MAX_TITLE_LEN: usize = 20;
/// Enough rows to show which outcomes a column has.
const SAMPLED_ROWS: usize = 500;

pub(super) struct Layout<'a> {
    pub title: Vec<Row<'a>>,
    pub header: Row<'a>,
    pub costs: Option<Row<'a>>,
    pub hypotheses: Vec<Row<'a>>,
    /// The columns of the hypotheses' names, of their priors and of the tests.
    pub names: usize,
    pub priors: Option<usize>,
    pub tests: Vec<usize>,
}

pub(super) fn is_keyword(cell: &str, keyword: &str) -> bool {
    cell.len() <= 4 * keyword.len() && likeness(cell) == keyword
}

impl<'a> Layout<'a> {
    pub(super) fn of(grid: &'a Grid) -> Result<Self> {
        let mut title: Vec<Row> = grid.rows().collect();
        let costs_above = title.iter().take(title_length(&title) + 1).position(holds_costs);
        let costs_above = costs_above.filter(|_| title.len() > 1).map(|at| title.remove(at));
        let mut rows = title.split_off(title_length(&title));
        rows.extend(costs_above);
        let Some((&header, body)) = rows.split_first() else {
            return Err(Error::invalid("the table is empty").at(1, 1));
        };
        if let Some((place, _)) = grid.merged.iter().find(|&&(_, last)| last >= header.line) {
            return Err(place
                .error("the table has merged cells")
                .help("unmerge them and fill in each"));
        }
        let names = rows.iter().filter_map(|row| row.filled().next()).min().unwrap_or(0);
        let (costs, hypotheses): (Vec<Row>, Vec<Row>) =
            body.iter().partition(|row| is_keyword(row.cell(names), "cost"));
        let (priors, tests): (Vec<usize>, Vec<usize>) =
            (header.filled().filter(|&column| column > names))
                .partition(|&column| is_keyword(header.cell(column), "prior"));
        if let [first, second, ..] = costs[..] {
            let message = format!("a second row of costs; the first is row {}", first.line);
            return Err(second.place(names).error(message));
        }
        if let [_, second, ..] = priors[..] {
            return Err(header.place(second).error("a second column of priors"));
        }
        let (costs, priors) = (costs.first().copied(), priors.first().copied());
        let layout = Self { title, header, costs, hypotheses, names, priors, tests };
        layout.check_size()?;
        body.iter().try_for_each(|row| layout.check_row(row, grid.source))?;
        check_distinct(
            "test",
            layout.tests.iter().map(|&column| (header.cell(column), header.place(column))),
        )?;
        check_distinct(
            "hypothesis",
            layout.hypotheses.iter().map(|row| (row.cell(names), row.place(names))),
        )?;
        Ok(layout)
    }

    fn check_size(&self) -> Result<()> {
        let corner = self.header.place(self.names);
        if let Some(&column) = self.tests.get(MAX_TESTS) {
            Err(self.header.place(column).blame(past_limit(MAX_TESTS, "tests")))
        } else if let Some(row) = self.hypotheses.get(MAX_HYPOTHESES) {
            Err(row.place(self.names).blame(past_limit(MAX_HYPOTHESES, "hypotheses")))
        } else if self.tests.is_empty() {
            let error =
                corner.error("expected a header with a label and then the names of the tests");
            Err(error.help("separate cells with commas, semicolons or tabs"))
        } else if self.hypotheses.is_empty() {
            Err(corner.error("the table has a header but no hypotheses"))
        } else if is_keyword(self.header.cell(self.names), "prior") {
            Err(corner.error("the first column must name the hypotheses, not hold the priors"))
        } else {
            Ok(())
        }
    }

    fn check_row(&self, row: &Row, source: Source) -> Result<()> {
        let is_costs = self.costs.is_some_and(|costs| costs.line == row.line);
        // Nothing stands under `prior` in the row of costs, so that row may stop before it.
        let needed =
            if is_costs { self.tests[self.tests.len() - 1] + 1 } else { self.header.width() };
        // A separator at the end of one row and not the others may be a shifted cell.
        let allowed = self.header.len().max(self.hypotheses[0].len());
        let ragged = row.len() < needed
            || row.width() > self.header.len()
            || (row.len() > allowed && !is_costs);
        if ragged && source != Source::Workbook {
            let (found, expected) = (plural(row.len(), "cell"), self.header.width());
            let message = format!(
                "the row has {found}, but the header in row {} has {expected}",
                self.header.line
            );
            let advice =
                "give each row one cell for each column, and quote cells that hold the separator";
            return Err(row.place(row.len().min(expected)).error(message).help(advice));
        }
        if let Some(column) =
            row.filled().find(|&column| column > self.names && self.header.cell(column).is_empty())
        {
            let message =
                format!("this column has no name in the header, which is row {}", self.header.line);
            return Err(row.place(column).error(message));
        }
        if row.cell(self.names).is_empty() {
            return Err(row.place(self.names).error("the hypothesis has no name"));
        }
        Ok(())
    }
}

fn is_numeric(cell: &str) -> bool {
    let is_sign = |c: char| ".,/%- ".contains(c);
    cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || is_sign(c))
}

/// Whether the row has cells after its name, all of them numbers.
fn holds_numbers(row: &Row) -> bool {
    row.filled().count() > 1 && row.filled().skip(1).all(|column| is_numeric(row.cell(column)))
}

fn holds_costs(row: &Row) -> bool {
    row.filled().next().is_some_and(|name| is_keyword(row.cell(name), "cost")) && holds_numbers(row)
}

/// Whether `row` has words that no row `below` has, over two columns whose own outcomes repeat.
pub(super) fn stands_out(row: &Row, below: &[Row]) -> bool {
    let cells = |column| below.iter().take(SAMPLED_ROWS).map(move |row| row.cell(column));
    let repeats =
        |&column: &usize| cells(column).collect::<FxHashSet<_>>().len() < cells(column).len();
    let is_own = |column| cells(column).all(|cell| cell != row.cell(column));
    row.filled().all(|column| is_own(column) && !is_numeric(row.cell(column)))
        && row.filled().filter(repeats).count() > 1
}

/// The number of rows above the header.
///
/// A title is narrower than the header. So is a header that lacks some names, and skipping that
/// would lose a hypothesis. Hence a title of several cells is skipped only if it stands apart, and
/// the row below it does not look like data. One with as many commas as the header needs a blank line
/// below it as well.
fn title_length(rows: &[Row]) -> usize {
    let is_header = |index: usize| {
        let (header, above, below) = (rows[index], &rows[..index], &rows[index + 1..]);
        let cells = header.filled().count();
        let single = |row: &Row| row.filled().count() == 1 && row.width() < header.width();
        let narrow = |row: &Row| single(row) || row.filled().count() < cells;
        let apart = above[index - 1].line + 1 < header.line
            || above.iter().all(|row| 2 * row.width() <= cells);
        let recurs = |column| below.iter().any(|row| row.cell(column) == header.cell(column));
        let named = || {
            below.iter().any(|row| row.width() == header.width())
                && !is_keyword(header.cell(0), "cost")
                && !holds_numbers(&header)
                && !header.filled().any(recurs)
        };
        header.width() > 1
            && (above.iter().all(single) || (above.iter().all(narrow) && apart && named()))
    };
    let candidates = 1..rows.len().saturating_sub(1).min(MAX_TITLE_LEN + 1);
    let widest = rows.iter().take(2 * MAX_TITLE_LEN).map(Row::width).max().unwrap_or(0);
    if rows.first().is_some_and(|first| first.width() == widest) {
        let [title, header, below @ ..] = rows else { return 0 };
        let alone_apart = title.line + 1 < header.line
            && below.first().is_some_and(|next| header.line + 1 == next.line);
        return usize::from(alone_apart && stands_out(header, below));
    }
    candidates.rev().find(|&index| is_header(index)).unwrap_or(0)
}

fn check_distinct<'a>(kind: &str, names: impl Iterator<Item = (&'a str, Place)>) -> Result<()> {
    let mut seen = FxHashMap::default();
    for (name, place) in names {
        if let Some(first) = seen.insert(identity(name), place) {
            let error =
                place.error(format!("the {kind} `{name}` is repeated from cell {}", first.name()));
            return Err(error.help(format!("give each {kind} its own name")));
        }
    }
    Ok(())
}
