//! Prints `src/word_list/commonness.txt`, from SCOWL's lists (Debian's package `scowl`).
//!
//! ```sh
//! cargo run -p certes-guess --example commonness -- /usr/share/dict/scowl
//! ```
//!
//! There is a line for each length from 2, with a character for each word of the built-in list in
//! order: the smallest of SCOWL's sizes that has it, counted from `0`, or from `a` for a plural or a
//! verb in -s, or from `A` for a verb in -ed.

use std::collections::HashMap;
use std::error::Error;

use certes_guess::WordList;

const SIZES: [u8; 8] = [10, 20, 35, 40, 50, 55, 60, 70];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("name the folder of SCOWL's lists")?;
    let mut tiers: HashMap<String, u8> = HashMap::new();
    for (tier, size) in (0..).zip(SIZES) {
        for spelling in ["english", "american"] {
            let bytes = std::fs::read(format!("{folder}/{spelling}-words.{size}"))?;
            for word in String::from_utf8_lossy(&bytes).lines() {
                tiers.entry(word.to_owned()).or_insert(tier);
            }
        }
    }
    let tier = |word: &str| tiers.get(word).copied().unwrap_or(SIZES.len() as u8);
    // A form is inflected if its stem is about as common: `chaos` is not the plural of `chao`.
    let is_inflected = |word: &str, endings: &[(&str, &str)]| {
        let stems = endings
            .iter()
            .filter_map(|(ending, was)| Some(format!("{}{was}", word.strip_suffix(ending)?)));
        stems.filter(|stem| stem.len() > 2).any(|stem| tier(&stem) <= tier(word) + 2)
    };
    for length in 2..=20 {
        let sign = |word: &String| {
            let first = if !word.ends_with("ss")
                && is_inflected(word, &[("s", ""), ("es", ""), ("ies", "y")])
            {
                b'a'
            } else if !word.ends_with("eed")
                && is_inflected(word, &[("ed", ""), ("ed", "e"), ("ied", "y")])
            {
                b'A'
            } else {
                b'0'
            };
            char::from(first + tier(word))
        };
        println!("{}", WordList::english(length)?.words().iter().map(sign).collect::<String>());
    }
    Ok(())
}
