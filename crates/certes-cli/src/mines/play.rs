//! `certes mines play`.

use std::io::{self, Write};
use std::path::PathBuf;

use certes::Outcome;
use certes::mines::{Board, Replay, Score, Start};
use certes::request::{MinesPlay, Request};
use certes_core::text::plural;

use super::best;
use super::map::{self, Mark};
use crate::shell::style::{ACCENT, BAD, BOLD, DIM, DOUBT, GOOD};
use crate::shell::{Flags, Input, OutputArgs, Run, SearchArgs};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes mines play                                  A thousand classic expert games
  certes mines play --start opening --games 20000    The modern rule, more precisely
  certes mines play --size 20x20x80 --seed 7 --json  A custom size
  certes mines play game.mbf                         One given field, with each guess explained";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// An .mbf or .abf field to play instead of seeded games; - for stdin
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags<MinesPlay>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let mut request = arguments.flags.request()?;
    let input = arguments.file.as_deref().map(|path| Input::new(Some(path)));
    request.file = input.as_ref().map(Input::deferred);
    request.check()?;
    let mut output = arguments.output.open()?;
    let score = match (arguments.search.answer("playing", &request), &input) {
        (Ok((_, score)), _) => score,
        (Err(error), Some(input)) => return output.refuse(input, &error),
        (Err(error), None) => return Err(error.into()),
    };
    let drawn = |out: &mut dyn Write| match &score.replay {
        Some(replay) => one_game(out, &score, replay),
        None => series(out, &score, &request),
    };
    output.item(score.outcome, &score, |out| plain(out, &score), drawn)?;
    output.finish()
}

fn plain(out: &mut dyn Write, score: &Score) -> io::Result<()> {
    writeln!(out, "games {}\nwins {}", score.games, score.wins)?;
    if let (Some(rate), None) = (score.win_rate, &score.replay) {
        let [low, high] = score.interval;
        writeln!(out, "win_rate {rate:.5}\ninterval {low:.5} {high:.5}")?;
    }
    writeln!(out, "guesses {}", score.guesses)
}

fn series(out: &mut dyn Write, score: &Score, request: &MinesPlay) -> io::Result<()> {
    let start = match request.start {
        Start::Opening => "an opening at the first click",
        _ => "a safe first click in a corner",
    };
    writeln!(out, "{DIM}{} with {start}, seed {}{DIM:#}", score.size, request.seed)?;
    if let Some(rate) = score.win_rate {
        let (games, [low, high]) =
            (plural(score.games, "game"), score.interval.map(|end| 100.0 * end));
        writeln!(out, "{BOLD}Won {} of {games}: {:.2}%{BOLD:#}", score.wins, 100.0 * rate)?;
        writeln!(out, "With 95% confidence the win rate is between {low:.2}% and {high:.2}%.")?;
        let guesses = score.guesses as f64 / score.games as f64;
        writeln!(
            out,
            "A game took {guesses:.2} guesses on average, not counting the first click."
        )?;
    }
    if score.outcome == Outcome::Unfinished {
        let asked = plural(request.games, "game");
        writeln!(out, "{DOUBT}Stopped after {} of {asked}.{DOUBT:#}", score.games)?;
    }
    Ok(())
}

fn one_game(out: &mut dyn Write, score: &Score, replay: &Replay) -> io::Result<()> {
    let board = Board::parse(&replay.board).map_err(io::Error::other)?;
    let guessed = |cell| replay.guesses.iter().any(|guess| guess.choice.cell == cell);
    map::draw(out, &board, |cell| guessed(cell).then_some(Mark::Singled(ACCENT)))?;
    writeln!(out, "\nThe first click was at {}.", replay.first)?;
    for (number, guess) in (1..).zip(&replay.guesses) {
        writeln!(out, "{ACCENT}Guess {number}{ACCENT:#}")?;
        best::reason(out, guess, "  ")?;
    }
    match (score.outcome, score.wins) {
        (Outcome::Unfinished, _) => writeln!(out, "{DOUBT}Stopped before the end.{DOUBT:#}"),
        (_, 0) => writeln!(out, "{BAD}Lost:{BAD:#} the last guess was a mine."),
        _ if replay.guesses.is_empty() => writeln!(out, "{GOOD}Won{GOOD:#} without a guess."),
        _ => writeln!(out, "{GOOD}Won.{GOOD:#}"),
    }
}
