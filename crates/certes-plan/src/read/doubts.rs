//! Things that a table may legally say but its author may not have meant.
//!
//! Each kind gets one note, which gives its first cell and the option that settles it.

use std::collections::BTreeMap;

use certes_core::Result;
use ethnum::U256;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Meaning, ReadColumn, is_sign, parts, percentage};
use super::grid::{Place, Source};
use super::labels::{Label, is_numeric};
use super::layout::{Layout, is_kept};
use super::options::ReadOptions;
use super::texts::Texts;
use crate::intervals::Measure;
use crate::names::likeness;
use crate::table::{Table, Test};

/// A column with more outcomes holds measurements, whose spellings are not worth comparing.
const MAX_COMPARED: usize = 100;
/// What people also write for a cell that they do not know, or that varies.
const VAGUE: [&str; 20] = [
    "na",
    "n/a",
    "n.a",
    "nd",
    "n.d",
    "nan",
    "null",
    "missing",
    "unk",
    "not known",
    "no data",
    "??",
    "var",
    "varies",
    "any",
    "either",
    "+/-",
    "-/+",
    "±",
    "+-",
];
const SEPARATORS: [&str; 4] = ["/", ";", ",", " or "];

#[derive(Default)]
pub(super) struct Doubts {
    /// For each message, its rank, first place and number of cells.
    found: BTreeMap<String, (usize, Place, usize)>,
    /// The first example of each kind of cell stands for them all.
    examples: FxHashMap<&'static str, String>,
    twins: Option<String>,
}

impl Doubts {
    fn add(&mut self, place: Place, cells: usize, message: impl Into<String>) {
        let rank = self.found.len();
        self.found.entry(message.into()).or_insert((rank, place, 0)).2 += cells;
    }

    pub(super) fn into_notes(self) -> impl Iterator<Item = String> {
        let mut found: Vec<_> = self.found.into_iter().collect();
        found.sort_by_key(|(_, (rank, ..))| *rank);
        let note = |(message, (_, place, cells)): (String, (usize, Place, usize))| match cells - 1 {
            0 => format!("cell {}: {message}", place.name()),
            more => format!("cell {} and {more} more: {message}", place.name()),
        };
        found.into_iter().map(note).chain(self.twins)
    }

    /// Looks at the labels, costs and priors.
    pub(super) fn check_layout(&mut self, layout: &Layout, options: &ReadOptions) {
        let (frame, rows) = (&layout.frame, &layout.hypotheses);
        let priors =
            layout.priors.into_iter().flat_map(|column| rows.iter().map(move |&row| (row, column)));
        let costs = layout
            .costs
            .into_iter()
            .flat_map(|row| layout.tests.iter().map(move |(column, _)| (row, *column)));
        for (row, column) in
            priors.chain(costs).filter(|&(row, column)| frame.cell(row, column).is_empty())
        {
            self.add(frame.place(row, column), 1, "an empty cost or prior counts as 1");
        }
        for (column, texts) in &layout.tests {
            let heading = frame.cell(0, *column);
            let is_like_priors = match Label::of(heading) {
                Label::Prior | Label::Cost => true,
                Label::MaybePrior => layout.priors.is_none() && texts.iter().all(is_numeric),
                _ => false,
            };
            if is_like_priors && !is_kept(heading, options) {
                self.add(frame.place(0, *column), 1, "this column is read as a test; --prior takes priors from it, and --ignore leaves it out");
            }
        }
        for &row in rows {
            let (name, place) = (frame.cell(row, layout.names), frame.place(row, layout.names));
            let is_odd = matches!(
                Label::of(name),
                Label::Cost | Label::MaybeCost | Label::Prior | Label::Total
            );
            if is_odd && !is_kept(name, options) {
                self.add(place, 1, "this row is read as a hypothesis; --cost takes costs from it, and --ignore leaves it out");
            }
            if layout.tests.len() > 1
                && layout.tests.iter().all(|(column, _)| frame.cell(row, *column).is_empty())
            {
                self.add(
                    place,
                    1,
                    "a row with only a name is read as a hypothesis; --ignore leaves it out",
                );
            }
        }
    }

    /// Looks at the cells of a test that were read as plain text.
    pub(super) fn check_cells(
        &mut self,
        layout: &Layout,
        column: usize,
        texts: &Texts,
        read: &ReadColumn,
        options: &ReadOptions,
    ) {
        if self.twins.is_none() {
            self.twins = near_twins(&read.outcomes, &layout.frame.heading(column));
        }
        let written: FxHashSet<&str> = parts(&read.meanings).collect();
        let has_signs = written.iter().any(|text| is_sign(text));
        let is_free_text = !options.literal && layout.frame.grid.source != Source::Matrix;
        for (each, meaning) in texts.distinct.iter().zip(&read.meanings) {
            let text = each.text;
            if !matches!(meaning, Meaning::AnyOf(parts) if parts.len() == 1) {
                continue;
            }
            let lower = text.trim_end_matches('.').to_lowercase();
            let joins = |mark: &&str| {
                !options.either.iter().any(|given| given == mark.trim())
                    && text.contains(mark)
                    && text
                        .split(mark)
                        .any(|part| written.contains(part.trim()) && !is_numeric(part))
            };
            let (kind, message) = if text.is_empty() {
                (
                    "blank",
                    "an empty cell is read as an outcome; `--unknown ''` lets it allow any"
                        .to_owned(),
                )
            } else if !is_free_text {
                continue;
            } else if percentage(text).is_some() {
                (
                    "chance",
                    format!(
                        "`{text}` is read as plain text; --chances reads it as the chance of `+`"
                    ),
                )
            } else if read.intervals.len() == 0
                && Measure::parse(text).is_some_and(|measure| measure.is_range())
            {
                let cure = if options.ranges {
                    "the units of its column differ"
                } else {
                    "--ranges reads it as a range"
                };
                ("range", format!("`{text}` is read as plain text; {cure}"))
            } else if VAGUE.contains(&lower.as_str()) || (has_signs && matches!(&*lower, "v" | "d"))
            {
                let message =
                    format!("`{text}` is read as an outcome; `--unknown {text}` lets it allow any");
                self.add(
                    layout.frame.place(layout.hypotheses[each.first], column),
                    each.cells,
                    message,
                );
                continue;
            } else if let Some(mark) = SEPARATORS.into_iter().find(joins) {
                (
                    mark,
                    format!(
                        "`{text}` is read as one outcome; `--either '{}'` reads it as a choice",
                        mark.trim()
                    ),
                )
            } else {
                continue;
            };
            let message = self.examples.entry(kind).or_insert(message).clone();
            self.add(
                layout.frame.place(layout.hypotheses[each.first], column),
                each.cells,
                message,
            );
        }
    }
}

/// Refuses a last row that adds up the others, which would halve every prior.
pub(super) fn refuse_totals(layout: &Layout, table: &Table, options: &ReadOptions) -> Result<()> {
    let (Some(&row), Some((&last, others))) =
        (layout.hypotheses.last(), table.weights.split_last())
    else {
        return Ok(());
    };
    let named =
        Label::of(layout.label(row)) == Label::Total && !is_kept(layout.label(row), options);
    let adds_up = layout.priors.is_some() && last == others.iter().sum::<U256>();
    let like_no_other = |test: &Test| {
        !test.column.of_row[..others.len()].contains(&test.column.of_row[others.len()])
    };
    if named && others.len() > 1 && (adds_up || table.tests.iter().all(like_no_other)) {
        let error = layout
            .frame
            .place(row, layout.names)
            .error("this looks like a row of totals, not a hypothesis");
        return Err(error.help("--ignore leaves it out, and --keep reads it as a hypothesis"));
    }
    Ok(())
}

fn near_twins(outcomes: &[String], test: &str) -> Option<String> {
    let mut seen = FxHashMap::default();
    outcomes.iter().take(MAX_COMPARED).find_map(|outcome| {
        let twin = seen.insert(likeness(outcome), outcome)?;
        Some(format!("`{twin}` and `{outcome}` count as different outcomes of `{test}`"))
    })
}
