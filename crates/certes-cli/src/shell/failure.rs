//! Errors and notes on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use certes::Error;
use certes_core::Excerpt;
use certes_core::text::printable;

use super::Status;
use super::style::ACCENT;

/// How a command ends.
pub(crate) type Run = Result<Status, Failure>;

/// Why a command could not go on.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Input or usage was refused; `file` is the input at fault, when there is one.
    Refused { file: Option<String>, error: Error },
    /// Whoever was reading the output has gone, which is no error.
    ClosedPipe,
}

impl Failure {
    /// Arguments that make no sense together.
    pub(crate) fn usage(message: impl AsRef<str>) -> Self {
        Error::invalid(message).into()
    }

    /// Something wrong with, or in, the file `path`.
    pub(crate) fn file(path: impl AsRef<Path>, error: impl Into<Error>) -> Self {
        Self::Refused { file: Some(path.as_ref().display().to_string()), error: error.into() }
    }

    /// Tells the user, and gives the status to exit with.
    pub(crate) fn announce(self) -> Status {
        match self {
            Self::ClosedPipe => Status::Answered,
            Self::Refused { file, error } => {
                draw(file.as_deref(), &error);
                Status::Refused
            }
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused { file: error.file().map(str::to_owned), error }
    }
}

/// For writes to the output. Reads go through [`Input`](super::Input), which names the file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::usage(format!("cannot write the output: {error}")),
        }
    }
}

/// Says something on standard error that is neither a result nor an error.
pub(crate) fn note(message: impl Display) {
    let _ =
        writeln!(anstream::stderr(), "{ACCENT}note{ACCENT:#}: {}", printable(&message.to_string()));
}

/// Draws `error` as compilers do: the cause, then `file:line:column`, then the line with a mark.
pub(super) fn draw(file: Option<&str>, error: &Error) {
    let file = file.map(printable);
    let (line, column) = (error.line().unwrap_or(1), error.column().unwrap_or(1));
    // The renderer works the column out from the excerpt, which is wrong if its start was cut or escaped.
    let is_exact = |shown: &Excerpt| shown.text[..shown.marked.start].chars().count() + 1 == column;
    let origin = file.as_deref().filter(|_| error.excerpt().is_some_and(is_exact));
    let place = match (&file, error.line()) {
        _ if origin.is_some() => String::new(),
        (Some(file), Some(_)) => format!("{file}:{line}:{column}: "),
        (Some(file), None) if error.message().starts_with(&format!("{file}: ")) => String::new(),
        (Some(file), None) => format!("{file}: "),
        (None, Some(_)) => format!("line {line}, column {column}: "),
        (None, None) => String::new(),
    };
    let mut group = Group::with_title(Level::ERROR.primary_title(place + error.message()));
    if let Some(excerpt) = error.excerpt() {
        let snippet = Snippet::source(&excerpt.text).line_start(line).path(origin);
        group =
            group.element(snippet.annotation(AnnotationKind::Primary.span(excerpt.marked.clone())));
    }
    if let Some(advice) = error.advice() {
        group = group.element(Level::HELP.message(advice));
    }
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}
