//! How likely an English word is to be a puzzle's answer.
//!
//! The data are the size tiers of SCOWL (see `SCOWL-NOTICE.txt`), as `examples/commonness.rs` writes
//! them. The weights come from two beliefs, and were not fitted to any list of answers: a setter
//! takes words that players know, and avoids mere inflections.

/// By tier: SCOWL's sizes 10, 20, 35, 40, 50, 55, 60 and 70, and then all other words. The first two
/// are known to everyone. Each step then halves the weight, and past a desk dictionary quarters it.
const BY_TIER: [u64; 9] = [256, 256, 128, 64, 32, 8, 8, 2, 1];
/// How many times less likely a form in -s is than its tier says, and a form in -ed.
const PLURAL: u64 = 32;
const PAST: u64 = 8;

/// A line for each length from 2, and in it a character for each built-in word.
const TIERS: &str = include_str!("commonness.txt");

/// The weight of each built-in word of `length` letters, in alphabetical order.
pub(super) fn weights(length: usize) -> impl Iterator<Item = u64> {
    let line = length.checked_sub(2).and_then(|line| TIERS.lines().nth(line));
    line.unwrap_or_default().bytes().map(|sign| {
        let (first, rarer) = match sign {
            b'a'.. => (b'a', PLURAL),
            b'A'.. => (b'A', PAST),
            _ => (b'0', 1),
        };
        BY_TIER[usize::from(sign - first)].div_ceil(rarer)
    })
}

#[cfg(test)]
mod tests {
    use crate::WordList;

    #[test]
    fn every_built_in_word_has_a_weight() {
        for length in 2..=20 {
            assert_eq!(
                super::weights(length).count(),
                WordList::english(length).unwrap().words().len()
            );
        }
    }
}
