//! From a grid to a checked table.

use certes_core::text::plural;
use certes_core::{Error, Result};
use ethnum::U256;
use rustc_hash::FxHashMap;

use super::cells::{Cells, Meaning};
use super::doubts::{Doubts, refuse_totals};
use super::frame::Frame;
use super::grid::{Grid, Place, Source};
use super::layout::Layout;
use super::numbers::{Numbers, is_percentage};
use super::options::ReadOptions;
use crate::fraction::{Fraction, over_common_denominator};
use crate::names::identity;
use crate::table::{Reading, Table, Test};

/// The search needs two spare bits above the cost of the dearest tree.
const MAX_BITS: u32 = 254;

pub(super) fn table(grid: &Grid, options: &ReadOptions) -> Result<Table> {
    let layout = Layout::of(Frame::of(grid, options)?, options)?;
    let frame = &layout.frame;
    let cost_cells = layout
        .tests
        .iter()
        .map(|(column, _)| layout.costs.map_or("", |row| frame.value(row, *column)));
    let prior_cells = layout
        .hypotheses
        .iter()
        .map(|&row| layout.priors.map_or("", |column| frame.value(row, column)));
    let numbers = Numbers::new(grid.source, cost_cells.chain(prior_cells));
    let (costs, priors) = (costs(&layout, &numbers)?, priors(&layout, &numbers)?);

    let ((costs, cost_scale), (weights, _)) = over_common_denominator(&costs)
        .zip(over_common_denominator(&priors))
        .filter(|((costs, scale), (weights, _))| fit(costs, *scale, weights))
        .ok_or_else(|| {
            Error::limit(format!(
                "the costs and priors need more than {MAX_BITS} bits to be combined exactly"
            ))
            .help("round them to fewer digits")
        })?;
    let (hypotheses, names) = names(&layout);
    let reading = Reading {
        hypotheses: hypotheses.len(),
        rows: names.len(),
        names: if frame.headless || (frame.transposed && layout.names == 0) {
            String::new()
        } else {
            frame.heading(layout.names)
        },
        tests: layout.tests.len(),
        costs: layout.costs.map(|row| layout.label(row).to_owned()),
        priors: layout.priors.map(|column| frame.heading(column)),
        uncertain_cells: 0,
        left_out: frame.left_out.clone(),
    };
    let (title, notes) = (frame.title.clone(), [&grid.notes[..], &frame.notes].concat());
    let mut table = Table {
        title,
        hypotheses,
        names,
        weights,
        tests: Vec::new(),
        cost_scale,
        has_chances: false,
        reading,
        notes,
    };

    let (mut cells, mut doubts) = (Cells::new(grid.source, options), Doubts::default());
    doubts.check_layout(&layout, options);
    let test_names = test_names(&layout, &mut table.notes)?;
    for (((column, texts), name), cost) in layout.tests.iter().zip(test_names).zip(costs) {
        let read = cells.read(texts).map_err(|error| frame.place(0, *column).blame(error))?;
        doubts.check_cells(&layout, *column, texts, &read, options);
        table.reading.uncertain_cells += read.uncertain_cells;
        table.has_chances |=
            read.meanings.iter().any(|meaning| matches!(meaning, Meaning::Chance(_)));
        table.tests.push(Test {
            name,
            cost,
            outcomes: read.outcomes,
            intervals: read.intervals,
            column: read.column,
        });
    }
    refuse_totals(&layout, &table, options)?;
    table.notes.extend(doubts.into_notes().chain(assumptions(&table, options)).collect::<Vec<_>>());
    Ok(table)
}

/// The prior that uncertain cells and shared names are given.
fn assumptions(table: &Table, options: &ReadOptions) -> impl Iterator<Item = String> {
    let Reading { rows, hypotheses, uncertain_cells, priors, .. } = &table.reading;
    let shared = (rows > hypotheses).then(|| {
        let each = if priors.is_some() { "each with its own prior" } else { "all equally likely" };
        let mut note = format!("rows that share a name are forms of one hypothesis, {each}");
        if options.name.is_none() {
            note.push_str("; if the names are in another column, use --name");
        }
        note
    });
    let uncertain = (*uncertain_cells > 0).then(|| {
        let has_intervals = table.tests.iter().any(|test| test.intervals.len() > 0);
        format!(
            "read {} as allowing several outcomes{}, equally likely{} and independent of other cells{}",
            plural(uncertain_cells, "cell"),
            if has_intervals { " or intervals" } else { "" },
            if table.has_chances { " where no chance is given," } else { "" },
            if options.literal || options.chances { "" } else { "; --literal reads `?` and `a|b` as plain text" },
        )
    });
    shared.into_iter().chain(uncertain)
}

/// The distinct names, and the index of each row's.
fn names(layout: &Layout) -> (Vec<String>, Vec<u16>) {
    let (mut distinct, mut indices) = (Vec::new(), FxHashMap::default());
    let index = |&row: &usize| {
        let name = layout.frame.cell(row, layout.names);
        *indices.entry(identity(name)).or_insert_with(|| {
            distinct.push(name.to_owned());
            distinct.len() as u16 - 1
        })
    };
    let names = layout.hypotheses.iter().map(index).collect();
    (distinct, names)
}

/// In a header, a repeated name is a slip. Lists of characters often repeat theirs under different
/// heads, so there the later ones are numbered.
fn test_names(layout: &Layout, notes: &mut Vec<String>) -> Result<Vec<String>> {
    let (frame, mut seen) = (&layout.frame, FxHashMap::<String, (Place, usize)>::default());
    let (mut names, mut is_noted) = (Vec::new(), false);
    for &(column, _) in &layout.tests {
        let (heading, place) = (frame.heading(column), frame.place(0, column));
        if heading.is_empty() {
            return Err(place
                .error("the test has no name")
                .help("--name chooses the column of names"));
        }
        let mut name = heading.clone();
        while let Some((first, repeats)) = seen.get_mut(&*identity(&name)) {
            if !frame.transposed && frame.grid.source != Source::Matrix {
                let error = place
                    .error(format!("the test `{name}` is repeated from cell {}", first.name()));
                return Err(error.help(
                    "give each test its own name, or use --no-header if this row is a hypothesis",
                ));
            }
            *repeats += 1;
            name = format!("{name} ({repeats})");
        }
        if name != heading && !std::mem::replace(&mut is_noted, true) {
            notes.push(format!("tests that repeat a name are numbered, as `{name}` is"));
        }
        seen.insert(identity(&name).into_owned(), (place, 1));
        names.push(name);
    }
    Ok(names)
}

fn costs(layout: &Layout, numbers: &Numbers) -> Result<Vec<Fraction>> {
    let Some(row) = layout.costs else { return Ok(vec![Fraction::ONE; layout.tests.len()]) };
    let cost = |&(column, _): &(usize, _)| {
        numbers.read(layout.frame.value(row, column), "cost", layout.frame.place(row, column))
    };
    layout.tests.iter().map(cost).collect()
}

fn priors(layout: &Layout, numbers: &Numbers) -> Result<Vec<Fraction>> {
    let (frame, rows) = (&layout.frame, &layout.hypotheses);
    let Some(column) = layout.priors else { return Ok(vec![Fraction::ONE; rows.len()]) };
    let priors = rows
        .iter()
        .map(|&row| numbers.read(frame.value(row, column), "prior", frame.place(row, column)));
    let priors: Vec<Fraction> = priors.collect::<Result<_>>()?;
    let is_bare = |&(&row, prior): &(&usize, &Fraction)| {
        !is_percentage(frame.value(row, column)) && prior.numerator > 0
    };
    if rows.iter().any(|&row| is_percentage(frame.value(row, column)))
        && let Some((&row, _)) = rows.iter().zip(&priors).find(is_bare)
        && !add_up_to_one(&priors)
    {
        let error = frame
            .place(row, column)
            .error("the prior is ambiguous: others are percentages, and it is not");
        return Err(error.help("write it as a percentage too"));
    }
    if priors.iter().all(|prior| prior.numerator == 0) {
        let error = frame.place(0, column).error("every prior is 0");
        return Err(error.help("remove the column to make all hypotheses equally likely"));
    }
    Ok(priors)
}

fn add_up_to_one(shares: &[Fraction]) -> bool {
    over_common_denominator(shares).is_some_and(|(parts, whole)| {
        parts.iter().try_fold(whole, |left, &part| left.checked_sub(part)) == Some(U256::ZERO)
    })
}

/// Whether every number that a search or a report needs fits, even if equal weights replace these.
fn fit(costs: &[U256], cost_scale: U256, weights: &[U256]) -> bool {
    let spare = U256::from(weights.len() as u64 + 1);
    let sum = |values: &[U256]| values.iter().try_fold(spare, |sum, &value| sum.checked_add(value));
    let most = sum(costs)
        .zip(sum(weights))
        .and_then(|(costs, weights)| costs.max(cost_scale).checked_mul(weights));
    most.is_some_and(|most| most < U256::ONE << MAX_BITS)
}
