//! Counting the parts of many guesses at once.
//!
//! Each function reads some rows of a table and answers for every column, a block at a time, in
//! vector instructions chosen at run time. Which is fastest depends on the number of labels:
//!
//! - With few labels, a byte shuffle turns a label into a bit (to count the labels that occur) or
//!   into a 1 in one of two nibbles (to count how often each does).
//! - With many labels and few rows, rows are compared in pairs.
//! - With many of both, each column ticks off its labels in a small array; or, in a table that has
//!   been ranked, the shuffles look for the rarest labels first, until too many have been missed.
//!
//! [`tally`] is the scalar twin of them all.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32, u8x64};

use crate::pool::Table;
use crate::rules::{Block, LANES};

/// Labels counted in one pass: their seven tables and seven sums fill the sixteen vector registers.
pub(crate) const GROUP: usize = 14;
/// Up to here, passes over groups of labels beat the methods for many labels.
pub(crate) const FEW_LABELS: usize = 4 * GROUP;
/// The most rows whose counts fit in a byte.
pub(crate) const MAX_COUNTED: usize = 255;
/// Comparing pairs grows with the square of the rows, and is overtaken here.
const MAX_PAIRED: usize = 64;
/// With more labels than this, one below the last group would wrap round into it.
pub(crate) const MAX_RANKED: usize = 256 / GROUP * GROUP;
/// The blocks of a row that are fetched together.
const STRIP: usize = 8;

/// A byte for each column of a block.
pub(crate) type Lanes = [u8; LANES];

/// The scalar twin: adds to `sizes[label]` the rows that have each label in `column`.
pub(crate) fn tally(table: &Table, rows: &[u32], column: u32, sizes: &mut [u32]) {
    for &row in rows {
        sizes[usize::from(table.label(row, column))] += 1;
    }
}

/// Sets `parts` to the number of different labels in each column. Where at least `hopeless` rows
/// repeat a label, the number may be too high, though never above `rows.len() - hopeless`.
///
/// With `only_best`, `hopeless` falls as good columns are found, so that just the best is exact.
pub(crate) fn count_parts(
    table: &Table,
    rows: &[u32],
    hopeless: u32,
    only_best: bool,
    parts: &mut Vec<Lanes>,
) {
    parts.clear();
    parts.reserve(table.width);
    let level = Level::new();
    if table.labels <= GROUP {
        dispatch!(level, simd => parts_by_bits::<_, false>(simd, table, rows, parts));
    } else if table.labels <= FEW_LABELS && rows.len() > table.labels / 3 {
        dispatch!(level, simd => parts_by_bits::<_, true>(simd, table, rows, parts));
    } else if rows.len() <= MAX_PAIRED {
        let hopeless = hopeless.min(u32::from(u8::MAX)) as u8;
        dispatch!(level, simd => parts_by_pairs(simd, table, rows, hopeless, only_best, parts));
    } else if !table.ranks.is_empty() {
        let enough = rows.len().saturating_sub(hopeless as usize).min(u8::MAX.into()) as u8;
        dispatch!(level, simd => parts_by_ranks(simd, table, rows, enough, only_best, parts));
    } else {
        dispatch!(level, simd => parts_by_ticks(simd, table, rows, parts));
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &[u8; LANES]) -> u8x64<S> {
    u8x64::load_array_ref(simd, lanes)
}

/// A shuffle table that maps the labels from `first` on to `values`, and all others to 0.
const fn shuffle_table(first: usize, values: &[u8]) -> [u8; 16] {
    let mut table = [0; 16];
    let mut at = 0;
    while at < values.len() {
        table[first + at] = values[at];
        at += 1;
    }
    table
}

/// `GROUPED` says that there is more than one group of labels, so each pass must hide the others.
#[inline(always)]
fn parts_by_bits<S: Simd, const GROUPED: bool>(
    simd: S,
    table: &Table,
    rows: &[u32],
    parts: &mut Vec<Lanes>,
) {
    for block in 0..table.width {
        let mut count = u8x64::splat(simd, 0);
        for first in (0..if GROUPED { table.labels } else { 1 }).step_by(GROUP) {
            let rows = rows.iter().map(|&row| table.block(row, block));
            count += labels_in_group::<_, GROUPED>(simd, rows, first);
        }
        parts.push(count.to_array());
    }
}

/// For each column, how many labels of the group that begins at `first` occur in `rows`.
#[inline(always)]
fn labels_in_group<'a, S: Simd, const GROUPED: bool>(
    simd: S,
    rows: impl Iterator<Item = &'a Lanes>,
    first: usize,
) -> u8x64<S> {
    const BITS: [u8; GROUP / 2] = [1, 2, 4, 8, 16, 32, 64];
    let low_bits = u8x64::block_splat(u8x16::load_array(simd, const { shuffle_table(0, &BITS) }));
    let high_bits = u8x64::block_splat(u8x16::load_array(simd, const { shuffle_table(7, &BITS) }));
    let (mut low, mut high) = (u8x64::splat(simd, 0), u8x64::splat(simd, 0));
    for row in rows {
        let mut labels = load(simd, row);
        if GROUPED {
            labels = (labels - first as u8).min(15);
        }
        low |= low_bits.swizzle_dyn_within_blocks(labels);
        high |= high_bits.swizzle_dyn_within_blocks(labels);
    }
    low.count_ones() + high.count_ones()
}

/// Takes a block's commonest labels for granted, once that leaves no column over `enough` parts.
#[inline(always)]
fn parts_by_ranks<S: Simd>(
    simd: S,
    table: &Table,
    rows: &[u32],
    mut enough: u8,
    only_best: bool,
    parts: &mut Vec<Lanes>,
) {
    let (mut strip, mut held) = (vec![Block::ZERO; STRIP * rows.len()], 0..0);
    for (block, &ranks) in table.ranks.iter().enumerate() {
        let (mut count, mut granted) = (u8x64::splat(simd, 0), ranks);
        while granted > 0 && count.reduce_max() + granted > enough {
            if !held.contains(&block) {
                // Copying waits for many rows from memory at once, where counting waits for each.
                held = block..table.width.min(block + STRIP);
                for (at, &row) in rows.iter().enumerate() {
                    let own = &table.blocks[row as usize * table.width..][held.clone()];
                    (0..).zip(own).for_each(|(step, &own)| strip[step * rows.len() + at] = own);
                }
            }
            let own = &strip[(block - held.start) * rows.len()..][..rows.len()];
            granted = (granted - 1) / GROUP as u8 * GROUP as u8;
            count += labels_in_group::<_, true>(simd, own.iter().map(|row| &row.0), granted.into());
        }
        if only_best && granted == 0 {
            enough = enough.max(count.reduce_max() - 1);
        }
        parts.push((count + granted).to_array());
    }
}

#[inline(always)]
fn parts_by_pairs<S: Simd>(
    simd: S,
    table: &Table,
    rows: &[u32],
    mut hopeless: u8,
    only_best: bool,
    parts: &mut Vec<Lanes>,
) {
    let zero = u8x64::splat(simd, 0);
    let mut seen = [zero; MAX_PAIRED];
    for block in 0..table.width {
        let mut repeats = zero;
        let mut hopeful = true;
        for (index, &row) in rows.iter().enumerate() {
            let labels = load(simd, table.block(row, block));
            let mut repeated = zero.simd_ne(zero);
            for &earlier in &seen[..index] {
                repeated |= labels.simd_eq(earlier);
            }
            seen[index] = labels;
            repeats -= repeated.to_vector().cast_unsigned();
            if index % 2 == 1 && repeats.simd_ge(hopeless).all_true() {
                hopeful = false;
                break;
            }
        }
        if only_best && hopeful {
            // One more than the best, since a possible secret with one more repeat does as well.
            hopeless = hopeless.min(repeats.reduce_min() + 1);
        }
        parts.push((u8x64::splat(simd, rows.len() as u8) - repeats).to_array());
    }
}

#[inline(always)]
fn parts_by_ticks<S: Simd>(simd: S, table: &Table, rows: &[u32], parts: &mut Vec<Lanes>) {
    let mut ticks = [[0_u8; 256]; LANES];
    for block in 0..table.width {
        for &row in rows {
            for (ticks, &label) in ticks.iter_mut().zip(table.block(row, block)) {
                ticks[usize::from(label)] = 1;
            }
        }
        let mut counts = [0; LANES];
        for (count, ticks) in counts.iter_mut().zip(&mut ticks) {
            let mut sum = u8x64::splat(simd, 0);
            for chunk in ticks.as_chunks().0 {
                sum += load(simd, chunk);
            }
            *count = sum.reduce_sum();
            *ticks = [0; 256];
        }
        parts.push(counts);
    }
}

/// Sets `sizes` to how many of `rows` have each label, in the given blocks: `table.labels` entries
/// for each block. There must be at most [`FEW_LABELS`] labels and [`MAX_COUNTED`] rows.
pub(crate) fn count_sizes(
    table: &Table,
    rows: &[u32],
    blocks: std::ops::Range<usize>,
    sizes: &mut Vec<Block>,
) {
    sizes.resize(blocks.len() * table.labels, Block::ZERO);
    let level = Level::new();
    for first in (0..table.labels).step_by(GROUP) {
        let pass = Pass { table, rows, blocks: blocks.clone(), first };
        // Four pairs leave registers for a whole block at a time; seven, for half of one.
        dispatch!(level, simd => match (table.labels > GROUP, table.labels - first > 8) {
            (false, false) => pass.run::<_, u8x64<_>, 4, false>(simd, sizes),
            (false, true) => pass.run::<_, u8x32<_>, 7, false>(simd, sizes),
            (true, false) => pass.run::<_, u8x64<_>, 4, true>(simd, sizes),
            (true, true) => pass.run::<_, u8x32<_>, 7, true>(simd, sizes),
        });
    }
}

/// For each pair of labels, a shuffle table that puts a 1 in the low or the high nibble.
const NIBBLE_TABLES: [[u8; 16]; GROUP / 2] = {
    let (mut tables, mut pair) = ([[0; 16]; GROUP / 2], 0);
    while pair < tables.len() {
        tables[pair] = shuffle_table(2 * pair, &[1, 16]);
        pair += 1;
    }
    tables
};

/// One pass of [`count_sizes`], over the group of labels that begins at `first`.
struct Pass<'a> {
    table: &'a Table,
    rows: &'a [u32],
    blocks: std::ops::Range<usize>,
    first: usize,
}

impl Pass<'_> {
    /// Counts `PAIRS` pairs of labels, each pair in the two nibbles of a byte.
    #[inline(always)]
    fn run<S, V, const PAIRS: usize, const GROUPED: bool>(&self, simd: S, sizes: &mut [Block])
    where
        S: Simd,
        V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>,
    {
        let &Self { table, rows, first, .. } = self;
        let zero = V::splat(simd, 0);
        let mut ones = [zero; PAIRS];
        for (ones, table) in ones.iter_mut().zip(NIBBLE_TABLES) {
            *ones = V::block_splat(u8x16::load_array(simd, table));
        }
        for (block, sizes) in self.blocks.clone().zip(sizes.chunks_exact_mut(table.labels)) {
            let blocks = &table.blocks[block..];
            for lane in (0..LANES).step_by(V::LEN) {
                // The sum of whole bytes is, modulo 256, the low count plus 16 times the high one.
                let (mut whole, mut high) = ([zero; PAIRS], [zero; PAIRS]);
                for rows in rows.chunks(15) {
                    let mut nibbles = [zero; PAIRS];
                    for &row in rows {
                        let mut labels = V::from_slice(
                            simd,
                            &blocks[row as usize * table.width].0[lane..][..V::LEN],
                        );
                        if GROUPED {
                            labels = (labels - first as u8).min(V::splat(simd, 15));
                        }
                        for pair in 0..PAIRS {
                            nibbles[pair] += ones[pair].swizzle_dyn_within_blocks(labels);
                        }
                    }
                    for pair in 0..PAIRS {
                        whole[pair] += nibbles[pair];
                        high[pair] += nibbles[pair] >> 4;
                    }
                }
                for pair in 0..PAIRS {
                    for (odd, count) in [(0, whole[pair] - (high[pair] << 4)), (1, high[pair])] {
                        if let Some(sizes) = sizes.get_mut(first + 2 * pair + odd) {
                            count.store_slice(&mut sizes.0[lane..][..V::LEN]);
                        }
                    }
                }
            }
        }
    }
}

/// Sets `parts` to the number of labels that occur, from the output of [`count_sizes`].
pub(crate) fn parts_from_sizes(sizes: &[Block], labels: usize, parts: &mut Vec<Lanes>) {
    parts.clear();
    parts.reserve(sizes.len() / labels);
    dispatch!(Level::new(), simd => for sizes in sizes.chunks_exact(labels) {
        let mut count = u8x64::splat(simd, 0);
        for size in sizes {
            count += load(simd, &size.0).min(1);
        }
        parts.push(count.to_array());
    });
}

/// The largest byte.
pub(crate) fn largest(blocks: &[Lanes]) -> u8 {
    dispatch!(Level::new(), simd => {
        let mut most = u8x64::splat(simd, 0);
        for block in blocks {
            most = most.max(load(simd, block));
        }
        most.reduce_max()
    })
}

/// Turns each column's number of parts into a penalty, which stops at 255: how far it falls short
/// of `most`, plus the secrets beyond each knee in each of its `sizes`, if there are any. Returns
/// the least penalty.
pub(crate) fn penalise(parts: &mut [Lanes], most: u8, sizes: &[Block], knees: &[u8]) -> u8 {
    let labels = sizes.len() / parts.len();
    dispatch!(Level::new(), simd => {
        let mut least = u8x64::splat(simd, u8::MAX);
        for (block, parts) in parts.iter_mut().enumerate() {
            let mut penalty = u8x64::splat(simd, most).saturating_sub(load(simd, parts));
            for &knee in knees {
                for size in &sizes[block * labels..][..labels] {
                    penalty = penalty.saturating_add(load(simd, &size.0).saturating_sub(knee));
                }
            }
            least = least.min(penalty);
            penalty.store_array(parts);
        }
        least.reduce_min()
    })
}

/// Calls `visit` with each column whose byte is at most `most`, and that byte.
#[inline]
pub(crate) fn for_each_up_to(blocks: &[Lanes], most: u8, mut visit: impl FnMut(u32, u8)) {
    dispatch!(Level::new(), simd => for (index, block) in blocks.iter().enumerate() {
        let mut lanes = load(simd, block).simd_le(most).to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            visit((index * LANES + lane) as u32, block[lane % LANES]);
            lanes &= lanes - 1;
        }
    });
}

/// Clears the bit in `alive` of each column, from block `first` on, in which every one of `pairs`
/// of rows has a single label.
pub(crate) fn strike_out(table: &Table, pairs: &[[u32; 2]], first: usize, alive: &mut [u64]) {
    dispatch!(Level::new(), simd => 'blocks: for (block, alive) in alive.iter_mut().enumerate().skip(first) {
        let mut equal = *alive;
        for pairs in pairs.chunks(6) {
            if equal == 0 {
                continue 'blocks;
            }
            let mut differences = u8x64::splat(simd, 0);
            for &[a, b] in pairs {
                differences |= load(simd, table.block(a, block)) ^ load(simd, table.block(b, block));
            }
            equal &= differences.simd_eq(0).to_bitmask();
        }
        *alive &= !equal;
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_table(rng: &mut fastrand::Rng, rows: usize) -> Table {
        let labels = [rng.usize(1..=GROUP), rng.usize(1..=FEW_LABELS), 243][rng.usize(..3)];
        let (width, used) = (rng.usize(1..4), rng.usize(1..=labels));
        let mut block = || Block(std::array::from_fn(|_| (labels - 1 - rng.usize(..used)) as u8));
        Table::of_blocks((0..rows * width).map(|_| block()).collect(), width, labels)
    }

    #[test]
    fn vector_counts_agree_with_the_scalar_twin() {
        let mut rng = fastrand::Rng::with_seed(1);
        let ([mut parts, mut hasty, mut best], mut sizes) = ([const { Vec::new() }; 3], Vec::new());
        for _ in 0..certes_testkit::rounds(30_000) / 100 {
            let height = [12, 70, MAX_COUNTED][rng.usize(..3)];
            let mut table = random_table(&mut rng, height);
            if rng.bool() {
                table.rank();
            }
            let rows: Vec<u32> =
                (0..height as u32).filter(|&row| row == 0 || rng.u8(..) > 30).collect();
            let hopeless = if rng.bool() { rng.u32(..8) } else { rng.u32(..height as u32) };
            count_parts(&table, &rows, u32::MAX, false, &mut parts);
            count_parts(&table, &rows, hopeless, false, &mut hasty);
            count_parts(&table, &rows, u32::MAX, true, &mut best);
            assert_eq!(largest(&best), largest(&parts));
            if table.labels <= FEW_LABELS {
                count_sizes(&table, &rows, 0..table.width, &mut sizes);
                let mut derived = Vec::new();
                parts_from_sizes(&sizes, table.labels, &mut derived);
                assert_eq!(derived, parts);
            }
            for column in 0..table.width * LANES {
                let (block, lane) = (column / LANES, column % LANES);
                let mut expected = vec![0; table.labels];
                tally(&table, &rows, column as u32, &mut expected);
                let count = expected.iter().filter(|&&size| size > 0).count();
                assert_eq!(usize::from(parts[block][lane]), count);
                let most = count.max(rows.len().saturating_sub(hopeless as usize));
                assert!((count..=most).contains(&usize::from(hasty[block][lane])));
                if table.labels <= FEW_LABELS {
                    let found =
                        sizes[block * table.labels..].iter().map(|size| u32::from(size.0[lane]));
                    assert!(found.take(table.labels).eq(expected));
                }
            }
        }
    }
}
