//! A board drawn in the terminal.

use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor, Style};
use certes::mines::{Board, Cell, Conflict, Square, Verdict, percent};

use crate::shell::style::{BAD, DIM, GOOD};

/// The most columns that get three characters each. An expert board then takes 93.
const WIDEST_ROOMY: usize = 32;
/// The columns for the number of a row.
const ROW_NUMBERS: usize = 3;
/// Backgrounds from no chance of a mine to a sure one: pale yellow, through orange, to red.
const HEAT: [u8; 10] = [230, 229, 228, 222, 221, 215, 214, 209, 203, 196];

const CLASH: Style = AnsiColor::Magenta.on_default().bold().invert();

/// What to show in a cell, besides what the board holds there.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Proved(Verdict),
    Chance(f64),
    /// Brackets and a style around the board's own symbol.
    Singled(Style),
}

impl Mark {
    pub(super) fn clash(conflict: Option<&Conflict>, cell: Cell) -> Option<Self> {
        conflict?.involves(cell).then_some(Self::Singled(CLASH))
    }
}

/// Whether a chance is shown as a percentage, rather than by a shade alone. Rows must not wrap.
pub(super) fn is_roomy(board: &Board) -> bool {
    let room =
        terminal_size::terminal_size_of(io::stdout()).map_or(usize::MAX, |size| size.0.0.into());
    board.width() <= WIDEST_ROOMY && 3 * board.width() + ROW_NUMBERS <= room
}

/// Draws `board` between rulers.
pub(super) fn draw(
    out: &mut dyn Write,
    board: &Board,
    mark: impl Fn(Cell) -> Option<Mark>,
) -> io::Result<()> {
    let margin = (board.height() - 1).to_string().len();
    let roomy = is_roomy(board);
    let ruler: String = match roomy {
        true => (0..board.width()).map(|column| format!("{column:>2} ")).collect(),
        false => (0..board.width()).step_by(5).map(|column| format!("{column:<5}")).collect(),
    };
    writeln!(out, "{DIM}{:margin$} {}{DIM:#}", "", ruler.trim_end())?;
    for (row, squares) in board.squares().chunks(board.width()).enumerate() {
        write!(out, "{DIM}{row:>margin$}{DIM:#} ")?;
        for (column, &square) in squares.iter().enumerate() {
            let mark = mark(Cell::new(row, column));
            let (style, symbol) = look(square, mark);
            let gap = if column + 1 < squares.len() { " " } else { "" };
            match mark {
                _ if !roomy => write!(out, "{style}{symbol}{style:#}")?,
                Some(Mark::Chance(chance)) => {
                    write!(out, "{style}{:02}{gap}{style:#}", percent(chance))?
                }
                Some(Mark::Singled(_)) => write!(out, "{style}[{}]{style:#}", square.symbol())?,
                _ => write!(out, " {style}{symbol}{style:#}{gap}")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn look(square: Square, mark: Option<Mark>) -> (Style, char) {
    match (mark, square) {
        (Some(Mark::Proved(Verdict::Safe)), _) => (GOOD, '$'),
        (Some(Mark::Proved(Verdict::Mine)), _) | (None, Square::Mine) => (BAD, '*'),
        (Some(Mark::Chance(chance)), _) => {
            let step = |steps: usize| usize::from(percent(chance)) * steps / 100;
            let style = Ansi256Color(16).on(Ansi256Color(HEAT[step(HEAT.len())]));
            (style, ['░', '▒', '▓'][step(3)])
        }
        (Some(Mark::Singled(style)), _) => (style, square.symbol()),
        (None, Square::Clue(0)) => (DIM, '·'),
        (None, Square::Hidden) => (DIM, '#'),
        (None, _) => (Style::new(), square.symbol()),
    }
}

/// Says what the marks for proved cells mean, and then `more`.
pub(super) fn legend(out: &mut dyn Write, more: &str) -> io::Result<()> {
    writeln!(
        out,
        "{DIM}Key: {DIM:#}{GOOD}${GOOD:#}{DIM} safe   {DIM:#}{BAD}*{BAD:#}{DIM} mine   {more}{DIM:#}"
    )
}
