//! What gives away a list that was written as prose, and would be misread as names.
//!
//! A word that can hardly be a name is refused. One that could be is kept as a name, with a note.
//! Quotes settle either.

use std::collections::HashMap;

use certes_core::Result;
use certes_core::text::Token;

use crate::list::{Word, is_balanced};

/// More notes than this would go unread.
const MAX_NOTES: usize = 20;

/// Words that start a second rule, or change what a list means.
const LOGIC: [&str; 20] = [
    "exactly",
    "least",
    "most",
    "between",
    "of",
    "not",
    "but",
    "nor",
    "neither",
    "either",
    "except",
    "excluding",
    "without",
    "unless",
    "if",
    "then",
    "are",
    "implies",
    "xor",
    "and/or",
];
/// Words that are more often grammar than names.
const GRAMMAR: [&str; 36] = [
    "the", "is", "be", "was", "were", "must", "should", "can", "may", "true", "false", "no", "all",
    "none", "any", "both", "each", "only", "also", "plus", "with", "to", "through", "thru", "from",
    "in", "for", "when", "these", "those", "them", "rest", "others", "etc", "versus", "vs",
];

pub(crate) fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|it| word.eq_ignore_ascii_case(it))
}

/// The doubts about a text, each said once.
#[derive(Default)]
pub(crate) struct Doubts {
    notes: Vec<String>,
    unsaid: usize,
    /// The first spelling of each name, by its lower case.
    spellings: HashMap<String, String>,
}

impl Doubts {
    pub(crate) fn note(&mut self, word: Token, doubt: String) {
        if self.notes.len() == MAX_NOTES {
            self.unsaid += 1;
        } else if !self.notes.iter().any(|note| note.ends_with(&doubt)) {
            self.notes.push(format!("line {}: {doubt}", word.line.number));
        }
    }

    pub(crate) fn finish(mut self) -> Vec<String> {
        self.notes.extend((self.unsaid > 0).then(|| "there are more doubts like these".to_owned()));
        self.notes
    }

    /// Judges a bare word that is about to become a new item's `name`.
    pub(crate) fn check_name(&mut self, word: Token, name: &str) -> Result<()> {
        let is_signs = name.chars().all(|c| c.is_ascii_punctuation() || "–—…¬→".contains(c));
        if is_among(name, &LOGIC) || name.ends_with(['.', ';']) || is_signs || !is_balanced(name) {
            return Err(word.expected("the name of an item").help(
                "write one rule a line, as a plain list: `none of` says which items are false, and \
                 `a1..a4` is a range. Quotes or an `items` line allow any name",
            ));
        }
        let settle = "put it in quotes or on an `items` line if that is meant";
        let is_odd = name.contains(|c| "&|/\\+;=<>!?*^~¬∧∨，、；'‘’".contains(c))
            && !is_elided(name)
            || name.starts_with(['-', '(', '[', '{']);
        if is_among(name, &GRAMMAR) || is_odd {
            self.note(word, format!("`{name}` is read as the name of one item; {settle}"));
        } else if resembles_range(name) {
            self.note_unexpanded(word);
        }
        let first = self.spellings.entry(name.to_lowercase()).or_insert_with(|| name.to_owned());
        if first != name {
            let doubt = format!(
                "`{name}` and `{first}` are read as two items, since case matters; spell them \
                 alike, or put both on an `items` line"
            );
            self.note(word, doubt);
        }
        Ok(())
    }

    pub(crate) fn note_unexpanded(&mut self, word: Token) {
        let doubt = format!(
            "`{}` is read as the name of one item; write a range as `a1..a4`, or put the name in \
             quotes",
            word.text
        );
        self.note(word, doubt);
    }

    /// Looks for names with spaces: in a list that commas or conjunctions divide, a part that has
    /// several bare words. `joins` tells the conjunctions.
    pub(crate) fn check_parts(&mut self, words: &[Word], joins: impl Fn(&Word) -> bool) {
        let parts: Vec<&[Word]> = (words.split(joins))
            .flat_map(|run| run.chunk_by(|_, next| !next.after_comma))
            .collect();
        let has_commas = words.iter().skip(1).any(|word| word.after_comma);
        for (index, part) in parts.iter().enumerate() {
            let [first, .., last] = part else { continue };
            let is_proper = |word: &Word| {
                let mut letters = word.token.text.chars();
                letters.next().is_some_and(char::is_uppercase) && letters.any(char::is_lowercase)
            };
            let is_numbered = first.token.text.chars().all(char::is_alphabetic)
                && last.token.text.trim_start_matches('#').parse::<u32>().is_ok();
            // `a b and c` is an ordinary list, and so is `Ann Bob Cy`.
            let is_doubtful = parts.len() > 1
                && (has_commas || index > 0 || part.iter().all(is_proper))
                || is_numbered && part.len() == 2;
            if is_doubtful && part.iter().all(|word| !word.quoted) {
                let (a, b) = (first.token.text, part[1].token.text);
                let doubt = format!(
                    "`{a}` and `{b}` are read as separate items; put a name with spaces in quotes, \
                     as \"{a} {b}\", or put a comma between them"
                );
                self.note(first.token, doubt);
            }
        }
    }
}

/// Whether the only sign in `name` is an apostrophe within it, as in `O'Neil`.
fn is_elided(name: &str) -> bool {
    let is_word = |part: &str| !part.is_empty() && part.chars().all(char::is_alphabetic);
    name.split(['\'', '’']).all(is_word)
}

/// `a1-4`, `a1-b4`, `a-d` and the like, but not `Mary-Jane` or `well-7`.
fn resembles_range(name: &str) -> bool {
    let is_numbered = |end: &str| end.ends_with(|c: char| c.is_ascii_digit());
    let has_ends = name.match_indices(['-', '–', '—']).any(|(at, dash)| {
        let (from, to) = (&name[..at], &name[at + dash.len()..]);
        is_numbered(from) && is_numbered(to)
            || from.chars().count() == 1 && to.chars().count() == 1 && !is_numbered(to)
    });
    has_ends || name.contains("..") || name.contains('…')
}
