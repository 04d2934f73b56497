//! What a search has proved about each position, written down for a checker.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use crate::bounds::{Cost, Left};

/// A lower bound on the total of one position.
#[derive(Clone, Copy, Debug)]
pub struct Claim<'a> {
    /// The guesses that lead to it.
    pub made: &'a [u32],
    /// One of its secrets, from which their replies follow.
    pub secret: u32,
    /// The bound, or [`NEVER`](crate::NEVER).
    pub floor: Cost,
}

/// Claims, each of which follows by one guess from others, from counting, and from symmetry.
#[derive(Default)]
pub struct Evidence {
    /// The position's hash, its floor, and where its moves end.
    entries: Vec<(u64, Cost, usize)>,
    /// For each entry, a secret and then the guesses made.
    moves: Vec<u32>,
}

impl Evidence {
    pub(crate) fn push(&mut self, key: &[u8], left: Left, claim: Claim<'_>) {
        let mut hasher = FxHasher::default();
        hasher.write(key);
        hasher.write_u8(left.0);
        self.moves.push(claim.secret);
        self.moves.extend(claim.made);
        self.entries.push((hasher.finish(), claim.floor, self.moves.len()));
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The highest claim about each position, the latest first, so that neighbours share most moves.
    ///
    /// Positions are told apart by their hashes. A collision would lose a claim, and the check
    /// would fail; it cannot make a false one.
    pub fn claims(&self) -> impl Iterator<Item = Claim<'_>> {
        let mut highest: FxHashMap<u64, Cost> = FxHashMap::default();
        (0..self.entries.len()).rev().filter_map(move |at| {
            let (hash, floor, end) = self.entries[at];
            let start = at.checked_sub(1).map_or(0, |before| self.entries[before].2);
            let known = highest.entry(hash).or_default();
            (std::mem::replace(known, floor.max(*known)) < floor).then(|| Claim {
                made: &self.moves[start + 1..end],
                secret: self.moves[start],
                floor,
            })
        })
    }
}
