//! What two clues prove together.
//!
//! If one clue needs more mines than another by as many as it has cells of its own, those cells are
//! all mines, and the other's own cells are all safe. Every deduction from two clues is of this
//! kind. The cells around both lie in a square of seven, which is a bit mask.

use super::position::{Position, State, bits};

/// For each set of neighbours, the same cells in a square of seven whose top left holds the first.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut set = 0;
    while set < 256 {
        table[set as usize] = set & 7 | (set & 8) << 4 | (set & 16) << 5 | (set >> 5) << 14;
        set += 1;
    }
    table
};

/// Settles what pairs of clues prove in one pass, and says whether there was anything.
pub(super) fn settle_pairs(position: &mut Position) -> bool {
    let (unknown, stride) = (position.unknown_count(), position.stride());
    let clues: Vec<usize> = position.clues().collect();
    for (index, &a) in clues.iter().enumerate() {
        // The later clues within two rows and two columns.
        let near = clues[index + 1..].iter().take_while(|&&b| b <= a + 2 * stride + 2);
        let column = a % stride;
        for &b in near {
            let down =
                usize::from(b + column >= a + stride) + usize::from(b + column >= a + 2 * stride);
            let across = (b + 2).wrapping_sub(a + down * stride);
            if across > 4 {
                continue;
            }
            let ours = SPREAD[usize::from(position.unknown_set(a))] << 2;
            let theirs = SPREAD[usize::from(position.unknown_set(b))] << (7 * down + across);
            if ours & theirs == 0 || ours == theirs {
                continue;
            }
            let own = [ours & !theirs, theirs & !ours];
            let needs = [position.need(a), position.need(b)];
            let is_full =
                |side: usize| needs[side] == needs[1 - side] + own[side].count_ones() as usize;
            let Some(full) = (0..2).find(|&side| is_full(side)) else { continue };
            for (side, cells) in own.into_iter().enumerate() {
                for bit in bits(cells) {
                    let spot = a + bit / 7 * stride + bit % 7 - stride - 3;
                    debug_assert_eq!(position.state(spot), State::Unknown);
                    position.settle(spot, side == full);
                }
            }
        }
    }
    position.unknown_count() < unknown
}
