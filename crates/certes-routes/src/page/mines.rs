//! Boards, games and replays as the page draws them.

use certes::mines::{self, Cell, Game, GameState, GenerateOptions, Recording, Size, Square, Start};
use certes::request::{File, MinesSolve, Request};
use certes::{Budget, Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{parse, read};

/// The board of a `mines/solve` request in its standard form, without waiting for the analysis.
/// Only a screenshot has `doubtful` cells.
pub(super) fn board(body: &[u8], _: &Budget) -> Result<Value> {
    let position = parse::<MinesSolve>(body)?.read()?;
    let screenshot = position.screenshot.as_ref();
    Ok(json!({
        "board": position.board.to_string(),
        "doubtful": screenshot.map(|it| it.doubtful()),
        "notes": screenshot.map(|it| it.notes()),
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameRequest {
    size: String,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    clicks: Vec<(usize, usize)>,
    #[serde(default)]
    no_guess: bool,
}

/// Replays a seeded game, so that the engine remembers nothing and undo is dropping a click.
pub(super) fn game(body: &[u8], budget: &Budget) -> Result<Value> {
    let GameRequest { size, seed, clicks, no_guess } = parse(body)?;
    let begin = |size| match clicks.first().filter(|_| no_guess) {
        Some(&(row, column)) => {
            let options = GenerateOptions::new().seed(seed).first(Cell::new(row, column));
            let field = mines::generate(size, 0, &options, budget)?.to_field();
            field.map(Game::on).ok_or(Error::invalid("no field was found that needs no guess"))
        }
        None => Game::new(size, Start::Opening, seed),
    };
    let mut game = Size::parse(&size).and_then(begin).map_err(|error| error.in_field("size"))?;
    for (row, column) in clicks {
        game.reveal(Cell::new(row, column)).map_err(|error| error.in_field("clicks"))?;
    }
    let lost_on = game.field().filter(|_| game.state() == GameState::Lost);
    let mines: Vec<Cell> = lost_on.iter().flat_map(|field| field.mines()).collect();
    Ok(json!({ "state": game.state(), "board": game.view().to_string(), "mines": mines }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplayRequest {
    file: File,
    cells: Vec<(usize, usize)>,
}

/// For each cell of a replay's field, in reading order, which of the moves `cells` opened it.
pub(super) fn replay(body: &[u8], budget: &Budget) -> Result<Value> {
    let ReplayRequest { file, cells } = parse(body)?;
    let mut game = Game::on(read(&file, Recording::from_bytes)?.field().clone());
    let mut opened_by = vec![None; game.view().squares().len()];
    for (turn, (row, column)) in cells.into_iter().enumerate() {
        budget.check().map_err(|_| Error::limit("the game is too long to draw"))?;
        game.reveal(Cell::new(row, column))?;
        for (by, square) in opened_by.iter_mut().zip(game.view().squares()) {
            *by = by.or((*square != Square::Hidden).then_some(turn));
        }
    }
    Ok(json!({ "opened_by": opened_by }))
}
