//! The outcomes that each cell of a column allows.

use certes_core::Result;
use rustc_hash::FxHashMap;

use super::grid::{MATRIX_EITHER, Source};
use super::options::ReadOptions;
use super::texts::Texts;
use crate::column::{Cell, Column};
use crate::intervals::{Intervals, Measure};
use crate::limits::{MAX_ALLOWED_OUTCOMES, MAX_HYPOTHESES, past_limit};
use crate::names::identity;

/// Chances are counted in millionths.
const WHOLE_CHANCE: u32 = 1_000_000;

/// What one text of a column says.
pub(super) enum Meaning<'a> {
    /// Any outcome that the column names.
    Unknown,
    /// One of these, of which there may be just one.
    AnyOf(Vec<&'a str>),
    /// `+` with this many millionths, and otherwise `-`.
    Chance(u32),
}

pub(super) struct ReadColumn<'a> {
    /// One for each distinct text.
    pub meanings: Vec<Meaning<'a>>,
    pub outcomes: Vec<String>,
    pub intervals: Intervals,
    pub column: Column,
    pub uncertain_cells: usize,
}

/// Reads the columns of one table.
pub(super) struct Cells<'a> {
    options: &'a ReadOptions,
    /// In lower case.
    unknown: Vec<String>,
    either: Vec<String>,
    v_is_unknown: bool,
    /// How many more outcomes all the cells may allow.
    room: usize,
}

impl<'a> Cells<'a> {
    pub(super) fn new(source: Source, options: &'a ReadOptions) -> Self {
        let (unknown, either): (&[&str], &[&str]) = match (options.literal, source) {
            (true, _) => (&[], &[]),
            (false, Source::Matrix) => (&["?"], &[MATRIX_EITHER]),
            (false, _) => (&["?", "unknown", "variable"], &["|"]),
        };
        let unknown = unknown.iter().copied().chain(options.unknown.iter().map(|text| text.trim()));
        // A word separates only where it stands alone.
        let spaced = |mark: &str| {
            if mark.chars().all(char::is_alphabetic) {
                format!(" {mark} ")
            } else {
                mark.to_owned()
            }
        };
        let either = either.iter().copied().chain(options.either.iter().map(String::as_str));
        Self {
            options,
            unknown: unknown.map(str::to_lowercase).collect(),
            either: either.filter(|mark| !mark.is_empty()).map(spaced).collect(),
            v_is_unknown: !options.literal && source != Source::Matrix,
            room: MAX_ALLOWED_OUTCOMES,
        }
    }

    fn meaning<'t>(&self, text: &'t str) -> Meaning<'t> {
        let is_unknown = |text: &str| {
            self.unknown
                .iter()
                .any(|mark| text.chars().flat_map(char::to_lowercase).eq(mark.chars()))
        };
        if is_unknown(text) {
            return Meaning::Unknown;
        } else if let Some(chance) = percentage(text).filter(|_| self.options.chances) {
            return Meaning::Chance(chance);
        }
        let mut parts = vec![text];
        for mark in self.either.iter().filter(|&mark| text.contains(mark)) {
            parts = parts.into_iter().flat_map(|part| part.split(mark)).map(str::trim).collect();
        }
        parts.retain(|part| !part.is_empty());
        if parts.is_empty() {
            Meaning::AnyOf(vec![text])
        } else if parts.iter().any(|part| is_unknown(part)) {
            Meaning::Unknown
        } else {
            Meaning::AnyOf(parts)
        }
    }

    fn meanings<'t>(&self, texts: &Texts<'t>) -> Vec<Meaning<'t>> {
        let mut meanings: Vec<Meaning> = texts.iter().map(|text| self.meaning(text)).collect();
        let is_v = |part: &str| part.eq_ignore_ascii_case("v");
        let has_signs = parts(&meanings).any(is_sign)
            || meanings.iter().any(|each| matches!(each, Meaning::Chance(_)));
        if self.v_is_unknown
            && has_signs
            && parts(&meanings).all(|part| is_sign(part) || is_v(part) || part.is_empty())
        {
            for meaning in &mut meanings {
                if matches!(meaning, Meaning::AnyOf(parts) if parts.iter().any(|part| is_v(part))) {
                    *meaning = Meaning::Unknown;
                }
            }
        }
        meanings
    }

    /// The intervals of a column that has a range, if ranges are wanted and its units agree.
    fn intervals(&self, meanings: &[Meaning]) -> Intervals {
        let measures: Vec<Measure> = parts(meanings)
            .take_while(|_| self.options.ranges)
            .filter_map(Measure::parse)
            .collect();
        let mut units =
            measures.iter().map(|measure| &measure.unit).filter(|unit| !unit.is_empty());
        let first = units.next();
        if measures.iter().any(Measure::is_range) && units.all(|unit| Some(unit) == first) {
            Intervals::new(&measures)
        } else {
            Intervals::default()
        }
    }

    pub(super) fn read<'t>(&mut self, texts: &Texts<'t>) -> Result<ReadColumn<'t>> {
        let meanings = self.meanings(texts);
        let intervals = self.intervals(&meanings);
        let mut outcomes: Vec<String> =
            (0..intervals.len()).map(|at| intervals.label(at..=at)).collect();
        let mut codes = FxHashMap::default();
        let mut code = |text: &'t str| {
            *codes.entry(identity(text)).or_insert_with(|| {
                outcomes.push(text.to_owned());
                outcomes.len() - 1
            })
        };
        let mut spend = |count: usize| {
            let left = self.room.checked_sub(count);
            self.room =
                left.ok_or_else(|| past_limit(MAX_ALLOWED_OUTCOMES, "outcomes in all its cells"))?;
            Result::<()>::Ok(())
        };

        let (mut allowed, mut uncertain_cells) = (Vec::new(), 0);
        for (meaning, text) in meanings.iter().zip(&texts.distinct) {
            let (mut cell, mut is_plain) = (Vec::new(), false);
            match meaning {
                Meaning::Unknown => {}
                Meaning::Chance(chance) => {
                    cell.extend([(code("+"), *chance), (code("-"), WHOLE_CHANCE - chance)])
                }
                Meaning::AnyOf(parts) => {
                    is_plain = parts.len() == 1;
                    for &part in parts {
                        let measure = (intervals.len() > 0).then(|| Measure::parse(part)).flatten();
                        is_plain &= !measure.as_ref().is_some_and(Measure::is_range);
                        let run = measure
                            .map(|measure| intervals.meeting(&measure))
                            .filter(|run| !run.is_empty());
                        let run = run.unwrap_or_else(|| code(part)..code(part) + 1);
                        spend(run.len() * text.cells)?;
                        cell.extend(run.map(|outcome| (outcome, 1)));
                    }
                }
            }
            uncertain_cells += if is_plain { 0 } else { text.cells };
            allowed.push(cell);
        }
        if outcomes.is_empty() {
            outcomes.push("?".to_owned());
        } else if outcomes.len() > MAX_HYPOTHESES {
            return Err(past_limit(MAX_HYPOTHESES, "outcomes in one test"));
        }

        let (mut cells, mut indices, mut of_text) = (Vec::new(), FxHashMap::default(), Vec::new());
        for (mut cell, text) in allowed.into_iter().zip(&texts.distinct) {
            if cell.is_empty() {
                spend(outcomes.len() * text.cells)?;
                cell.extend((0..outcomes.len()).map(|outcome| (outcome, 1)));
            }
            of_text.push(*indices.entry(in_lowest_terms(cell)).or_insert_with_key(
                |cell: &Cell| {
                    cells.push(cell.clone());
                    cells.len() as u16 - 1
                },
            ));
        }
        let of_row = texts.of_row.iter().map(|&text| of_text[usize::from(text)]).collect();
        let column = Column { arity: outcomes.len(), cells, of_row };
        Ok(ReadColumn { meanings, outcomes, intervals, column, uncertain_cells })
    }
}

/// Every outcome that is written out.
pub(super) fn parts<'t>(meanings: &[Meaning<'t>]) -> impl Iterator<Item = &'t str> + Clone {
    let parts = meanings.iter().filter_map(|meaning| match meaning {
        Meaning::AnyOf(parts) => Some(parts),
        Meaning::Unknown | Meaning::Chance(_) => None,
    });
    parts.flatten().copied()
}

pub(super) fn is_sign(text: &str) -> bool {
    matches!(text, "+" | "-" | "\u{2212}" | "\u{2013}")
}

/// A percentage in millionths. Only 0% and 100% are certain.
pub(super) fn percentage(text: &str) -> Option<u32> {
    let percent: f64 = text.strip_suffix('%')?.trim_end().replace(',', ".").parse().ok()?;
    let millionths = (percent * 1e4).round() as u32;
    let (least, most) = (u32::from(percent > 0.0), WHOLE_CHANCE - u32::from(percent < 100.0));
    (0.0..=100.0).contains(&percent).then(|| millionths.clamp(least, most))
}

/// The cell with these outcomes and odds.
fn in_lowest_terms(mut chances: Vec<(usize, u32)>) -> Cell {
    chances.retain(|&(_, odds)| odds > 0);
    chances.sort_unstable();
    let mut cell = Cell::any_of(chances.iter().map(|&(outcome, _)| outcome as u16).collect());
    if let [(_, a), (_, b)] = chances[..]
        && a != b
    {
        let (mut common, mut rest) = (a, b);
        while rest != 0 {
            (common, rest) = (rest, common % rest);
        }
        cell.odds = vec![a / common, b / common];
    }
    cell
}
