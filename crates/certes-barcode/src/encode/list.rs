//! The texts of a batch: one a line, or a column of a CSV file.

use certes_core::text::{list, plural, printable};
use certes_core::{Error, Result};

/// The texts, each with its line, and what was assumed in finding them.
pub(super) struct List {
    pub texts: Vec<(usize, String)>,
    pub notes: Vec<String>,
}

/// Which part of a file holds the texts.
#[derive(Clone, Debug, Default)]
pub(super) struct Selection {
    /// A heading, or a number from 1; 0 for whole lines.
    pub column: Option<String>,
    pub header: Option<bool>,
}

type Rows = Vec<(usize, Vec<String>)>;

fn rows(file: &str, delimiter: u8) -> Rows {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let row = |record: csv::StringRecord| {
        let line = record.position().map_or(0, |it| it.line() as usize);
        (line, record.iter().map(String::from).collect::<Vec<_>>())
    };
    let records = builder.from_reader(file.as_bytes()).into_records().flatten();
    records.map(row).filter(|row| row.1.iter().any(|cell| !cell.is_empty())).collect()
}

impl Selection {
    /// `fits` tells whether a text can be encoded, which a heading often cannot.
    pub(super) fn apply(&self, file: &str, fits: impl Fn(&str) -> bool) -> Result<List> {
        let file: String = certes_core::text::lines(file).flat_map(|it| [it.text, "\n"]).collect();
        let is_even = |rows: &Rows| {
            rows.first().is_some_and(|first| {
                first.1.len() > 1 && rows.iter().all(|row| row.1.len() == first.1.len())
            })
        };
        let table = [b'\t', b';', b','].into_iter().map(|it| rows(&file, it)).find(is_even);
        let mut notes = Vec::new();
        let (mut rows, is_table) = match (self.column.as_deref(), table) {
            (Some("0"), _) | (None, None) => {
                let lines = (1..).zip(file.lines().map(str::trim)).filter(|it| !it.1.is_empty());
                (lines.map(|(line, text)| (line, vec![text.to_owned()])).collect(), false)
            }
            (None, Some(table)) => {
                let columns = plural(table[0].1.len(), "column");
                notes.push(format!(
                    "the file has {columns}, and the first was used; --column chooses another, or 0 for whole lines"
                ));
                (table, true)
            }
            (Some(_), table) => (table.unwrap_or_else(|| rows(&file, b',')), true),
        };
        let first =
            &rows.first().ok_or_else(|| Error::invalid("expected a text, found nothing"))?.1;
        let (column, named) = self.column_in(first)?;

        let cell = |row: &(usize, Vec<String>)| row.1.get(column).cloned().unwrap_or_default();
        let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
        let head = cell(&rows[0]);
        let stands_out = rows.len() > 1
            && !has_digit(&head)
            && rows[1..].iter().all(|row| has_digit(&cell(row)));
        let header = self.header.unwrap_or(named || stands_out && (is_table || !fits(&head)));
        if self.header.is_none() && !named && stands_out {
            let taken = if header { "a heading; --header no" } else { "a text; --header yes" };
            notes.push(format!("`{}` was taken for {taken} changes that", printable(&head)));
        }
        rows.drain(..usize::from(header));
        Ok(List { texts: rows.iter().map(|row| (row.0, cell(row))).collect(), notes })
    }

    /// The index of the column, and whether it was found by its heading.
    fn column_in(&self, headings: &[String]) -> Result<(usize, bool)> {
        let Some(name) = self.column.as_deref() else { return Ok((0, false)) };
        let headed = headings.iter().position(|it| it.to_lowercase() == name.to_lowercase());
        match (name.parse::<usize>(), headed) {
            (Ok(number), _) if number <= headings.len() => Ok((number.saturating_sub(1), false)),
            (_, Some(column)) => Ok((column, true)),
            _ => Err(Error::invalid(format!("there is no column `{}`", printable(name)))
                .help(format!("the first row has {}", printable(&list(headings, "and"))))),
        }
    }
}
