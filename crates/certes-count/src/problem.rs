//! Items that are true or false, and rules about how many of them are true.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::lists::Lists;

/// Between `lo` and `hi` of some items are true. When `lo > hi` nothing can satisfy it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lo: i32,
    pub hi: i32,
}

impl Bounds {
    /// The same demand on `size` items, with both ends within what they can reach.
    pub(crate) fn within(self, size: u32) -> Self {
        Self { lo: self.lo.max(0), hi: self.hi.min(size as i32) }
    }

    /// What is left of the demand once `count` of the items are known to be true.
    pub(crate) fn less(self, count: u32) -> Self {
        Self { lo: self.lo - count as i32, hi: self.hi - count as i32 }
    }

    /// `sum`, or the least of these numbers if it is one of them.
    pub(crate) fn standing_for(self, sum: i32) -> i32 {
        if sum <= self.hi { sum.min(self.lo) } else { sum }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.lo > self.hi
    }
}

/// An item and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    /// The item's number.
    pub item: u32,
    /// Whether it is true.
    pub value: bool,
}

impl Fact {
    pub(crate) fn opposite(self) -> Self {
        Self { value: !self.value, ..self }
    }
}

/// Numbered items, numbered rules over them, and perhaps the number of true items in all.
///
/// Callers keep the numbers of items and of rule members below 2^30.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) items: usize,
    pub(crate) members: Lists,
    pub(crate) bounds: Vec<Bounds>,
    pub(crate) total: Option<i64>,
    /// Further items that have no number and no rule, but count towards the total.
    pub(crate) spare: usize,
}

impl Problem {
    /// `items` items, numbered from 0, and no rules yet.
    pub fn new(items: usize) -> Self {
        // Room for the rules of a typical Minesweeper position, which saves growing three times.
        let (rules, members) = (2 * items, 4 * items);
        let bounds = Vec::with_capacity(rules);
        Self { items, members: Lists::with_capacity(rules, members), bounds, total: None, spare: 0 }
    }

    /// Demands that the number of true `members`, which must be distinct, lies in `count`. Rules
    /// are numbered from 0 as they are added.
    pub fn add_rule(&mut self, members: impl IntoIterator<Item = u32>, count: RangeInclusive<i32>) {
        let size = self.members.push(members);
        self.bounds.push(Bounds { lo: *count.start(), hi: *count.end() }.within(size as u32));
    }

    /// Demands that exactly `total` of all the items are true.
    ///
    /// A rule over every item says the same, but ties everything into one component; this does not.
    pub fn set_total(&mut self, total: Option<i64>) {
        self.total = total;
    }

    /// Adds so many items that have no number and no rule, but count towards the total.
    pub fn add_spare(&mut self, count: usize) {
        self.spare += count;
    }

    /// The number of rules.
    pub fn rules(&self) -> usize {
        self.bounds.len()
    }

    /// The items that `rule` counts.
    pub fn members(&self, rule: usize) -> &[u32] {
        &self.members[rule]
    }

    /// Only these rules, with `facts` about distinct items filled in, and the total if `with_total`.
    ///
    /// Items are numbered afresh, so the cost does not depend on the size of the whole problem.
    pub fn restricted(&self, rules: &[u32], facts: &[Fact], with_total: bool) -> Self {
        let known: FxHashMap<u32, bool> =
            facts.iter().map(|fact| (fact.item, fact.value)).collect();
        let mut numbers = FxHashMap::with_capacity_and_hasher(4 * rules.len(), Default::default());
        let mut part = Self::new(rules.len());
        let mut open = Vec::with_capacity(8);
        for &rule in rules {
            let mut bounds = self.bounds[rule as usize];
            for item in self.members(rule as usize) {
                let next = numbers.len() as u32;
                match known.get(item) {
                    Some(&value) => bounds = bounds.less(value.into()),
                    None => open.push(*numbers.entry(item).or_insert(next)),
                }
            }
            part.add_rule(open.drain(..), bounds.lo..=bounds.hi);
        }
        part.items = numbers.len();
        part.spare = self.spare + self.items - known.len() - numbers.len();
        let found = facts.iter().filter(|fact| fact.value).count() as i64;
        part.total = self.total.filter(|_| with_total).map(|total| total - found);
        part
    }
}
