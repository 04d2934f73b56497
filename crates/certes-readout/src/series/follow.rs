//! Keeps hold of one row from frame to frame.
//!
//! The whole picture is searched only until the row has been read, and again when it is lost.
//! Otherwise one strip is read, as long as all the digits that the row has ever had, and not even
//! that if it looks as it did. A row that has gone dark is never answered for by its neighbour.

use std::time::Duration;

use certes_core::{Budget, Result, Stopped};
use certes_vision::{Point, Rgb};

use super::contrast::Thumbnail;
use super::look::Look;
use crate::fit::Crop;
use crate::photo::RowLayout;
use crate::rows::{self, MAX_LENGTH, Quad, Reading};

/// A search costs as much as twenty frames, so in a video there is one in this long at most.
const SEARCH_INTERVAL: Duration = Duration::from_millis(500);
/// A row that has been read this often is the one to follow, though a larger one come into view.
const SETTLED: u32 = 3;
/// A row that looks the same is still read again after this long.
const REREAD: Duration = Duration::from_millis(400);

pub(super) struct Follower {
    crop: Option<Crop>,
    layout: Option<RowLayout>,
    size: [usize; 2],
    /// Where the row is, in the crop.
    place: Option<Quad>,
    /// The other rows that were in view with it.
    neighbours: Vec<Quad>,
    /// How often it has been read for sure, and when last.
    sure: u32,
    last_sure: Option<Duration>,
    /// Its contrast then.
    last_contrast: f32,
    last_search: Option<Duration>,
    /// The last frame of a video that was read, and how the row then looked.
    last_read: Option<(Look, Thumbnail)>,
}

/// Whether `found` stands in the line of `place`, and is of its size.
fn is_in_line(found: Quad, place: Quad) -> bool {
    let drift = (found.centre() - place.centre()).dot(place.along().perpendicular());
    drift.abs() < 0.4 * place.height() && (0.7..1.4).contains(&(found.height() / place.height()))
}

/// `found`, lengthened to reach as far as `place` did.
fn lengthened(found: Quad, place: Quad) -> Quad {
    let (along, [a, b, c, d]) = (found.along(), found.corners());
    let shift = (place.centre() - found.centre()).dot(along);
    let spare = (place.length() - found.length()) / 2.0;
    let [left, right] = [(shift - spare).min(0.0), (shift + spare).max(0.0)].map(|by| along * by);
    let longer = Quad::from_corners([a + left, b + right, c + right, d + left]);
    if longer.length() < MAX_LENGTH * longer.height() { longer } else { found }
}

impl Follower {
    pub(super) fn new(crop: Option<Crop>, layout: Option<RowLayout>) -> Self {
        Self {
            crop,
            layout,
            size: [0; 2],
            place: None,
            neighbours: Vec::new(),
            sure: 0,
            last_sure: None,
            last_contrast: 0.0,
            last_search: None,
            last_read: None,
        }
    }

    /// Fails if the crop or the layout does not fit the picture.
    pub(super) fn read(
        &mut self,
        picture: Rgb<'_>,
        time: Duration,
        is_fast: bool,
        budget: &Budget,
    ) -> Result<Result<Look, Stopped>> {
        let size = [picture.width(), picture.height()];
        let (part, origin) =
            self.crop.map_or(Ok((picture, Point::default())), |crop| crop.of(picture))?;
        if size != self.size {
            let given = self.layout.as_ref().map(|layout| layout.quads(size)).transpose()?;
            let place =
                given.map(|quads| Quad::from_corners(quads[0].corners().map(|it| it - origin)));
            *self = Self { size, place, ..Self::new(self.crop, self.layout.take()) };
        }
        Ok(self.look(part, time, is_fast, budget))
    }

    fn look(
        &mut self,
        picture: Rgb<'_>,
        time: Duration,
        is_fast: bool,
        budget: &Budget,
    ) -> Result<Look, Stopped> {
        if let Some((last, thumbnail)) = &self.last_read
            && time < last.time + REREAD
            && thumbnail.matches(picture, last.contrast)
        {
            self.last_sure = self.last_sure.max(last.doubt.is_none().then_some(time));
            return Ok(last.again(time));
        }
        let (empty, is_known) = (Look::empty(time, is_fast), is_fast && self.sure >= SETTLED);
        let contrast = self.last_contrast;
        let judged = |reading: Option<Reading>| match reading {
            Some(row) => {
                Ok((empty.clone().of(picture, &row, is_known, contrast, budget)?, Some(row.quad)))
            }
            None => Ok((empty.clone(), None)),
        };
        let (mut look, mut found) =
            judged(self.place.and_then(|place| read_at(picture, place, is_fast)))?;
        let is_long_ago = |then: Option<Duration>| {
            !is_fast || then.is_none_or(|then| time >= then + SEARCH_INTERVAL)
        };
        let is_lost = look.doubt.is_some() && is_long_ago(self.last_sure);
        if self.layout.is_none() && is_lost && is_long_ago(self.last_search) {
            self.last_search = Some(time);
            let mut rows = rows::find_rows(picture, budget)?;
            if let Some(index) = rows.iter().position(|row| self.may_be(row.quad)) {
                let (other, quad) = judged(Some(rows.remove(index)))?;
                let is_same =
                    self.place.zip(quad).is_some_and(|(place, quad)| is_in_line(quad, place));
                if other.doubt.is_none() || self.sure == 0 && other.confidence >= look.confidence {
                    (look, found) = (other, quad);
                    self.place = if is_same { self.place } else { quad };
                    self.neighbours = rows
                        .iter()
                        .filter(|row| row.evidence() > 1.0)
                        .map(|row| row.quad)
                        .collect();
                }
            }
        }
        if let Some(found) = found.filter(|_| look.doubt.is_none()) {
            (self.sure, self.last_sure) = (self.sure.saturating_add(1), Some(time));
            self.last_contrast = look.contrast;
            // A lone stroke says little about the row's line.
            if look.cells.iter().filter(|cell| cell.1.count_ones() > 2).count() >= 2 {
                self.place = Some(self.place.map_or(found, |place| lengthened(found, place)));
            }
        }
        let place = self.place.filter(|_| is_fast && look.contrast > 0.0);
        self.last_read = place.map(|place| (look.clone(), Thumbnail::new(picture, place)));
        Ok(look)
    }

    /// Whether a row that a search found may be the one that is followed.
    fn may_be(&self, found: Quad) -> bool {
        let Some(place) = self.place.filter(|_| self.sure >= SETTLED) else { return true };
        let distance = |quad: &Quad| (quad.centre() - found.centre()).length();
        (0.6..1.7).contains(&(found.height() / place.height()))
            && self.neighbours.iter().all(|other| distance(other) > distance(&place))
    }
}

/// One look is enough where it makes sense of a row that is where it was, and other frames will be
/// looked at too.
fn read_at(picture: Rgb<'_>, place: Quad, is_fast: bool) -> Option<Reading> {
    let is_enough = |row: &Reading| {
        row.spelling.text.is_ok() && row.present().all(|it| place.contains(it.centre, 0.6))
    };
    let reading = match is_fast.then(|| rows::read_row(picture, place)) {
        Some(reading) if reading.as_ref().is_none_or(is_enough) => reading,
        _ => rows::settle(picture, place),
    };
    reading.filter(|row| is_in_line(row.quad, place))
}
