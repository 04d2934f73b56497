//! The words of a list of items: bare or in quotes, perhaps all within one pair of brackets.

use certes_core::Result;
use certes_core::text::{Line, Token};

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// One word of a list.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    /// Without its quotes.
    pub token: Token<'a>,
    pub quoted: bool,
    pub after_comma: bool,
}

/// The words of `line` from byte `at`. With `unwrap`, brackets around them all are dropped.
pub(crate) fn words(line: Line<'_>, mut at: usize, unwrap: bool) -> Result<Vec<Word<'_>>> {
    let separates = |c: char| c.is_whitespace() || c == ',';
    let mut text = line.text;
    if unwrap && is_wrapped(text[at..].trim_start()) {
        at = text.len() - text[at..].trim_start().len() + 1;
        text = &text[..text.len() - 1];
    }
    let mut words = Vec::new();
    loop {
        let rest = text[at..].trim_start_matches(separates);
        let start = text.len() - rest.len();
        let after_comma = text[at..start].contains(',');
        let (token, quoted) = match rest.strip_prefix(QUOTES) {
            _ if rest.is_empty() => return Ok(words),
            Some(inside) => {
                let (name, after) = inside
                    .split_once(QUOTES)
                    .filter(|(name, _)| !name.trim().is_empty())
                    .ok_or_else(|| {
                        line.error(start..text.len(), "expected a name and a closing quote")
                    })?;
                at = text.len() - after.len();
                (Token { text: name, start: text.len() - inside.len(), line }, true)
            }
            None => {
                at = start + rest.find(separates).unwrap_or(rest.len());
                (Token { text: &text[start..at], start, line }, false)
            }
        };
        words.push(Word { token, quoted, after_comma });
    }
}

/// How many brackets are open after each character.
fn depths(text: &str) -> impl Iterator<Item = i32> {
    text.chars().scan(0, |depth, c| {
        *depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        Some(*depth)
    })
}

/// Whether `text` starts with a bracket that its last character closes.
fn is_wrapped(text: &str) -> bool {
    text.starts_with(['(', '[', '{'])
        && depths(text).position(|depth| depth == 0) == Some(text.chars().count() - 1)
}

pub(crate) fn is_balanced(text: &str) -> bool {
    depths(text).all(|depth| depth >= 0) && depths(text).last() == Some(0)
}

/// Two names that differ only in a final number, such as `a1` and `a4`, as one word.
pub(crate) struct Span<'a> {
    stem: &'a str,
    first: u32,
    last: u32,
    /// The digits to which numbers are padded.
    width: usize,
    /// Whether a dash joins the names, which could as well be part of a single name.
    pub dashed: bool,
}

impl<'a> Span<'a> {
    pub(crate) fn parse(word: &'a str) -> Option<Self> {
        if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return None;
        }
        let dotted = word.split_once("..").map(|(from, to)| (from, to.trim_start_matches('.')));
        let dotted = dotted.or_else(|| word.split_once('…'));
        let (from, to) = dotted.or_else(|| word.split_once(['-', '–', '—']))?;
        let stem = from.trim_end_matches(|c: char| c.is_ascii_digit());
        let (from, to) = (&from[stem.len()..], to.strip_prefix(stem)?);
        let width = if from.starts_with('0') { from.len() } else { 0 };
        let dashed = dotted.is_none();
        Some(Self { stem, first: from.parse().ok()?, last: to.parse().ok()?, width, dashed })
    }

    /// Whether it is worth writing as a range. `v1-v2` and `v3-v1` are more likely edges of a
    /// graph, and `2020-2024` a name.
    pub(crate) fn is_range(&self) -> bool {
        match self.dashed {
            true => !self.stem.is_empty() && self.last.saturating_sub(self.first) >= 2,
            false => self.first <= self.last,
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        (self.first..=self.last).map(|number| format!("{}{number:01$}", self.stem, self.width))
    }
}
