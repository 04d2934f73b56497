//! The boards that `solve` and `explain` answer.

use std::io::Read;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::mines::{Board, Boards, Entry};
use crate::request::file::{File, Input};
use crate::{Error, Result};

/// Minesweeper boards, and how to take them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BoardFields {
    /// `WxHxM` boards, a .mine file, minesweepr text, Gopher Hole views or JSON Lines.
    pub text: Option<String>,
    /// The boards, in place of `text`.
    pub file: Option<File>,
    /// The number of mines, flagged ones included; it replaces the number in a header.
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub mines: Option<usize>,
    /// Treat flags as hidden cells instead of trusting them.
    pub ignore_flags: bool,
}

impl BoardFields {
    /// The boards of `source`, in place of `text` and `file`, read only as they are asked for.
    pub fn stream<R: Read>(&self, source: R) -> impl Iterator<Item = Result<Entry>> + use<R> {
        let (total, mut boards, mut is_first) = (self.mines, Boards::new(source), true);
        std::iter::from_fn(move || {
            let nothing = || Err(Error::invalid("expected a board, found nothing").at(1, 1));
            let is_first = std::mem::take(&mut is_first);
            let mut entry = boards.next().or_else(|| is_first.then(nothing))?;
            entry.iter_mut().for_each(|entry| replace_total(&mut entry.board, total));
            Some(entry)
        })
    }

    pub(super) fn all(self) -> Result<impl Iterator<Item = Result<Board>>> {
        let entries = self.input()?.stream(move |source| self.stream(source))?;
        Ok(entries.map(|entry| Ok(entry?.board)))
    }

    pub(super) fn only(&self) -> Result<Board> {
        let mut board = self.input()?.read_text(Board::parse)?;
        replace_total(&mut board, self.mines);
        Ok(board)
    }

    fn input(&self) -> Result<Input> {
        Input::of(self.text.as_deref(), self.file.as_ref())
    }
}

fn replace_total(board: &mut Board, total: Option<usize>) {
    board.set_total(total.or(board.total()));
}
