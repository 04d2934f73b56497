//! What was read in a photograph, as data and as a picture.

use certes_core::Outcome;
use certes_vision::{Annotation, Ink, Point, Rgb};
use schemars::JsonSchema;
use serde::Serialize;

use super::layout::RowLayout;
use crate::rows::{Character, Doubt};

const NO_DIGITS: &str = "nothing in the picture is clearly a row of seven-segment digits";

/// What a photograph of a display says.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Readout {
    /// `solved` if there is a text, else `not_found`; `unfinished` if it was stopped.
    pub outcome: Outcome,
    /// The most prominent row with its sign, points and colons, unless it is in doubt.
    pub text: Option<String>,
    /// Why there is no text.
    pub reason: Option<String>,
    /// The box around the digits as `[x, y]` pixels, clockwise from the top left, if any were found.
    pub corners: Option<[[i32; 2]; 4]>,
    /// Every row that was read, the most prominent first.
    pub rows: Vec<ReadRow>,
    /// The rows that were found and are in doubt.
    pub unsure_rows: Vec<UnsureRow>,
    /// The width and height of the picture.
    #[serde(skip)]
    size: [usize; 2],
    #[serde(skip)]
    strokes: Vec<Stroke>,
}

/// A row that was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ReadRow {
    /// Its place among all the rows, from 1: by prominence, or in the layout that was given.
    pub row: usize,
    /// A number with its sign, points and colons, or a word such as `Err`.
    pub text: String,
    /// The box around it as `[x, y]` pixels, clockwise from the top left.
    pub corners: [[i32; 2]; 4],
}

/// A row that was found, and not read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnsureRow {
    /// Its place among all the rows, from 1: by prominence, or in the layout that was given.
    pub row: usize,
    /// What is in doubt.
    pub reason: String,
    /// The box around it as `[x, y]` pixels, clockwise from the top left.
    pub corners: [[i32; 2]; 4],
}

/// A mark of the annotation.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stroke {
    ends: [Point; 2],
    thickness: f32,
    ink: Ink,
}

/// The verdict on one row.
pub(super) struct Verdict {
    pub(super) text: Result<String, Doubt>,
    pub(super) corners: [Point; 4],
    pub(super) characters: Vec<Character>,
}

impl Readout {
    /// A picture with no row, for this reason.
    pub(super) fn empty(outcome: Outcome, reason: &str) -> Self {
        Self {
            outcome,
            text: None,
            reason: Some(reason.into()),
            corners: None,
            rows: Vec::new(),
            unsure_rows: Vec::new(),
            size: [0; 2],
            strokes: Vec::new(),
        }
    }

    /// From the verdicts on rows, the main one first, in a part of a picture that starts at `origin`.
    pub(super) fn new(verdicts: Vec<Verdict>, origin: Point, size: [usize; 2]) -> Self {
        let mut readout = Self { size, ..Self::empty(Outcome::NotFound, NO_DIGITS) };
        for (verdict, row) in verdicts.into_iter().zip(1..) {
            let moved = |it: Stroke| Stroke { ends: it.ends.map(|end| end + origin), ..it };
            readout.strokes.extend(strokes(&verdict).into_iter().map(moved));
            let corners = verdict
                .corners
                .map(|it| [it.x + origin.x, it.y + origin.y].map(|at| at.round() as i32));
            if row == 1 {
                readout.outcome =
                    if verdict.text.is_ok() { Outcome::Solved } else { Outcome::NotFound };
                (readout.text, readout.reason) =
                    (verdict.text.clone().ok(), verdict.text.clone().err());
                readout.corners = Some(corners);
            }
            match verdict.text {
                Ok(text) => readout.rows.push(ReadRow { row, text, corners }),
                Err(reason) => readout.unsure_rows.push(UnsureRow { row, reason, corners }),
            }
        }
        readout
    }

    /// Where the rows are, sure or not, to read more pictures from the same fixed camera. `None`
    /// unless the main row was read.
    pub fn layout(&self) -> Option<RowLayout> {
        self.text.as_ref()?;
        let mut rows: Vec<_> = self.rows.iter().map(|row| (row.row, row.corners)).collect();
        rows.extend(self.unsure_rows.iter().map(|row| (row.row, row.corners)));
        rows.sort_unstable();
        RowLayout::new(self.size, rows.into_iter().map(|(_, corners)| corners))
    }

    /// The picture that was read, as a PNG file. A row has a green box if it was read and an orange
    /// one if not; its lit segments and marks are traced in blue, and the doubtful ones in orange.
    pub fn to_png<'a>(&self, picture: impl Into<Rgb<'a>>) -> Vec<u8> {
        let mut annotation = Annotation::over(picture.into());
        for &Stroke { ends: [from, to], thickness, ink } in &self.strokes {
            annotation.line(from, to, thickness, ink);
        }
        annotation.to_png()
    }
}

fn strokes(verdict: &Verdict) -> Vec<Stroke> {
    /// The ends of segments `a` to `g`, in a cell's widths and heights from its middle.
    #[rustfmt::skip]
    const SEGMENTS: [[f32; 4]; 7] = [
        [-0.25, -0.45, 0.25, -0.45], [0.4, -0.36, 0.4, -0.09], [0.4, 0.09, 0.4, 0.36],
        [-0.25, 0.45, 0.25, 0.45], [-0.4, 0.09, -0.4, 0.36], [-0.4, -0.36, -0.4, -0.09],
        [-0.25, 0.0, 0.25, 0.0],
    ];
    let [a, b, c, d] = verdict.corners;
    let unit = |vector: Point| vector * (1.0 / vector.length().max(1.0));
    let (along, down) = (unit(b - a + c - d), unit(d - a + c - b));
    let thickness = ((d - a).length() / 25.0).max(1.5);
    let around = [
        a - along * thickness * 4.0 - down * thickness * 3.0,
        b + (along * 4.0 - down * 3.0) * thickness,
        c + (along * 4.0 + down * 3.0) * thickness,
        d + (down * 3.0 - along * 4.0) * thickness,
    ];
    let ink = if verdict.text.is_ok() { Ink::Green } else { Ink::Orange };
    let side = |at: usize| Stroke { ends: [around[at], around[(at + 1) % 4]], thickness, ink };
    let mut strokes: Vec<Stroke> = (0..4).map(side).collect();
    for character in verdict.characters.iter().filter(|character| character.presence > 0.1) {
        let at = |u: f32, v: f32| {
            character.centre + along * (u * character.width) + down * (v * character.height)
        };
        let dot = |u: f32, v: f32, chance: f32| ([u, v, u, v], chance, 2.5);
        let Character { segments, point_after, colon_after, .. } = *character;
        let marks =
            [dot(0.7, 0.45, point_after), dot(0.8, -0.2, colon_after), dot(0.8, 0.2, colon_after)];
        let lines = SEGMENTS.into_iter().zip(segments).map(|(ends, chance)| (ends, chance, 1.0));
        for ([u0, v0, u1, v1], chance, weight) in lines.chain(marks).filter(|part| part.1 > 0.1) {
            let ink = if chance * character.presence > 0.9 { Ink::Blue } else { Ink::Orange };
            strokes.push(Stroke {
                ends: [at(u0, v0), at(u1, v1)],
                thickness: weight * thickness,
                ink,
            });
        }
    }
    strokes
}
