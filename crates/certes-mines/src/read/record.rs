//! A JSON object that holds a board, and perhaps its name and its number of mines.

use std::collections::BTreeMap;

use certes_core::text::Line;
use certes_core::{Error, ErrorKind, Result};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::rows::Noted;

/// Fields that state the number of mines, once their case and their `_` and `-` are dropped.
const TOTALS: [&str; 11] = [
    "mines",
    "total",
    "totalmines",
    "minestotal",
    "minecount",
    "minescount",
    "nummines",
    "minenum",
    "nmines",
    "numberofmines",
    "bombs",
];
/// Fields that state it as a game's counter does: less the flags.
const COUNTERS: [&str; 4] = ["minesleft", "minesremaining", "remainingmines", "remaining"];

pub(super) struct Record<'a> {
    board: Grid,
    /// Unparsed, since most are not wanted and may be long.
    others: BTreeMap<String, &'a RawValue>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Grid {
    Text(String),
    Rows(Vec<String>),
    Cells(Vec<Vec<Value>>),
}

impl<'a> Record<'a> {
    pub(super) fn parse(line: Line<'a>) -> Result<Self> {
        let fault = |at: usize, cause: &str| {
            line.error(at..at + 1, cause).help("each line is one JSON object with a `board` field")
        };
        let mut others: BTreeMap<String, &RawValue> =
            serde_json::from_str(line.text).map_err(|error| {
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                fault(error.column().saturating_sub(1), cause)
            })?;
        let board = others
            .remove("board")
            .ok_or_else(|| fault(line.text.len() - 1, "missing field `board`"))?
            .get();
        let at = board.as_ptr().addr() - line.text.as_ptr().addr();
        let board = serde_json::from_str(board)
            .map_err(|_| fault(at, "expected the board as text, or as a list of rows"))?;
        Ok(Self { board, others })
    }

    pub(super) fn name(&self) -> Option<String> {
        match serde_json::from_str(self.others.get("name")?.get()).ok()? {
            Value::Null => None,
            Value::String(name) => Some(name),
            other => Some(other.to_string()),
        }
    }

    /// The board in one of the other notations.
    pub(super) fn text(&self) -> String {
        let cell = |cell: &Value| match cell {
            Value::Null => "#,".to_owned(),
            Value::String(symbol) => format!("{},", symbol.trim().replace(['[', ']'], "_")),
            other => format!("{other},"),
        };
        match &self.board {
            Grid::Text(text) => text.clone(),
            Grid::Rows(rows) => rows.join("\n"),
            Grid::Cells(rows) => {
                let row = |row: &Vec<Value>| row.iter().map(cell).collect::<String>();
                let rows = rows.iter().map(row).map(|row| format!("[{row}]"));
                rows.collect::<Vec<_>>().join("\n")
            }
        }
    }

    /// Gives `board` the total that a field states, unless it has one.
    pub(super) fn add_total(&self, (board, notes): &mut Noted) {
        for (field, value) in &self.others {
            let Ok(number) = value.get().trim_matches('"').parse::<f64>() else { continue };
            let key = field.replace(['_', '-', ' '], "").to_lowercase();
            let total = match &*key {
                key if TOTALS.contains(&key) => Some(number),
                key if COUNTERS.contains(&key) => Some(number + board.mines_shown(true) as f64),
                _ => None,
            };
            let total = total
                .filter(|total| *total >= 0.0 && total.fract() == 0.0)
                .map(|total| total as usize);
            match (board.total(), total) {
                (None, Some(_)) => board.set_total(total),
                (Some(used), Some(other)) if used != other => notes.push(format!(
                    "the total is taken to be {used}, though `{field}` makes it {other}; `--mines` settles it"
                )),
                (None, None) if key.contains("mine") => notes.push(format!(
                    "`{field}` is not used; give the number of mines in `total_mines`, or with `--mines`"
                )),
                _ => {}
            }
        }
    }
}

/// Points `error`, which is about the text inside the `board` field, at that field.
pub(super) fn relocate(error: &Error, line: Line) -> Error {
    const FIELD: &str = "\"board\"";
    let message = match error.line().zip(error.column()) {
        Some((row, column)) => {
            format!("line {row}, column {column} of the board: {}", error.message())
        }
        None => error.message().to_owned(),
    };
    let moved = if error.kind() == ErrorKind::Limit { Error::limit } else { Error::invalid };
    let start = line.text.find(FIELD).unwrap_or(0);
    moved(message).within(line.number, line.text, start..start + FIELD.len())
}
