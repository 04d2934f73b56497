//! `mines/play`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::mines::{self, Effort, Field, PlayOptions, Score, Size, Start};
use crate::request::contract::{Extras, Request};
use crate::request::fields::{InField, exclusive, parsed};
use crate::request::file::File;
use crate::{Budget, Error, Result};

const DEFAULT_GAMES: u64 = 1000;

/// Play seeded games, or one given field, with the best move each time.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MinesPlay {
    /// An .mbf or .abf field to play instead of seeded games.
    pub file: Option<File>,
    /// A standard size [default: expert].
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub preset: Option<Preset>,
    /// Columns, rows and mines, such as 30x16x99.
    #[schemars(extend("x-flag" = {"value": "WxHxM"}))]
    pub size: Option<String>,
    /// What the first click is promised.
    pub start: Start,
    /// How many games to play.
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub games: u64,
    /// Chooses the fields; the same seed always gives the same result.
    #[schemars(extend("x-flag" = {"value": "S"}))]
    pub seed: u64,
    /// Think as long about each guess as `mines solve --best` does; a given field always gets this.
    pub thorough: bool,
}

/// A standard size of Minesweeper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// 9x9x10.
    Beginner,
    /// 16x16x40.
    Intermediate,
    /// 30x16x99.
    Expert,
}

/// The size that a request's `preset` or `size` asks for, or else expert.
pub(super) fn size(preset: Option<Preset>, size: &Option<String>) -> Result<Size> {
    exclusive(&[("preset", preset.is_some()), ("size", size.is_some())])?;
    Ok(parsed("size", size)?.unwrap_or(match preset {
        Some(Preset::Beginner) => Size::BEGINNER,
        Some(Preset::Intermediate) => Size::INTERMEDIATE,
        Some(Preset::Expert) | None => Size::EXPERT,
    }))
}

impl Default for MinesPlay {
    fn default() -> Self {
        Self {
            file: None,
            preset: None,
            size: None,
            start: Start::default(),
            games: DEFAULT_GAMES,
            seed: 0,
            thorough: false,
        }
    }
}

impl Request for MinesPlay {
    /// The field, if one was given.
    type Problem = Option<Field>;
    type Report = Score;

    fn check(&self) -> Result<()> {
        let is_sized = self.preset.is_some() || self.size.is_some();
        if self.file.is_some() && (is_sized || self.games != DEFAULT_GAMES || self.seed != 0) {
            let message = "a given field takes no --preset, --size, --games or --seed";
            return Err(Error::invalid(message).in_field("file"));
        }
        size(self.preset, &self.size).map(drop)
    }

    fn read(&self) -> Result<Option<Field>> {
        self.file.as_ref().map(|file| file.read("file", Field::from_bytes)).transpose()
    }

    fn solve(&self, field: &Option<Field>, budget: &Budget) -> Result<Score> {
        let effort =
            if self.thorough || field.is_some() { Effort::Thorough } else { Effort::Quick };
        let options =
            PlayOptions::new().start(self.start).games(self.games).seed(self.seed).effort(effort);
        match field {
            Some(field) => Ok(mines::play_field(field, &options, budget)),
            None => mines::play(size(self.preset, &self.size)?, &options, budget).in_field("games"),
        }
    }
}

impl Extras for MinesPlay {}
