//! Spelling a scan whose symbology has more than two widths.
//!
//! Each measured region, taken for some element, says what one module is. The rule on widths holds
//! exactly when the least and the greatest of those are close, so a search through the places
//! carries just that pair, and leaves a branch as soon as it fails. All of it is in whole numbers.

use std::num::NonZeroU32;

use super::tolerance::{PARTS, Rule};
use crate::table::{Pattern, Table, Word};

/// A module, as a width over its element's nominal width in [`PARTS`].
type Module = (u64, u64);

/// The search for every word that keeps the rule.
struct Search<'a> {
    widths: &'a [Option<NonZeroU32>],
    table: &'static Table,
    places: usize,
    rule: Rule,
    chosen: Vec<&'static Pattern>,
    deepest: usize,
    visit: &'a mut dyn FnMut(Option<Word>) -> bool,
}

/// Gives `visit` each word, and `None` for each pattern laid, until it returns false. Fails with
/// the furthest place reached if there is no word.
pub(super) fn spell(
    widths: &[Option<NonZeroU32>],
    table: &'static Table,
    rule: Rule,
    visit: &mut dyn FnMut(Option<Word>) -> bool,
) -> Result<(), usize> {
    let places = table.places(widths.len()).ok_or(0usize)?;
    let mut search = Search { widths, table, places, rule, chosen: Vec::new(), deepest: 0, visit };
    search.extend(None);
    if search.deepest == places { Ok(()) } else { Err(search.deepest) }
}

impl Search<'_> {
    /// False once the search is to stop.
    fn extend(&mut self, range: Option<[Module; 2]>) -> bool {
        let place = self.chosen.len();
        self.deepest = self.deepest.max(place);
        if place == self.places {
            return (self.visit)(Some(Word { table: self.table, patterns: self.chosen.clone() }));
        }
        let table = self.table;
        table.choices(place, self.places).iter().all(|pattern| {
            let Ok(range) = self.widened(range, pattern, table.offset(place)) else { return true };
            self.chosen.push(pattern);
            let goes_on = (self.visit)(None) && self.extend(range);
            self.chosen.pop();
            goes_on
        })
    }

    /// The least and greatest module once `pattern` lies at `offset`, if they keep the rule.
    fn widened(
        &self,
        mut range: Option<[Module; 2]>,
        pattern: &Pattern,
        offset: usize,
    ) -> Result<Option<[Module; 2]>, ()> {
        let exceeds = |a: Module, b: Module| a.0 * b.1 > b.0 * a.1;
        for (element, width) in pattern.elements.iter().zip(&self.widths[offset..]) {
            let Some(width) = width else { continue };
            let [narrow, wide, gaps] = element.parts().map(i64::from);
            let nominal = (narrow + gaps) * PARTS as i64 + wide * self.rule.ratio as i64;
            let own = (u64::from(width.get()), nominal as u64);
            let [min, max] = range.unwrap_or([own; 2]);
            let [min, max] = [
                if exceeds(min, own) { own } else { min },
                if exceeds(own, max) { own } else { max },
            ];
            if !self.rule.close(min.0 * max.1, max.0 * min.1) {
                return Err(());
            }
            range = Some([min, max]);
        }
        Ok(range)
    }
}
