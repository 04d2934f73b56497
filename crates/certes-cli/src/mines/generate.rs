//! `certes mines generate`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use certes::Outcome;
use certes::mines::{Board, Field, Generated, Square};
use certes::request::{MinesGenerate, Request};

use super::map::{self, Mark};
use crate::shell::style::{ACCENT, DIM};
use crate::shell::{Failure, Flags, OutputArgs, Run, SearchArgs, note, save};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes mines generate --preset beginner         A board to play without guessing
  certes mines generate --grade hard --count 20   Twenty expert boards that need three clues at once
  certes mines generate --count 5 --save boards   Five, as .mbf and .mine files too";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    flags: Flags<MinesGenerate>,
    /// Also save each field as an .mbf file in this folder, and its first position as a .mine file
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let request = arguments.flags.request()?;
    request.check()?;
    let mut output = arguments.output.open()?;
    // One budget covers the series. It shows no progress, since the boards themselves do.
    let budget = arguments.search.budget();
    for (made, number) in request.run_all(&budget)?.zip(1..) {
        let made = made?;
        let field = made.to_field();
        match (made.outcome, arguments.save.as_ref().zip(field.as_ref())) {
            (Outcome::NotFound, _) => note(
                "no such board was found; try fewer mines, another grade, or a longer --time-limit",
            ),
            (_, Some((folder, field))) => save_files(folder, number, &made, field)?,
            _ => {}
        }
        output.item(
            made.outcome,
            &made,
            |out| plain(out, &made, field.as_ref()),
            |out| report(out, &made, number),
        )?;
    }
    output.finish()
}

/// An `.mbf` file has no place for the first cell, so its name holds it.
fn save_files(folder: &Path, number: u64, made: &Generated, field: &Field) -> Result<(), Failure> {
    let bytes = field.to_bytes()?;
    std::fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
    let name = format!("{number:04}-row{}-column{}", made.first.row, made.first.column);
    save(&folder.join(format!("{name}.mbf")), &bytes)?;
    let position = made.board.as_deref().unwrap_or_default().replace('#', "H");
    save(&folder.join(format!("{name}.mine")), position.as_bytes())
}

fn grade(made: &Generated) -> String {
    made.grade.map(|grade| format!("{grade:?}").to_lowercase()).unwrap_or_default()
}

/// One line: the size, the first cell, the grade, and the rows with `*` for a mine.
fn plain(out: &mut dyn Write, made: &Generated, field: Option<&Field>) -> io::Result<()> {
    let Some(field) = field else { return Ok(()) };
    let symbol = |&square: &Square| if square == Square::Mine { '*' } else { '.' };
    let rows = field.solution().squares().chunks(made.size.width());
    let rows: Vec<String> = rows.map(|row| row.iter().map(symbol).collect()).collect();
    writeln!(
        out,
        "{} {},{} {} {}",
        made.size,
        made.first.row,
        made.first.column,
        grade(made),
        rows.join("/")
    )
}

/// What the first click shows, which gives no more away.
fn report(out: &mut dyn Write, made: &Generated, number: u64) -> io::Result<()> {
    let Some((board, id)) = made.board.as_ref().zip(made.game_id.as_ref()) else { return Ok(()) };
    let gap = if number > 1 { "\n" } else { "" };
    writeln!(
        out,
        "{gap}{ACCENT}Board {number}{ACCENT:#}: {}, grade {}, from {}",
        made.size,
        grade(made),
        made.first
    )?;
    let board = Board::parse(board).map_err(io::Error::other)?;
    map::draw(out, &board, |cell| (cell == made.first).then_some(Mark::Singled(ACCENT)))?;
    writeln!(out, "{DIM}Game ID for Simon Tatham's Mines:{DIM:#} {id}")
}
