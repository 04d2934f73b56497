//! `certes mines solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use certes::Outcome;
use certes::mines::{Analysis, Board, Cell, Probabilities, Square, percentage};
use certes::request::{MinesSolve, Request};
use certes_core::text::{count_in_brief, list};

use super::best;
use super::boards::{self, BoardArgs, Item};
use super::map::{self, Mark};
use crate::shell::style::{BAD, BOLD, DIM, hanging};
use crate::shell::{
    Failure, Flags, Format, OutputArgs, Run, SearchArgs, ensure_writable, note, save,
};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes mines solve board.txt                  A heat map, with every certain cell
  certes mines solve --best board.txt           The move most likely to win, and why
  certes mines solve game.png --annotate a.png  A screenshot, and the answer drawn on it
  certes mines solve --mines 40 minesweepr.txt  A board that does not state its total
  certes mines solve --svg map.svg game.mine    The heat map as a picture too
  certes mines solve prob7.dat -o prob7.out     Gopher Hole II
  my-bot | certes mines solve --json            One answer for each {\"board\": ...} line";

/// The most cells whose fractions the report lists; JSON and plain output have them all.
const MAX_FRACTIONS: usize = 40;
const MAX_PERCENTAGES: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    boards: BoardArgs,
    #[command(flatten)]
    flags: Flags<MinesSolve>,
    /// Also save the heat map of the first board as a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also save a screenshot as a PNG file, with the safe cells, the mines and the chances drawn on it
    #[arg(long, value_name = "FILE")]
    annotate: Option<PathBuf>,
    /// The team number in Gopher Hole II output
    #[arg(long, value_name = "N", default_value_t = 0)]
    team: u32,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let Arguments { search, team, .. } = arguments;
    let request = arguments.flags.request()?;
    let input = arguments.boards.input();
    arguments.svg.iter().chain(&arguments.annotate).try_for_each(|path| ensure_writable(path))?;
    let mut output = arguments.output.open()?;
    let format = output.format();

    let mut in_statement_form = false;
    boards::for_each(&request.boards, &input, &mut output, search, |item, output| {
        let board = &item.position.board;
        if arguments.annotate.is_some() && item.position.screenshot.is_none() {
            return Err(Failure::usage(
                "--annotate draws on a screenshot; for a board as text, use --svg",
            ));
        }
        if request.density.is_some() && board.total().is_some() {
            item.note("it has a total, so the density makes no difference");
        }
        let analysis = match search.run("counting", |budget| request.solve(&item.position, budget))
        {
            Ok(analysis) => analysis,
            Err(error) => return Ok(Err(error)),
        };
        if item.is_first && format == Format::Plain && item.is_view() {
            in_statement_form = true;
            writeln!(output, "Program 7 by team {team}")?;
        }
        output.item(
            analysis.outcome,
            &item.named(&analysis),
            |out| plain(out, item, &analysis),
            |out| report(out, item, &analysis).and_then(|()| best::report(out, &analysis)),
        )?;
        if let Some((path, screenshot)) =
            arguments.annotate.as_ref().zip(item.position.screenshot.as_ref())
        {
            save(path, &screenshot.annotate(&analysis))?;
        }
        match &arguments.svg {
            Some(path) if item.is_first => save(path, analysis.to_svg(board).as_bytes())?,
            Some(_) if item.number == 2 => note("the picture shows only the first board"),
            _ => {}
        }
        Ok(Ok(()))
    })?;
    if in_statement_form {
        writeln!(output, "End of program 7 by team {team}")?;
    }
    output.finish()
}

fn plain(out: &mut dyn Write, item: &Item, analysis: &Analysis) -> io::Result<()> {
    let board = &item.position.board;
    if analysis.outcome != Outcome::Solved {
        item.note(&analysis.summary());
    }
    item.heading(out, Format::Plain)?;
    if item.is_view() {
        // The statement's output has no place for a move.
        analysis.advice.iter().for_each(|advice| item.note(&advice.reason));
        return out.write_all(analysis.to_view(board).as_bytes());
    }
    out.write_all(analysis.grid(board).as_bytes())?;
    best::plain(out, analysis)?;
    if let Some(layouts) = &analysis.layouts {
        writeln!(out, "layouts {layouts}")?;
    }
    let Some(chances) = &analysis.probability else { return Ok(()) };
    for row in 0..board.height() {
        let entries: Vec<String> =
            (0..board.width()).map(|column| entry(chances, Cell::new(row, column))).collect();
        writeln!(out, "{}", entries.join(" "))?;
    }
    Ok(())
}

/// A probability for scripts: its fraction, or its shortest exact decimal, or `-` in an open cell.
fn entry(chances: &Probabilities, cell: Cell) -> String {
    match (chances.fraction(cell), chances.get(cell)) {
        (Some(fraction), _) => fraction.to_owned(),
        (None, Some(chance)) if chance > 0.0 && chance < 1e-6 => format!("{chance:e}"),
        (None, Some(chance)) => chance.to_string(),
        (None, None) => "-".to_owned(),
    }
}

fn report(out: &mut dyn Write, item: &Item, analysis: &Analysis) -> io::Result<()> {
    let board = &item.position.board;
    item.heading(out, Format::Report)?;
    let chance = |cell| analysis.probability.as_ref()?.get(cell).filter(|&chance| chance < 1.0);
    map::draw(out, board, |cell| {
        let clash = Mark::clash(analysis.conflict.as_ref(), cell);
        let proved = analysis.verdict(cell).map(Mark::Proved);
        clash.or(proved).or(best::mark(analysis, cell)).or(chance(cell).map(Mark::Chance))
    })?;
    if analysis.conflict.is_some() {
        return writeln!(out, "\n{BAD}Contradiction.{BAD:#}\n{}", hanging(&analysis.summary(), 0));
    }
    map::legend(
        out,
        match analysis.probability {
            None => "# not certain",
            Some(_) if map::is_roomy(board) => "01-99 chance of a mine, in per cent",
            Some(_) => "░▒▓ chance of a mine, in thirds",
        },
    )?;

    writeln!(out, "\n{BOLD}{}{BOLD:#}", analysis.summary())?;
    let wrong: Vec<&Cell> =
        analysis.safe.iter().filter(|&&cell| board.get(cell) == Some(Square::Flag)).collect();
    if !wrong.is_empty() {
        writeln!(out, "{BAD}Flagged but safe:{BAD:#} {}.", list(wrong, "and"))?;
    }
    if let Some(layouts) = &analysis.layouts {
        writeln!(out, "Layouts that fit: {}.", count_in_brief(layouts))?;
    }
    match (&analysis.prior, &analysis.probability) {
        (Some(prior), Some(chances)) => {
            safest(out, board, chances)?;
            writeln!(out, "{DIM}The chances assume that {prior}.{DIM:#}")
        }
        _ if board.total().is_none() => {
            writeln!(out, "{DIM}For chances, give --mines or --density.{DIM:#}")
        }
        _ => Ok(()),
    }
}

/// Lists the chances that the map does not show, the safest first: fractions, or what it only shades.
fn safest(out: &mut dyn Write, board: &Board, chances: &Probabilities) -> io::Result<()> {
    let cells = (0..board.height())
        .flat_map(|row| (0..board.width()).map(move |column| Cell::new(row, column)));
    let uncertain = |cell| Some((chances.get(cell).filter(|&it| it > 0.0 && it < 1.0)?, cell));
    let mut entries: Vec<(f64, Cell)> = cells.filter_map(uncertain).collect();
    let most = match entries.first().and_then(|&(_, cell)| chances.fraction(cell)) {
        Some(_) => MAX_FRACTIONS,
        None if map::is_roomy(board) => return Ok(()),
        None => MAX_PERCENTAGES,
    };
    entries.sort_by(|a, b| a.0.total_cmp(&b.0));
    let label = |&(chance, cell): &(f64, Cell)| {
        chances.fraction(cell).map_or_else(|| percentage(chance), str::to_owned)
    };
    for run in entries.chunk_by(|a, b| label(a) == label(b)).take(most) {
        let others =
            if run.len() > 1 { format!(" and {} more", run.len() - 1) } else { String::new() };
        writeln!(out, "  {}{others}: {}", run[0].1, label(&run[0]))?;
    }
    Ok(())
}
