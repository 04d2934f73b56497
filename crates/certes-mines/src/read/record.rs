//! One line of JSON Lines: `{"name": "...", "board": "..."}`. Other fields are ignored.

use certes_core::text::Line;
use certes_core::{Error, ErrorKind, Result};
use serde::Deserialize;
use serde_json::Value;

use super::{Boards, Entry, Notation};

#[derive(Deserialize)]
#[serde(expecting = "an object with a `board` field")]
struct Record {
    board: String,
    #[serde(default)]
    name: Value,
}

pub(super) fn parse(line: Line) -> Result<Entry> {
    let record: Record = serde_json::from_str(line.text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let at = error.column().saturating_sub(1);
        line.error(at..at + 1, cause).help("each line is one JSON object with a `board` string")
    })?;
    let board = if record.board.contains('{') {
        Err(Error::invalid("expected a board, found JSON"))
    } else {
        Boards::new(record.board.as_bytes()).only()
    };
    let board = board.map_err(|error| relocate(&error, line))?;
    let name = match record.name {
        Value::Null => None,
        Value::String(name) => Some(name),
        other => Some(other.to_string()),
    };
    Ok(Entry { board, name, notation: Notation::Record })
}

/// Points `error`, which is about the text inside the `board` field, at that field.
fn relocate(error: &Error, line: Line) -> Error {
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
