//! Wordle by trying everything, with nothing from the crate.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

/// A letter is yellow while the secret has more unmatched copies of it than came before.
pub(crate) fn colours(guess: &str, secret: &str) -> String {
    let pairs: Vec<(char, char)> = guess.chars().zip(secret.chars()).collect();
    let colour = |(place, &(letter, hidden)): (usize, &(char, char))| {
        let spare = pairs.iter().filter(|(a, b)| a != b && *b == letter).count();
        let claimed = pairs[..place].iter().filter(|(a, b)| a != b && *a == letter).count();
        match (letter == hidden, claimed < spare) {
            (true, _) => 'G',
            (false, true) => 'Y',
            (false, false) => 'B',
        }
    };
    pairs.iter().enumerate().map(colour).collect()
}

/// Up to `count` different words of three letters, in order.
pub(crate) fn words(rng: &mut Rng, count: usize) -> Vec<String> {
    let words: BTreeSet<String> =
        (0..count).map(|_| (0..3).map(|_| rng.char('a'..='e')).collect()).collect();
    words.into_iter().collect()
}

/// The least weighted total for `secrets` if `guess` is made now, or `None` if it tells nothing.
pub(crate) fn total_after(guess: &str, secrets: &[(&str, u64)], guesses: &[String]) -> Option<u64> {
    let mut parts: BTreeMap<String, Vec<(&str, u64)>> = BTreeMap::new();
    for &secret in secrets.iter().filter(|secret| secret.0 != guess) {
        parts.entry(colours(guess, secret.0)).or_default().push(secret);
    }
    let useful = parts.values().all(|part| part.len() < secrets.len());
    useful.then(|| {
        secrets.iter().map(|secret| secret.1).sum::<u64>()
            + parts.values().map(|part| least(part, guesses)).sum::<u64>()
    })
}

pub(crate) fn least(secrets: &[(&str, u64)], guesses: &[String]) -> u64 {
    guesses.iter().filter_map(|guess| total_after(guess, secrets, guesses)).min().unwrap()
}
