//! The boards that `solve` and `explain` answer.

use std::io::{BufRead, BufReader, Read};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::mines::{Board, Boards, Cell, Entry, QuestionMark, Screenshot};
use crate::request::fields::With;
use crate::request::file::{File, Input};
use crate::{Error, Result};

/// One byte more than the largest file of a picture, so that a larger one is refused as that.
const MAX_PICTURE_BYTES: u64 = (512 << 20) + 1;

/// Minesweeper boards, and how to take them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BoardFields {
    /// `WxHxM` boards, a .mine file, minesweepr text, Gopher Hole views or JSON Lines.
    pub text: Option<String>,
    /// The boards or a screenshot, in place of `text`.
    pub file: Option<File>,
    /// The number of mines, flagged ones included; it replaces the number in a header.
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub mines: Option<usize>,
    /// Treat flags as hidden cells instead of trusting them.
    pub ignore_flags: bool,
    /// What `?` stands for in a row [default: a mine under a `WxHxM` header, with a note; otherwise hidden].
    #[schemars(extend("x-flag" = {"value": "MEANING"}))]
    pub question_mark: Option<QuestionMark>,
}

/// A Minesweeper position, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MinesPosition {
    /// The board, with the total that the request gives, if it gives one.
    pub board: Board,
    /// The text that it was read from, unless it was a screenshot.
    pub entry: Option<Entry>,
    /// Or that screenshot.
    pub screenshot: Option<Screenshot>,
    /// The doubts about how it was read.
    pub notes: Vec<String>,
}

impl MinesPosition {
    /// The `board` and the `doubtful` cells of a report, which only a screenshot has.
    pub(super) fn as_read(&self) -> (Option<String>, Option<Vec<Cell>>) {
        self.screenshot.as_ref().map(|it| (self.board.to_string(), it.doubtful().to_vec())).unzip()
    }
}

impl BoardFields {
    /// The positions of `source`, in place of `text` and `file`, read only as they are asked for.
    pub fn stream<R: Read>(
        &self,
        source: R,
    ) -> impl Iterator<Item = Result<MinesPosition>> + use<R> {
        let (total, mut source) = (self.mines, BufReader::with_capacity(1 << 16, source));
        let (picture, mut boards) = if source.fill_buf().is_ok_and(Screenshot::is_picture) {
            (Some(of_picture(source, total)), None)
        } else {
            (None, Some(Boards::new(source).with(self.question_mark, Boards::question_mark)))
        };
        let mut is_first = true;
        picture.into_iter().chain(std::iter::from_fn(move || {
            let nothing = || Err(Error::invalid("expected a board, found nothing").at(1, 1));
            let is_first = std::mem::take(&mut is_first);
            let entry = boards.as_mut()?.next().or_else(|| is_first.then(nothing))?;
            Some(entry.map(|entry| of_text(entry, total)))
        }))
    }

    pub(super) fn all(self) -> Result<impl Iterator<Item = Result<MinesPosition>>> {
        self.input()?.stream(move |source| self.stream(source))
    }

    pub(super) fn only(&self) -> Result<MinesPosition> {
        self.input()?.read(|bytes| {
            if Screenshot::is_picture(bytes) {
                return of_picture(bytes, self.mines);
            }
            let boards = Boards::new(bytes).with(self.question_mark, Boards::question_mark);
            Ok(of_text(boards.only()?, self.mines))
        })
    }

    fn input(&self) -> Result<Input> {
        Input::of(self.text.as_deref(), self.file.as_ref())
    }
}

fn of_text(entry: Entry, total: Option<usize>) -> MinesPosition {
    let (mut board, mut notes) = (entry.board.clone(), entry.notes.clone());
    board.set_total(total.or(board.total()));
    notes.retain(|note| total.is_none() || !note.contains("`--mines`"));
    MinesPosition { board, notes, entry: Some(entry), screenshot: None }
}

fn of_picture(source: impl Read, total: Option<usize>) -> Result<MinesPosition> {
    if !cfg!(feature = "screenshots") {
        let error = Error::invalid("this build of Certes does not read screenshots");
        return Err(error.help("build it with the `screenshots` feature"));
    }
    let mut bytes = Vec::new();
    source.take(MAX_PICTURE_BYTES).read_to_end(&mut bytes)?;
    let screenshot = Screenshot::from_bytes(&bytes)?;
    let (mut board, mut notes) = (screenshot.board().clone(), screenshot.notes().to_vec());
    board.set_total(total.or(board.total()));
    if board.total().is_none() {
        notes.push("no mine counter was read; for the chances, give `--mines`".to_owned());
    }
    Ok(MinesPosition { board, notes, entry: None, screenshot: Some(screenshot) })
}
