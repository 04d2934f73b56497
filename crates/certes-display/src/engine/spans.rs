//! For one place of the value: which segments are wrong, as a function of the start.
//!
//! With the start's own digit fixed, each tallied run makes its claim only while the lower places
//! `low` lie on one side of a cut. So the wrong segments are constant over a few spans of `low`,
//! and the spans in which a segment that changed is wrong can be thrown away.
//!
//! Blank leading zeros break the pattern, for they depend on the places above. But a place is blank
//! in a frame only if the start's `high` part is minus the frame's block, less any carry. Those few
//! values of `high` are worked out one by one, and kept if they differ from the rule.

use rustc_hash::FxHashMap;

use super::model::Field;
use super::tally::{FieldTally, Run};

/// The values `from..to` of the lower places, all of which leave the same segments wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) from: u64,
    pub(super) to: u64,
    pub(super) wrong: u16,
}

/// The consistent spans of one place, in rising order.
pub(super) struct Spans {
    /// By the start's digit.
    pub(super) by_digit: Vec<Vec<Span>>,
    /// By the start's `high` part, this digit included, where blanks make it an exception.
    pub(super) by_high: FxHashMap<u64, Vec<Span>>,
}

/// The segments `wrong` are so while `low` is below `cut`, or if `carried` from `cut` on.
#[derive(Clone, Copy)]
struct Claim {
    cut: u64,
    carried: bool,
    wrong: u16,
}

pub(super) struct Place<'a> {
    pub(super) field: &'a Field,
    pub(super) tally: &'a FieldTally,
    /// How many values the start's `high` part has.
    pub(super) highs: u64,
    /// The segments that cannot be stuck.
    pub(super) sound: u16,
    /// The segments that are not judged.
    pub(super) excused: u16,
}

impl Place<'_> {
    /// `None` if no start is consistent with this place.
    pub(super) fn spans(&self) -> Option<Spans> {
        let classes = self.tally.classes.iter();
        let extremes: Vec<(&Run, bool, usize)> = (classes.enumerate())
            .flat_map(|(class, sides)| {
                let [least, greatest] = sides.each_ref().map(|side| side.0.iter());
                let plain = least.map(move |run| (run, false, class));
                plain.chain(greatest.map(move |run| (run, true, class)))
            })
            .collect();
        let mut kept = Vec::new();
        let by_digit: Vec<Vec<Span>> = (0..self.field.glyphs.len())
            .map(|digit| {
                let claim = |&(run, carried, class): &(&Run, bool, usize)| {
                    self.claim(run, carried, self.glyph(digit + class + usize::from(carried)))
                };
                self.divide(extremes.iter().map(claim), &mut kept)
            })
            .collect();
        let mut by_high = FxHashMap::default();
        let mut blocks: Vec<u64> =
            self.tally.runs.iter().flat_map(|run| [run.block, run.block + 1]).collect();
        blocks.sort_unstable();
        blocks.dedup();
        for block in blocks {
            let high = (self.highs - block) % self.highs;
            let spans = self.divide(self.claims_with_blanks(high, &extremes), &mut kept);
            if spans != by_digit[(high % self.field.radix) as usize] {
                by_high.insert(high, spans);
            }
        }
        let possible = by_digit.iter().chain(by_high.values()).any(|spans| !spans.is_empty());
        possible.then_some(Spans { by_digit, by_high })
    }

    /// The glyph of `digit`, which is below twice the radix.
    fn glyph(&self, digit: usize) -> u16 {
        let glyphs = &self.field.glyphs;
        glyphs[digit.checked_sub(glyphs.len()).unwrap_or(digit)]
    }

    fn claim(&self, run: &Run, carried: bool, glyph: u16) -> Claim {
        let (lit, dark) = (run.sights as u16, (run.sights >> 16) as u16);
        let rest = if carried { run.greatest } else { run.least };
        let wrong = (lit & !glyph | dark & glyph) & !self.excused;
        Claim { cut: self.field.weight - rest, carried, wrong }
    }

    /// The claims on a start whose `high` part brings some frames to zero, and so to a blank.
    fn claims_with_blanks<'b>(
        &'b self,
        high: u64,
        extremes: &'b [(&Run, bool, usize)],
    ) -> impl Iterator<Item = Claim> + 'b {
        let (runs, radix) = (&self.tally.runs[..], self.field.radix);
        let digit = (high % radix) as usize;
        [false, true].into_iter().flat_map(move |carried| {
            let blank = (2 * self.highs - high - u64::from(carried)) % self.highs;
            let side = extremes.iter().filter(move |extreme| extreme.1 == carried);
            let lit = side.clone().filter(move |(run, ..)| run.block != blank);
            let lit = lit.map(move |&(run, _, class)| {
                self.claim(run, carried, self.glyph(digit + class + usize::from(carried)))
            });
            let in_blank = &runs[runs.partition_point(|run| run.block < blank)..];
            let in_blank = in_blank.iter().take_while(move |run| run.block == blank);
            // Extremes from the blank block hid the rest of their class, which shows a real zero.
            let hid_others = side.clone().any(|(run, ..)| run.block == blank);
            let zeros = runs[..if hid_others { runs.len() } else { 0 }].iter();
            let zeros =
                zeros.filter(move |run| run.block != blank && run.block % radix == blank % radix);
            lit.chain(in_blank.map(move |run| self.claim(run, carried, 0)))
                .chain(zeros.map(move |run| self.claim(run, carried, self.glyph(0))))
        })
    }

    /// The spans left by `claims`. `kept` is scratch space.
    fn divide(&self, claims: impl Iterator<Item = Claim>, kept: &mut Vec<Claim>) -> Vec<Span> {
        let (mut from, mut end) = (0, self.field.weight);
        kept.clear();
        for claim in claims.filter(|claim| claim.wrong != 0) {
            match claim {
                Claim { wrong, .. } if wrong & self.sound == 0 => kept.push(claim),
                Claim { cut, carried: true, .. } => end = end.min(cut),
                Claim { cut, carried: false, .. } => from = from.max(cut),
            }
            if from >= end {
                return Vec::new();
            }
        }
        let mut spans = Vec::new();
        while from < end {
            let holding = kept.iter().filter(|claim| claim.carried == (from >= claim.cut));
            let wrong = holding.fold(0, |wrong, claim| wrong | claim.wrong);
            let to = next_change(kept, from, wrong).min(end);
            match spans.last_mut() {
                Some(Span { to: last, wrong: same, .. }) if *same == wrong => *last = to,
                _ => spans.push(Span { from, to, wrong }),
            }
            from = to;
        }
        spans
    }
}

/// The first cut after `from` at which the segments `wrong` might change: where a carry wrongs a
/// new segment, or where the last claim without a carry on one of them lapses.
fn next_change(claims: &[Claim], from: u64, wrong: u16) -> u64 {
    let mut lapses = [0; 16];
    let mut next = u64::MAX;
    for claim in claims.iter().filter(|claim| claim.cut > from) {
        if !claim.carried {
            let mut segments = claim.wrong;
            while segments != 0 {
                let lapse = &mut lapses[segments.trailing_zeros() as usize];
                *lapse = claim.cut.max(*lapse);
                segments &= segments - 1;
            }
        } else if claim.wrong & !wrong != 0 {
            next = next.min(claim.cut);
        }
    }
    lapses.into_iter().filter(|&lapse| lapse != 0).fold(next, u64::min)
}
