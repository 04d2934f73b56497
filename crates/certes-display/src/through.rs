//! Reading a display through the faults that an earlier diagnosis found.
//!
//! Only a segment that works says anything about the digit meant. Each place is read as the one
//! character that agrees with all of those, among the characters that the device can show there.

use crate::layout::{Part, STROKES};
use crate::log::{Observation, Sight};
use crate::options::Device;
use crate::report::Condition;
use crate::saved::SavedDiagnosis;

/// The text meant by `sights`, which has one entry for each segment of the saved display, or why
/// it is in doubt.
pub fn read_through_faults(saved: &SavedDiagnosis, sights: &[Sight]) -> Result<String, String> {
    let parts = saved.layout().parts();
    let mut telling = vec![Observation::default(); parts.len()];
    for ((place, sight), condition) in saved.layout().places().zip(sights).zip(saved.conditions()) {
        let observation = &mut telling[place.part];
        match (condition, sight) {
            (Some(Condition::Working), Sight::Lit) => observation.lit |= place.mask(),
            (Some(Condition::Working), Sight::Dark) => observation.dark |= place.mask(),
            (Some(Condition::Dead), Sight::Lit) | (Some(Condition::StuckLit), Sight::Dark) => {
                return Err("the display does not show the faults in the diagnosis".into());
            }
            _ => {}
        }
    }
    let (mut text, mut place) = (String::new(), 0);
    for (&part, &observation) in parts.iter().zip(&telling) {
        if part == Part::Colon {
            text.push(':');
            continue;
        }
        place += 1;
        text.push(character(saved, &text, observation, place)?);
        if part == Part::DigitWithPoint && observation.seen() <= STROKES {
            return Err(format!("there may be a point after digit {place}"));
        }
        if observation.lit > STROKES {
            text.push('.');
        }
    }
    let text = text.trim_start().trim_end_matches('.');
    if text.contains(|character: char| character.is_ascii_digit()) {
        Ok(text.into())
    } else {
        Err("the display is blank".into())
    }
}

/// The one character that can follow `before` and agrees with the segments that work.
fn character(
    saved: &SavedDiagnosis,
    before: &str,
    telling: Observation,
    place: usize,
) -> Result<char, String> {
    let agrees = |&character: &char| {
        saved.font().character(character).is_some_and(|glyph| telling.against(glyph) & STROKES == 0)
    };
    let fitting: Vec<char> = alphabet(saved, before).chars().filter(agrees).collect();
    match fitting[..] {
        [] => Err(format!(
            "the segments in place {place} make no digit, even through the known faults"
        )),
        [character] => Ok(character),
        _ => {
            let name = |character: &char| {
                if *character == ' ' { "blank".into() } else { character.to_string() }
            };
            Err(format!(
                "digit {place} could be {}",
                certes_core::text::list(fitting.iter().map(name), "or")
            ))
        }
    }
}

/// The characters that the device can show after `before`.
fn alphabet(saved: &SavedDiagnosis, before: &str) -> &'static str {
    match (saved.device, before) {
        (Device::Clock, "") => " 012",
        (Device::Clock, "2") => "0123",
        (Device::Clock | Device::Timer, _) if before.ends_with(':') => "012345",
        (Device::Clock, _) => "0123456789",
        (Device::Pattern | Device::Number, _) if before.trim().is_empty() => " -0123456789",
        _ if before.trim().is_empty() => " 0123456789",
        _ => "0123456789",
    }
}
