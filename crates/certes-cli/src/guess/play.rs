//! `certes guess play`: advice after each reply, at a prompt.

use certes::guess::Advice;
use certes::request::{Request, Turn};
use certes::{Budget, Outcome};

use super::next::{Adviser, PositionArgs};
use crate::shell::dialogue::Word;
use crate::shell::{FormatArgs, Prompt, Run, Status, note};

const EXAMPLES: &str = "\
Certes suggests each guess. At the prompt, type the reply that it got. Or type:
  GUESS=REPLY  the reply to a guess of your own, or a correction to an earlier reply
  undo         take back the last reply
  list         show the secrets that remain
  quit         leave

Examples:
  certes guess play wordle
  certes guess play mastermind --pegs 5 --colours 8
  certes guess play --strategy examples/guess/mastermind-3x3.json";

/// A screenful or two.
const MAX_LISTED: usize = 500;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let (mut adviser, turn) = arguments.position.read()?;
    let (mut output, mut prompt) = (arguments.format.open(), Prompt::new()?);
    let advice = adviser.advise(&turn)?;
    // Later turns have no set-up to pay for.
    adviser.search.clone_from(&arguments.position.search);
    let mut session = Session { adviser, now: (turn, advice), before: Vec::new() };
    session.help();
    session.adviser.show(&mut output, Status::Answered, &session.now.1)?;
    while !session.now.1.won {
        let Some(typed) = prompt.ask(&session.label())? else { break };
        let moved = match Word::parse(&typed) {
            Some(Word::Quit) => break,
            Some(Word::Undo) => Ok(session.undo()),
            Some(Word::List) => session.list().map(|()| false),
            None if !typed.is_empty() => session.play(&typed).map(|()| true),
            _ => {
                session.help();
                Ok(false)
            }
        };
        match moved {
            Ok(true) => session.adviser.show(&mut output, Status::Answered, &session.now.1)?,
            Ok(false) => {}
            Err(error) => note(error),
        }
    }
    let status = output.finish()?;
    Ok(if session.now.1.outcome == Outcome::Contradiction { Status::Negative } else { status })
}

struct Session {
    adviser: Adviser,
    now: (Turn, Advice),
    before: Vec<(Turn, Advice)>,
}

impl Session {
    fn help(&self) {
        note(format!("type each reply: {}", self.now.0.game.reply_advice()));
        note("or GUESS=REPLY for a guess of your own, `undo`, `list` or `quit`");
    }

    fn label(&self) -> String {
        match &self.now.1.best {
            Some(best) => format!("{}. reply to {best}> ", self.now.0.position.moves().len() + 1),
            None => "GUESS=REPLY to correct, or undo> ".to_owned(),
        }
    }

    fn undo(&mut self) -> bool {
        let Some(earlier) = self.before.pop() else {
            note("there is nothing to undo");
            return false;
        };
        self.now = earlier;
        true
    }

    fn list(&self) -> certes::Result<()> {
        let mut request = self.adviser.request.clone();
        (request.list, request.alternatives) = (true, Some(0));
        let mut advice =
            request.solve(&self.now.0, &Budget::new().time_limit(Default::default()))?;
        advice.candidates.truncate(MAX_LISTED);
        match advice.remaining - advice.candidates.len() {
            _ if advice.remaining == 0 => note(advice.standing()),
            0 => note(advice.candidates.join(" ")),
            more => note(format!("{} and {more} more", advice.candidates.join(" "))),
        }
        Ok(())
    }

    fn play(&mut self, typed: &str) -> certes::Result<()> {
        let (mut turn, advice) = (self.now.0.clone(), &self.now.1);
        let position = &turn.position;
        let as_reply = advice.best.as_ref().map(|best| position.after(best, typed));
        turn.position = match as_reply {
            Some(Ok(position)) => position,
            Some(Err(error)) if !typed.contains(['=', ' ']) => return Err(error),
            _ => position.after_move(typed).map(|next| next.as_correction().unwrap_or(next))?,
        };
        let advice = self.adviser.advise(&turn)?;
        self.before.push(std::mem::replace(&mut self.now, (turn, advice)));
        Ok(())
    }
}
