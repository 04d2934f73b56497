//! The counting bound.
//!
//! A total is the sum, over d = 0, 1, 2..., of the secrets that d guesses leave unfound. If no guess
//! has more than so many replies, d guesses find only so many secrets. No guess has more replies on
//! a subset, and none becomes legal later, so what is measured on a set bounds all its subsets.

/// The total of what cannot be done: more than any number that a certificate can state.
pub(crate) const IMPOSSIBLE: u64 = 1 << 40;
/// The guesses left when there is no limit.
pub(crate) const UNLIMITED: u32 = u32::MAX;

/// The most replies that any legal guess has on a set.
#[derive(Clone, Copy)]
pub(crate) struct Branching {
    /// Among the set's own members, the winning reply included.
    pub member: u64,
    /// Among other guesses.
    pub other: u64,
}

impl Branching {
    /// How many secrets can be found with one guess more than it takes to find `found`.
    fn grow(self, found: u64) -> u64 {
        (self.member.saturating_sub(1) * found + 1).max(self.other * found).max(found + 1)
    }

    /// The sizes beyond which each further secret adds a second guess, a third, and a fourth.
    ///
    /// An opening that is no member forgoes the one-guess game, which cancels one of its replies.
    pub(crate) fn knees(self) -> [u64; 3] {
        [1, self.member.max(self.other.saturating_sub(1)).max(2), self.grow(self.grow(1))]
    }

    /// A lower bound on the total for `size` secrets, at least one, within `left` guesses.
    pub(crate) fn floor(self, size: u64, left: u32) -> u64 {
        let (mut total, mut found, mut guesses) = (0, 0, 0);
        while found < size {
            total += size - if guesses == 2 { self.knees()[1] } else { found };
            (found, guesses) = (if found == 0 { 1 } else { self.grow(found) }, guesses + 1);
        }
        // Two guesses may find every secret, and yet the total be past the second knee.
        total += if guesses == 2 { size.saturating_sub(self.knees()[1]) } else { 0 };
        if guesses > left { IMPOSSIBLE } else { total }
    }
}
