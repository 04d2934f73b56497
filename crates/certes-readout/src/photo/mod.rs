//! The text on a display in a single photograph.

mod digits;
mod judge;
mod likeness;
mod search;

use certes_core::{Budget, Outcome, Result};
use certes_display::{SavedDiagnosis, read_through_faults};
use certes_vision::Grey;
use schemars::JsonSchema;
use serde::Serialize;

use crate::fit::{Crop, Plane, Row, Window};
use crate::track::{STOPPED, Tracker};

/// What is known about a photograph. Usually nothing need be said.
#[derive(Clone, Debug, Default)]
pub struct PhotoOptions {
    crop: Option<Crop>,
    diagnosis: Option<SavedDiagnosis>,
}

impl PhotoOptions {
    /// Nothing said.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks for the display only within this part of the picture.
    #[must_use]
    pub fn crop(self, crop: Crop) -> Self {
        Self { crop: Some(crop), ..self }
    }

    /// Reads the display of this diagnosis, through the faults that it proved or presumed.
    #[must_use]
    pub fn diagnosis(self, diagnosis: SavedDiagnosis) -> Self {
        Self { diagnosis: Some(diagnosis), ..self }
    }
}

/// What a photograph of a display says.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Readout {
    /// `solved` if there is a text, else `not_found`; `unfinished` if it was stopped.
    pub outcome: Outcome,
    /// The digits with their sign, points and colons, unless they are in doubt.
    pub text: Option<String>,
    /// Why there is no text.
    pub reason: Option<String>,
    /// The box around the digits as `[x, y]` pixels, clockwise from the top left, if any were found.
    pub corners: Option<[[i32; 2]; 4]>,
}

impl Readout {
    fn new(verdict: Result<String, judge::Doubt>, row: Option<&Row>, window: Window) -> Self {
        let pixel = |corner| {
            let point = window.to_picture(corner);
            [point.x.round() as i32, point.y.round() as i32]
        };
        Self {
            outcome: if verdict.is_ok() { Outcome::Solved } else { Outcome::NotFound },
            text: verdict.clone().ok(),
            reason: verdict.err(),
            corners: row.map(|row| row.corners().map(pixel)),
        }
    }
}

/// Whether a row of digits of about the size of `row` is to be seen. Unless something else speaks
/// for a display, so that it `may_be_faulty`, every digit must be whole.
pub(crate) fn has_digits(light: &Plane, row: &Row, may_be_faulty: bool, budget: &Budget) -> bool {
    let inks = search::inks(light);
    search::best_row(&inks, budget).ok().flatten().is_some_and(|found| {
        found.row.cells.len() > 1
            && (0.8..1.25).contains(&(found.row.height / row.height))
            && (may_be_faulty || judge::verdict(&found).is_ok())
    })
}

/// Reads the largest row of seven-segment digits in a picture, or says why it is unsure.
///
/// Fails only if the crop does not lie within the picture.
///
/// ```no_run
/// use certes_readout::{PhotoOptions, read_photo};
/// # use certes_core::Budget;
/// # use certes_vision::Picture;
///
/// let picture = Picture::from_bytes(&std::fs::read("meter.jpg")?)?;
/// let readout = read_photo(picture.grey(), &PhotoOptions::new(), &Budget::new())?;
/// println!("{}", readout.text.as_deref().unwrap_or("unsure"));
/// # Ok::<(), certes_core::Error>(())
/// ```
pub fn read_photo(picture: Grey<'_>, options: &PhotoOptions, budget: &Budget) -> Result<Readout> {
    let window = Window::new(picture, options.crop);
    let light = window.light(picture)?;
    let stopped = || Readout {
        outcome: Outcome::Unfinished,
        ..Readout::new(Err(STOPPED.into()), None, window)
    };
    if budget.check().is_err() {
        return Ok(stopped());
    }
    if let Some(saved) = &options.diagnosis {
        let seen = Tracker::single(&light, saved.layout());
        let missing = || format!("no display laid out as {} was found", saved.layout());
        let verdict = seen
            .as_ref()
            .ok_or_else(missing)
            .and_then(|seen| read_through_faults(saved, &seen.frame(0)));
        return Ok(Readout::new(verdict, seen.as_ref().map(|seen| seen.row()), window));
    }
    let inks = search::inks(&light);
    let Ok(best) = search::best_row(&inks, budget) else { return Ok(stopped()) };
    let verdict = best.as_ref().map_or_else(|| Err(judge::NO_DIGITS.into()), judge::verdict);
    Ok(Readout::new(verdict, best.as_ref().map(|best| &best.row), window))
}
