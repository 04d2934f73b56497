//! Finding and proving the best strategy.

mod arena;

use certes_core::Budget;
use certes_plan::game::{self as engine, Advice, Move, Task};

use crate::Game;
use arena::Arena;

/// Up to `count` good guesses after `moves`, which must leave a secret, with `limit` guesses to go.
pub(crate) fn advise(
    game: &Game,
    moves: &[Move],
    limit: Option<u32>,
    count: usize,
    budget: &Budget,
) -> Advice {
    let arena = Arena::new(game);
    let made = moves.iter().map(|made| made.guess).collect();
    let task = Task { made, secrets: game.remaining(moves), limit, ..Task::new(&arena) };
    engine::advise(&arena, &task, count, budget)
}
