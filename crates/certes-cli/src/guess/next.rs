//! `certes guess next`, and what `certes guess play` shares with it.

use std::io::{self, Write};

use anstyle::Style;
use certes::Outcome;
use certes::guess::{Advice, Choice};
use certes::request::{GuessNext, Request, Turn};

use super::game_or_move::GameOrMove;
use crate::shell::dialogue::say;
use crate::shell::style::{BAD, DIM, DOUBT, GOOD, columns, padded};
use crate::shell::{Failure, Flags, Output, OutputArgs, Run, SearchArgs, Status, note};

const EXAMPLES: &str = "\
The best guess is the one that wins soonest on average. The search stops after about a second
unless --time-limit gives it longer; if the guess is not proved best by then, the exit status is 3.

Examples:
  certes guess next wordle crane=BYBBG
  certes guess next wordle --hard crane=⬛🟨⬛⬛🟩 --answers answers.txt --guesses allowed.txt
  certes guess next mastermind 1123=1,1 1245=0,2
  certes guess next mastermind --colours RGBYOP --no-repeats --per-peg RGBY=BW--
  certes guess next --strategy examples/guess/mastermind-3x3.json 112=1,1
  certes guess next chess960 518=3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArgs,
}

// A game in progress, and how to advise on it.
#[derive(clap::Args)]
pub(super) struct PositionArgs {
    #[command(flatten)]
    flags: Flags<GuessNext>,
    #[command(flatten)]
    first: GameOrMove,
    #[command(flatten)]
    pub search: SearchArgs,
}

/// Gives advice as the arguments ask.
pub(super) struct Adviser {
    pub request: GuessNext,
    /// The notes about the game, which are shown once and not at every turn.
    shown: Vec<String>,
    pub search: SearchArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let (adviser, turn) = arguments.position.read()?;
    let mut output = arguments.output.open()?;
    let advice = adviser.advise(&turn)?;
    adviser.show(&mut output, advice.outcome.into(), &advice)?;
    output.finish()
}

impl PositionArgs {
    /// The turn that the arguments describe, and an adviser with the time that is left for it.
    pub(super) fn read(&self) -> Result<(Adviser, Turn), Failure> {
        let mut request = self.flags.request()?;
        self.first.put(&mut request);
        let (turn, search) = self.search.read(&request)?;
        turn.notes.iter().for_each(note);
        Ok((Adviser { request, shown: turn.notes.clone(), search }, turn))
    }
}

impl Adviser {
    pub(super) fn advise(&self, turn: &Turn) -> certes::Result<Advice> {
        self.search.run("searching", |budget| self.request.solve(turn, budget))
    }

    pub(super) fn show(
        &self,
        output: &mut Output,
        earned: Status,
        advice: &Advice,
    ) -> io::Result<()> {
        advice.notes.iter().filter(|it| !self.shown.contains(it)).for_each(note);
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
        if self.request.list {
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
    let any_proved = advice.choices.iter().any(|choice| choice.mean.is_some());
    let last = if any_proved { "  guesses to go" } else { "" };
    writeln!(
        out,
        "{heading}  {}  may win  replies  mean left  most left{last}{heading:#}",
        padded("guess", width)
    )?;
    for Choice { guess, may_win, replies, mean_left, most_left, mean, .. } in &advice.choices {
        let wins = if *may_win { "yes" } else { "no" };
        let to_go = mean.map(|mean| format!("{mean:15.3}"));
        let (guess, to_go) = (padded(guess, width), to_go.unwrap_or_default());
        writeln!(out, "  {guess}  {wins:>7}  {replies:7}  {mean_left:9.2}  {most_left:9}{to_go}")?;
    }
    Ok(())
}
