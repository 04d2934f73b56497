//! A checked puzzle.

use std::ops::RangeInclusive;

/// The most items in a puzzle.
pub(crate) const MAX_ITEMS: usize = 20_000;

/// The most rules in a puzzle.
pub(crate) const MAX_RULES: usize = 100_000;

/// The most items in all the rules together. A rule `in all` mentions every item.
pub(crate) const MAX_MENTIONS: usize = 2_000_000;

/// Named items, and rules about how many of them are true. The rules may clash.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub(crate) names: Vec<String>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) density: Option<f64>,
    /// What to call a false item and a true one.
    pub(crate) words: [String; 2],
    /// The doubts about how its text was read.
    pub(crate) notes: Vec<String>,
}

/// One rule.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Constraint {
    pub line: usize,
    pub label: Option<String>,
    /// As written, without its label.
    pub text: String,
    /// Distinct items.
    pub members: Vec<u32>,
    pub count: RangeInclusive<i32>,
}

impl Puzzle {
    /// The names of the items, in the order in which they first appear.
    pub fn items(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// What the puzzle calls an item with this value: "true" or "false", unless it says otherwise.
    pub fn word_for(&self, value: bool) -> &str {
        &self.words[usize::from(value)]
    }
}
