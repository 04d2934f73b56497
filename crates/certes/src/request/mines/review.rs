//! `mines/review`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::mines::{self, Effort, Recording, Review};
use crate::request::contract::{Extras, Request};
use crate::request::file::{File, Input};
use crate::{Budget, Result};

/// Judge each move of a recorded game, and say whether a loss was avoidable.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MinesReview {
    /// A .rawvf replay.
    pub text: Option<String>,
    /// An .avf, .rmv, .evf, .mvf or .rawvf replay, in place of `text`.
    pub file: Option<File>,
    /// Think as long about each forced guess as `mines solve --best` does.
    pub thorough: bool,
}

impl Request for MinesReview {
    type Problem = Recording;
    type Report = Review;

    fn read(&self) -> Result<Recording> {
        Input::of(self.text.as_deref(), self.file.as_ref())?.read(Recording::from_bytes)
    }

    fn solve(&self, recording: &Recording, budget: &Budget) -> Result<Review> {
        mines::review(
            recording,
            if self.thorough { Effort::Thorough } else { Effort::Quick },
            budget,
        )
    }
}

impl Extras for MinesReview {}
