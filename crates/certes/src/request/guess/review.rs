//! `guess/review`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::game::{GameFields, after};
use crate::guess::{self, Position, Review};
use crate::request::contract::{Extras, Request, or_within};
use crate::request::fields::Pair;
use crate::{Budget, Result};

/// Enough to find a whole strategy for each of two openings of Wordle with the built-in words.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(8);

/// Go over a played game: the best guess at each move, what yours cost, and how much was luck.
///
/// With no time limit, the search stops after about eight seconds.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["game", "moves"]))]
#[non_exhaustive]
pub struct GuessReview {
    /// The game.
    #[serde(flatten)]
    pub rules: GameFields,
    /// The moves. A reply is 3 (squares), 1,2 (black, white) or BYGBB, 01200 or squares.
    #[schemars(extend("x-flag" = {"place": 2, "value": "GUESS=REPLY"}))]
    pub moves: Vec<Pair>,
}

impl Request for GuessReview {
    /// The game as played, and what was assumed in choosing it.
    type Problem = (Position, Vec<String>);
    type Report = Review;

    fn read(&self) -> Result<Self::Problem> {
        let (start, notes) = self.rules.start()?;
        Ok((after(start, &self.moves)?, notes))
    }

    fn solve(&self, (position, notes): &Self::Problem, budget: &Budget) -> Result<Review> {
        let mut review = guess::review(position, &or_within(budget, DEFAULT_TIME_LIMIT));
        review.notes.splice(..0, notes.iter().cloned());
        Ok(review)
    }
}

impl Extras for GuessReview {}
