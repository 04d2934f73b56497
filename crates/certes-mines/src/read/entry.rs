//! A board as it was read.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::board::Board;

/// How a board was written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Rows under a `WxHxM` header, as in a `.mine` file.
    Headed,
    /// Rows alone, as minesweepr writes them.
    Bare,
    /// A Gopher Hole view, inside its fence.
    View,
    /// A line of JSON with a `board` field.
    Record,
    /// Rows as nested lists, as JSON, Python and NumPy print them.
    Array,
}

/// One board of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub board: Board,
    /// The `name` field of a JSON record.
    pub name: Option<String>,
    /// How it was written.
    pub notation: Notation,
    /// Where the text could be read in two ways: how it was read, and how to settle that.
    pub notes: Vec<String>,
}

/// What `?` stands for in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum QuestionMark {
    /// A mine that the game has shown, as in a `.mine` file.
    Mine,
    /// A cell that is not open, as players and bots write it.
    Hidden,
}
