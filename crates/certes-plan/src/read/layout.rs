//! What each row and column of a frame is: names, costs, priors, outcomes, or something to leave out.
//!
//! Whatever is decided from looks alone gets a note that says which option overrules it.

use certes_core::{Error, Result};

use super::frame::Frame;
use super::labels::{Label, is_numeric, matches};
use super::options::ReadOptions;
use super::texts::Texts;
use crate::intervals::Measure;
use crate::limits::{MAX_HYPOTHESES, MAX_TESTS, past_limit};
use crate::names::{find, quoted};

/// With fewer rows, any test may well differ in them all.
const MIN_SUSPECT_ROWS: usize = 3;
/// A column that differs in all of so many rows is left out, whatever it holds.
const MIN_UNLIKELY_ROWS: usize = 8;

pub(super) struct Layout<'a> {
    pub frame: Frame<'a>,
    /// Rows.
    pub costs: Option<usize>,
    pub hypotheses: Vec<usize>,
    /// Columns.
    pub names: usize,
    pub priors: Option<usize>,
    pub tests: Vec<(usize, Texts<'a>)>,
}

impl<'a> Layout<'a> {
    pub(super) fn of(frame: Frame<'a>, options: &ReadOptions) -> Result<Self> {
        let hypotheses: Vec<usize> = (1..frame.height()).collect();
        let mut layout =
            Self { frame, costs: None, hypotheses, names: 0, priors: None, tests: Vec::new() };
        layout.find_names(options)?;
        let mut columns: Vec<usize> =
            (0..layout.frame.width()).filter(|&at| at != layout.names).collect();
        layout.ignore(&mut columns, options)?;
        layout.find_costs(&columns, options)?;
        layout.find_priors(&mut columns, options)?;
        layout.check(&columns)?;
        let texts = Texts::of(&layout.frame, &layout.hypotheses, &columns);
        layout.tests = columns.into_iter().zip(texts).collect();
        layout.leave_out_what_is_no_test(options);
        Ok(layout)
    }

    /// A row's label: its name or, in a row of costs, perhaps its first cell.
    pub(super) fn label(&self, row: usize) -> &'a str {
        let name = self.frame.cell(row, self.names);
        if name.is_empty() { self.frame.cell(row, 0) } else { name }
    }

    fn heading_kind(&self, column: usize) -> Label {
        Label::of(self.frame.cell(0, column))
    }

    fn column_named(&self, name: &str) -> Result<usize> {
        let headings: Vec<String> =
            (0..self.frame.width()).map(|at| self.frame.heading(at)).collect();
        find(headings.iter().map(String::as_str), name).ok_or_else(|| {
            Error::invalid(format!("the table has no column `{name}`"))
                .help(format!("it has {}", quoted(&headings, "and")))
        })
    }

    fn find_names(&mut self, options: &ReadOptions) -> Result<()> {
        if let Some(name) = options.name.as_ref().filter(|_| !self.frame.name_is_spent) {
            self.names = self.column_named(name)?;
            return Ok(());
        }
        let frame = &self.frame;
        if frame.width() < 2 || frame.transposed {
            return Ok(());
        } else if let Some(names) = frame.grid.names {
            self.names =
                (0..frame.width()).find(|&at| frame.place(0, at).column == names).unwrap_or(0);
            return Ok(());
        }
        let is_costs = |row: usize| (0..2).any(|at| Label::of(frame.cell(row, at)) == Label::Cost);
        let rows: Vec<usize> =
            self.hypotheses.iter().copied().filter(|&row| !is_costs(row)).collect();
        let texts = Texts::of(frame, &rows, &[0, 1]);
        let (first, second) = (&texts[0], &texts[1]);
        let labelled = (1..frame.width()).find(|&at| self.heading_kind(at) == Label::Name);
        let is_index =
            frame.cell(0, 0).is_empty() && first.iter().all(|cell| cell.parse::<u64>().is_ok());
        let chosen = if first.all_differ() && (is_index || self.heading_kind(0) == Label::Id) {
            let are_words = rows.len() >= MIN_SUSPECT_ROWS
                && second.all_differ()
                && !second.iter().any(is_numeric);
            labelled.or(are_words.then_some(1)).filter(|_| frame.width() > 2)
        } else {
            labelled.filter(|_| !first.all_differ() && self.heading_kind(0) != Label::Name)
        };
        if let Some(names) = chosen {
            let note = format!(
                "took the names from `{}`, not from the first column; --name chooses",
                frame.heading(names)
            );
            self.frame.notes.push(note);
            self.names = names;
        }
        Ok(())
    }

    fn ignore(&mut self, columns: &mut Vec<usize>, options: &ReadOptions) -> Result<()> {
        for pattern in &options.ignore {
            let mut labels: Vec<String> = columns
                .extract_if(.., |&mut at| matches(pattern, &self.frame.heading(at)))
                .map(|at| self.frame.heading(at))
                .collect();
            if labels.is_empty() && !self.frame.left_out.iter().any(|label| matches(pattern, label))
            {
                let name = |row| self.frame.cell(row, self.names);
                labels.extend(
                    self.hypotheses
                        .extract_if(.., |&mut row| matches(pattern, name(row)))
                        .map(|row| name(row).to_owned()),
                );
                labels.dedup();
                if labels.is_empty() {
                    return Err(Error::invalid(format!(
                        "the table has no column or row `{pattern}` to leave out"
                    )));
                }
            }
            self.frame.left_out.append(&mut labels);
        }
        Ok(())
    }

    fn find_costs(&mut self, columns: &[usize], options: &ReadOptions) -> Result<()> {
        let filled = |row: usize| {
            let frame = &self.frame;
            columns
                .iter()
                .filter(move |&&at| at > 0)
                .map(move |&at| frame.value(row, at))
                .filter(|cell| !cell.is_empty())
        };
        let holds_numbers =
            |row: usize| filled(row).next().is_some() && filled(row).all(is_numeric);
        let is_costs = |&row: &usize| {
            let label = self.label(row);
            match (&options.cost, Label::of(label)) {
                (Some(wanted), _) => matches(wanted, label),
                (None, Label::Cost | Label::MaybeCost) if is_kept(label, options) => false,
                (None, Label::Cost) => matches("cost", label) || filled(row).any(is_numeric),
                (None, Label::MaybeCost) => {
                    holds_numbers(row)
                        && !self
                            .hypotheses
                            .iter()
                            .any(|&other| other != row && holds_numbers(other))
                }
                _ => false,
            }
        };
        let rows: Vec<usize> = self.hypotheses.iter().copied().filter(is_costs).collect();
        match (&rows[..], &options.cost) {
            ([], Some(wanted)) => {
                return Err(Error::invalid(format!("the table has no row `{wanted}`")));
            }
            (&[first, second, ..], _) => {
                let message = format!(
                    "a second row of costs; the first begins at {}",
                    self.frame.place(first, self.names).name()
                );
                return Err(self
                    .frame
                    .place(second, self.names)
                    .error(message)
                    .help("choose with --cost, and --ignore the other"));
            }
            (&[row], None) if !matches("cost", self.label(row)) => {
                self.frame.notes.push(format!(
                    "took `{}` for the costs; --keep reads it as a hypothesis",
                    self.label(row)
                ));
            }
            _ => {}
        }
        self.costs = rows.first().copied();
        self.hypotheses.retain(|&row| Some(row) != self.costs);
        Ok(())
    }

    fn find_priors(&mut self, columns: &mut Vec<usize>, options: &ReadOptions) -> Result<()> {
        let frame = &self.frame;
        let filled = |at: usize| {
            self.hypotheses
                .iter()
                .map(move |&row| frame.value(row, at))
                .filter(|cell| !cell.is_empty())
        };
        let is_priors = |&at: &usize| match self.heading_kind(at) {
            Label::Prior => filled(at).any(is_numeric),
            Label::MaybePrior => add_up_to_all(filled(at)),
            _ => false,
        };
        let open = columns.iter().copied().filter(|&at| !is_kept(frame.cell(0, at), options));
        let open: Vec<usize> = open
            .filter(|&at| matches!(self.heading_kind(at), Label::Prior | Label::MaybePrior))
            .collect();
        let mut found: Vec<usize> =
            open.iter().copied().filter(|&at| matches("prior", frame.cell(0, at))).collect();
        let is_guess = found.is_empty() && options.prior.is_none();
        if let Some(name) = &options.prior {
            found = vec![self.column_named(name)?];
        } else if is_guess {
            found = open.into_iter().filter(is_priors).collect();
        }
        if let [_, second, ..] = found[..] {
            return Err(frame
                .place(0, second)
                .error("a second column of priors")
                .help("choose with --prior, and --ignore the other"));
        }
        self.priors = found.first().copied();
        columns.retain(|&at| Some(at) != self.priors);
        if let Some(at) = self.priors.filter(|_| is_guess) {
            let note =
                format!("took `{}` for the priors; --keep reads it as a test", frame.heading(at));
            self.frame.notes.push(note);
        }
        Ok(())
    }

    fn check(&self, columns: &[usize]) -> Result<()> {
        let (frame, corner) = (&self.frame, self.frame.place(0, self.names));
        if let Some(&column) = columns.get(MAX_TESTS) {
            Err(frame.place(0, column).blame(past_limit(MAX_TESTS, "tests")))
        } else if let Some(&row) = self.hypotheses.get(MAX_HYPOTHESES) {
            Err(frame.place(row, self.names).blame(past_limit(MAX_HYPOTHESES, "hypotheses")))
        } else if columns.is_empty() {
            let error =
                corner.error("expected a header with a label and then the names of the tests");
            Err(error.help("separate cells with commas, semicolons or tabs"))
        } else if self.hypotheses.is_empty() {
            Err(corner.error("the table has a header but no hypotheses"))
        } else if matches("prior", frame.cell(0, self.names)) {
            let error =
                corner.error("the first column must name the hypotheses, not hold the priors");
            Err(error.help("choose the column of names with --name"))
        } else if let Some(&row) =
            self.hypotheses.iter().find(|&&row| frame.cell(row, self.names).is_empty())
        {
            let error = frame.place(row, self.names).error("the hypothesis has no name");
            Err(error.help(
                "--name chooses the column of names, and --transpose reads hypotheses in columns",
            ))
        } else {
            Ok(())
        }
    }

    /// Leaves out identifiers and notes, which would pass for perfect tests.
    fn leave_out_what_is_no_test(&mut self, options: &ReadOptions) {
        let (mut dropped, mut suspect) = (Vec::new(), Vec::new());
        for (at, texts) in &self.tests {
            let is_priced = self.costs.is_some_and(|row| is_numeric(self.frame.value(row, *at)));
            if is_priced || is_kept(&self.frame.heading(*at), options) {
                continue;
            }
            let is_first = *at < self.names && texts.all_differ();
            match (self.heading_kind(*at), is_suspect(texts)) {
                (Label::Notes, _) | (Label::Id | Label::Name | Label::MaybeNotes, true) => {
                    dropped.push(*at)
                }
                (Label::Id, _) if texts.all_differ() => dropped.push(*at),
                (Label::Cost, _) if texts.iter().all(is_numeric) => dropped.push(*at),
                _ if is_first && self.frame.cell(0, *at).is_empty() && !self.frame.headless => {
                    dropped.push(*at)
                }
                (_, true) if is_unlike_a_test(texts) => dropped.push(*at),
                // Three signs, such as `+`, `-` and `v`, are nothing to wonder at.
                (_, true)
                    if texts.distinct.len() > MIN_SUSPECT_ROWS
                        || texts.iter().any(|text| text.len() > 1) =>
                {
                    suspect.push(*at)
                }
                _ => {}
            }
        }
        if dropped.len() == self.tests.len() {
            suspect.extend(dropped.drain(..).filter(|_| self.tests.len() > 1));
        }
        let headings = |columns: &[usize]| {
            columns.iter().map(|&at| self.frame.heading(at)).collect::<Vec<_>>()
        };
        let (mut left_out, suspect) = (headings(&dropped), headings(&suspect));
        if !left_out.is_empty() {
            let note = format!(
                "left out what looks like notes, names or numbering: {}; --keep reads a column as a test",
                quoted(&left_out, "and")
            );
            self.frame.notes.push(note);
        }
        if !suspect.is_empty() && self.tests.len() > 1 {
            let note = format!(
                "read as a test, though no cell in it repeats: {}; --ignore leaves a column out",
                quoted(&suspect, "and")
            );
            self.frame.notes.push(note);
        }
        self.frame.left_out.append(&mut left_out);
        self.tests.retain(|(at, _)| !dropped.contains(at));
    }
}

pub(super) fn is_kept(label: &str, options: &ReadOptions) -> bool {
    options.keep.iter().any(|pattern| matches(pattern, label))
}

/// Whether every cell that is filled in differs, and not just because some are uncertain.
fn is_suspect(texts: &Texts) -> bool {
    let is_uncertain = |text: &str| {
        text.contains(['|', '?'])
            || text.ends_with('%')
            || Measure::parse(text).is_some_and(|measure| measure.is_range())
    };
    let mut filled = texts.distinct.iter().filter(|each| !each.text.is_empty());
    filled.clone().count() >= MIN_SUSPECT_ROWS
        && filled.all(|each| each.cells == 1 && !is_uncertain(each.text))
}

/// Whether cells that are all filled in, and all differ, are many or are sentences or count the rows.
fn is_unlike_a_test(texts: &Texts) -> bool {
    let rows = texts.of_row.len();
    let words: usize = texts.iter().map(|text| text.split_whitespace().count()).sum();
    let counts = texts.iter().zip(1..).all(|(text, number)| text.parse() == Ok(number));
    let is_full = !texts.iter().any(str::is_empty);
    is_full
        && (rows >= MIN_UNLIKELY_ROWS
            || words >= 3 * rows
            || (counts && rows > MIN_SUSPECT_ROWS + 1))
}

/// Whether the cells are shares of 1 or of 100%, give or take their rounding.
fn add_up_to_all<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let share = |cell: &str| {
        let (digits, scale) =
            cell.strip_suffix('%').map_or((cell, 1.0), |digits| (digits.trim_end(), 0.01));
        let value = digits.replace(',', ".").parse::<f64>().ok()? * scale;
        (0.0..1.0).contains(&value).then_some(value)
    };
    cells.map(share).sum::<Option<f64>>().is_some_and(|sum| (sum - 1.0).abs() < 0.02)
}
