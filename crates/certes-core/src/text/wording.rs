//! Small pieces of English that every subject's sentences need.

use std::fmt::Display;

/// A count with its noun: "1 mine", "3 guesses", "2 hypotheses", "4 replies".
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    if count == "1" {
        format!("1 {noun}")
    } else if let Some(stem) = noun.strip_suffix("sis") {
        format!("{count} {stem}ses")
    } else if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) {
        format!("{count} {noun}es")
    } else if let Some(stem) = noun.strip_suffix('y').filter(|s| !s.ends_with(['a', 'e', 'o'])) {
        format!("{count} {stem}ies")
    } else {
        format!("{count} {noun}s")
    }
}

/// Items in a sentence, with `last` ("and", "or") before the final one: "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., end] => format!("{} {last} {end}", first.join(", ")),
    }
}

/// The words of `text` in lines of at most `width` characters. A longer word has a line to itself.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// `items` for a [`list`]: all of them, or the first few and then "12 other cells".
pub fn shortened_list(
    items: impl ExactSizeIterator<Item = impl Display>,
    noun: &str,
) -> Vec<String> {
    const MAX_NAMED: usize = 8;
    let all = items.len();
    let named = if all <= MAX_NAMED { all } else { MAX_NAMED / 2 };
    let others = (named < all).then(|| plural(all - named, &format!("other {noun}")));
    items.take(named).map(|item| item.to_string()).chain(others).collect()
}

/// A count in decimal `digits`: as it is, or as "about 1.23e45" if it is too long to take in.
pub fn count_in_brief(digits: &str) -> String {
    match digits.len() {
        ..=20 => digits.to_owned(),
        length => format!("about {}.{}e{}", &digits[..1], &digits[1..3], length - 1),
    }
}
