//! Finding and reading the rows of digits in a colour picture, with two small networks.
//!
//! The `finder` proposes rows. The `reader` is shown a straight strip along each, and says where
//! the characters stand and which of their segments are lit; the strip is then cut again around
//! those, until it settles. `spelling` turns the probabilities into a text with a confidence. Both
//! networks were trained on simulated scenes alone.

mod finder;
mod network;
mod quad;
mod reader;
mod spelling;

use certes_core::{Budget, Stopped};
use certes_vision::{Point, Rgb};

pub(crate) use quad::{Framing, Quad, Strip};
pub(crate) use reader::Character;
pub(crate) use spelling::{Doubt, Spelling};

use finder::Look;
use quad::Member;

/// How far most digits lean, and how wide they are for their height.
const USUAL_SLANT: f32 = 0.09;
const USUAL_ASPECT: f32 = 0.54;
/// The longest row, in heights.
pub(crate) const MAX_LENGTH: f32 = 24.0;
/// The least height of a row, in pixels.
pub(crate) const MIN_HEIGHT: f32 = 8.0;
/// Characters further apart than this many heights belong to different rows.
const MAX_GAP: f32 = 2.3;
/// How often a strip is cut again around what the last one showed.
const MAX_ROUNDS: usize = 4;
/// The other strips in which a doubtful row is read, which show the reader other pixels: how much
/// longer and higher each is, and its slant.
const OTHER_CUTS: [([f32; 2], f32); 3] =
    [([1.13, 1.05], 0.04), ([0.9, 0.95], 0.12), ([1.04, 1.12], 0.09)];

/// What one row shows.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// The box around the characters that are present.
    pub(crate) quad: Quad,
    /// In the order of reading, with those that are more likely absent. At least one is present.
    pub(crate) characters: Vec<Character>,
    pub(crate) spelling: Spelling,
}

impl Reading {
    pub(crate) fn present(&self) -> impl Iterator<Item = &Character> + Clone {
        self.characters.iter().filter(|character| character.is_present())
    }

    /// How many characters speak for this being a display. A lone stroke says little.
    pub(crate) fn evidence(&self) -> f32 {
        let worth = |it: &Character| if it.pattern().count_ones() > 2 { 1.0 } else { 0.5 };
        let clarity = |it: &Character| it.glyph().map_or(0.3, |glyph| it.chance_of(glyph).sqrt());
        self.present()
            .map(|it| worth(it) * clarity(it) * it.presence.powi(6) * (1.0 - it.print))
            .sum()
    }

    /// The probability that this is print.
    pub(crate) fn print(&self) -> f32 {
        self.present().map(|it| it.print).sum::<f32>() / self.present().count() as f32
    }

    /// The strip in which wide or narrow digits look more like most.
    fn framing(&self) -> Framing {
        let aspect = self.present().map(|it| it.width / it.height).fold(0.0, f32::max);
        let [along, across] = reader::USUAL.scale;
        let squeeze = (USUAL_ASPECT / aspect).powf(0.7).clamp(0.6, 1.25);
        Framing { scale: [squeeze * along, across], ..reader::USUAL }
    }

    /// Whether two readings are of the same thing, or one is of a part of the other.
    fn overlaps(&self, other: &Self) -> bool {
        let covers = |a: &Self, b: &Self| b.present().any(|it| a.quad.contains(it.centre, -0.05));
        covers(self, other) || covers(other, self)
    }
}

/// Reads the row in and beside `quad` from a single strip; `None` if no character is there.
///
/// The quad may be off by a fifth of its height, and the row may run a digit or two past its ends.
pub(crate) fn read_row(picture: Rgb<'_>, quad: Quad) -> Option<Reading> {
    read_framed(picture, quad, reader::USUAL)
}

fn read_framed(picture: Rgb<'_>, quad: Quad, framing: Framing) -> Option<Reading> {
    let mut characters = reader::characters(picture, quad, framing);
    // A picture of one digit may show slivers of its neighbours.
    if (picture.width() as f32) < 1.4 * quad.height() {
        characters.retain(|character| !is_cut_off(character, picture));
    }
    let characters = row_within(characters, quad)?;
    let present = || characters.iter().filter(|character| character.is_present());
    let members: Vec<Member> = present()
        .map(|it| {
            // A small digit, a sign or a small letter says little about the row's height or line.
            let is_tall = it.small < 0.5 && it.pattern() & 0x22 != 0;
            let weight = it.presence * if is_tall { 1.0 } else { 0.002 };
            Member { centre: it.centre, height: it.height.max(MIN_HEIGHT), width: it.width, weight }
        })
        .collect();
    let slant = present().map(|it| it.slant).sum::<f32>() / members.len() as f32;
    let quad = Quad::around(&members, quad.along(), slant.clamp(-0.4, 0.6));
    let mut spelling = spelling::spell(&characters);
    if let Some(index) = present().position(|character| is_cut_off(character, picture)) {
        spelling.text = Err(format!("digit {} is cut off by the edge of the picture", index + 1));
    }
    (quad.length() <= MAX_LENGTH * quad.height()).then_some(Reading { quad, characters, spelling })
}

/// Of the rows that a strip crosses, the one with most characters in `quad`.
fn row_within(mut characters: Vec<Character>, quad: Quad) -> Option<Vec<Character>> {
    let apart = |a: &Character, b: &Character| (a.centre - b.centre).length() / quad.height();
    let present: Vec<Character> =
        characters.iter().copied().filter(Character::is_present).collect();
    let inside = |row: &&[Character]| row.iter().filter(|it| quad.contains(it.centre, 0.3)).count();
    let is_joined = |a: &Character, b: &Character| {
        // A sign may stand at the far left of a display, with blanks after it. Digits only ever
        // get smaller along a row, so a clock is no part of the large number beside it.
        let grows = a.pattern() & 0x22 != 0 && a.small < 0.5 && b.height > 1.25 * a.height;
        apart(a, b) < MAX_GAP && !grows || a.glyph() == Some('-')
    };
    let row = present.chunk_by(is_joined).max_by_key(inside)?;
    characters.retain(|it| {
        row.iter().any(|member| apart(it, member) < if it.is_present() { 0.01 } else { 1.5 })
    });
    // One short stroke can be the left of a cell or the right of the one before.
    let is_echo = |it: &Character| {
        let is_same = |member: &Character| {
            it.glyph() == member.glyph() && (it.centre - member.centre).length() < member.width
        };
        !it.is_present() && row.iter().any(is_same)
    };
    characters.retain(|character| !is_echo(character));
    Some(characters)
}

/// Whether so much of a character is outside the picture that a segment could be.
fn is_cut_off(character: &Character, picture: Rgb<'_>) -> bool {
    let Character { centre: Point { x, y }, width, height, .. } = *character;
    let left = if character.glyph() == Some('1') { x + 0.3 * width } else { x - 0.22 * width };
    left < 0.0
        || x + 0.22 * width > picture.width() as f32
        || y - 0.38 * height < 0.0
        || y + 0.38 * height > picture.height() as f32
}

/// Reads the row near `quad`, following it as far as it goes, and then, if there is any doubt, reads
/// it in other ways. The confidence is that of all the readings together.
pub(crate) fn settle(picture: Rgb<'_>, quad: Quad) -> Option<Reading> {
    follow(picture, quad, reader::USUAL, read_row(picture, quad)?)
}

/// Goes on from the `reading` that a `quad` and a `framing` gave.
fn follow(
    picture: Rgb<'_>,
    mut quad: Quad,
    mut framing: Framing,
    mut reading: Reading,
) -> Option<Reading> {
    for _ in 1..MAX_ROUNDS {
        let (found, height, fitting) = (reading.quad, reading.quad.height(), reading.framing());
        let is_near = |(a, b): (Point, Point)| {
            (a - b).dot(found.along()).abs() < 0.6 * height
                && (a - b).dot(found.along().perpendicular()).abs() < 0.08 * height
        };
        if quad.corners().into_iter().zip(found.corners()).all(is_near)
            && (fitting.scale[0] / framing.scale[0] - 1.0).abs() < 0.12
        {
            break;
        }
        (quad, framing) = (found, fitting);
        reading = read_framed(picture, quad, framing)?;
    }
    if !(0.01..0.998).contains(&reading.spelling.confidence) {
        return Some(reading);
    }
    let ([along, across], quad) = (reading.framing().scale, reading.quad);
    let others = OTHER_CUTS.map(|([longer, higher], slant)| {
        let scale = [longer * along, higher * across];
        read_framed(picture, quad, Framing { scale, slant, ..framing })
    });
    Some(together(reading, others))
}

/// The reading of a picture that is nothing but a row, or one digit. The finder needs some room
/// around a row, and such pictures have often been stretched.
fn close_up(picture: Rgb<'_>) -> Option<Reading> {
    let [width, height] = [picture.width(), picture.height()].map(|side| side as f32);
    if height < 2.0 * MIN_HEIGHT || !(0.3..MAX_LENGTH).contains(&(width / height)) {
        return None;
    }
    let corners = [[0.0, 0.07], [1.0, 0.07], [1.0, 0.93], [0.0, 0.93]];
    let quad = Quad::from_corners(corners.map(|[x, y]| Point::new(x * width, y * height)));
    let [along, across] = reader::USUAL.scale;
    let framed =
        |squeeze: f32| Framing { scale: [squeeze * along, across], slant: 0.0, ..reader::USUAL };
    let squeezes = [1.0, 0.7].into_iter().take(if width < 1.3 * height { 2 } else { 1 });
    let readings = squeezes
        .map(framed)
        .filter_map(|framing| follow(picture, quad, framing, read_framed(picture, quad, framing)?));
    readings.max_by(|a, b| a.spelling.confidence.total_cmp(&b.spelling.confidence))
}

/// The reading of a row that the others best support, with the mean of their odds for its text.
fn together(first: Reading, others: [Option<Reading>; OTHER_CUTS.len()]) -> Reading {
    let Some(mut all) = others.into_iter().collect::<Option<Vec<_>>>() else {
        return Reading { spelling: Spelling { confidence: 0.0, ..first.spelling }, ..first };
    };
    all.push(first);
    all.sort_by(|a, b| a.spelling.confidence.total_cmp(&b.spelling.confidence));
    let odds = |ours: &Reading| -> f32 {
        let support =
            |Reading { spelling: theirs, .. }: &Reading| match theirs.text == ours.spelling.text {
                true => theirs.confidence,
                false => (1.0 - theirs.confidence).min(theirs.confidence) / 2.0,
            };
        let product = all.iter().map(support).map(|it| it / (1.0001 - it)).product();
        f32::powf(product, 1.0 / all.len() as f32)
    };
    let (mean, best) = (all.iter().map(odds).zip(0..))
        .fold((0.0, 0), |best, next| if next.0 >= best.0 { next } else { best });
    let weakest = all[0].spelling.weakest.clone();
    let best = all.swap_remove(best);
    Reading {
        spelling: Spelling { confidence: mean / (1.0 + mean), weakest, ..best.spelling },
        ..best
    }
}

/// Whether a row makes no sense, and has so many of 3, 4 and 7 as they look upside down.
fn has_turned_digits(reading: &Reading, least: usize) -> bool {
    let is_turned = |it: &&Character| matches!(it.pattern(), 0x79 | 0x74 | 0x38 | 0x3C);
    reading.spelling.text.is_err() && reading.present().filter(is_turned).count() >= least
}

/// The row read upside down, if only that makes it a number.
fn upside_down(picture: Rgb<'_>, reading: &Reading) -> Option<Reading> {
    if !has_turned_digits(reading, 2) {
        return None;
    }
    settle(picture, reading.quad.turned()).filter(|turned| turned.spelling.text.is_ok())
}

/// The row that runs up or down through `quad`. Many numbers are other numbers when turned, and
/// lose their points, so it is read only if just one way makes sense.
fn sideways(picture: Rgb<'_>, quad: Quad) -> Option<Reading> {
    let up = settle(picture, quad).filter(|row| row.evidence() > 0.8)?;
    let down = settle(picture, up.quad.turned())?;
    let is_better = up.spelling.confidence * f32::from(up.spelling.text.is_ok())
        > down.spelling.confidence * f32::from(down.spelling.text.is_ok());
    let (mut row, other) = if is_better { (up, down) } else { (down, up) };
    let has_point = |row: &Reading| row.spelling.text.as_ref().is_ok_and(|text| text.contains('.'));
    let is_settled = has_turned_digits(&other, 1) || has_point(&row) && !has_point(&other);
    if row.spelling.text.is_ok() && !is_settled {
        row.spelling.text = Err("the row is on its side, and could be read either way up".into());
    }
    (row.evidence() > 1.9).then_some(row)
}

/// Every row in a picture, sure or not, the most prominent first.
pub(crate) fn find_rows(picture: Rgb<'_>, budget: &Budget) -> Result<Vec<Reading>, Stopped> {
    let mut rows: Vec<Reading> = Vec::new();
    let is_found = |rows: &[Reading]| {
        rows.iter().any(|row| row.evidence() > 1.5 || row.spelling.confidence > 0.9)
    };
    for look in [Look::Usual, Look::Sideways, Look::Close] {
        for proposal in finder::propose(picture, look, budget)? {
            budget.check()?;
            let is_known = |row: &Reading| {
                row.evidence() > 1.5
                    && row.quad.contains(proposal.quad.centre(), 0.0)
                    && proposal.quad.height() < 1.3 * row.quad.height()
            };
            let is_idle = proposal.strength < 0.6
                && (look != Look::Usual || rows.iter().any(|row| row.evidence() > 1.9));
            if is_idle || rows.iter().any(is_known) {
                continue;
            }
            let reading = match look {
                Look::Sideways => sideways(picture, proposal.quad),
                _ => settle(picture, proposal.quad)
                    .map(|reading| upside_down(picture, &reading).unwrap_or(reading))
                    .filter(|reading| look == Look::Usual || reading.evidence() > 1.9),
            };
            reading.into_iter().for_each(|reading| offer(&mut rows, reading));
        }
        if look == Look::Usual && !is_found(&rows) {
            close_up(picture).into_iter().for_each(|reading| offer(&mut rows, reading));
        }
        if is_found(&rows) {
            break;
        }
    }
    // Beside a plain display, a scrap is more likely a part of the scenery.
    let least = if rows.iter().any(|row| row.evidence() > 1.9) { 0.85 } else { 0.2 };
    rows.retain(|row| row.evidence() > least || row.spelling.confidence > 0.9);
    Ok(by_prominence(rows))
}

/// Adds a reading, unless one that it overlaps explains more.
fn offer(rows: &mut Vec<Reading>, reading: Reading) {
    let worth =
        |row: &Reading| row.evidence() * row.quad.height() * (2.0 + row.spelling.confidence);
    if rows.iter().all(|row| !row.overlaps(&reading) || worth(row) < worth(&reading)) {
        rows.retain(|row| !row.overlaps(&reading));
        rows.push(reading);
    }
}

/// The tallest row first; and of rows about as tall, the uppermost, or else the leftmost.
fn by_prominence(mut rows: Vec<Reading>) -> Vec<Reading> {
    let size = |row: &Reading| row.quad.height() * (0.6 * row.evidence()).min(1.0);
    let mut ordered = Vec::new();
    while let Some(largest) = rows.iter().map(size).reduce(f32::max) {
        let place = |index: &usize| rows[*index].quad.centre().dot(Point::new(0.15, 1.0));
        let peers = (0..rows.len()).filter(|&index| size(&rows[index]) >= 0.85 * largest);
        let first = peers.min_by(|a, b| place(a).total_cmp(&place(b))).unwrap_or(0);
        ordered.push(rows.remove(first));
    }
    ordered
}
