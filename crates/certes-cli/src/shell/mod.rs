//! What every command shares: input, output, exit statuses, searches and the terminal.
//!
//! A command opens an [`Input`] and an [`Output`], runs the library inside [`SearchArgs::run`],
//! hands each report to [`Output::item`] or each refusal to [`Output::invalid`], and returns
//! [`Output::finish`].

mod destination;
#[cfg(any(feature = "guess", feature = "plan"))]
pub(crate) mod dialogue;
mod failure;
mod images;
mod input;
mod interrupt;
mod json;
mod output;
mod prompt;
mod search;
mod status;
pub(crate) mod style;

pub(crate) use destination::{ensure_writable, save};
pub(crate) use failure::{Failure, Run, note};
pub(crate) use images::{Filed, ImageArgs};
pub(crate) use input::{Input, expand_folders, is_named_as_picture, natural_order};
pub(crate) use json::{INVALID_SCHEMA, Schemas, schema};
pub(crate) use output::{Format, FormatArgs, Output, OutputArgs};
pub(crate) use prompt::Prompt;
pub(crate) use search::SearchArgs;
pub(crate) use status::Status;
