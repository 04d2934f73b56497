//! `certes mines play`.

use std::io::{self, Write};
use std::path::PathBuf;

use certes::Outcome;
use certes::mines::{self, Board, Effort, Field, PlayOptions, Replay, Score, Size, Start};
use certes_core::text::plural;

use super::best;
use super::map::{self, Mark};
use crate::shell::style::{ACCENT, BAD, BOLD, DIM, DOUBT, GOOD};
use crate::shell::{Input, OutputArgs, Run, SearchArgs};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes mines play                                  A thousand classic expert games
  certes mines play --start opening --games 20000    The modern rule, more precisely
  certes mines play --size 20x20x80 --seed 7 --json  A custom size
  certes mines play game.mbf                         One given field, with each guess explained";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// An .mbf or .abf field to play instead of seeded games; - for stdin
    #[arg(conflicts_with_all = ["preset", "size", "games", "seed"])]
    file: Option<PathBuf>,
    /// A standard size
    #[arg(long, value_enum, value_name = "NAME", default_value = "expert", ignore_case = true)]
    preset: Preset,
    /// Columns, rows and mines, such as 30x16x99
    #[arg(long, value_name = "WxHxM", conflicts_with = "preset")]
    size: Option<Size>,
    /// What the first click is promised
    #[arg(long, value_enum, default_value = "corner")]
    start: FirstClick,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// Chooses the fields; the same seed always gives the same result
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Think as long about each guess as `mines solve --best` does; a given field always gets this
    #[arg(long)]
    thorough: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    /// 9x9x10
    Beginner,
    /// 16x16x40
    Intermediate,
    /// 30x16x99
    Expert,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FirstClick {
    /// It is safe, and is made in a corner (the classic rule)
    Corner,
    /// It is a zero, and is made at (3,3), or (2,2) on small fields (the modern rule)
    Opening,
}

impl Arguments {
    fn size(&self) -> Size {
        self.size.unwrap_or(match self.preset {
            Preset::Beginner => Size::BEGINNER,
            Preset::Intermediate => Size::INTERMEDIATE,
            Preset::Expert => Size::EXPERT,
        })
    }

    fn options(&self) -> PlayOptions {
        let start = match self.start {
            FirstClick::Corner => Start::Corner,
            FirstClick::Opening => Start::Opening,
        };
        let thorough = self.thorough || self.file.is_some();
        let effort = if thorough { Effort::Thorough } else { Effort::Quick };
        PlayOptions::new().start(start).games(self.games).seed(self.seed).effort(effort)
    }
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let input = arguments.file.as_deref().map(|path| Input::new(Some(path)));
    let mut output = arguments.output.open()?;
    let (options, search) = (arguments.options(), &arguments.search);
    let score = match &input {
        None => search.run("playing", |budget| mines::play(arguments.size(), &options, budget))?,
        Some(input) => match input.bytes().and_then(|bytes| Field::from_bytes(&bytes)) {
            Ok(field) => {
                search.run("playing", |budget| mines::play_field(&field, &options, budget))
            }
            Err(error) => return output.refuse(input, &error),
        },
    };
    let drawn = |out: &mut dyn Write| match &score.replay {
        Some(replay) => one_game(out, &score, replay),
        None => series(out, &score, arguments),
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

fn series(out: &mut dyn Write, score: &Score, arguments: &Arguments) -> io::Result<()> {
    let start = match arguments.start {
        FirstClick::Corner => "a safe first click in a corner",
        FirstClick::Opening => "an opening at the first click",
    };
    writeln!(out, "{DIM}{} with {start}, seed {}{DIM:#}", score.size, arguments.seed)?;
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
        let asked = plural(arguments.games, "game");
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
