//! `certes guess protocol`.

use std::io::{self, Write};

use certes::guess::{self, Game, NextOptions, Position, Protocol, Response};
use certes::{Budget, Error};

use crate::shell::{Input, Run, Status, note};

const EXAMPLES: &str = "\
The judge sends `GAME n` or `END` on standard input. In a game, Certes sends a guess and the judge
the number of matching squares, until that is 8. The strategy is optimal: 4607 guesses over all 960
positions, and never more than 6.

Example:
  printf 'GAME 1\\n3\\n2\\nEND\\n' | certes guess protocol";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {}

pub(super) fn run() -> Run {
    let input = Input::new(None);
    let blame = |error: Error| input.failure(error);
    let (mut lines, mut protocol) = (input.lines().map_err(blame)?, Protocol::new());
    let mut judge = io::stdout().lock();
    while let Some(line) = lines.next_line().map_err(blame)? {
        match protocol.respond(line.number, line.text).map_err(blame)? {
            Response::Guess(guess) => {
                judge.write_all((guess + "\n").as_bytes())?;
                judge.flush()?;
            }
            Response::Contradiction(moves) => return explain(&moves),
            Response::End => break,
            _ => {}
        }
    }
    Ok(Status::Answered)
}

fn explain(moves: &[(String, String)]) -> Run {
    let start = Position::new(&Game::chess960());
    let position =
        moves.iter().try_fold(start, |position, (guess, reply)| position.after(guess, reply))?;
    let advice = guess::next(&position, &NextOptions::new(), &Budget::new())?;
    note(advice.standing());
    advice.verdict().iter().for_each(note);
    Ok(Status::Negative)
}
