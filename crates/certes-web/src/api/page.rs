//! The routes that only the page uses. They are not promised.

use axum::Json;
use axum::response::{IntoResponse, Response};
use certes::display::Log;
use certes::mines::{Cell, Game, GameState, Size, Square, Start};
use certes::request::{File, MinesSolve, Request};
use certes::{Budget, Error, Outcome, Result, decode_text};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

/// The most frames that the page edits by clicking.
const MAX_EDITED_FRAMES: usize = 2000;

/// The board of a `mines/solve` request in its standard form, without waiting for the analysis.
pub(super) fn board(body: &[u8], _: &Budget) -> Result<Response> {
    let board = parse::<MinesSolve>(body)?.read()?.board.to_string();
    Ok(Json(json!({ "outcome": Outcome::Solved, "board": board })).into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LogRequest {
    text: String,
}

/// The frames of a display's log as bit rows, or none if there are too many to edit.
pub(super) fn log(body: &[u8], _: &Budget) -> Result<Response> {
    let log = Log::parse(&parse::<LogRequest>(body)?.text)?;
    let rows: Vec<String> = log.rows().filter(|_| log.len() <= MAX_EDITED_FRAMES).collect();
    Ok(Json(json!({ "outcome": Outcome::Solved, "rows": rows })).into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameRequest {
    size: String,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    clicks: Vec<(usize, usize)>,
}

/// Replays a seeded game, so that the server remembers nothing and undo is dropping a click.
pub(super) fn game(body: &[u8], _: &Budget) -> Result<Response> {
    let GameRequest { size, seed, clicks } = parse(body)?;
    let begun = Size::parse(&size).and_then(|size| Game::new(size, Start::Opening, seed));
    let mut game = begun.map_err(|error| error.in_field("size"))?;
    for (row, column) in clicks {
        game.reveal(Cell::new(row, column)).map_err(|error| error.in_field("clicks"))?;
    }
    let (state, board) = (game.state(), game.view().to_string());
    let mut mines = Vec::new();
    if let Some(field) = game.field().filter(|_| state == GameState::Lost) {
        let (squares, width) = (field.solution().squares(), field.solution().width());
        let mined = squares.iter().enumerate().filter(|(_, square)| **square == Square::Mine);
        mines.extend(mined.map(|(index, _)| Cell::new(index / width, index % width)));
    }
    let seen =
        json!({ "outcome": Outcome::Solved, "state": state, "board": board, "mines": mines });
    Ok(Json(seen).into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TextRequest {
    file: File,
}

/// A dropped file as text, decoded as the program would decode it.
pub(super) fn text(body: &[u8], _: &Budget) -> Result<Response> {
    let TextRequest { file } = parse(body)?;
    let text = file.bytes().and_then(|bytes| decode_text(&bytes));
    let text = text.map_err(|error| error.in_field("file").in_file(file.name()))?;
    Ok(Json(json!({ "outcome": Outcome::Solved, "text": text })).into_response())
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|error| Error::malformed(error.to_string()))
}
