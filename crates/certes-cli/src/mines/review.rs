//! `certes mines review`.

use std::io::{self, Write};
use std::path::PathBuf;

use certes::mines::{Board, Judgement, Review, ReviewedMove, Verdict, percentage};
use certes::request::MinesReview;

use super::map::{self, Mark};
use crate::shell::style::{ACCENT, BAD, BOLD, DIM, DOUBT, hanging};
use crate::shell::{Flags, Input, OutputArgs, Run, SearchArgs, note};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes mines review game.avf         Each guess, and whether the loss was avoidable
  certes mines review game.rmv --json  Every move, with its risk and the proof that was missed";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// An .avf, .rmv, .evf, .mvf or .rawvf replay [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags<MinesReview>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let (mut request, input) = (arguments.flags.request()?, Input::new(arguments.file.as_deref()));
    request.file = Some(input.deferred());
    let mut output = arguments.output.open()?;
    let review = match arguments.search.answer("judging moves", &request) {
        Ok((_, review)) => review,
        Err(error) => return output.refuse(&input, &error),
    };
    review.notes.iter().for_each(note);
    output.item(review.outcome, &review, |out| plain(out, &review), |out| report(out, &review))?;
    output.finish()
}

fn name(verdict: Judgement) -> &'static str {
    match verdict {
        Judgement::Safe => "safe",
        Judgement::First => "first",
        Judgement::ForcedGuess => "forced_guess",
        Judgement::NeedlessGuess => "needless_guess",
        _ => "unknown",
    }
}

fn plain(out: &mut dyn Write, review: &Review) -> io::Result<()> {
    for ReviewedMove { cell, time, verdict, risk, best, .. } in &review.moves {
        let risk = risk.map_or("-".to_owned(), |risk| risk.to_string());
        let best = best.map_or("-".to_owned(), |best| format!("{},{}", best.row, best.column));
        writeln!(out, "{time:.3} {},{} {} {risk} {best}", cell.row, cell.column, name(*verdict))?;
    }
    writeln!(out, "{}", review.summary)
}

fn report(out: &mut dyn Write, review: &Review) -> io::Result<()> {
    let guesses =
        review.moves.iter().filter(|it| !matches!(it.verdict, Judgement::Safe | Judgement::First));
    for guess in guesses {
        let style = if guess.verdict == Judgement::NeedlessGuess { DOUBT } else { ACCENT };
        let risk = guess.risk.map_or("unknown".to_owned(), |risk| {
            if risk == 1.0 { "100%".to_owned() } else { percentage(risk) }
        });
        let (kind, end) =
            (name(guess.verdict).replace('_', " "), if guess.mine { ": a mine" } else { "" });
        writeln!(
            out,
            "{DIM}{:.2} s{DIM:#} {style}{} {kind}{style:#}, risk {risk}{BAD}{end}{BAD:#}",
            guess.time, guess.cell
        )?;
        match guess.mine && !guess.steps.is_empty() {
            true => guess
                .steps
                .iter()
                .try_for_each(|step| writeln!(out, "  {}", hanging(&step.sentence, 2)))?,
            false => guess
                .reason
                .iter()
                .try_for_each(|reason| writeln!(out, "  {}", hanging(reason, 2)))?,
        }
        if let Some(board) = guess.board.as_ref().filter(|_| guess.mine) {
            writeln!(out)?;
            before_the_loss(out, &Board::parse(board).map_err(io::Error::other)?, guess)?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", hanging(&review.summary, 0))
}

fn before_the_loss(out: &mut dyn Write, board: &Board, fatal: &ReviewedMove) -> io::Result<()> {
    map::draw(out, board, |cell| {
        let proved = fatal.steps.iter().find(|step| step.cell == cell).map(|step| step.is);
        let best =
            (fatal.best == Some(cell) && fatal.best_risk == Some(0.0)).then_some(Verdict::Safe);
        (cell == fatal.cell).then_some(Mark::Singled(BAD)).or(proved.or(best).map(Mark::Proved))
    })?;
    map::legend(out, "[ ] the last move")
}
