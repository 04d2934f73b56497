//! Where the header is: what stands above it is a title, or a row of costs.

use rustc_hash::FxHashSet;

use super::grid::Row;
use super::labels::{Label, is_numeric};

/// The most rows of title, not counting blank ones.
const MAX_TITLE_LEN: usize = 20;
/// Enough rows to show which outcomes a column has.
const SAMPLED_ROWS: usize = 500;

/// Divides rows into the title, and the rest with the header first.
pub(super) fn split_title(mut title: Vec<Row>) -> (Vec<Row>, Vec<Row>) {
    let costs_above = title.iter().take(title_length(&title) + 1).position(holds_costs);
    let costs_above = costs_above.filter(|_| title.len() > 1).map(|at| title.remove(at));
    let mut rows = title.split_off(title_length(&title));
    rows.extend(costs_above);
    (title, rows)
}

/// Whether the row has cells after its name, all of them numbers.
fn holds_numbers(row: &Row) -> bool {
    row.filled().count() > 1 && row.filled().skip(1).all(|column| is_numeric(row.cell(column)))
}

fn holds_costs(row: &Row) -> bool {
    row.filled().next().is_some_and(|name| Label::of(row.cell(name)) == Label::Cost)
        && holds_numbers(row)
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
                && Label::of(header.cell(0)) != Label::Cost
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
