//! The text on a display in a single photograph.
//!
//! `rows` finds and reads the rows, and says how sure it is. Here that is weighed with what the
//! geometric fit reads in the same place, and a row that is not sure enough is left unread.

mod check;
mod layout;
mod report;

use certes_core::{Budget, Error, Outcome, Result, Stopped};
use certes_display::{SavedDiagnosis, read_through_faults};
use certes_vision::{Grey, Picture, Point, Rgb};

pub(crate) use check::has_digits;
pub use layout::RowLayout;
pub use report::{ReadRow, Readout, UnsureRow};

use crate::fit::{Crop, Window};
use crate::rows::{self, Doubt, Quad, Reading};
use crate::track::{STOPPED, Tracker};
use report::Verdict;

/// The confidence that a row needs when the fit agrees with it, is unsure, and reads otherwise.
const SURE_WITH_FIT: f32 = 0.4;
const SURE: f32 = 0.9;
const SURE_AGAINST_FIT: f32 = 0.97;

const ONLY_A_STROKE: &str = "an upright stroke need not be a 1";

/// What is known about a photograph. Usually nothing need be said.
#[derive(Clone, Debug, Default)]
pub struct PhotoOptions {
    crop: Option<Crop>,
    diagnosis: Option<SavedDiagnosis>,
    layout: Option<RowLayout>,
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

    /// Reads the rows of this layout, in its order, and looks for no others. The camera may have
    /// moved by a fifth of a digit's height, and a row may have gained digits.
    #[must_use]
    pub fn layout(self, layout: RowLayout) -> Self {
        Self { layout: Some(layout), ..self }
    }
}

/// [`read_rows`] for a grey picture.
pub fn read_photo(picture: Grey<'_>, options: &PhotoOptions, budget: &Budget) -> Result<Readout> {
    read_rows(picture.into(), options, budget)
}

/// Reads every row of seven-segment digits in a picture, or says why it is unsure.
///
/// Fails only if the crop or the layout does not fit the picture, or if a layout is given together
/// with a diagnosis.
///
/// ```no_run
/// use certes_readout::{PhotoOptions, read_rows};
/// # use certes_core::Budget;
/// # use certes_vision::Picture;
///
/// let picture = Picture::from_bytes(&std::fs::read("meter.jpg")?)?;
/// let readout = read_rows(picture.rgb(), &PhotoOptions::new(), &Budget::new())?;
/// println!("{}", readout.text.as_deref().unwrap_or("unsure"));
/// # Ok::<(), certes_core::Error>(())
/// ```
pub fn read_rows(picture: Rgb<'_>, options: &PhotoOptions, budget: &Budget) -> Result<Readout> {
    let size = [picture.width(), picture.height()];
    let (part, origin) =
        options.crop.map_or(Ok((picture, Point::default())), |crop| crop.of(picture))?;
    let stopped = Readout::empty(Outcome::Unfinished, STOPPED);
    let verdicts = match (&options.layout, &options.diagnosis) {
        (Some(_), Some(_)) => {
            let error = Error::invalid("a layout cannot be used together with a diagnosis");
            return Err(error.help("a diagnosis has its own layout; a crop chooses among displays"));
        }
        (Some(layout), None) => {
            let within =
                |quad: Quad| Quad::from_corners(quad.corners().map(|corner| corner - origin));
            layout
                .quads(size)?
                .into_iter()
                .map(|quad| laid_out(part, within(quad), budget))
                .collect()
        }
        (None, Some(_)) if budget.check().is_err() => return Ok(stopped),
        (None, Some(saved)) => return through_faults(part, saved, origin, size),
        (None, None) => found(part, budget),
    };
    Ok(verdicts.map_or(stopped, |verdicts| Readout::new(verdicts, origin, size)))
}

fn found(picture: Rgb<'_>, budget: &Budget) -> Result<Vec<Verdict>, Stopped> {
    budget.check()?;
    let verdict = |mut row: Reading| {
        // Scenery is full of strokes, so one alone must be what the picture is of.
        if row.spelling.text.as_deref() == Ok("1")
            && row.quad.height() < 0.5 * picture.height() as f32
        {
            row.spelling.text = Err(ONLY_A_STROKE.into());
        }
        judged(picture, row, budget)
    };
    rows::find_rows(picture, budget)?.into_iter().map(verdict).collect()
}

fn laid_out(picture: Rgb<'_>, quad: Quad, budget: &Budget) -> Result<Verdict, Stopped> {
    budget.check()?;
    // A row that has gone dark must not be answered for by its neighbour.
    let is_there = |row: &Reading| {
        let drift = (row.quad.centre() - quad.centre()).dot(quad.along().perpendicular());
        drift.abs() < 0.4 * quad.height()
            && (0.7..1.4).contains(&(row.quad.height() / quad.height()))
    };
    match rows::settle(picture, quad).filter(is_there) {
        Some(row) => judged(picture, row, budget),
        None => {
            let text = Err("no digits are where the layout has this row".into());
            Ok(Verdict { text, corners: quad.corners(), characters: Vec::new() })
        }
    }
}

fn judged(picture: Rgb<'_>, row: Reading, budget: &Budget) -> Result<Verdict, Stopped> {
    let text = match &row.spelling.text {
        Ok(text) => doubt(picture, &row, text, budget)?.map_or_else(|| Ok(text.clone()), Err),
        Err(doubt) => Err(doubt.clone()),
    };
    Ok(Verdict { text, corners: row.quad.corners(), characters: row.characters })
}

/// Why `text` should not be believed of a row.
pub(crate) fn doubt(
    picture: Rgb<'_>,
    row: &Reading,
    text: &str,
    budget: &Budget,
) -> Result<Option<Doubt>, Stopped> {
    let (confidence, weakest) = (row.spelling.confidence, &row.spelling.weakest);
    // Edges, slots and barcodes pass for a 1 or two, and the fit has tests against those.
    let is_bare = row.present().count() < 3 && text.chars().all(|it| matches!(it, '1' | '-' | '.'));
    let is_stray = text.len() == 1 && row.quad.height() < 0.5 * picture.height() as f32;
    if confidence >= SURE_AGAINST_FIT && !is_bare && !is_stray {
        return Ok(None);
    }
    // The fit reads print too, so its agreement says nothing against that.
    if confidence < SURE_WITH_FIT || row.print() > 0.1 {
        return Ok(Some(weakest.clone()));
    }
    // The fit knows no letters, so it reads `E1` as 1.
    let is_number = !text.contains(char::is_alphabetic);
    Ok(match check::text(picture, row.quad, budget)?.filter(|_| is_number) {
        Some(other) if other == text => None,
        Some(other) if !is_usual_slip(&other, text) => {
            Some(format!("it could be {text} or {other}"))
        }
        _ if is_bare => Some(ONLY_A_STROKE.into()),
        _ if is_stray => Some("a digit by itself may be a part of the scenery".into()),
        _ => (confidence < SURE).then(|| weakest.clone()),
    })
}

/// Whether the fit's text differs from the reader's only as the fit often errs: it takes bright
/// ghosts for 8s and specks for a second point, and loses a faint digit at either end.
fn is_usual_slip(fit: &str, text: &str) -> bool {
    fit.chars().all(|it| matches!(it, '8' | '.' | '-')) && fit.len() > 2
        || text.contains('.') && is_with_one_more_point(fit, text)
        || text.starts_with(fit)
        || text.ends_with(fit)
}

fn is_with_one_more_point(fit: &str, text: &str) -> bool {
    fit.match_indices('.').any(|(at, _)| [&fit[..at], &fit[at + 1..]].concat() == text)
}

/// A faulty display is found by its layout, since its digits need not look like digits.
fn through_faults(
    picture: Rgb<'_>,
    saved: &SavedDiagnosis,
    origin: Point,
    size: [usize; 2],
) -> Result<Readout> {
    let bytes = (0..picture.height()).flat_map(|y| picture.row(y)).flatten().collect();
    let copy = Picture::from_rgb(bytes, picture.width(), picture.height())?;
    let window = Window::new(copy.grey(), None);
    let Some(seen) = Tracker::single(&window.light(copy.grey())?, saved.layout()) else {
        let reason = format!("no display laid out as {} was found", saved.layout());
        return Ok(Readout::empty(Outcome::NotFound, &reason));
    };
    let text = read_through_faults(saved, &seen.frame(0));
    let corners = seen.row().corners().map(|corner| window.to_picture(corner));
    Ok(Readout::new(vec![Verdict { text, corners, characters: Vec::new() }], origin, size))
}
