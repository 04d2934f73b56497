//! The stream of boards that `solve` and `explain` answer.

use std::io::{self, Write};
use std::path::PathBuf;

use certes::Error;
use certes::mines::Notation;
use certes::request::{BoardFields, MinesPosition};
use certes_core::text::printable;
use schemars::JsonSchema;
use serde::Serialize;

use crate::shell::style::BOLD;
use crate::shell::{Failure, Format, Input, Output, SearchArgs, note};

// Where the boards are.
#[derive(clap::Args)]
pub(super) struct BoardArgs {
    /// A screenshot, WxHxM boards, a .mine file, minesweepr text, Gopher Hole views or JSON Lines [default: standard input]
    file: Option<PathBuf>,
}

/// A result, with the name that its input had.
#[derive(Serialize, JsonSchema)]
pub(super) struct Named<'a, T> {
    /// The `name` field of a JSON Lines record.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    report: &'a T,
}

/// One board of the input.
pub(super) struct Item {
    pub position: MinesPosition,
    /// Its place in the input, counted from 1.
    pub number: usize,
    /// Whether no board has been answered before it.
    pub is_first: bool,
}

impl Item {
    pub(super) fn named<'a, T>(&'a self, report: &'a T) -> Named<'a, T> {
        Named { name: self.name(), report }
    }

    fn name(&self) -> Option<&str> {
        self.position.entry.as_ref()?.name.as_deref()
    }

    pub(super) fn is_view(&self) -> bool {
        self.position.entry.as_ref().is_some_and(|entry| entry.notation == Notation::View)
    }

    /// Starts its result in text: a blank line after the one before, and its name if it has one.
    pub(super) fn heading(&self, out: &mut dyn Write, format: Format) -> io::Result<()> {
        if !self.is_first {
            writeln!(out)?;
        }
        match (self.name().map(printable), format) {
            (Some(name), Format::Report) => writeln!(out, "{BOLD}{name}{BOLD:#}"),
            (Some(name), _) => writeln!(out, "{name}"),
            (None, _) => Ok(()),
        }
    }

    /// Those of a report's `notes` that were not already given when the board was read.
    pub(super) fn own_notes<'a>(&self, notes: &'a [String]) -> impl Iterator<Item = &'a String> {
        notes.iter().filter(|note| !self.position.notes.contains(note))
    }

    /// Says something about it on standard error.
    pub(super) fn note(&self, message: &str) {
        let noun = if self.is_view() { "view" } else { "board" };
        note(format!("{noun} {}: {message}", self.number));
    }
}

impl BoardArgs {
    pub(super) fn input(&self) -> Input {
        Input::new(self.file.as_deref())
    }
}

/// Calls `answer` for each board. A board that cannot be read, or that `answer` refuses, is
/// reported and passed over. Answers are flushed before more input is waited for.
pub(super) fn for_each(
    boards: &BoardFields,
    input: &Input,
    output: &mut Output,
    search: &SearchArgs,
    mut answer: impl FnMut(&Item, &mut Output) -> Result<Result<(), Error>, Failure>,
) -> Result<(), Failure> {
    let mut positions = match output.tie(input) {
        Ok(source) => boards.stream(source).zip(1..),
        Err(error) => return Ok(output.invalid(input, &error)?),
    };
    let mut is_first = true;
    while !search.interrupted()
        && let Some((read, number)) = positions.next()
    {
        let answered = match read {
            Ok(position) => {
                let item = Item { position, number, is_first };
                item.position.notes.iter().for_each(|note| item.note(note));
                answer(&item, output)?
            }
            Err(error) => Err(error),
        };
        match answered {
            Ok(()) => is_first = false,
            Err(error) => output.invalid(input, &error)?,
        }
    }
    Ok(())
}
