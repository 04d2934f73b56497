//! Noticing that a scan has fewer widths than its count says, and has run on into the next.
//!
//! Widths may be laid out in any way, so only the layout can show this. A file that is merely untidy
//! must never be refused, so the evidence asked for is more than chance would give.

use std::num::NonZeroU32;

use super::scan::MOST_REGIONS;

/// The fewest widths on a full line, and the fewest regions in a scan of any symbology.
const SHORTEST_LINE: usize = 5;
const SHORTEST_SCAN: usize = 17;

/// The place among a scan's widths of the next scan's count: a number that could be one, alone on a
/// line, after full lines that hold most of the widths expected, and before another full line.
///
/// `lengths` are the numbers of words on the scan's lines, the last of which may go on beyond it.
pub(super) fn next_count(widths: &[Option<NonZeroU32>], lengths: &[usize]) -> Option<usize> {
    let alone = lengths[..lengths.len() - 1].iter().rposition(|&length| length == 1)?;
    let (last, full) = lengths[..alone].split_last()?;
    let (usual, following) = (*full.first().unwrap_or(last), lengths[alone + 1]);
    let place = full.iter().sum::<usize>() + last;
    let count = widths.get(place).copied()??.get() as usize;
    let is_even = usual >= SHORTEST_LINE
        && *last <= usual
        && full.iter().all(|&length| length == usual)
        && (following == count || following == usual && !full.is_empty());
    let could_count =
        (SHORTEST_SCAN.max(widths.len() - place)..=MOST_REGIONS).contains(&count) && count % 2 == 1;
    (is_even && could_count && 3 * place >= 2 * widths.len()).then_some(place)
}
