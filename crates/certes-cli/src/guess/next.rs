//! `certes guess next`, and what `certes guess play` shares with it.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anstyle::Style;
use certes::guess::{self, Advice, Choice, NextOptions, Position, Strategy};
use certes::{Error, Outcome};

use super::game::GameArgs;
use crate::shell::dialogue::say;
use crate::shell::style::{BAD, DIM, DOUBT, GOOD, columns, padded};
use crate::shell::{Failure, Input, Output, OutputArgs, Run, SearchArgs, Status, note};

/// With start-up and the figures for the alternatives, an answer takes about a second.
const PATIENCE: Duration = Duration::from_millis(900);

const EXAMPLES: &str = "\
The best guess is the one that wins soonest on average. The search stops after about a second
unless --time-limit gives it longer; if the guess is not proved best by then, the exit status is 3.

Examples:
  certes guess next wordle crane=BYBBG
  certes guess next wordle --hard crane=⬛🟨⬛⬛🟩 --answers answers.txt --guesses allowed.txt
  certes guess next mastermind 1123=1,1 1245=0,2
  certes guess next chess960 518=3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// A game in progress, and how to advise on it.
#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.index(1).required(false).required_unless_present("strategy")))]
pub(super) struct PositionArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The moves so far. A reply is 3 (squares), 1,2 (black, white) or BYGBB, 01200 or squares
    #[arg(index = 2, value_name = "GUESS=REPLY")]
    moves: Vec<String>,
    /// Follow a strategy that `guess solve -o` saved; it brings its own game and word lists
    #[arg(long, value_name = "TREE", alias = "tree")]
    strategy: Option<PathBuf>,
    /// Always win within N guesses, those already made included
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// Show up to N other good guesses
    #[arg(long, value_name = "N", default_value_t = 4)]
    alternatives: usize,
    /// List every secret that remains
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    search: SearchArgs,
}

/// Gives advice as the arguments ask.
pub(super) struct Adviser {
    pub options: NextOptions,
    pub reply_advice: String,
    search: SearchArgs,
    list: bool,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let (adviser, position) = arguments.position.build()?;
    let mut output = arguments.output.open()?;
    let advice = adviser.advise(&position)?;
    adviser.show(&mut output, advice.outcome.into(), &advice)?;
    output.finish()
}

impl PositionArgs {
    pub(super) fn build(&self) -> Result<(Adviser, Position), Failure> {
        let mut options = NextOptions::new().alternatives(self.alternatives);
        options = self.limit.into_iter().fold(options, NextOptions::limit);
        if self.list {
            options = options.candidates(usize::MAX);
        }
        let game = match self.load_strategy()? {
            Some(strategy) => {
                options = options.strategy(&strategy);
                self.game.check_matches(strategy.game())?;
                strategy.game().clone()
            }
            None => self.game.build()?,
        };
        let mut position = Position::new(&game);
        if !self.game.lists_every_guess() {
            position = position.with_any_word();
        }
        for text in &self.moves {
            position = position.after_move(text)?;
        }
        let search = self.search.or_within(PATIENCE);
        Ok((
            Adviser { options, reply_advice: game.reply_advice(), search, list: self.list },
            position,
        ))
    }

    fn load_strategy(&self) -> Result<Option<Strategy>, Failure> {
        let Some(path) = &self.strategy else { return Ok(None) };
        let input = Input::new(Some(path));
        let checked = |strategy: Strategy| match guess::verify(&strategy).reason {
            Some(fault) => Err(Error::invalid("the strategy is wrong").help(fault)),
            None => Ok(Some(strategy)),
        };
        input
            .text()
            .and_then(|text| Strategy::parse(&text))
            .and_then(checked)
            .map_err(|error| input.failure(error))
    }
}

impl Adviser {
    pub(super) fn advise(&self, position: &Position) -> certes::Result<Advice> {
        self.search.run("searching", |budget| guess::next(position, &self.options, budget))
    }

    pub(super) fn show(
        &self,
        output: &mut Output,
        earned: Status,
        advice: &Advice,
    ) -> io::Result<()> {
        advice.notes.iter().for_each(note);
        let plain = |out: &mut dyn Write| self.draw(out, advice, |_| Style::new());
        output.item(earned, advice, plain, |out| self.draw(out, advice, |style| style))?;
        output.flush()
    }

    fn draw(
        &self,
        out: &mut dyn Write,
        advice: &Advice,
        paint: fn(Style) -> Style,
    ) -> io::Result<()> {
        let (standing, verdict) = match advice.outcome {
            Outcome::Contradiction => (BAD, Style::new()),
            _ if advice.won => (GOOD, Style::new()),
            Outcome::Solved => (Style::new(), GOOD),
            _ => (Style::new(), DOUBT),
        };
        if self.list {
            say(out, Style::new(), &advice.candidates)?;
        }
        say(out, paint(standing), [advice.standing()])?;
        say(out, paint(verdict), advice.verdict())?;
        if advice.choices.len() > 1 {
            draw_choices(out, advice, paint(DIM))?;
        }
        Ok(())
    }
}

fn draw_choices(out: &mut dyn Write, advice: &Advice, heading: Style) -> io::Result<()> {
    let width =
        advice.choices.iter().map(|choice| columns(&choice.guess)).fold("guess".len(), usize::max);
    let any_proved = advice.choices.iter().any(|choice| choice.total.is_some());
    let last = if any_proved { "  guesses to go" } else { "" };
    writeln!(
        out,
        "{heading}  {}  may win  replies  mean left  most left{last}{heading:#}",
        padded("guess", width)
    )?;
    for Choice { guess, may_win, replies, mean_left, most_left, total, .. } in &advice.choices {
        let wins = if *may_win { "yes" } else { "no" };
        let to_go =
            total.map(|total| format!("{:15.3}", f64::from(total) / advice.remaining as f64));
        let (guess, to_go) = (padded(guess, width), to_go.unwrap_or_default());
        writeln!(out, "  {guess}  {wins:>7}  {replies:7}  {mean_left:9.2}  {most_left:9}{to_go}")?;
    }
    Ok(())
}
