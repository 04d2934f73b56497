//! One palette for every report. Write `{GOOD}safe{GOOD:#}`.
//!
//! Styles are removed when the output is not a terminal or `NO_COLOR` is set, so colour must never
//! be the only sign of anything.

use anstyle::{AnsiColor, Style};
use clap::builder::Styles;
use unicode_width::UnicodeWidthStr;

/// A heading, or the answer itself.
pub(crate) const BOLD: Style = Style::new().bold();
/// Rulers, legends and other things to read second.
pub(crate) const DIM: Style = Style::new().dimmed();
/// Proved, safe, working.
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
/// A mine, a fault, a clash, an error.
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
/// Presumed, unsure, unfinished.
pub(crate) const DOUBT: Style = AnsiColor::Yellow.on_default().bold();
/// What to do or look at next.
pub(crate) const ACCENT: Style = AnsiColor::Cyan.on_default().bold();

/// The same palette for `--help`.
pub(crate) const HELP: Styles = Styles::styled().header(GOOD).usage(GOOD).literal(ACCENT);

/// The terminal columns that `text` takes.
pub(crate) fn columns(text: &str) -> usize {
    text.width()
}

/// `text` followed by enough spaces to take `width` terminal columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(columns(text))))
}

/// `text` broken to fit 80 columns, for a line that already has `indent` of them.
pub(crate) fn hanging(text: &str, indent: usize) -> String {
    certes_core::text::wrap(text, 80usize.saturating_sub(indent)).join(&format!("\n{:indent$}", ""))
}
