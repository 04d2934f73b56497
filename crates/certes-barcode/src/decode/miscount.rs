//! Noticing that a scan has fewer or more widths than its count says.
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
    let place = lengths[..alone].iter().sum::<usize>();
    let count = widths.get(place).copied()??.get() as usize;
    let is_likely = count >= widths.len() - place && 3 * place >= 2 * widths.len();
    (is_likely && is_between_scans(&lengths[..alone], count, lengths[alone + 1])).then_some(place)
}

/// Whether the `rest` of the last of a scan's lines is more of its widths: too few to be a scan of
/// their own, before lines `ahead` that plainly begin another scan or end the file.
pub(super) fn is_surplus<'a>(
    rest: &str,
    lengths: &[usize],
    mut ahead: impl Iterator<Item = &'a str>,
) -> bool {
    let mut words = rest.split_whitespace();
    let Some(Ok(first)) = words.next().map(str::parse::<usize>) else { return false };
    let others = words.count();
    if others >= first || 4 * others >= lengths.iter().sum() {
        return false;
    }
    match ahead.next().map(str::parse) {
        Some(Ok(0)) => true,
        Some(Ok(count)) => ahead
            .next()
            .is_some_and(|line| is_between_scans(lengths, count, line.split_whitespace().count())),
        _ => false,
    }
}

/// Whether a lone number is a `count`, given the `lengths` of the lines before it and the next one.
fn is_between_scans(lengths: &[usize], count: usize, following: usize) -> bool {
    let Some((last, full)) = lengths.split_last() else { return false };
    let usual = *full.first().unwrap_or(last);
    let is_even = usual >= SHORTEST_LINE
        && *last <= usual
        && full.iter().all(|&length| length == usual)
        && (following == count || following == usual && !full.is_empty());
    is_even && (SHORTEST_SCAN..=MOST_REGIONS).contains(&count) && count % 2 == 1
}
