//! What the commands that work with question trees share: exports, and the words of a dialogue.

use std::io::{self, Write};

use anstyle::Style;
use certes_core::text::printable;

/// A form in which a tree can be taken elsewhere.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Export {
    /// A numbered key for printing
    #[value(alias = "key")]
    Text,
    /// A graph for `dot`
    #[value(alias = "dot")]
    Graphviz,
    /// A flowchart for Markdown pages
    Mermaid,
}

/// What a person may type in place of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    Undo,
    Skip,
    List,
    Help,
    Quit,
}

impl Word {
    /// A leading colon is allowed, for when the bare word would be taken for an answer.
    pub(crate) fn parse(typed: &str) -> Option<Self> {
        Some(match typed.strip_prefix(':').unwrap_or(typed).to_lowercase().as_str() {
            "undo" | "back" => Self::Undo,
            "skip" | "cannot" | "can't" => Self::Skip,
            "list" => Self::List,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => return None,
        })
    }
}

/// Writes each sentence on a line of its own.
pub(crate) fn say(
    out: &mut dyn Write,
    style: Style,
    sentences: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    sentences
        .into_iter()
        .try_for_each(|line| writeln!(out, "{style}{}{style:#}", printable(line.as_ref())))
}
