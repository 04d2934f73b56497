//! Things that a table may legally say but its author may not have meant.

use certes_core::Result;
use ethnum::U256;
use rustc_hash::FxHashMap;

use super::grid::Place;
use super::layout::{Layout, is_keyword, stands_out};
use crate::names::likeness;
use crate::table::{Table, Test};

/// A column with more outcomes holds measurements, whose spellings are not worth comparing.
const MAX_COMPARED: usize = 100;

/// Refuses a last row that adds up the others, which would halve every prior.
pub(super) fn refuse_totals(layout: &Layout, table: &Table) -> Result<()> {
    let (Some(row), Some((&last, others))) = (layout.hypotheses.last(), table.weights.split_last())
    else {
        return Ok(());
    };
    let named =
        ["total", "totals", "sum"].iter().any(|word| is_keyword(row.cell(layout.names), word));
    let adds_up = layout.priors.is_some() && last == others.iter().sum::<U256>();
    let like_no_other = |test: &Test| {
        test.column[..others.len()].iter().all(|&code| code != test.column[others.len()])
    };
    if named && others.len() > 1 && (adds_up || table.tests.iter().all(like_no_other)) {
        let error =
            row.place(layout.names).error("this looks like a row of totals, not a hypothesis");
        return Err(error.help("remove the row, or rename it"));
    }
    Ok(())
}

pub(super) fn notes(layout: &Layout, tests: &[Test]) -> Vec<String> {
    let (header, rows) = (layout.header, &layout.hypotheses);
    let mut notes = Vec::new();
    if !layout.title.is_empty() {
        notes.push(format!(
            "took row {} for the header, and what is above it for a title",
            header.line
        ));
    }
    if let [first, others @ ..] = &rows[..]
        && stands_out(first, others)
    {
        let line = first.line;
        notes.push(format!(
            "row {line} is read as a hypothesis; if it is the header, remove the title"
        ));
    }
    let empty_priors =
        layout.priors.into_iter().flat_map(|column| rows.iter().map(move |row| (*row, column)));
    let empty_costs = layout
        .costs
        .into_iter()
        .flat_map(|row| layout.tests.iter().map(move |&column| (row, column)));
    let empty =
        empty_priors.chain(empty_costs).filter(|(row, column)| row.cell(*column).is_empty());
    notes.extend(first_of(
        empty.map(|(row, column)| row.place(column)),
        "an empty cost or prior counts as 1",
    ));

    let bare = rows.iter().filter(|row| tests.len() > 1 && row.filled().count() == 1);
    let message = "a row with only a name is a hypothesis whose outcomes are all empty";
    notes.extend(first_of(bare.map(|row| row.place(layout.names)), message));

    let resembles = |cell: &str, words: &[&str]| words.iter().any(|word| is_keyword(cell, word));
    let columns = layout.tests.iter().filter(|&&column| {
        resembles(header.cell(column), &["priors", "prior (%)", "prior %", "probability", "cost"])
    });
    let message = "this column is read as a test; priors go in a column named `prior`, costs in a row named `cost`";
    notes.extend(first_of(columns.map(|&column| header.place(column)), message));
    let misnamed = rows.iter().filter(|row| {
        let name = row.cell(layout.names);
        resembles(name, &["costs", "prior", "total"]) || name.to_lowercase().starts_with("cost (")
    });
    let message = "this row is read as a hypothesis; costs go in a row named `cost`";
    notes.extend(first_of(misnamed.map(|row| row.place(layout.names)), message));

    notes.extend(tests.iter().find_map(near_twins));
    notes
}

fn first_of(mut places: impl Iterator<Item = Place>, message: &str) -> Option<String> {
    let first = places.next()?.name();
    Some(match places.count() {
        0 => format!("cell {first}: {message}"),
        more => format!("cell {first} and {more} more: {message}"),
    })
}

fn near_twins(test: &Test) -> Option<String> {
    let mut seen = FxHashMap::default();
    test.outcomes.iter().take(MAX_COMPARED).find_map(|outcome| {
        let twin = seen.insert(likeness(outcome), outcome)?;
        Some(format!("`{twin}` and `{outcome}` count as different outcomes of `{}`", test.name))
    })
}
