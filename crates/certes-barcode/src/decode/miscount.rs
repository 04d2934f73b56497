//! Noticing that a scan has fewer or more widths than its count says.
//!
//! Widths may be laid out in any way, so only the layout can show this. A file that is merely untidy
//! must not be refused, so the evidence asked for is more than chance would give: a count alone on
//! its line, between two scans whose lines are filled alike.

use std::io::Read;
use std::num::NonZeroU32;

use certes_core::Result;
use certes_core::text::Lines;

/// The most regions in one scan: some 1,600 characters of Code 11.
pub(super) const MAX_REGIONS: usize = 10_000;
/// The fewest widths on a full line, and the fewest regions in a scan of any symbology.
const SHORTEST_LINE: usize = 5;
const SHORTEST_SCAN: usize = 17;
/// So many lines of the right length are evidence enough, however long the scan.
const MAX_COMPARED: usize = 8;

/// The place of the next scan's count, if it lies among the last third of a scan's `widths`.
///
/// `lengths` are the numbers of words on the scan's lines, the last of which may go on beyond it.
pub(super) fn next_count(
    lines: &mut Lines<impl Read>,
    widths: &[Option<NonZeroU32>],
    lengths: &[usize],
) -> Result<Option<usize>> {
    let Some(alone) = lengths.iter().rposition(|&length| length == 1) else {
        return Ok(None);
    };
    let (before, after) = (&lengths[..alone], &lengths[alone + 1..]);
    let place = before.iter().sum::<usize>();
    let count = widths.get(place).copied().flatten().map_or(0, |count| count.get() as usize);
    let following = |nth: usize| match after.get(nth) {
        Some(&length) => Ok(length),
        None => words_ahead(lines, nth - after.len()),
    };
    let is_late = place + count >= widths.len() && 3 * place >= 2 * widths.len();
    Ok((is_late && is_between_scans(before, count, following)?).then_some(place))
}

/// Whether the current line, past the `used` bytes that complete a scan, holds more of its widths:
/// too few to be a scan of their own, before lines that begin another scan or end the file.
pub(super) fn has_surplus(
    lines: &mut Lines<impl Read>,
    used: usize,
    lengths: &[usize],
) -> Result<bool> {
    let mut words = lines.current().text[used..].split_whitespace();
    let Some(Ok(first)) = words.next().map(str::parse::<usize>) else { return Ok(false) };
    let others = words.count();
    if others >= first || 4 * others >= lengths.iter().sum() {
        return Ok(false);
    }
    match lines.peek(0)?.map(str::parse) {
        Some(Ok(0)) => Ok(true),
        Some(Ok(count)) => is_between_scans(lengths, count, |nth| words_ahead(lines, nth + 1)),
        _ => Ok(false),
    }
}

fn words_ahead(lines: &mut Lines<impl Read>, nth: usize) -> Result<usize> {
    Ok(lines.peek(nth)?.map_or(0, |line| line.split_whitespace().count()))
}

/// Whether a lone number is a `count`, given the lengths of the lines `before` and `following` it.
fn is_between_scans(
    before: &[usize],
    count: usize,
    mut following: impl FnMut(usize) -> Result<usize>,
) -> Result<bool> {
    let Some((last, full)) = before.split_last() else { return Ok(false) };
    let usual = *full.first().unwrap_or(last);
    let is_even =
        usual >= SHORTEST_LINE && *last <= usual && full.iter().all(|&length| length == usual);
    if !is_even || !(SHORTEST_SCAN..=MAX_REGIONS).contains(&count) || count.is_multiple_of(2) {
        return Ok(false);
    }
    let filled = if full.is_empty() { count } else { usual };
    let height = count.div_ceil(filled);
    for nth in 0..height.min(MAX_COMPARED) {
        if following(nth)? != filled.min(count - nth * filled) {
            return Ok(false);
        }
    }
    Ok(height >= MAX_COMPARED || following(height)? <= 1)
}
