//! The routes that only the page uses. They are not promised.

#[cfg(feature = "mines")]
mod mines;

use certes::request::File;
use certes::{Budget, Error, Result, decode_text};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Answers a request that is written as JSON.
pub type PageRoute = fn(&[u8], &Budget) -> Result<Value>;

/// Each by its name.
pub const PAGE_ROUTES: &[(&str, PageRoute)] = &[
    #[cfg(feature = "mines")]
    ("page/board", mines::board),
    #[cfg(feature = "plan")]
    ("page/cells", cells),
    #[cfg(feature = "mines")]
    ("page/game", mines::game),
    #[cfg(feature = "display")]
    ("page/log", log),
    ("page/operations", |_, _| Ok(json!({ "operations": crate::operations() }))),
    #[cfg(feature = "mines")]
    ("page/replay", mines::replay),
    #[cfg(feature = "plan")]
    ("page/table", table),
    ("page/text", text),
];

#[cfg(any(feature = "display", feature = "plan"))]
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OfText {
    text: String,
}

/// The frames of a display's log as bit rows, or none if there are too many to edit.
#[cfg(feature = "display")]
fn log(body: &[u8], _: &Budget) -> Result<Value> {
    const MAX_FRAMES: usize = 2000;
    let log = certes::display::Log::parse(&parse::<OfText>(body)?.text)?;
    let rows: Vec<String> = log.rows().filter(|_| log.len() <= MAX_FRAMES).collect();
    Ok(json!({ "rows": rows }))
}

/// A table's separator, and each row's line and cells, or no rows if there are too many to edit.
#[cfg(feature = "plan")]
fn cells(body: &[u8], _: &Budget) -> Result<Value> {
    const MAX_CELLS: usize = 2500;
    let (separator, mut rows) = certes::plan::Table::cells(&parse::<OfText>(body)?.text)?;
    let width = rows.iter().map(|row| row.1.len()).max().unwrap_or(0);
    if width * rows.len() > MAX_CELLS {
        rows.clear();
    }
    Ok(json!({ "separator": separator, "rows": rows }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OfFile {
    file: File,
}

/// Refuses a file that is no table.
#[cfg(feature = "plan")]
fn table(body: &[u8], _: &Budget) -> Result<Value> {
    read(&parse::<OfFile>(body)?.file, certes::plan::Table::from_bytes).map(|_| json!({}))
}

/// A dropped file as text, decoded as the program would decode it.
fn text(body: &[u8], _: &Budget) -> Result<Value> {
    Ok(json!({ "text": read(&parse::<OfFile>(body)?.file, decode_text)? }))
}

fn read<T>(file: &File, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let parsed = file.bytes().and_then(|bytes| parse(&bytes));
    parsed.map_err(|error| error.in_field("file").in_file(file.name()))
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|error| Error::malformed(error.to_string()))
}
