//! A diagnosis as plain data.

use certes_core::Outcome;
use schemars::JsonSchema;
use serde::Serialize;

use crate::causes::Cause;
use crate::checks::Check;
use crate::json::exactly;
use crate::log::Notation;
use crate::options::{BitOrder, Device, Reading};
use crate::repair::{Repair, Sighting};
use crate::setup::Setup;

/// The version of a diagnosis's JSON, which is also the form in which it is saved.
pub(crate) const VERSION: u32 = 1;

/// What a log proves about a display, what it suggests, and what to do next.
///
/// Frames, digits and segments count from 0. Letters and bits come in a group for each part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The version of this format.
    pub version: u32,
    /// `contradiction` if nothing explains the log. `unfinished` if the search for causes or
    /// repairs was stopped; the letters and starts are complete even then.
    pub outcome: Outcome,
    /// The findings in a sentence or two.
    pub summary: String,
    /// The display that was assumed.
    pub display: Setup,
    /// What was assumed, in sentences.
    pub assumptions: Vec<String>,
    /// Each doubt about how the log was to be taken, with the option that settles it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// How many frames were seen.
    pub frame_count: usize,
    /// What is proved of each segment: `W` working, `B` dead, `I` stuck lit, `?` not proved.
    /// None if nothing explains the log.
    pub strict: Option<String>,
    /// The same, judged only by the explanations with the fewest faults.
    pub fewest: Option<String>,
    /// How many faulty segments those explanations have.
    pub min_faults: Option<u32>,
    /// Both readings, segment by segment.
    pub segments: Vec<Segment>,
    /// How many values the first frame may have meant; 1 for test patterns that are explained.
    #[serde(serialize_with = "exactly")]
    #[schemars(with = "String")]
    pub start_count: u64,
    /// Those values in rising order: all of them, or the first 100 if there are over 10,000.
    pub starts: Vec<String>,
    /// How many of them need the fewest faults.
    #[serde(serialize_with = "exactly")]
    #[schemars(with = "String")]
    pub fewest_start_count: u64,
    /// Those, listed in the same way.
    pub fewest_starts: Vec<String>,
    /// The true value behind the first frame, with `?` for each digit that is in doubt.
    pub first: Option<Readings>,
    /// The same for the last frame.
    pub now: Option<Readings>,
    /// The presumed value behind each of the first 1,440 frames, if one start needs fewest faults.
    pub values: Vec<String>,
    /// The frame one step after the last.
    pub next: Option<Next>,
    /// How to settle each segment that is not proved, soonest first.
    pub checks: Vec<Check>,
    /// What may lie behind the faults, simplest first. None of it is proved.
    pub causes: Vec<Cause>,
    /// If nothing explains the log, sightings that cannot all be true, none of which can be spared.
    pub conflict: Vec<Sighting>,
    /// Small changes that make the log possible, best first. If it is possible already, changes
    /// that leave fewer faults. The rest of the diagnosis takes no account of them.
    pub repairs: Vec<Repair>,
    /// The last frame as a bit row.
    pub last_frame: String,
    /// Every frame as a bit row, if they were read from pictures or drawings.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<String>,
}

/// The condition of a segment for the whole of a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Condition {
    /// `W`: it does as it is told.
    Working,
    /// `B`: it is always dark.
    Dead,
    /// `I`: it is always lit.
    StuckLit,
}

impl Condition {
    pub(crate) fn of_letter(letter: char) -> Option<Self> {
        [Self::Working, Self::Dead, Self::StuckLit].into_iter().find(|c| c.letter() == letter)
    }

    fn letter(self) -> char {
        match self {
            Self::Working => 'W',
            Self::Dead => 'B',
            Self::StuckLit => 'I',
        }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Working => "working",
            Self::Dead => "dead",
            Self::StuckLit => "stuck lit",
        }
    }
}

/// How firmly a segment's condition is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Certainty {
    /// Every explanation agrees.
    Proved,
    /// Every explanation with the fewest faults agrees.
    Presumed,
    /// Even those disagree, or there is no explanation.
    Unknown,
}

/// What is known of one segment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Segment {
    /// Such as `minute ones e`.
    pub name: String,
    /// Its condition, unless that is unknown.
    pub condition: Option<Condition>,
    /// How firmly that is known.
    pub certainty: Certainty,
    /// All three in a sentence.
    pub sentence: String,
}

impl Segment {
    /// Its letter: a capital if proved, small if presumed, and otherwise `?`.
    pub fn letter(&self) -> char {
        let letter = self.condition.map_or('?', Condition::letter);
        if self.certainty == Certainty::Proved { letter } else { letter.to_ascii_lowercase() }
    }
}

/// Some text under both readings, with `?` wherever the explanations disagree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Readings {
    /// What is proved.
    pub strict: String,
    /// What is presumed.
    pub fewest: String,
}

/// The frame one step after the last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Next {
    /// The value that it will mean.
    pub value: Readings,
    /// How it will look, faults and all, as a bit row.
    pub row: Readings,
}

impl Diagnosis {
    /// The reading that the log's notation calls for: strict for the 2016 drawings, else fewest.
    pub fn usual_reading(&self) -> Reading {
        if self.display.notation == Notation::Drawings { Reading::Strict } else { Reading::Fewest }
    }

    /// The answer as its problem statement prints it, without a final newline: grouped letters,
    /// a drawing for a log of drawings, or `impossible`.
    pub fn plain(&self, reading: Reading) -> String {
        let letters = if reading == Reading::Strict { &self.strict } else { &self.fewest };
        match letters {
            None => "impossible".into(),
            Some(letters) if self.display.notation == Notation::Drawings => {
                let drawn = letters.replace(' ', "").replace('B', "0").replace('I', "1");
                self.display.layout.draw(&drawn.chars().collect::<Vec<_>>())
            }
            Some(letters) => letters.clone(),
        }
    }

    /// The conflict in words, a sentence for each frame.
    pub fn clashes(&self) -> Vec<String> {
        let words = |sighting: &Sighting| {
            let state = if sighting.lit { "lit" } else { "dark" };
            format!("{} {state}", self.segments[sighting.segment].name)
        };
        let sentence = |sightings: &[Sighting]| {
            let named: Vec<String> = sightings.iter().map(words).collect();
            format!("Frame {}: {}.", sightings[0].frame, named.join(", "))
        };
        self.conflict.chunk_by(|a, b| a.frame == b.frame).map(sentence).collect()
    }

    /// What must be said beside [`Self::plain`]: that some letters are presumed, or that the bytes
    /// may have been read in a way that was not meant.
    pub fn caveat(&self, reading: Reading) -> Option<String> {
        let presumed = self.segments.iter().filter(|s| s.certainty == Certainty::Presumed).count();
        let letters = (reading == Reading::Fewest && presumed > 0).then(|| {
            let (total, verb) = (self.segments.len(), if presumed == 1 { "is" } else { "are" });
            format!(
                "{presumed} of {total} letters {verb} presumed from the fewest faults, not proved; \
                 `--reading strict` gives only proofs"
            )
        });
        let Setup { notation, order, active_low, .. } = self.display;
        let is_unusual = notation == Notation::Bytes && (order != BitOrder::Gfedcba || active_low);
        let coding = is_unusual.then(|| format!("the bytes were read {}", self.display.coding()));
        let is_dark = self.strict.as_ref().is_some_and(|letters| letters.contains(" BB "));
        let clock =
            (notation == Notation::Bytes && is_dark && self.display.device == Device::Clock).then(
                || "the bytes were read as a clock; for a counter, give `--counter up`".to_owned(),
            );
        (self.notes.iter().cloned())
            .chain(coding)
            .chain(clock)
            .chain(letters)
            .reduce(|first, second| format!("{first}; {second}"))
    }
}
