//! Lower bounds by counting, and the estimate that orders guesses.
//!
//! The total for a set is the sum, over d = 0, 1, 2..., of the secrets that d guesses do not find.
//! If no guess has more than so many replies, d guesses find only so many secrets. A guess cannot
//! have more replies on a subset than on the set, so what is measured at one position bounds all
//! that follow it.

/// A total: the guesses that each secret takes, times its weight, summed.
pub type Cost = u64;

/// The cost of the impossible. It fits in the 47 bits that the cache has for a cost.
pub const NEVER: Cost = 1 << 46;
/// The most that all secrets together may weigh, so that any true cost is under half of [`NEVER`].
pub const MAX_WEIGHT: Cost = 1 << 38;

/// The guesses that may still be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Left(pub u8);

impl Left {
    pub(crate) const UNLIMITED: Self = Self(u8::MAX);

    pub(crate) fn new(limit: Option<u32>) -> Self {
        limit.and_then(|limit| u8::try_from(limit).ok()).map_or(Self::UNLIMITED, Self)
    }

    pub(crate) fn after_guess(self) -> Self {
        if self == Self::UNLIMITED { self } else { Self(self.0.saturating_sub(1)) }
    }

    /// No guess of an optimal strategy is wasted, so as many guesses as secrets are no limit at all.
    pub(crate) fn for_size(self, size: u32) -> Self {
        if u32::from(self.0) >= size { Self::UNLIMITED } else { self }
    }
}

/// The most replies that any guess has on a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Branching {
    /// Among guesses that may be the secret, the winning reply included.
    pub winning: u32,
    /// Among the others.
    pub other: u32,
}

impl Branching {
    pub(crate) fn at_most(replies: u32) -> Self {
        Self { winning: replies, other: replies }
    }

    pub(crate) fn most(self) -> u32 {
        self.winning.max(self.other)
    }

    pub(crate) fn admit(&mut self, replies: u32, may_win: bool) {
        let most = if may_win { &mut self.winning } else { &mut self.other };
        *most = replies.max(*most);
    }

    /// This branching, which may be an overestimate, within that of a superset. A guess that may win on
    /// the superset but not here has lost its winning reply.
    pub(crate) fn within(self, superset: Self) -> Self {
        let other = superset.other.max(superset.winning.saturating_sub(1));
        Self { winning: self.winning.min(superset.winning), other: self.other.min(other) }
    }

    /// How many secrets can be found with one guess more than it takes to find `found`.
    pub(crate) fn grow(self, found: u32) -> u32 {
        let winning = self.winning.saturating_sub(1).saturating_mul(found).saturating_add(1);
        winning.max(self.other.saturating_mul(found)).max(found.saturating_add(1))
    }

    /// The sizes beyond which each further secret adds a third guess, and a fourth, to the floor.
    ///
    /// A guess that cannot win forgoes the one-guess game, so it needs one more reply to do as well.
    pub(crate) fn knees(self) -> [u32; 2] {
        [self.winning.max(self.other.saturating_sub(1)).max(2), self.grow(self.grow(1))]
    }

    /// A lower bound on the total for `size` secrets, at least one; [`NEVER`] if `left` is too few.
    #[inline]
    pub(crate) fn floor(self, size: u32, left: Left) -> Cost {
        let [second, mut found] = self.knees();
        let mut floor = Cost::from(2 * size - 1 + size.saturating_sub(second));
        let mut needed = if size == 1 { 1 } else { 2 + u32::from(size > self.grow(1)) };
        while found < size {
            floor += Cost::from(size - found);
            found = self.grow(found);
            needed += 1;
        }
        if needed > u32::from(left.0) && left != Left::UNLIMITED { NEVER } else { floor }
    }
}

/// About what `size` secrets cost, in 128ths of a guess: 2n - 1 + n log2(n / 2) / 8.
///
/// The last term is fitted to optima of Wordle (1/10) and Mastermind (1/12 to 1/4). It only orders
/// guesses, and is in integers so that every machine agrees on the order.
#[inline]
pub(crate) fn estimate(size: u32) -> u64 {
    let size = u64::from(size);
    if size < 2 {
        return 128 * size;
    }
    128 * (2 * size - 1) + size * (log2(size) - 256) / 16
}

/// About 256 times the logarithm of `number`, which is from 1 to [`MAX_WEIGHT`].
#[inline]
pub(crate) fn log2(number: u64) -> u64 {
    let whole = u64::from(number.ilog2());
    let fraction = (number << 8 >> whole) - 256;
    // log2(1 + x) is x + 0.35 x (1 - x) to within 0.008.
    (whole << 8) + fraction + ((fraction * (256 - fraction) * 89) >> 16)
}
