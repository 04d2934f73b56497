//! Weighing the parts of many guesses at once: the weighted twin of `kernels`.
//!
//! A secret is *repeated* under a guess if a heavier one gives the same reply. The guess costs at
//! least twice the weight of the set, plus the repeated weight, less its own if it may win. Weights
//! are rounded down to units of which the set has at most 65,535, so sums fit in 16 bits and stay
//! lower bounds. So does a sum that is abandoned half way.

use fearless_simd::{Level, dispatch};

use crate::pool::Table;
use crate::rules::LANES;

/// Comparing pairs grows with the square of the rows, and is overtaken here.
const MAX_PAIRED: usize = 64;

/// The repeated weight of each column of a block.
pub(crate) type Repeated = [u16; LANES];

/// The repeated weight of every column, for `rows` of these `units`. A block may be abandoned once
/// all its columns reach `hopeless`, or that and the heaviest row if one of them may win.
///
/// With `only_best`, `hopeless` falls as good columns are found.
pub(crate) fn weigh(
    table: &Table,
    rows: &[u32],
    units: &[u16],
    hopeless: u16,
    only_best: bool,
) -> Vec<Repeated> {
    let mut repeated = Vec::with_capacity(table.width);
    dispatch!(Level::new(), _simd => if rows.len() <= MAX_PAIRED {
        by_pairs(table, rows, units, hopeless, only_best, &mut repeated);
    } else {
        by_labels(table, rows, units, &mut repeated);
    });
    repeated
}

#[inline(always)]
fn least(sums: &Repeated) -> u16 {
    sums.iter().fold(u16::MAX, |least, &sum| least.min(sum))
}

#[inline(always)]
fn by_pairs(
    table: &Table,
    rows: &[u32],
    units: &[u16],
    mut hopeless: u16,
    only_best: bool,
    repeated: &mut Vec<Repeated>,
) {
    let (mut seen, mut winners) = ([[0; LANES]; MAX_PAIRED], 0);
    for block in 0..table.width {
        let first = winners;
        winners += rows[first..].iter().take_while(|&&row| row as usize / LANES == block).count();
        let credit = if winners > first { units[first].saturating_add(1) } else { 0 };
        let mut sums = [0_u16; LANES];
        for (index, (&row, &weight)) in rows.iter().zip(units).enumerate() {
            let (labels, mut is_repeated) = (*table.block(row, block), [0_i8; LANES]);
            for earlier in &seen[..index] {
                for lane in 0..LANES {
                    is_repeated[lane] |= -i8::from(earlier[lane] == labels[lane]);
                }
            }
            seen[index] = labels;
            for lane in 0..LANES {
                sums[lane] = sums[lane].wrapping_add(i16::from(is_repeated[lane]) as u16 & weight);
            }
            if index % 4 == 3 && least(&sums) >= hopeless.saturating_add(credit) {
                break;
            }
        }
        if only_best {
            hopeless = hopeless.min(least(&sums));
        }
        repeated.push(sums);
    }
}

/// Rows are written lightest first, so each label is left with its heaviest.
#[inline(always)]
fn by_labels(table: &Table, rows: &[u32], units: &[u16], repeated: &mut Vec<Repeated>) {
    let (all, mut heaviest) = (units.iter().sum::<u16>(), [[0_u16; 256]; LANES]);
    for block in 0..table.width {
        for (&row, &weight) in rows.iter().zip(units).rev() {
            for (heaviest, &label) in heaviest.iter_mut().zip(table.block(row, block)) {
                heaviest[usize::from(label)] = weight;
            }
        }
        let mut sums = [0; LANES];
        for (sum, heaviest) in sums.iter_mut().zip(&mut heaviest) {
            *sum = heaviest.iter().fold(all, |rest, &weight| rest.wrapping_sub(weight));
            *heaviest = [0; 256];
        }
        repeated.push(sums);
    }
}

/// The least of all.
pub(crate) fn least_of(repeated: &[Repeated]) -> (u32, u16) {
    dispatch!(Level::new(), _simd => {
        let (mut best, mut sum) = (0, u16::MAX);
        for (block, sums) in repeated.iter().enumerate() {
            if least(sums) < sum {
                (best, sum) = (block, least(sums));
            }
        }
        let lane = repeated[best].iter().position(|&other| other == sum).unwrap_or(0);
        ((best * LANES + lane) as u32, sum)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Block;

    #[test]
    fn repeated_weights_agree_with_a_plain_sum() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (height, labels) = (rng.usize(1..150), rng.usize(1..=243));
            let blocks =
                (0..2 * height).map(|_| Block(std::array::from_fn(|_| rng.usize(..labels) as u8)));
            let table = Table::of_blocks(blocks.collect(), 2, labels);
            let rows: Vec<u32> = (0..height as u32).collect();
            let mut units: Vec<u16> = rows.iter().map(|_| rng.u16(..400)).collect();
            units.sort_by(|a, b| b.cmp(a));
            let hopeless = rng.u16(..1000);
            let [whole, hasty] =
                [u16::MAX, hopeless].map(|hopeless| weigh(&table, &rows, &units, hopeless, false));
            for column in 0..2 * LANES {
                let label = |row: usize| table.label(row as u32, column as u32);
                let is_repeated =
                    |&row: &usize| (0..row).any(|earlier| label(earlier) == label(row));
                let expected: u16 = (0..height).filter(is_repeated).map(|row| units[row]).sum();
                assert_eq!(whole.as_flattened()[column], expected);
                assert!(
                    (expected.min(hopeless)..=expected).contains(&hasty.as_flattened()[column])
                );
            }
        }
    }
}
