//! Lower bounds that need no search.
//!
//! A tree is a prefix code for the hypotheses, and no path repeats a test, so a path of `d`
//! tests costs at least the `d` cheapest that are of any use. That cost is convex in `d`: by
//! Jensen's inequality it may be taken at the mean depth, which Huffman's code makes least.

use super::amount::Amount;

/// The least weighted depth of any tree with at most `arity` branches at a node.
///
/// `weights` is heaviest first and has at least two entries; `merged` is scratch space.
pub(super) fn huffman<A: Amount>(weights: &[A], arity: usize, merged: &mut Vec<A>) -> A {
    merged.clear();
    let (mut leaves, mut taken, mut total) = (weights.len(), 0, A::ZERO);
    // Only the deepest node may be short of branches.
    let mut width = if arity == 2 { 2 } else { 2 + (leaves - 2) % (arity - 1) };
    while leaves + merged.len() - taken > 1 {
        let mut sum = A::ZERO;
        for _ in 0..width {
            if leaves > 0 && merged.get(taken).is_none_or(|&node| weights[leaves - 1] <= node) {
                leaves -= 1;
                sum = sum + weights[leaves];
            } else {
                sum = sum + merged[taken];
                taken += 1;
            }
        }
        merged.push(sum);
        total = total + sum;
        width = arity;
    }
    total
}

/// The fewest tests on the longest path of a tree with `leaves` leaves, given the numbers of
/// outcomes of the tests in falling order.
pub(super) fn least_height(leaves: usize, arities: &[usize]) -> usize {
    let mut reach = 1;
    let short = arities.iter().take_while(|&&arity| {
        let short = reach < leaves;
        reach = reach.saturating_mul(arity);
        short
    });
    short.count()
}

/// Bounds on the expected and the worst cost of a set of total weight `weight`, given bounds on
/// its weighted depth and its height, and the costs of its useful tests in rising order.
pub(super) fn priced<A: Amount>(
    weight: A,
    mut depth: A,
    mut height: usize,
    costs: impl Iterator<Item = A>,
) -> (A, A) {
    let (mut expected, mut worst) = (A::ZERO, A::ZERO);
    for cost in costs {
        let paying = weight.min(depth);
        expected = expected + paying * cost;
        depth = depth - paying;
        if height > 0 {
            worst = worst + cost;
            height -= 1;
        }
        if height == 0 && depth == A::ZERO {
            break;
        }
    }
    (expected, worst)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huffman_matches_codes_worked_by_hand() {
        let mut scratch = Vec::new();
        assert_eq!(huffman::<u64>(&[8, 4, 2, 1, 1], 2, &mut scratch), 8 + 8 + 6 + 4 + 4);
        assert_eq!(huffman::<u64>(&[5, 3, 1, 1], 3, &mut scratch), 5 + 3 + 2 + 2);
        assert_eq!(huffman::<u64>(&[5, 3], 7, &mut scratch), 8);
    }

    #[test]
    fn height_uses_the_widest_tests_first() {
        assert_eq!(least_height(12, &[6, 2, 2, 2]), 2);
        assert_eq!(least_height(13, &[6, 2, 2, 2]), 3);
    }
}
