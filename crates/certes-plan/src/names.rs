//! When two pieces of text are the same name.

use std::borrow::Cow;

use certes_core::text::list;
use unicode_normalization::UnicodeNormalization;

/// The most names that a sentence spells out.
const MAX_LIST_LEN: usize = 8;

/// Equal for texts that look the same: accents composed or not, spaces breaking or not.
pub(crate) fn identity(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.replace('\u{a0}', " ").nfc().collect() }
}

/// Equal for texts that a person would probably call the same.
pub(crate) fn likeness(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase().replace('_', " ");
    text.parse::<f64>()
        .map_or_else(|_| text.trim_end_matches('.').to_owned(), |number| number.to_string())
}

/// The index of the name that `typed` is, or else of the only one that it is like.
pub(crate) fn find<'a>(names: impl Iterator<Item = &'a str> + Clone, typed: &str) -> Option<usize> {
    let (same, like) = (identity(typed.trim()), likeness(typed.trim()));
    names.clone().position(|name| identity(name) == same).or_else(|| {
        let mut alike = names.enumerate().filter(|(_, name)| likeness(name) == like);
        alike.next().filter(|_| alike.next().is_none()).map(|(index, _)| index)
    })
}

/// An outcome as people see it.
pub(crate) fn shown(outcome: &str) -> &str {
    if outcome.is_empty() { "(empty)" } else { outcome }
}

/// Names in a sentence, quoted, and cut short when there are many.
pub(crate) fn quoted(names: impl IntoIterator<Item = impl AsRef<str>>, last: &str) -> String {
    let mut names = names.into_iter().map(|name| format!("`{}`", shown(name.as_ref())));
    let mut items: Vec<String> = names.by_ref().take(MAX_LIST_LEN).collect();
    match names.count() {
        0 => {}
        more => items.push(format!("{more} more")),
    }
    list(items, last)
}
