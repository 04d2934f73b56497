//! The part of a problem that propagation leaves open, ready for counting.
//!
//! Open items that the same binding rules see are interchangeable, so they are merged into a
//! *group*, of which only the number of true items matters. Items that no binding rule sees form
//! the *unconstrained* set. Groups linked through rules form a *component*; components share no rule, so only the
//! total ties them together.

use crate::lists::Lists;
use crate::problem::Bounds;
use crate::propagate::Assignment;

/// Where an item went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Settled,
    Unconstrained,
    Group(u32),
}

/// A binding rule, over its `size` open members.
#[derive(Clone, Copy)]
pub(crate) struct Rule {
    pub bounds: Bounds,
    pub size: u32,
}

impl Rule {
    /// The least and the most that `inside` of its members may add up to.
    pub(crate) fn partial(self, inside: u32) -> Bounds {
        let outside = (self.size - inside) as i32;
        Bounds { lo: self.bounds.lo - outside, hi: self.bounds.hi }.within(inside)
    }

    /// The sums of `inside` of its members that satisfy it whatever the others are.
    pub(crate) fn settled(self, inside: u32) -> Bounds {
        let outside = (self.size - inside) as i32;
        Bounds { lo: self.bounds.lo, hi: self.bounds.hi - outside }.within(inside)
    }

    /// How many sums of `inside` of its members have to be told apart.
    pub(crate) fn partial_sums(self, inside: u32) -> i32 {
        let (partial, settled) = (self.partial(inside), self.settled(inside));
        partial.hi - partial.lo + 1 - (settled.hi - settled.lo).max(0)
    }
}

pub(crate) struct Network {
    pub places: Vec<Place>,
    /// The number of items in the unconstrained set.
    pub unconstrained: usize,
    /// The number of items in each group.
    pub sizes: Vec<u32>,
    pub rules: Vec<Rule>,
    /// The rules that see each group, in ascending order.
    pub rules_of: Lists,
    /// The groups of each component, breadth first from one of its ends.
    pub components: Lists,
}

impl Network {
    pub(crate) fn new(assignment: &Assignment) -> Self {
        let binding: Vec<usize> =
            (0..assignment.rest.len()).filter(|&rule| assignment.rest[rule].binds()).collect();
        let (places, sizes) = merge_items(assignment, &binding);

        let mut groups_of = Lists::with_capacity(binding.len(), 4 * binding.len());
        let mut last_rule = vec![usize::MAX; sizes.len()];
        for &rule in &binding {
            let members = assignment.problem.members[rule].iter();
            groups_of.push(members.filter_map(|&item| match places[item as usize] {
                Place::Group(group) if last_rule[group as usize] != rule => {
                    last_rule[group as usize] = rule;
                    Some(group)
                }
                _ => None,
            }));
        }
        let rules_of = groups_of.transposed(sizes.len());
        let rules = (binding.iter().map(|&rule| assignment.rest[rule]))
            .map(|rest| Rule { bounds: rest.bounds.within(rest.open), size: rest.open })
            .collect();
        let unconstrained = assignment.problem.spare
            + places.iter().filter(|&&place| place == Place::Unconstrained).count();
        let components = split(&rules_of, &groups_of);
        Self { places, unconstrained, sizes, rules, rules_of, components }
    }
}

/// Groups the open items by splitting them on each rule in turn. Returns the size of each group too.
fn merge_items(assignment: &Assignment, binding: &[usize]) -> (Vec<Place>, Vec<u32>) {
    const NONE: usize = usize::MAX;
    // Class 0 is the unconstrained set. Each class records the last rule that split it, and the class split off.
    let mut class_of = vec![0; assignment.values.len()];
    let mut splits = Vec::with_capacity(4 * binding.len() + 1);
    splits.push((NONE, 0));
    for &rule in binding {
        for item in assignment.open_members(rule) {
            let class = &mut class_of[item as usize];
            if splits[*class].0 != rule {
                splits[*class] = (rule, splits.len());
                splits.push((NONE, 0));
            }
            *class = splits[*class].1;
        }
    }

    let mut group_of = vec![None; splits.len()];
    let mut sizes = Vec::with_capacity(splits.len());
    let place = |(class, value): (usize, &Option<bool>)| match (class, value) {
        (_, Some(_)) => Place::Settled,
        (0, None) => Place::Unconstrained,
        _ => {
            let group = *group_of[class].get_or_insert_with(|| {
                sizes.push(0);
                sizes.len() as u32 - 1
            });
            sizes[group as usize] += 1;
            Place::Group(group)
        }
    };
    let places = class_of.into_iter().zip(&assignment.values).map(place).collect();
    (places, sizes)
}

/// Finds the components. Each is walked twice, the second time from where the first walk ended,
/// so that a long thin one is listed from end to end.
fn split(rules_of: &Lists, groups_of: &Lists) -> Lists {
    let mut group_walks = vec![0u8; rules_of.len()];
    let mut rule_walks = vec![0u8; groups_of.len()];
    let mut components = Lists::with_capacity(8, rules_of.len());
    let mut queue = Vec::with_capacity(rules_of.len());
    for first in 0..rules_of.len() {
        if group_walks[first] > 0 {
            continue;
        }
        for walk in 1..=2 {
            let start = queue.last().copied().unwrap_or(first as u32);
            queue.clear();
            queue.push(start);
            group_walks[start as usize] = walk;
            let mut next = 0;
            while let Some(&group) = queue.get(next) {
                next += 1;
                for &rule in &rules_of[group as usize] {
                    if std::mem::replace(&mut rule_walks[rule as usize], walk) == walk {
                        continue;
                    }
                    for &other in &groups_of[rule as usize] {
                        if std::mem::replace(&mut group_walks[other as usize], walk) != walk {
                            queue.push(other);
                        }
                    }
                }
            }
        }
        components.push(queue.drain(..));
    }
    components
}
