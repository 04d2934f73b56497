//! The player's side of the Chess960 judge's protocol.
//!
//! The judge sends `GAME n` or `END`. In a game the player sends a guess, and the judge the number
//! of matching squares, until that is 8.

use certes_core::Result;
use certes_core::text::Line;
use certes_game::Move;

use crate::strategy::Strategy;

/// Plays any number of games by [`Strategy::chess960`].
#[derive(Clone, Debug)]
pub struct Protocol {
    strategy: Strategy,
    moves: Vec<Move>,
    /// The guess that awaits a reply.
    pending: Option<u32>,
}

/// What the player does after one of the judge's lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response {
    /// Sends this guess.
    Guess(String),
    /// Reads another line.
    Wait,
    /// Stops, because the judge has finished.
    End,
    /// Stops, because no position gives these replies.
    Contradiction(Vec<(String, String)>),
}

impl Protocol {
    /// A player that waits for its first game.
    pub fn new() -> Self {
        Self { strategy: Strategy::chess960(), moves: Vec::new(), pending: None }
    }

    /// Takes the judge's line with this `number`, counted from 1.
    pub fn respond(&mut self, number: usize, text: &str) -> Result<Response> {
        let (line, game) = (Line::new(number, text), self.strategy.game());
        let Some(word) = line.tokens().next() else { return Ok(Response::Wait) };
        if word.text.eq_ignore_ascii_case("END") {
            return Ok(Response::End);
        } else if word.text.eq_ignore_ascii_case("GAME") {
            self.moves.clear();
        } else {
            let guess = self.pending.ok_or_else(|| word.expected("`GAME n` or `END`"))?;
            let reply = game.find_reply(line.text).map_err(|_| {
                line.error(word.start..line.text.len(), format!("expected {}", game.reply_advice()))
            })?;
            if reply == game.reply(guess, guess) {
                self.pending = None;
                return Ok(Response::Wait);
            }
            self.moves.push(Move { guess, reply });
        }
        self.pending = self.strategy.after(&self.moves).map(|tree| tree.guess);
        let named = |made: &Move| (game.name(made.guess), game.reply_name(made.reply));
        Ok(match self.pending {
            Some(guess) => Response::Guess(game.name(guess)),
            None => Response::Contradiction(self.moves.iter().map(named).collect()),
        })
    }
}

impl Default for Protocol {
    fn default() -> Self {
        Self::new()
    }
}
