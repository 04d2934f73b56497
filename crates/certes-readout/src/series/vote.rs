//! Settles what one frame says from the frames around it.
//!
//! In a video a value is believed once it *holds*: several nearby frames read it. A frame that reads
//! something else takes the value that holds on both sides, if it shows a part of that value or is
//! unsure: that is flicker, or a speck. Caught between two values that hold it takes the later, since
//! liquid crystal fades for a frame or two after the display has changed. Where nothing holds, and
//! in a slow recording, a frame must speak for itself.

use std::time::Duration;

use super::format::Format;
use super::look::{Look, SURE};
use crate::rows::Doubt;

/// The frames within this much of a frame have a say in it.
pub(super) const WINDOW: Duration = Duration::from_millis(250);
/// The frames that must read a value for it to hold. A change of digits spoils up to two.
const HOLD: usize = 3;
/// A frame counts for its likeliest text from this confidence up.
const LIKELY: f32 = 0.5;
/// The mean confidence with which a value of the usual format holds.
const SURE_TOGETHER: f32 = 0.75;

/// A frame, in the light of the recording's format.
struct Ballot<'a> {
    look: &'a Look,
    /// Its text, if that is at least likely.
    text: Option<String>,
    confidence: f32,
    is_usual: Option<bool>,
}

impl<'a> Ballot<'a> {
    fn new(look: &'a Look, format: &Format) -> Self {
        let text = look.text.as_deref().map(|text| format.completed(text));
        let is_usual = text.as_deref().and_then(|text| format.is_usual(text));
        let known_marks = if is_usual == Some(true) { look.digit_confidence } else { 0.0 };
        let confidence = look.confidence.max(known_marks.min(4.0 * look.confidence));
        Self { look, text: text.filter(|_| confidence >= LIKELY), confidence, is_usual }
    }

    fn is_sure(&self) -> bool {
        self.look.doubt.is_none() && self.text.is_some()
    }

    fn doubt(&self, otherwise: &str) -> Doubt {
        self.look.doubt.clone().unwrap_or_else(|| otherwise.into())
    }
}

/// The text of frame `at` of `looks`, which are in order of time.
pub(super) fn settle(looks: &[Look], at: usize, format: &Format) -> Result<String, Doubt> {
    let is_near = |index: &usize| {
        index.abs_diff(at) <= 1 || looks[*index].time.abs_diff(looks[at].time) <= WINDOW
    };
    let near: Vec<usize> = (0..looks.len()).filter(is_near).collect();
    let ballots: Vec<Ballot<'_>> =
        near.iter().map(|&index| Ballot::new(&looks[index], format)).collect();
    let at = at - near[0];
    let holds = |ballot: &Ballot<'_>| {
        let agreeing =
            ballots.iter().filter(|other| other.text.is_some() && other.text == ballot.text);
        let (count, total) =
            agreeing.fold((0, 0.0), |(count, total), it| (count + 1, total + it.confidence));
        let least = if ballot.is_usual == Some(false) { SURE } else { SURE_TOGETHER };
        count >= HOLD && total >= least * count as f32
    };
    let held: Vec<bool> =
        ballots.iter().map(|ballot| looks[near[at]].is_fast && holds(ballot)).collect();
    match (held[at], held.contains(&true)) {
        (true, _) => holding(&ballots, &held, at),
        (false, true) => between(&ballots, &held, at),
        (false, false) => alone(&ballots, at),
    }
}

/// A frame with only its two neighbours to go by.
fn alone(ballots: &[Ballot<'_>], at: usize) -> Result<String, Doubt> {
    let own = &ballots[at];
    let mut beside =
        [at.wrapping_sub(1), at + 1].into_iter().filter_map(|index| ballots.get(index));
    let is_believed = match own.is_usual {
        // A point that is lost to glare would be out by a factor of ten.
        Some(false) => {
            own.is_sure() && beside.any(|other| other.is_sure() && other.is_usual == Some(false))
        }
        _ => own.is_sure() || beside.any(|other| other.is_sure() && other.text == own.text),
    };
    own.text
        .clone()
        .filter(|_| is_believed)
        .ok_or_else(|| own.doubt("its point or colon is not where it usually is"))
}

/// A frame whose own text holds, though perhaps another does too.
fn holding(ballots: &[Ballot<'_>], held: &[bool], at: usize) -> Result<String, Doubt> {
    let own = &ballots[at];
    let differs = |index: &usize| ballots[*index].text != own.text;
    let first = (0..at).rev().find(differs).map_or(0, |index| index + 1);
    let end = (at..ballots.len()).find(differs).unwrap_or(ballots.len());
    let is_brief = end - first < HOLD;
    for (rival, _) in ballots.iter().zip(held).filter(|(it, held)| **held && it.text != own.text) {
        let occurs = |side: &[Ballot<'_>]| side.iter().any(|other| other.text == rival.text);
        let is_around = occurs(&ballots[..at]) && occurs(&ballots[at..]);
        let is_fuller = rival.look.exceeds(own.look);
        // A multiplexed display can leave a digit dark for several frames running.
        let lacks_digits = is_fuller && own.look.cells.len() < rival.look.cells.len();
        let is_enclosed = first > 0 && end < ballots.len();
        let [ours, theirs] = [own, rival].map(|it| it.text.as_deref().unwrap_or_default());
        if is_around && is_fuller && is_brief {
            return Ok(theirs.into());
        }
        let is_wavering = is_around && is_brief && !own.look.exceeds(rival.look);
        if is_wavering || lacks_digits && (is_around || is_enclosed) {
            return Err(format!("it could be {ours} or {theirs}"));
        }
    }
    Ok(own.text.clone().unwrap_or_default())
}

/// A frame whose own text does not hold, near others that do.
fn between(ballots: &[Ballot<'_>], held: &[bool], at: usize) -> Result<String, Doubt> {
    let own = &ballots[at];
    let before = (0..at).rev().take(HOLD).find(|&index| held[index]).map(|index| &ballots[index]);
    let after =
        (at..ballots.len()).take(HOLD + 1).find(|&index| held[index]).map(|index| &ballots[index]);
    let is_part_of = |other: &Ballot<'_>| other.look.covers(own.look);
    let text = match (before, after) {
        (Some(before), Some(after)) if before.text == after.text => {
            after.text.clone().filter(|_| !own.is_sure() || is_part_of(after))
        }
        (Some(before), Some(after)) => {
            let is_blend = own.look.covers(before.look) || own.look.covers(after.look);
            // Fading only adds segments. A frame that lacks some may be either value, flickering.
            let least = before.look.lit().min(after.look.lit());
            let is_whole = own.look.lit() >= least && !before.look.exceeds(own.look);
            let has_begun = is_whole || own.look.heralds(before.look, after.look);
            after.text.clone().filter(|_| is_blend || has_begun && !own.is_sure())
        }
        (None, None) if !ballots.iter().zip(held).any(|(it, held)| *held && is_part_of(it)) => {
            return alone(ballots, at);
        }
        _ => None,
    };
    text.ok_or_else(|| own.doubt("the frames around it read otherwise"))
}
