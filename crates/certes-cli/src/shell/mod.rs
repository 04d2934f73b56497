//! What every command shares: input, output, exit statuses, searches and the terminal.
//!
//! A command makes a request of its [`Flags`], gives it an [`Input`], runs it inside
//! [`SearchArgs::answer`], hands each report to [`Output::item`] or each refusal to
//! [`Output::invalid`], and returns [`Output::finish`].

mod destination;
#[cfg(any(feature = "guess", feature = "plan"))]
pub(crate) mod dialogue;
mod failure;
mod flags;
mod images;
mod input;
mod interrupt;
mod json;
#[cfg(any(feature = "barcode", feature = "display"))]
mod marked;
mod output;
mod paths;
mod prompt;
mod search;
mod status;
pub(crate) mod style;
#[cfg(any(feature = "barcode", feature = "display"))]
mod video;

pub(crate) use destination::{ensure_writable, save};
pub(crate) use failure::{Failure, Run, note};
pub(crate) use flags::Flags;
pub(crate) use images::{Filed, ImageArgs};
pub(crate) use input::Input;
pub(crate) use json::{INVALID_SCHEMA, Schemas, schema};
#[cfg(any(feature = "barcode", feature = "display"))]
pub(crate) use marked::Marked;
pub(crate) use output::{Format, FormatArgs, Output, OutputArgs};
pub(crate) use paths::{expand_folders, expand_patterns, is_named_as_picture, natural_order};
pub(crate) use prompt::Prompt;
pub(crate) use search::SearchArgs;
pub(crate) use status::Status;
#[cfg(any(feature = "barcode", feature = "display"))]
pub(crate) use video::{camera, is_video_file, video_file};
#[cfg(any(feature = "barcode", feature = "display"))]
pub use {paths::files_at, video::use_ffmpeg};
