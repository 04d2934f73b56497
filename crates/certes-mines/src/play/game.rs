//! One game, played a click at a time.

use certes_core::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::field::{Field, SplitMix64, Start};
use crate::board::{Board, Cell, Square};
use crate::size::Size;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GameState {
    /// Safe cells remain, and no mine has been hit.
    Playing,
    /// Every safe cell is open.
    Won,
    /// A mine was hit.
    Lost,
}

/// A game of Minesweeper, for a person or a bot to play.
///
/// ```
/// use certes_mines::{Cell, Game, GameState, Size, Square, Start};
///
/// let mut game = Game::new(Size::BEGINNER, Start::Opening, 7)?;
/// assert_eq!(game.reveal(Cell::new(4, 4))?, GameState::Playing);
/// assert_eq!(game.view().get(Cell::new(4, 4)), Some(Square::Clue(0)));
/// # Ok::<(), certes_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    mines: Mines,
    view: Board,
    safe_cells_left: usize,
    state: GameState,
}

#[derive(Clone, Debug)]
enum Mines {
    ToBeLaid { size: Size, start: Start, seed: u64 },
    Laid(Field),
}

impl Game {
    /// A game whose mines are laid at the first click, wherever that is. The same seed and the
    /// same first click always give the same field.
    ///
    /// # Errors
    ///
    /// If there are too many mines to keep the promise of `start`.
    pub fn new(size: Size, start: Start, seed: u64) -> Result<Self> {
        start.check(size)?;
        Ok(Self::begin(size, Mines::ToBeLaid { size, start, seed }))
    }

    /// A game on a given field, where even the first click can lose.
    pub fn on(field: Field) -> Self {
        Self::begin(field.size(), Mines::Laid(field))
    }

    fn begin(size: Size, mines: Mines) -> Self {
        let state = GameState::Playing;
        Self { mines, view: size.board(), safe_cells_left: size.safe_cells(), state }
    }

    /// Opens a cell, and the neighbours of every zero that comes to light. Nothing happens if the
    /// cell is open already or the game is over.
    ///
    /// # Errors
    ///
    /// If `cell` is off the board.
    pub fn reveal(&mut self, cell: Cell) -> Result<GameState> {
        self.view.check_cell(cell)?;
        if let Mines::ToBeLaid { size, start, seed } = self.mines {
            self.mines =
                Mines::Laid(Field::random(size, start, cell, &mut SplitMix64::new(seed, 0)));
        }
        let mut waiting = vec![self.view.index(cell)];
        while let (Mines::Laid(field), GameState::Playing) = (&self.mines, self.state)
            && let Some(index) = waiting.pop()
        {
            if self.view.squares()[index] != Square::Hidden {
                continue;
            }
            let square = field.solution().squares()[index];
            self.view.set(self.view.cell(index), square)?;
            if square == Square::Clue(0) {
                waiting.extend(self.view.neighbours(index));
            }
            if square == Square::Mine {
                self.state = GameState::Lost;
            } else {
                self.safe_cells_left -= 1;
            }
            if self.safe_cells_left == 0 {
                self.state = GameState::Won;
            }
        }
        Ok(self.state)
    }

    /// What the player sees. A mine that was hit shows as [`Square::Mine`].
    pub fn view(&self) -> &Board {
        &self.view
    }

    /// Whether the game is won, lost or still going.
    pub fn state(&self) -> GameState {
        self.state
    }

    /// Where the mines are, once they have been laid.
    pub fn field(&self) -> Option<&Field> {
        match &self.mines {
            Mines::Laid(field) => Some(field),
            Mines::ToBeLaid { .. } => None,
        }
    }
}
