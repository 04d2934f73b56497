//! What every format of replay comes down to: a field, and what the mouse did.

use certes_core::{Error, Result};

use crate::board::Cell;
use crate::play::Field;
use crate::size::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Button {
    Left,
    Right,
    Middle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Press(Button),
    Release(Button),
    /// Whichever of the two the button's state allows.
    Toggle(Button),
    /// Left and right are both down.
    PressBoth,
    /// The left button goes down with Shift, and so will chord.
    ShiftPress,
    /// A flag that stood before the game began.
    Flag,
    /// Question marks are switched on or off.
    SwitchMarks,
}

impl Action {
    /// The codes that `.rmv` and `.evf` share.
    pub(super) fn from_code(code: usize) -> Option<Self> {
        let button =
            *[Button::Left, Button::Right, Button::Middle].get(code.checked_sub(2)? / 2)?;
        Some(if code.is_multiple_of(2) { Self::Press(button) } else { Self::Release(button) })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub milliseconds: i64,
    pub action: Action,
    /// In pixels from the top left corner of the field; it may lie outside.
    pub place: [i64; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Log {
    pub field: Field,
    /// The side of a cell, in pixels.
    pub cell_size: usize,
    /// Whether the right button turns a flag into a question mark.
    pub marks: bool,
    /// Whether the file says that the game was won.
    pub says_won: bool,
    /// Without the mere movements.
    pub events: Vec<Event>,
}

impl Log {
    /// A game with cells of 16 pixels and no events yet.
    pub(super) fn new(width: usize, height: usize, mines: &[Cell]) -> Result<Self> {
        let field =
            Field::from_cells(Size::new(width, height, mines.len())?, mines.iter().copied())
                .map_err(|(_, cell, fault)| {
                    Error::invalid(format!("the mine {cell} is {fault}"))
                })?;
        Ok(Self { field, cell_size: 16, marks: false, says_won: false, events: Vec::new() })
    }

    pub(super) fn push(&mut self, milliseconds: i64, action: Option<Action>, place: [i64; 2]) {
        self.events.extend(action.map(|action| Event { milliseconds, action, place }));
    }

    /// The cell under a place.
    pub(super) fn cell(&self, place: [i64; 2]) -> Option<Cell> {
        let [column, row] =
            place.map(|pixels| usize::try_from(pixels).ok()?.checked_div(self.cell_size));
        Some(Cell::new(row?, column?)).filter(|&cell| self.field.solution().get(cell).is_some())
    }
}
