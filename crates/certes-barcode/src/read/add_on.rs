//! The two or five digits that may stand beside an EAN or UPC symbol.
//!
//! Their only check is in which digits are even, so they are read from clear edges or not at all.

use super::claim::Claim;
use super::edges::spell_in;
use super::profile::{Profile, SWINGS, Span};
use crate::definitions::{ADD_ONS, add_on_digits};

/// The modules between a symbol and its add-on. The standard asks for 7 to 12.
const GAP: [f32; 2] = [4.5, 15.0];
/// The modules past a symbol within which its add-on and the quiet zone after that end.
pub(super) const REACH: f32 = 72.0;
/// The fewest blank modules after an add-on. Without them two digits may be the start of five.
const QUIET: f32 = 3.0;
const MAX_STRAY: f32 = 0.3;

/// Bars where an add-on would be.
pub(super) struct AddOn {
    /// `None` if they cannot be read.
    pub digits: Option<String>,
    /// The `u` of their first and last edge.
    pub ends: [f32; 2],
}

/// The `u` at which `claim` ends on `profile`, and a module there in the direction of reading.
pub(super) fn origin(claim: &Claim, profile: &Profile) -> (f32, f32) {
    let [first, last] = claim.ends().map(|end| profile.axis.at(end));
    (last, (last - first) / claim.modules())
}

/// What `profile` shows past the [`origin`] of a symbol whose bars are `inverted` or not.
pub(super) fn find(profile: &Profile, (end, module): (f32, f32), inverted: bool) -> Option<AddOn> {
    let reversed = module < 0.0;
    let ends = |span: &Span| {
        let [low, high] = span.ends().map(|it| profile.axis.at(it));
        if reversed { [high, low] } else { [low, high] }
    };
    let mut unread = None;
    for span in SWINGS.into_iter().flat_map(|swing| profile.spans(swing)) {
        let [from, to] = ends(&span).map(|u| (u - end) / module);
        if span.inverted != inverted
            || !(GAP[0]..GAP[1]).contains(&from)
            || !(16.0..56.0).contains(&(to - from))
        {
            continue;
        }
        let far = usize::from(!reversed);
        let is_whole = span.quiet[far] * profile.axis.slope > QUIET * module.abs();
        let clear = spell_in(&span, ADD_ONS.iter()).filter(|it| {
            it.reversed == reversed
                && it.stray <= MAX_STRAY
                && it.word.verifies()
                && (is_whole
                    || it.word.patterns.len() > 4
                    || span.cropped[far] && span.quiet[far] < 1.0)
        });
        let found = AddOn { digits: clear.map(|it| add_on_digits(&it.word)), ends: ends(&span) };
        if found.digits.is_some() {
            return Some(found);
        }
        unread.get_or_insert(found);
    }
    unread
}
