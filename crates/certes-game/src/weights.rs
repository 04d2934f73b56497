//! Counting bounds and estimates when secrets differ in weight.
//!
//! The total for a set is the sum, over d = 0, 1, 2..., of the weight that d guesses do not find. At
//! best they find the heaviest secrets. So a part costs at least twice its weight less its heaviest
//! secret, which is exact for one or two.
//!
//! Invariant: weights never rise with a secret's number, so the first row of any set is its heaviest.

use crate::bounds::{Branching, Cost, Left, NEVER, log2};
use crate::pool::{Node, Table};

/// The weights of some secrets: all together, and the greatest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mass {
    pub sum: Cost,
    pub heaviest: Cost,
}

impl Mass {
    #[inline]
    pub(crate) fn add(&mut self, weight: Cost) {
        (self.sum, self.heaviest) = (self.sum + weight, self.heaviest.max(weight));
    }

    /// About what the secrets cost, in 128ths of a guess, plus a term for each that is the same in
    /// any part. With equal weights it orders guesses as [`estimate`](crate::bounds::estimate) does:
    /// the logarithm of the size has become the entropy.
    pub(crate) fn estimate(self) -> u64 {
        if self.sum == 0 {
            return 0;
        }
        let alone = if self.sum == self.heaviest { 16 * self.sum } else { 0 };
        128 * (2 * self.sum - self.heaviest) + self.sum * log2(self.sum) / 16 + alone
    }
}

/// About what a guess with these parts costs. `won` is its own weight, if it may be the secret.
pub(crate) fn estimate_of(parts: impl Iterator<Item = Mass>, won: Cost) -> u64 {
    parts.map(Mass::estimate).sum::<u64>() - 128 * won
}

/// The weight of each secret of `node`, the heaviest first.
#[inline]
pub(crate) fn of<'a>(node: Node<'a>, weights: &'a [Cost]) -> impl Iterator<Item = Cost> + 'a {
    node.rows.iter().map(move |&row| weights[node.pool.guess(row) as usize])
}

/// The weight of the guess in `column` if it may win, and otherwise 0.
pub(crate) fn won(node: Node<'_>, weights: &[Cost], column: u32) -> Cost {
    if node.may_win(column) { weights[node.pool.guess(column) as usize] } else { 0 }
}

/// The weight of all the secrets of `node`: their number, if they have no weights.
#[inline]
pub(crate) fn sum(node: Node<'_>, weights: Option<&[Cost]>) -> Cost {
    weights.map_or(node.size().into(), |weights| of(node, weights).sum())
}

/// The counting bound for secrets of these weights, the heaviest first.
pub(crate) fn floor(weights: impl Iterator<Item = Cost>, branching: Branching, left: Left) -> Cost {
    let (mut floor, mut turn, mut found) = (0, 1, 1);
    for (before, weight) in (0..).zip(weights) {
        if before == found {
            (turn, found) = (turn + 1, branching.grow(found));
        }
        floor += turn * weight;
    }
    if turn > left.0.into() && left != Left::UNLIMITED { NEVER } else { floor.min(NEVER / 2) }
}

/// A lower bound on the total when the guess in `column` is made, and whether it is that total.
pub(crate) fn after(node: Node<'_>, table: &Table, weights: &[Cost], column: u32) -> (Cost, bool) {
    let (label_of, mut seen, mut floor, mut largest) = (table.column(column), [0_u8; 256], 0, 0);
    for (&row, weight) in node.rows.iter().zip(of(node, weights)) {
        let seen = &mut seen[usize::from(label_of(row))];
        floor += weight * if row == column { 1 } else { 2 + Cost::from(*seen > 0) };
        *seen = seen.saturating_add(1);
        largest = largest.max(*seen);
    }
    (floor, largest <= 2 && Left(largest) < node.left)
}
