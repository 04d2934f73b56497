//! Fields that logic alone clears.
//!
//! Fields are drawn at random and played by deduction until one is cleared, so each such field is as
//! likely as any other. Where they are too rare for that, because the field is large or dense or the
//! grade easy, a field is repaired: a few of the mines at which play stuck are moved away.
//!
//! Invariant: a field is given out only after it was played, unchanged, from the first cell to the end.

use certes_core::{Budget, Error, Outcome, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::field::{Field, SplitMix64, Start};
use super::game::Game;
use crate::best::{Deducer, Grade};
use crate::board::Cell;
use crate::size::Size;

/// Fields are drawn afresh until they add up to this many cells: 64 expert fields, of which about
/// one in seven needs no guess.
const FRESH_CELLS: usize = 64 * 480;
/// A field that has been repaired this often without getting further is drawn afresh.
const PATIENCE: usize = 200;
/// One in this many of the mines at which play stuck is moved.
const MOVED_SHARE: usize = 8;
/// With no time limit, the search ends after fields of this many cells in all: some ten seconds.
const MAX_WORK: usize = 50_000_000;
/// Setting up any field costs about as much as this many cells.
const SET_UP: usize = 50;

/// What [`generate`] makes. By default: seed 0, any grade, and a first cell in the middle.
#[derive(Clone, Debug, Default)]
pub struct GenerateOptions {
    seed: u64,
    grade: Option<Grade>,
    first: Option<Cell>,
}

impl GenerateOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the series of fields.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Asks for a field that needs this kind of deduction, and none harder.
    #[must_use]
    pub fn grade(mut self, grade: Grade) -> Self {
        self.grade = Some(grade);
        self
    }

    /// The cell to open first, which will be a zero.
    #[must_use]
    pub fn first(mut self, cell: Cell) -> Self {
        self.first = Some(cell);
        self
    }
}

/// A field that needs no guess.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Generated {
    /// `solved`; or, with no field, `not_found` if the search gave up and `unfinished` if it was stopped.
    pub outcome: Outcome,
    /// The columns, rows and mines.
    pub size: Size,
    /// The mines, in reading order.
    pub field: Option<Vec<Cell>>,
    /// The cell to open first. It is a zero.
    pub first: Cell,
    /// The hardest kind of deduction that the game needs.
    pub grade: Option<Grade>,
    /// What the first click shows, as a `WxHxM` board.
    pub board: Option<String>,
    /// The field and its first cell as a game ID for Mines, in Simon Tatham's puzzle collection.
    pub game_id: Option<String>,
}

impl Generated {
    /// The field, to play or to save.
    pub fn to_field(&self) -> Option<Field> {
        let mines = self.field.as_ref().filter(|mines| mines.len() == self.size.mines())?;
        Field::from_cells(self.size, mines.iter().copied()).ok()
    }
}

/// Makes field `number` of a seeded series, which deduction alone clears from its first cell.
///
/// ```
/// use certes_core::Budget;
/// use certes_mines::{GenerateOptions, Grade, Size, generate};
///
/// let options = GenerateOptions::new().grade(Grade::Medium);
/// let made = generate(Size::BEGINNER, 0, &options, &Budget::new())?;
/// assert_eq!(made.field.map(|mines| mines.len()), Some(10));
/// # Ok::<(), certes_core::Error>(())
/// ```
///
/// # Errors
///
/// If the first cell is off the field, or the mines leave no room for it to be a zero.
pub fn generate(
    size: Size,
    number: u64,
    options: &GenerateOptions,
    budget: &Budget,
) -> Result<Generated> {
    let first = options.first.unwrap_or(Cell::new(size.height() / 2, size.width() / 2));
    let board = size.board();
    board.check_cell(first)?;
    if size.safe_cells() <= board.neighbours(board.index(first)).count() {
        return Err(Error::invalid(format!(
            "{size} has too many mines to leave an opening at {first}"
        )));
    }
    let mut made = Generated {
        outcome: Outcome::Solved,
        size,
        field: None,
        first,
        grade: None,
        board: None,
        game_id: None,
    };
    match search(size, first, options.grade, &mut SplitMix64::new(options.seed, number), budget) {
        Ok((field, grade)) => {
            (made.field, made.grade) = (Some(field.mines().collect()), Some(grade));
            made.game_id = Some(game_id(&field, first));
            let mut game = Game::on(field);
            game.reveal(first)?;
            made.board = Some(game.view().to_string());
        }
        Err(outcome) => made.outcome = outcome,
    }
    Ok(made)
}

fn search(
    size: Size,
    first: Cell,
    wanted: Option<Grade>,
    rng: &mut SplitMix64,
    budget: &Budget,
) -> Result<(Field, Grade), Outcome> {
    let cells = size.width() * size.height();
    let mut field = Field::random(size, Start::Opening, first, rng);
    let (mut work, mut fewest_left, mut idle) = (0, usize::MAX, 0);
    while work < MAX_WORK || budget.time_left().is_some() {
        let mut player = Deducer::new(size, wanted.unwrap_or(Grade::Counting));
        let left = play(&field, first, &mut player, budget);
        budget.check().map_err(|_| Outcome::Unfinished)?;
        if left == 0 && wanted.is_none_or(|grade| grade == player.grade) {
            return Ok((field, player.grade));
        }
        work = work.saturating_add(cells + SET_UP);
        (fewest_left, idle) = if left < fewest_left { (left, 0) } else { (fewest_left, idle + 1) };
        if work < FRESH_CELLS || left == 0 || idle > PATIENCE {
            (field, fewest_left) = (Field::random(size, Start::Opening, first, rng), usize::MAX);
        } else {
            field = repaired(&field, first, &player, rng);
        }
    }
    Err(Outcome::NotFound)
}

/// Plays as far as deduction goes, and returns how many safe cells are still hidden.
fn play(field: &Field, first: Cell, player: &mut Deducer, budget: &Budget) -> usize {
    let (mut left, mut next, mut ticker) =
        (field.size().safe_cells(), Some(first), budget.ticker());
    while let Some(cell) = next {
        player.see(cell, field.number(cell).expect("a cell that is proved safe is no mine"));
        left -= 1;
        next = if left == 0 || ticker.tick().is_err() { None } else { player.next_safe(budget) };
    }
    left
}

/// `field` with a few of the mines that stopped `player` moved: into the unexplored part while there
/// is room, and otherwise anywhere but around the first cell.
fn repaired(field: &Field, first: Cell, player: &Deducer, rng: &mut SplitMix64) -> Field {
    let board = field.solution();
    let mut mined = vec![false; board.squares().len()];
    field.mines().for_each(|cell| mined[board.index(cell)] = true);
    let (mut stuck, mut walls, mut free) = (Vec::new(), Vec::new(), Vec::new());
    for (cell, on_frontier) in player.unknown() {
        let index = board.index(cell);
        match (mined[index], on_frontier) {
            (true, true) => stuck.push(index),
            (false, false) => free.push(index),
            _ => {}
        }
        walls.extend(board.neighbours(index).filter(|&other| mined[other]));
    }
    // Mines that are known already may wall in the rest.
    let mut sources = if stuck.is_empty() { walls } else { stuck };
    let moved = sources.len().div_ceil(MOVED_SHARE);
    if free.len() < 2 * moved {
        let is_free = |&index: &usize| {
            let cell = board.cell(index);
            !mined[index]
                && cell.row.abs_diff(first.row).max(cell.column.abs_diff(first.column)) > 1
        };
        free = (0..mined.len()).filter(is_free).collect();
    }
    for _ in 0..moved.min(free.len()) {
        let from = sources.swap_remove(rng.below(sources.len()));
        mined.swap(from, free.swap_remove(rng.below(free.len())));
    }
    Field::with_mines(field.size(), (0..mined.len()).filter(|&index| mined[index]))
}

/// The size, the first cell as x and y, `u` for unmasked, and a bit for each cell in hexadecimal.
fn game_id(field: &Field, first: Cell) -> String {
    let (size, board) = (field.size(), field.solution());
    let mut digits = vec![0; board.squares().len().div_ceil(4)];
    field
        .mines()
        .map(|cell| board.index(cell))
        .for_each(|index| digits[index / 4] |= 8 >> (index % 4));
    let digits: String =
        digits.into_iter().filter_map(|digit| char::from_digit(digit, 16)).collect();
    format!(
        "{}x{}n{}:{},{},u{digits}",
        size.width(),
        size.height(),
        size.mines(),
        first.column,
        first.row
    )
}
