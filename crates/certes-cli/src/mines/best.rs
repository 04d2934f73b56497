//! The best move, as `certes mines solve --best` shows it.

use std::io::{self, Write};

use certes::mines::{Advice, Analysis, Cell, Choice, Method, percentage};

use super::map::Mark;
use crate::shell::style::{ACCENT, DIM, hanging};

/// One line for scripts: `best ROW,COLUMN`.
pub(super) fn plain(out: &mut dyn Write, analysis: &Analysis) -> io::Result<()> {
    analysis.best.map_or(Ok(()), |cell| writeln!(out, "best {},{}", cell.row, cell.column))
}

pub(super) fn mark(analysis: &Analysis, cell: Cell) -> Option<Mark> {
    (analysis.best == Some(cell)).then_some(Mark::Singled(ACCENT.invert()))
}

/// The reason, and for a guess a table of the runners-up.
pub(super) fn report(out: &mut dyn Write, analysis: &Analysis) -> io::Result<()> {
    let Some(advice) = &analysis.advice else { return Ok(()) };
    writeln!(out, "\n{ACCENT}Best move: {}{ACCENT:#}", advice.choice.cell)?;
    reason(out, advice, "")?;
    if advice.method == Method::Safe || advice.runners_up.is_empty() {
        return Ok(());
    }
    let prospect = |choice: &Choice| choice.win_chance.or(choice.progress);
    let heading = match advice.choice {
        Choice { win_chance: Some(_), .. } if advice.proved => "wins",
        Choice { win_chance: Some(_), .. } => "wins at least",
        Choice { progress: Some(_), .. } => "then frees a cell",
        _ => "",
    };
    let row = |cell: &str, safety: &str, prospect: &str, note: &str| {
        let width = heading.len().max(6);
        format!("  {cell:<9} {safety:>10}  {prospect:>width$}  {note}").trim_end().to_owned()
    };
    writeln!(out, "\n{DIM}{}{DIM:#}", row("cell", "safe", heading, ""))?;
    for choice in std::iter::once(&advice.choice).chain(&advice.runners_up) {
        let (cell, safety) = (choice.cell.to_string(), percentage(1.0 - choice.risk));
        let prospect = prospect(choice).map(|chance| format!("{:.1}%", 100.0 * chance));
        let note = if choice.dead { "dead" } else { "" };
        writeln!(out, "{}", row(&cell, &safety, &prospect.unwrap_or_default(), note))?;
    }
    Ok(())
}

pub(super) fn reason(out: &mut dyn Write, advice: &Advice, indent: &str) -> io::Result<()> {
    writeln!(out, "{indent}{}", hanging(&advice.reason, indent.len()))
}
