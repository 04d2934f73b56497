//! From a grid to a checked table.

use certes_core::{Error, Result};
use ethnum::U256;
use rustc_hash::FxHashMap;

use super::grid::{Grid, Row};
use super::layout::Layout;
use super::numbers::{Numbers, is_percentage};
use super::slips;
use crate::Fraction;
use crate::fraction::over_common_denominator;
use crate::names::identity;
use crate::table::{Table, Test};

/// The search needs two spare bits above the cost of the dearest tree.
const MAX_BITS: u32 = 254;

pub(super) fn table(grid: Grid) -> Result<Table> {
    let layout = Layout::of(&grid)?;
    let cost_cells =
        layout.tests.iter().map(|&column| layout.costs.map_or("", |row| row.cell(column)));
    let prior_cells =
        layout.hypotheses.iter().map(|row| layout.priors.map_or("", |column| row.cell(column)));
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
    let mut table = Table {
        hypotheses: layout.hypotheses.iter().map(|row| row.cell(layout.names).to_owned()).collect(),
        weights,
        tests: tests(&layout, costs),
        cost_scale,
        notes: grid.notes.clone(),
    };
    slips::refuse_totals(&layout, &table)?;
    table.notes.extend(slips::notes(&layout, &table.tests));
    Ok(table)
}

fn costs(layout: &Layout, numbers: &Numbers) -> Result<Vec<Fraction>> {
    let Some(row) = layout.costs else { return Ok(vec![Fraction::ONE; layout.tests.len()]) };
    layout
        .tests
        .iter()
        .map(|&column| numbers.read(row.cell(column), "cost", row.place(column)))
        .collect()
}

fn priors(layout: &Layout, numbers: &Numbers) -> Result<Vec<Fraction>> {
    let rows = &layout.hypotheses;
    let Some(column) = layout.priors else { return Ok(vec![Fraction::ONE; rows.len()]) };
    let priors = rows.iter().map(|row| numbers.read(row.cell(column), "prior", row.place(column)));
    let priors: Vec<Fraction> = priors.collect::<Result<_>>()?;
    let is_bare =
        |(row, prior): &(&Row, &Fraction)| !is_percentage(row.cell(column)) && prior.numerator > 0;
    if rows.iter().any(|row| is_percentage(row.cell(column)))
        && let Some((row, _)) = rows.iter().zip(&priors).find(is_bare)
        && !add_up_to_one(&priors)
    {
        let error = row
            .place(column)
            .error("the prior is ambiguous: others are percentages, and it is not");
        return Err(error.help("write it as a percentage too"));
    }
    if priors.iter().all(|prior| prior.numerator == 0) {
        let error = layout.header.place(column).error("every prior is 0");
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

fn tests(layout: &Layout, costs: Vec<U256>) -> Vec<Test> {
    let test = |(&column, cost)| {
        let (mut outcomes, mut codes) = (Vec::new(), FxHashMap::default());
        let cells = layout.hypotheses.iter().map(|row| row.cell(column));
        let codes = cells.map(|cell| {
            *codes.entry(identity(cell)).or_insert_with(|| {
                outcomes.push(cell.to_owned());
                outcomes.len() as u16 - 1
            })
        });
        let (name, column) = (layout.header.cell(column).to_owned(), codes.collect());
        Test { name, cost, outcomes, column }
    };
    layout.tests.iter().zip(costs).map(test).collect()
}
