//! When to look again to settle each segment that is not proved.
//!
//! Such a segment has never changed. It is settled once it has been seen at a moment when it should
//! be the other way: either it changes and works, or every explanation left has it stuck. For one
//! start that moment follows from the digits, and the worst over all starts from the ends of each
//! range in the diagram. If no value ever asks it to be the other way, no watching can tell.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::engine::{Field, Model, Solution};
use crate::json::exactly;
use crate::layout::Place;
use crate::options::{Device, Reading};
use crate::problem::Problem;
use crate::setup::Setup;
use crate::wording::sentence;

/// How to settle some segments that are not proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Check {
    /// Their indices in the row, spaces not counted.
    pub segments: Vec<usize>,
    /// What to do.
    #[serde(flatten)]
    pub action: Action,
    /// The same in words.
    pub sentence: String,
}

/// What would settle a segment.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Say whether leading zeros are shown, which the frames leave open.
    StateLeadingZero,
    /// Look again later. Steps are counted from the last frame.
    #[non_exhaustive]
    Look {
        /// The first step at which it is tested, if the first of the likeliest starts is right.
        #[serde(serialize_with = "exactly")]
        #[schemars(with = "String")]
        after: u64,
        /// The value that the display will then mean.
        at: String,
        /// Seeing every frame for this many steps settles it whatever the start was.
        #[serde(serialize_with = "exactly")]
        #[schemars(with = "String")]
        within: u64,
    },
    /// Show a test pattern in which it is lit, or else dark.
    #[non_exhaustive]
    Drive {
        /// Which of the two.
        lit: bool,
    },
    /// Nothing is known of when it should be lit, so only seeing it change settles it.
    SeeItChange,
    /// It was never seen, so it must first be brought into view.
    BringIntoView,
    /// It looks as it always should, so no watching will ever settle it.
    Never,
}

/// The checks for the `?`s of the strict `letters`. `ahead` was solved for the next frame, whose
/// value is presumed to be `presumed`.
pub(crate) fn checks(
    problem: &Problem<'_>,
    letters: &str,
    ahead: &Solution,
    presumed: u64,
) -> Vec<Check> {
    let layout = &problem.setup.layout;
    let letters = letters.chars().filter(|&letter| letter != ' ');
    let doubtful = layout.places().zip(letters).filter(|&(_, letter)| letter == '?');
    let longest = longest_waits(&problem.model, ahead);
    let mut groups: BTreeMap<Action, Vec<Place>> = BTreeMap::new();
    for (place, _) in doubtful {
        groups.entry(advise(problem, ahead, &longest, presumed, place)).or_default().push(place);
    }
    groups.into_iter().map(|(action, places)| check(&problem.setup, action, &places)).collect()
}

/// The check for the letters that were proved `before` the leading zero was left open, not `after`.
pub(crate) fn leading_zero(setup: &Setup, before: &str, after: &str) -> Option<Check> {
    let letters = before.chars().zip(after.chars()).filter(|&(letter, _)| letter != ' ');
    let lost = setup.layout.places().zip(letters).filter(|(_, (before, after))| before != after);
    let places: Vec<Place> = lost.map(|(place, _)| place).collect();
    (!places.is_empty()).then(|| check(setup, Action::StateLeadingZero, &places))
}

fn check(setup: &Setup, action: Action, places: &[Place]) -> Check {
    Check {
        segments: places.iter().map(|&place| setup.layout.number(place)).collect(),
        sentence: sentence(&format!("{}: {}", words(setup, &action), setup.segment_names(places))),
        action,
    }
}

fn advise(
    problem: &Problem<'_>,
    ahead: &Solution,
    longest: &[[u64; 16]],
    presumed: u64,
    place: Place,
) -> Action {
    let (model, seen) = (&problem.model, ahead.seen[place.part]);
    let lit = seen.lit & place.mask() == 0;
    if seen.seen() & place.mask() == 0 {
        return Action::BringIntoView;
    }
    if problem.setup.device == Device::Pattern {
        return Action::Drive { lit };
    }
    if problem.setup.device == Device::Number
        || model.expectations[place.part].free & place.mask() != 0
    {
        return Action::SeeItChange;
    }
    let mask_in = |field: &Field| field.gather(|part| u8::from(part == place.part) << place.bit);
    let look = model.fields.iter().zip(longest).find(|(field, _)| mask_in(field) != 0);
    let look = look.and_then(|(field, longest)| {
        let (mask, low) = (mask_in(field), presumed % field.weight);
        let above = Some(presumed / field.weight / field.radix);
        let digits = Digits { field, above, digit: field.digit_of(presumed), low: (low, low) };
        let after = digits.wait(model, mask, lit)?;
        let at = model.after(presumed, ((after - 1) * model.step) as i64);
        let within = longest[mask.trailing_zeros() as usize];
        Some(Action::Look { after, at: problem.setup.value_text(model, at), within })
    });
    look.unwrap_or(Action::Never)
}

/// For each segment of each field, the most steps until it is tested, over the starts by which it
/// has not been already.
fn longest_waits(model: &Model, ahead: &Solution) -> Vec<[u64; 16]> {
    let mut longest = vec![[0; 16]; model.fields.len()];
    ahead.visit(Reading::Strict, |node, edge, child| {
        let field = &model.fields[child.places];
        let lit = field.gather(|part| ahead.seen[part].lit);
        let untested = (lit ^ field.gather(|part| ahead.seen[part].dark)) & !edge.wrong;
        let low = (child.least, child.greatest);
        let digits = Digits { field, above: node.above, digit: edge.digit, low };
        for (bit, longest) in longest[child.places].iter_mut().enumerate() {
            if untested >> bit & 1 == 1 {
                let wait = digits.wait(model, 1 << bit, lit >> bit & 1 == 0);
                *longest = wait.unwrap_or(0).max(*longest);
            }
        }
    });
    longest
}

/// The next frame's value as one field sees it.
struct Digits<'a> {
    field: &'a Field,
    above: Option<u64>,
    digit: u64,
    /// The least and greatest that the places below may be.
    low: (u64, u64),
}

impl Digits<'_> {
    /// The most steps after the last frame until the segment `mask` should be `lit`, if ever.
    fn wait(&self, model: &Model, mask: u16, lit: bool) -> Option<u64> {
        let Field { radix, weight, .. } = *self.field;
        let turns = (0..radix).find(|&turns| {
            let digit = (self.digit + if model.falls { radix - turns } else { turns }) % radix;
            let carries = !model.falls && turns > 0;
            let blank_above = if carries { model.cycle / weight / radix - 1 } else { 0 };
            let is_blank = self.field.blanks && digit == 0 && self.above == Some(blank_above);
            (!is_blank && self.field.glyphs[digit as usize] & mask != 0) == lit
        })?;
        let first_turn = if model.falls { self.low.1 + 1 } else { weight - self.low.0 };
        let ticks = turns.checked_sub(1).map_or(0, |more| first_turn + more * weight);
        Some(1 + ticks.div_ceil(model.step))
    }
}

fn words(setup: &Setup, action: &Action) -> String {
    match action {
        Action::StateLeadingZero => "say whether leading zeros are shown (--leading-zero)".into(),
        Action::Look { after, at, within } => {
            let look = format!("look again in {}", setup.span(*after));
            let worst = setup.span(*within);
            if within <= after {
                format!("{look}, at {at}")
            } else {
                format!("{look}, at {at}, or if that start is wrong watch for up to {worst}")
            }
        }
        Action::Drive { lit: true } => "show a pattern that lights these".into(),
        Action::Drive { lit: false } => "show a pattern that leaves these dark".into(),
        Action::SeeItChange => "only seeing them change will settle these".into(),
        Action::BringIntoView => "bring into view these, which were never seen".into(),
        Action::Never => "no watching will ever settle these, which never have to change".into(),
    }
}
