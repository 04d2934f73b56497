//! `/mines/solve`, `/mines/explain` and `/page/game`.

use certes::mines::{
    self, Analysis, Board, Cell, Effort, ExplainOptions, Explanation, Game, Size, SolveOptions,
    Start,
};
use certes::{Budget, Outcome};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, WithExtras};
use crate::refusal::Blame;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SolveRequest {
    text: String,
    mines: Option<usize>,
    density: Option<f64>,
    #[serde(default)]
    ignore_flags: bool,
    #[serde(default)]
    best: bool,
    #[serde(default)]
    extras: bool,
}

pub(super) fn solve(request: SolveRequest, budget: &Budget) -> Answer<WithExtras<Analysis>> {
    let board = board(&request.text, request.mines)?;
    let options = SolveOptions::new().ignore_flags(request.ignore_flags);
    let options = request.density.into_iter().fold(options, SolveOptions::density);
    let options = if request.best { options.best(Effort::Thorough) } else { options };
    let analysis = mines::solve(&board, &options, budget).blame("density")?;
    Ok(WithExtras::new(analysis, request.extras, |analysis| {
        let repairs = analysis.conflict.iter().flat_map(|conflict| &conflict.repairs);
        json!({
            "board": board.to_string(),
            "summary": analysis.summary(),
            "repairs": repairs.map(ToString::to_string).collect::<Vec<_>>(),
        })
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExplainRequest {
    text: String,
    mines: Option<usize>,
    #[serde(default)]
    ignore_flags: bool,
    cell: Option<(usize, usize)>,
    #[serde(default)]
    hint: bool,
}

pub(super) fn explain(request: ExplainRequest, budget: &Budget) -> Answer<Explanation> {
    let options = ExplainOptions::new().ignore_flags(request.ignore_flags).hint(request.hint);
    let cell = request.cell.map(|(row, column)| Cell::new(row, column));
    let options = cell.into_iter().fold(options, ExplainOptions::cell);
    mines::explain(&board(&request.text, request.mines)?, &options, budget).blame("cell")
}

fn board(text: &str, total: Option<usize>) -> Answer<Board> {
    let mut board = Board::parse(text).blame("text")?;
    board.set_total(total.or(board.total()));
    Ok(board)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameRequest {
    size: String,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    clicks: Vec<(usize, usize)>,
}

/// Replays a seeded game, so that the server remembers nothing and undo is dropping a click.
pub(super) fn game(request: GameRequest, _: &Budget) -> Answer<Value> {
    let size = Size::parse(&request.size).blame("size")?;
    let mut game = Game::new(size, Start::Opening, request.seed).blame("size")?;
    for (row, column) in request.clicks {
        game.reveal(Cell::new(row, column)).blame("clicks")?;
    }
    Ok(
        json!({ "outcome": Outcome::Solved, "state": game.state(), "board": game.view().to_string() }),
    )
}
