//! What reading a picture finds.

use certes_core::Outcome;
use certes_vision::{Annotation, Grey, Ink, Point};
use schemars::JsonSchema;
use serde::Serialize;

use crate::message::Message;
use crate::symbology::Symbology;

/// Everything found in one picture, document or video, or in one line of sensor readings.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reading {
    /// `solved` if there is a symbol, `not_found` if there is none, and `unfinished` if the budget
    /// ran out first. The symbols of an unfinished reading are as sure as any.
    pub outcome: Outcome,
    /// The symbols that were read with confidence, from the top of the picture down.
    pub symbols: Vec<Symbol>,
    /// Bars that could not be read with confidence. Never take one for an answer.
    pub candidates: Vec<Candidate>,
    /// Why there is no symbol, as a phrase for people.
    pub reason: Option<String>,
    /// Whether the search left parts of a cluttered picture untried, or an image in a document could not
    /// be decoded, so that there may be more symbols.
    pub gave_up: bool,
    /// How many pages were read. A picture is one.
    pub pages: usize,
}

/// How a symbol was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// From the distances between its edges.
    Edges,
    /// By fitting blurred bars to its grey levels.
    GreyLevels,
}

/// A barcode that was read.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Symbol {
    /// What it says.
    #[serde(flatten)]
    pub message: Message,
    /// Its page, counted from 1.
    pub page: usize,
    /// In a PDF document, the pixels to an inch in which its corners and module are given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dpi: Option<f32>,
    /// In a video, the seconds from the start at which it was first read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// The corners of its bars as `[x, y]` in pixels, clockwise from the top of its first bar.
    pub corners: [[f32; 2]; 4],
    /// Whether its bars are lighter than their ground.
    pub inverted: bool,
    /// How it was read.
    pub method: Method,
    /// The mean width of a narrow element, in pixels.
    pub module: f32,
    /// How many times as wide its wide elements are; 2 where every width is whole modules.
    pub ratio: f32,
    /// How clear its least clear element is, from 1 for perfect to 0 for a tie. Not a probability.
    pub margin: f32,
    /// Its grey levels, if [`ReadOptions::trace`](crate::ReadOptions::trace) asked for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

/// Bars that were not read.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Candidate {
    /// Why not, as a phrase for people.
    pub reason: String,
    /// The readings that came closest, the best first. They may all be wrong.
    pub guesses: Vec<Guess>,
    /// Its page, counted from 1.
    pub page: usize,
    /// The corners of the bars as `[x, y]` in pixels, clockwise.
    pub corners: [[f32; 2]; 4],
    /// Its grey levels, if [`ReadOptions::trace`](crate::ReadOptions::trace) asked for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

/// A reading that was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Guess {
    /// The kind of barcode.
    pub symbology: Symbology,
    /// Every character between start and stop.
    pub encoded: String,
}

/// The evidence for a symbol or a candidate, ready to plot.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Trace {
    /// Grey levels from 0 to 255, averaged along the bars, at even steps in reading order.
    pub levels: Vec<f32>,
    /// Where each bar begins and ends, as fractional indices into `levels`.
    pub bars: Vec<[f32; 2]>,
}

/// The reasons that say least.
pub(super) const NOTHING: &str = "nothing looks like a barcode";
pub(super) const STOPPED: &str = "the search was stopped";

impl Reading {
    /// The reading of no pages.
    pub(super) fn empty() -> Self {
        let reason = Some(NOTHING.to_owned());
        Self {
            outcome: Outcome::NotFound,
            symbols: Vec::new(),
            candidates: Vec::new(),
            reason,
            gave_up: false,
            pages: 0,
        }
    }

    /// Adds the reading of another page or frame.
    pub(super) fn absorb(&mut self, other: Self) {
        self.symbols.extend(other.symbols);
        self.candidates.extend(other.candidates);
        self.gave_up |= other.gave_up;
        if self.reason.as_deref() == Some(NOTHING) {
            self.reason = other.reason.or(self.reason.take());
        }
        if other.outcome == Outcome::Unfinished || self.outcome == Outcome::Unfinished {
            self.stop();
        } else if !self.symbols.is_empty() {
            (self.outcome, self.reason) = (Outcome::Solved, None);
        }
    }

    pub(super) fn stop(&mut self) {
        self.outcome = Outcome::Unfinished;
        self.reason = self.symbols.is_empty().then(|| STOPPED.to_owned());
    }

    /// `picture` as a PNG file, with symbols outlined in green and candidates in orange. A dot
    /// marks the top of each symbol's first bar.
    pub fn annotate(&self, picture: Grey<'_>) -> Vec<u8> {
        self.annotate_page(picture, 1)
    }

    /// The same for the picture of one `page` of a document, counted from 1.
    pub fn annotate_page(&self, picture: Grey<'_>, page: usize) -> Vec<u8> {
        let mut annotation = Annotation::over(picture);
        let thickness = (picture.width().max(picture.height()) as f32 / 400.0).max(2.0);
        let points = |corners: [[f32; 2]; 4]| corners.map(|[x, y]| Point::new(x, y));
        for candidate in self.candidates.iter().filter(|it| it.page == page) {
            annotation.polygon(&points(candidate.corners), thickness, Ink::Orange);
        }
        for corners in
            self.symbols.iter().filter(|it| it.page == page).map(|symbol| points(symbol.corners))
        {
            annotation.polygon(&corners, thickness, Ink::Green);
            annotation.dot(corners[0], 2.5 * thickness, Ink::Green);
        }
        annotation.to_png()
    }
}
