//! `certes guess review`.

use std::io::{self, Write};

use anstyle::Style;
use certes::guess::{Review, ReviewedMove};
use certes::request::{GuessReview, Request};

use crate::shell::dialogue::say;
use crate::shell::style::{DIM, columns, padded};
use crate::shell::{Flags, OutputArgs, Run, SearchArgs, note};

const EXAMPLES: &str = "\
A guess's cost is how many more guesses it takes on average than the best one. Its luck is how many
its reply saved against that average. The search stops after about eight seconds unless --time-limit
gives it longer; if some figure is not proved by then, the exit status is 3.

Examples:
  certes guess review wordle crane=GBBBB cloth=GGGYB clout=GGGGG
  certes guess review mastermind 1111=1,0 1234=1,2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    flags: Flags<GuessReview>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let request = arguments.flags.request()?;
    let (played, search) = arguments.search.read(&request)?;
    let mut output = arguments.output.open()?;
    let review = search.run("searching", |budget| request.solve(&played, budget))?;
    review.notes.iter().for_each(note);
    output.item(
        review.outcome,
        &review,
        |out| draw(out, &review, Style::new()),
        |out| draw(out, &review, DIM),
    )?;
    output.finish()
}

fn draw(out: &mut dyn Write, review: &Review, heading: Style) -> io::Result<()> {
    let width =
        review.moves.iter().map(|made| columns(&made.guess)).fold("guess".len(), usize::max);
    let [guess, reply, best] = ["guess", "reply", "best"].map(|title| padded(title, width));
    writeln!(
        out,
        "{heading}  {guess}  {reply}   before    after  {best}    cost    luck{heading:#}"
    )?;
    for ReviewedMove { guess, reply, before, after, best, cost, luck, proved, .. } in &review.moves
    {
        let [guess, reply, best] =
            [guess, reply, best.as_deref().unwrap_or("-")].map(|text| padded(text, width));
        let mark = if *proved { "" } else { "~" };
        let cost = cost.map_or("-".to_owned(), |cost| format!("{mark}{cost:.2}"));
        let luck = luck.map_or("-".to_owned(), |luck| format!("{mark}{luck:+.2}"));
        writeln!(out, "  {guess}  {reply}  {before:7}  {after:7}  {best}  {cost:>6}  {luck:>6}")?;
    }
    say(out, Style::new(), review.summary())
}
