//! The characters along a row, each with the probability of each of its segments and marks.
//!
//! The reader answers for every fourth column of a strip. The columns near a character all point to
//! its centre, so the strongest one left takes those that agree with it, and their answers are
//! averaged. Nothing is decided here: a character that is barely there is kept, as a doubt.

use certes_vision::{Point, Rgb};

use super::USUAL_SLANT;
use super::network::{READER, probability};
use super::quad::{Framing, Quad, Strip};

/// The height of digit that the reader knows best, and the step between its answers, in pixels.
const DIGIT: f32 = 28.0;
const STRIDE: f32 = 4.0;
/// A character less likely than this is not kept.
const LEAST_PRESENCE: f32 = 0.02;

/// The strip that the reader was trained on. Its margin is wide enough to cross a blank cell, so
/// that a digit lost to glare is noticed.
pub(super) const USUAL: Framing =
    Framing { height: 40, scale: [DIGIT; 2], margin: 1.7, slant: USUAL_SLANT };

/// What may stand in one place of a row. All but its geometry is probabilities.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Character {
    /// The middle of its cell, in the picture.
    pub(crate) centre: Point,
    pub(crate) width: f32,
    pub(crate) height: f32,
    /// How far it leans, beyond a right angle to the row.
    pub(crate) slant: f32,
    /// That there is a character here at all.
    pub(crate) presence: f32,
    /// That each of `a` to `g` is lit.
    pub(crate) segments: [f32; 7],
    pub(crate) point_before: f32,
    pub(crate) point_after: f32,
    pub(crate) colon_after: f32,
    /// That it is smaller than the row's first digits, as decimals may be.
    pub(crate) small: f32,
    /// That this is ordinary print.
    pub(crate) print: f32,
}

/// The characters in and beside `quad`, in the order of reading.
pub(super) fn characters(picture: Rgb<'_>, quad: Quad, framing: Framing) -> Vec<Character> {
    let strip = Strip::new(quad, framing);
    let answers = READER.run(strip.cut(picture));
    let mut columns: Vec<[f32; 18]> = (0..answers.width)
        .map(|column| {
            let mut answer: [f32; 18] = answers.at(column, 0);
            answer[13] = (answer[13] + column as f32 + 0.5) * STRIDE;
            answer
        })
        .filter(|answer| probability(answer[0]) >= LEAST_PRESENCE)
        .collect();
    columns.sort_by(|a, b| b[0].total_cmp(&a[0]));
    let mut found = Vec::new();
    while let Some(&peak) = columns.first() {
        let width = DIGIT / 2.0 * (peak[16] / 3.0).exp();
        let reach = (0.7 * width).clamp(5.5, 11.0);
        let (mut mean, mut total) = ([0.0; 18], 0.0);
        columns.remove(0);
        let agreeing = columns.extract_if(.., |other| (other[13] - peak[13]).abs() < reach);
        for answer in agreeing.chain([peak]) {
            let weight = probability(answer[0]).powi(2);
            total += weight;
            mean.iter_mut()
                .zip(answer)
                .for_each(|(mean, part)| *mean += (part - *mean) * weight / total);
        }
        mean[0] = peak[0];
        found.push(mean);
    }
    found.sort_by(|a, b| a[13].total_cmp(&b[13]));
    found.iter().map(|answer| character(answer, strip, quad.along())).collect()
}

/// The channels are those of `reader_sample` in `certes-sim`.
fn character(answer: &[f32; 18], strip: Strip, along: Point) -> Character {
    let [presence, segments @ .., point_after, colon_after, point_before, small, print] =
        std::array::from_fn::<_, 13, _>(|channel| probability(answer[channel]));
    let [.., x, below, height, width, slant] = *answer;
    let at = |right: f32, down: f32| strip.to_picture(x + right, below * STRIDE + down);
    let [height, width] = [height / 5.0, width / 3.0].map(|log| DIGIT * log.clamp(-1.0, 1.0).exp());
    let lean = slant / 5.0 * height / 2.0;
    let side = at(-lean, height / 2.0) - at(lean, -height / 2.0);
    let height = side.dot(along.perpendicular());
    Character {
        centre: at(0.0, 0.0),
        width: (at(width / 4.0, 0.0) - at(-width / 4.0, 0.0)).length(),
        height,
        slant: -side.dot(along) / height,
        presence,
        segments: with_one_stroke(segments),
        point_before,
        point_after,
        colon_after,
        small,
        print,
    }
}

/// A short stroke by itself, as in `Hi`, is the `c` of one cell or the `e` of another. Where the
/// reader divides its belief between the two, the likelier gets it all.
fn with_one_stroke(mut segments: [f32; 7]) -> [f32; 7] {
    let [a, b, c, d, e, f, g] = segments;
    if a + b + d + f + g < 0.2 && c.min(e) < 0.9 {
        let (likelier, other) = if c > e { (2, 4) } else { (4, 2) };
        (segments[likelier], segments[other]) = ((c + e).min(1.0), 0.0);
    }
    segments
}
