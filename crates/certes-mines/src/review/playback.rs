//! From what the mouse did to the cells that it opened, by the rules of the Windows game.
//!
//! The left button opens a cell when it is released, and the right one flags when it is pressed.
//! Releasing either while both are down, or the middle one, *chords*: it opens the neighbours of a
//! number that has as many flags around it. After that the left button opens nothing until it is
//! pressed again.

use super::events::{Action, Button, Event, Log};
use crate::board::{Board, Cell, Square};
use crate::play::GameState;

/// One click or chord that opened something.
pub(super) struct Click {
    pub milliseconds: i64,
    pub is_chord: bool,
    /// The cells that it chose, a mine last. One that another's zero opens anyway is left out.
    pub cells: Vec<Cell>,
    /// Every cell that came to light.
    pub opened: Vec<Cell>,
}

pub(super) struct Playback<'a> {
    log: &'a Log,
    pub view: Board,
    pub state: GameState,
    safe_cells_left: usize,
    questioned: Vec<bool>,
    marks: bool,
    /// Which buttons are down.
    down: [bool; 3],
    /// What releasing the left button will do if the right one is up: chord, open, or nothing.
    left_chords: Option<bool>,
}

impl<'a> Playback<'a> {
    pub(super) fn new(log: &'a Log) -> Self {
        let size = log.field.size();
        Self {
            log,
            view: size.board(),
            state: GameState::Playing,
            safe_cells_left: size.safe_cells(),
            questioned: vec![false; size.width() * size.height()],
            marks: log.marks,
            down: [false; 3],
            // Some games start recording only when the first click is released.
            left_chords: Some(false),
        }
    }

    pub(super) fn step(&mut self, event: &Event) -> Option<Click> {
        let (cell, [left, right, _]) = (self.log.cell(event.place), self.down);
        let action = match event.action {
            _ if self.state != GameState::Playing => return None,
            Action::Toggle(button) if self.down[button as usize] => Action::Release(button),
            Action::Toggle(button) => Action::Press(button),
            action => action,
        };
        match action {
            Action::Press(button) => self.down[button as usize] = true,
            Action::Release(button) => self.down[button as usize] = false,
            Action::ShiftPress => self.down[0] = true,
            Action::PressBoth => self.down[..2].fill(true),
            _ => {}
        }
        match action {
            Action::Press(Button::Left) => self.left_chords = Some(false),
            Action::ShiftPress => self.left_chords = Some(true),
            Action::Press(Button::Right) if !left => self.cycle_flag(cell?),
            Action::Flag => self.cycle_flag(cell?),
            Action::SwitchMarks => self.marks = !self.marks,
            Action::Release(Button::Left) => {
                let chords = self.left_chords.take();
                return self.click(cell?, right && left || chords?, event);
            }
            Action::Release(Button::Right) if left => {
                self.left_chords = None;
                return self.click(cell?, true, event);
            }
            Action::Release(Button::Middle) => return self.click(cell?, true, event),
            _ => {}
        }
        None
    }

    fn cycle_flag(&mut self, cell: Cell) {
        let questioned = &mut self.questioned[self.view.index(cell)];
        let square = match self.view.get(cell) {
            Some(Square::Hidden) if std::mem::take(questioned) => Square::Hidden,
            Some(Square::Hidden) => Square::Flag,
            Some(Square::Flag) => {
                *questioned = self.marks;
                Square::Hidden
            }
            _ => return,
        };
        self.view.put(cell, square);
    }

    fn click(&mut self, cell: Cell, is_chord: bool, event: &Event) -> Option<Click> {
        let mut chosen = vec![cell];
        if is_chord {
            let Square::Clue(number) = self.view.get(cell)? else { return None };
            chosen = self.around(cell).collect();
            let flags = chosen.iter().filter(|&&cell| self.view.get(cell) == Some(Square::Flag));
            if flags.count() != usize::from(number) {
                return None;
            }
            chosen.sort_by_key(|&cell| self.log.field.number(cell).is_none());
        }
        let mut opened = Vec::new();
        chosen.retain(|&cell| self.open(cell, &mut opened));
        (!chosen.is_empty()).then_some(Click {
            milliseconds: event.milliseconds,
            is_chord,
            cells: chosen,
            opened,
        })
    }

    /// Opens a cell and whatever its zeros lead to, and says whether it was there to be opened.
    fn open(&mut self, cell: Cell, opened: &mut Vec<Cell>) -> bool {
        let (before, mut waiting) = (opened.len(), vec![cell]);
        while let Some(cell) = waiting.pop() {
            if self.state == GameState::Lost || self.view.get(cell) != Some(Square::Hidden) {
                continue;
            }
            opened.push(cell);
            let number = self.log.field.number(cell);
            self.view.put(cell, number.map_or(Square::Mine, Square::Clue));
            self.safe_cells_left -= usize::from(number.is_some());
            match number {
                None => self.state = GameState::Lost,
                _ if self.safe_cells_left == 0 => self.state = GameState::Won,
                Some(0) => waiting.extend(self.around(cell)),
                Some(_) => {}
            }
        }
        opened.len() > before
    }

    fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.view.neighbours(self.view.index(cell)).map(|index| self.view.cell(index))
    }
}
