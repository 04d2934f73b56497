//! Counting for every guess at once, in loops that the compiler turns into vector instructions.
//!
//! Under a guess, a secret's *rank* is the number of earlier secrets of the set that give the same
//! reply. The guess has as many replies as there are ranks of 0, and its parts pass a knee of the
//! counting bound by as many secrets as have a rank of at least that knee.

use fearless_simd::{Level, dispatch};

use crate::game::{LANES, Secret, Table};

/// The largest set whose ranks and counts fit in a byte.
pub(crate) const MAX_SIEVED: usize = 255;

#[derive(Default)]
pub(crate) struct Sieve {
    /// By block of guesses, and then by secret.
    ranks: Vec<[u8; LANES]>,
    size: usize,
    counts: Vec<[u8; LANES]>,
}

impl Sieve {
    /// Ranks the secrets of `set`, which are at most [`MAX_SIEVED`], under every guess.
    pub(crate) fn rank(&mut self, table: &Table, set: &[Secret]) {
        self.size = set.len();
        self.ranks.clear();
        let mut rows = Vec::with_capacity(set.len());
        dispatch!(Level::new(), _simd => for block in table.blocks() {
            rows.clear();
            rows.extend(set.iter().map(|&secret| block[usize::from(secret)]));
            for (at, row) in rows.iter().enumerate() {
                self.ranks.push(count(&rows[..at], |earlier, lane| earlier[lane] == row[lane]));
            }
        });
    }

    /// For each guess, how many secrets have a rank of at least `knee`.
    pub(crate) fn beyond(&mut self, knee: u64) -> &[u8] {
        let knee = knee.min(MAX_SIEVED as u64) as u8;
        self.counts.clear();
        dispatch!(Level::new(), _simd => for ranks in self.ranks.chunks(self.size) {
            self.counts.push(count(ranks, |ranks, lane| ranks[lane] >= knee));
        });
        self.counts.as_flattened()
    }
}

/// For each lane, how many of `rows` pass `test`.
#[inline(always)]
fn count(rows: &[[u8; LANES]], test: impl Fn(&[u8; LANES], usize) -> bool) -> [u8; LANES] {
    let mut counts = [0_u8; LANES];
    for row in rows {
        for (lane, count) in counts.iter_mut().enumerate() {
            *count = count.wrapping_add(u8::from(test(row, lane)));
        }
    }
    counts
}
