//! Reading a row by the geometric fit alone, as a check on the networks.
//!
//! It shares nothing with them but the place where it looks, and it errs in other ways: it reads
//! print, and loses faint digits. So it never gives a text by itself.

mod digits;
mod judge;
mod likeness;
mod search;

use certes_core::{Budget, Stopped};
use certes_vision::{Point, Rgb};

use crate::fit::{self, Plane, Row};
use crate::rows::{Framing, Quad, Strip};

/// The height of the digits as the fit is shown them, in pixels.
const DIGIT: f32 = 48.0;
/// The room left around them, in heights: at each end, and above and below.
const ROOM: [f32; 2] = [1.2, 0.35];

/// The box around a row with room to spare. Edges that the picture continues look like segments to
/// the fit, so an upright box stops at them.
fn surroundings(quad: Quad, picture: Rgb<'_>) -> Quad {
    let (along, height) = (quad.along(), quad.height());
    let reach = [quad.length() / 2.0 + ROOM[0] * height, (0.5 + ROOM[1]) * height];
    let is_upright = along.x > 0.0 && along.y.abs() * quad.length() < 0.25 * height;
    let along = if is_upright { Point::new(1.0, 0.0) } else { along };
    let [right, bottom] = [picture.width(), picture.height()].map(|side| side as f32 - 0.5);
    Quad::from_corners([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[u, v]| {
        let at = quad.centre() + along * (u * reach[0]) + along.perpendicular() * (v * reach[1]);
        if is_upright { Point::new(at.x.clamp(-0.5, right), at.y.clamp(-0.5, bottom)) } else { at }
    }))
}

/// What the fit reads in `quad`, if it is sure.
pub(super) fn text(
    picture: Rgb<'_>,
    quad: Quad,
    budget: &Budget,
) -> Result<Option<String>, Stopped> {
    let around = surroundings(quad, picture);
    // A short row is shown in more detail, in which a stem may turn out to be stripes.
    let is_short = quad.length() < 1.6 * quad.height();
    let digit = if is_short { quad.height().clamp(DIGIT, 8.0 * DIGIT) } else { DIGIT };
    let height = (digit * around.height() / quad.height()).round();
    if !(height >= DIGIT / 2.0 && around.length() >= 1.0) {
        return Ok(None);
    }
    let framing = Framing { height: height as usize, scale: [height; 2], margin: 0.0, slant: 0.0 };
    let strip = Strip::new(around, framing).cut(picture);
    let light = Plane::from_fn(strip.width, strip.height, |x, y| {
        let [red, green, blue] = strip.at(x, y);
        0.3 * red + 0.59 * green + 0.11 * blue
    });
    // The fit measures a digit between the middles of its top and bottom segments.
    let inks = search::inks(&light);
    let best = search::best_row(&inks, [0.92 * digit, 0.78 * digit], budget)?;
    Ok(best.and_then(|best| judge::verdict(&best).ok()))
}

/// Whether a row of digits of about the size of `row` is to be seen. Unless something else speaks
/// for a display, so that it `may_be_faulty`, every digit must be whole.
pub(crate) fn has_digits(light: &Plane, row: &Row, may_be_faulty: bool, budget: &Budget) -> bool {
    let inks = search::inks(light);
    search::best_row(&inks, fit::heights(light), budget).ok().flatten().is_some_and(|found| {
        found.row.cells.len() > 1
            && (0.8..1.25).contains(&(found.row.height / row.height))
            && (may_be_faulty || judge::verdict(&found).is_ok())
    })
}
