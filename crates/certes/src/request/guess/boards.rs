//! `guess/boards`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::game::GameFields;
use super::next::DEFAULT_TIME_LIMIT;
use crate::guess::{self, Boards, BoardsAdvice};
use crate::request::contract::{Extras, Request, or_within};
use crate::request::fields::{InField, Pair};
use crate::{Budget, Result};

/// As in Dordle.
const DEFAULT_BOARDS: usize = 2;

/// Say what to guess next on several boards at once, as in Dordle and Quordle.
///
/// With no time limit, the search stops after about a second.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["game"]))]
#[non_exhaustive]
pub struct GuessBoards {
    /// The game on each board.
    #[serde(flatten)]
    pub rules: GameFields,
    /// The moves so far, each with a reply for every board that is not yet solved.
    #[schemars(extend("x-flag" = {"place": 2, "value": "GUESS=REPLY/REPLY"}))]
    pub moves: Vec<Pair>,
    /// How many boards there are [default: as many as the first move has replies, or 2].
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub boards: Option<usize>,
}

impl Request for GuessBoards {
    /// The boards, and what was assumed in choosing the game.
    type Problem = (Boards, Vec<String>);
    type Report = BoardsAdvice;

    fn read(&self) -> Result<Self::Problem> {
        let (start, notes) = self.rules.start()?;
        let text = |made: &Pair| match made {
            Pair::Apart(guess, replies) => format!("{guess}={replies}"),
            Pair::Joined(text) => text.clone(),
        };
        let moves: Vec<String> = self.moves.iter().map(text).collect();
        let boards = match (self.boards, moves.first()) {
            (None, Some(first)) => Boards::for_move(&start, first).in_field("moves")?,
            (count, _) => {
                Boards::new(&start, count.unwrap_or(DEFAULT_BOARDS)).in_field("boards")?
            }
        };
        Ok((
            moves
                .iter()
                .try_fold(boards, |boards, text| boards.after_move(text))
                .in_field("moves")?,
            notes,
        ))
    }

    fn solve(&self, (boards, notes): &Self::Problem, budget: &Budget) -> Result<BoardsAdvice> {
        let mut advice = guess::next_on_boards(boards, &or_within(budget, DEFAULT_TIME_LIMIT));
        advice.notes.splice(..0, notes.iter().cloned());
        Ok(advice)
    }
}

impl Extras for GuessBoards {}
